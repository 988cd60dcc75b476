"""The words that go with one roll, each as loud as it is near."""

import functools
import itertools
import re
from collections.abc import Sequence

from attrs import define, field

from journal.drafting.lexicon import Mention
from journal.drafting.script import Meaning
from journal.drafting.thread import Passage
from rules.guesses import cue_of
from rules.typed import loosely

LABEL, TRAIL, ASKED, NEAR, STORY, FAINT = 3.0, 1.5, 1.45, 1.3, 1.0, 0.4
_HINT = 0.65
_BARE = re.compile(r"[\s,:(]{1,3}([0-9]{1,2})\b(?![\s,;+/]+[0-9]+\b)")


@define(eq=False, slots=False)
class Words:
    """See `rules.guesses.Heard`."""

    layers: list[tuple[float, Passage]]
    recent: Sequence[Passage] = ()
    taught: dict[str | int, float] = field(factory=dict)
    """What the journal's past says of its label: by action, and by character."""
    _figures: dict[tuple[str, str | None], list[int]] = field(factory=dict, init=False)

    @functools.cached_property
    def _weights(self) -> dict[str, float]:
        quietest_first = sorted(self.layers, key=lambda layer: layer[0])
        return {m.cue: loudness for loudness, each in quietest_first for m in each.mentions}

    @functools.cached_property
    def labelled(self) -> set[str]:
        return {cue for cue, loudness in self._weights.items() if loudness == LABEL}

    @functools.cached_property
    def is_terse(self) -> bool:
        """A few words beside a roll name it. In a long sentence a verb may be about anything."""
        return (
            sum(t.word.isalpha() and len(t.word) > 1 for each in self.label for t in each.tokens)
            <= 7
        )

    @property
    def is_against(self) -> bool:
        return "against" in self.labelled

    @functools.cached_property
    def _with_taught(self) -> dict[str, float]:
        taught = {cue: each for cue, each in self.taught.items() if isinstance(cue, str)}
        return self._weights | {cue: max(self._weights.get(cue, 0), taught[cue]) for cue in taught}

    def weight(self, cue: str) -> float:
        return self._with_taught.get(cue, 0)

    @functools.cached_property
    def _lately(self) -> set[str]:
        return {each.cue for line in self.recent for each in line.mentions} | set(self._weights)

    def lately(self, cue: str) -> bool:
        return cue in self._lately

    def figures(self, cue: str, about: str | None = None) -> list[int]:
        if cue not in self._weights and about not in self._weights:
            return []
        if (cue, about) not in self._figures:
            self._figures[cue, about] = self._nearest_figures(cue, about)
        return self._figures[cue, about]

    def _nearest_figures(self, cue: str, about: str | None) -> list[int]:
        for loudness, passage in sorted(self.layers, key=lambda layer: -layer[0]):
            found = passage.cues(cue)
            figures = [each.figure for each in found if each.figure is not None]
            if loudness == ASKED:
                figures = _asked_for(passage, found, about)
            if figures and loudness > FAINT:
                return figures
        return []

    def figure_after(self, cue: str) -> int | None:
        near = (passage for loudness, passage in self.layers if loudness >= TRAIL)
        return next((n for each in near for m in each.cues(cue) if (n := _bare(each, m))), None)

    def after(self, earlier: "Words") -> "Words":
        """With the words of the roll that it replaces."""
        told = [
            (min(loudness, NEAR), each) for loudness, each in earlier.layers if loudness != ASKED
        ]
        return Words([*self.layers, *told], self.recent, self.taught)

    def quote(self, meaning: Meaning) -> str:
        """The nearest sentence that speaks for it."""
        ways = (each for way in meaning.way.split()[:1] for each in (way, cue_of("sheet", way)))
        cues, people = {meaning.cue, *ways}, {meaning.who, meaning.other}
        for loudness, passage in sorted(self.layers, key=lambda layer: -layer[0]):
            for each in passage.mentions if loudness >= STORY else ():
                if each.cue in cues or (loudness == LABEL and each.people & people):
                    return passage.sentence(each.sentence).words.strip(" ,:;(/")
        return ""

    def says(self, word: str) -> bool:
        stem = loosely(word)[:6]
        near = (passage for loudness, passage in self.layers if loudness >= STORY)
        return any(loosely(t.word).startswith(stem) for each in near for t in each.tokens)

    @property
    def label(self) -> list[Passage]:
        return [passage for loudness, passage in self.layers if loudness == LABEL]

    @functools.cached_property
    def roles(self) -> tuple[dict[int, float], dict[int, float]]:
        """How loudly each character is named as the one who acts, and as the one acted on."""
        actors: dict[int, float] = {}
        others: dict[int, float] = {}
        for loudness, passage in self.layers:
            for name in passage.names:
                share = loudness / len(name.people) ** 0.5
                for who in name.people:
                    actors[who] = max(actors.get(who, 0), share * (0.75 if name.is_object else 1))
                    others[who] = max(others.get(who, 0), share * (1 if name.is_object else 0.75))
            for hint in passage.hints:
                for found, who in itertools.product((actors, others), hint.people):
                    found[who] = max(found.get(who, 0), loudness * _HINT)
        for key, weight in self.taught.items():
            if isinstance(key, int):
                actors[key], others[key] = (
                    max(actors.get(key, 0), weight),
                    max(others.get(key, 0), weight),
                )
        return actors, others

    @functools.cached_property
    def pairs(self) -> set[tuple[int, int]]:
        """Those named in one sentence."""
        return {
            (one, other)
            for loudness, passage in self.layers
            if loudness >= STORY
            for first, second in itertools.permutations(passage.names, 2)
            if first.sentence == second.sentence
            for one in first.people
            for other in second.people
        }


def _bare(line: Passage, cue: Mention) -> int | None:
    """The 7 of `strength (7)`, and not of `strength, 7 dice`, `7 metres` or `7, 3, 9`."""
    found = _BARE.match(line.text, cue.end)
    if not found or not any(each.start == found.start(1) for each in line.tokens):
        return None
    is_claimed = any(
        (each.figure is not None and each.start <= found.start(1) < each.end)
        or (each.cue in ("roll", "hp") and 0 <= each.start - found.end() <= 1)
        for each in line.mentions
    )
    return None if is_claimed else int(found[1])


def _asked_for(line: Passage, found: Sequence[Mention], about: str | None) -> list[int]:
    """A GM may call for several checks in one line, each with its own number."""
    figures: list[int] = []
    for topic in line.cues(about) if about else ():
        own = [each for each in found if each.sentence == topic.sentence]
        later = [each for each in own if each.start >= topic.end]
        bare, near = _bare(line, topic), later[:2] or own[-1:] or (() if figures else found)
        figures += [bare] if bare else [each.figure or 0 for each in near]
    return figures
