"""Finding the words that go with each roll: its label, its list, and its roller's prose."""

import functools
import itertools
from collections import Counter
from collections.abc import Sequence

from journal.drafting.calls import calls_in, tells
from journal.drafting.script import OWN, Throw
from journal.drafting.thread import LINES_KEPT, Passage, Thread
from journal.drafting.words import ASKED, FAINT, LABEL, NEAR, STORY, TRAIL, Words
from journal.forum.numbers import is_part_of, runs_in
from rules.facts import Roll
from rules.guesses import cue_of
from rules.house.rolls.guesses import stance_of
from rules.parameters import Choice

_LOOKS_BACK = 15


def span_of(throw: Throw, line: Passage, start: int) -> tuple[int, int] | None:
    """Where its numbers stand in its line, from `start` on."""
    roll = throw.roll
    for run, begins, ends in runs_in(line.text, roll.line):
        is_alike = is_part_of(run, roll) and (run.faces or not roll.faces[1:])
        is_it = (run.faces, run.total) == (roll.faces, roll.total) if throw.is_loose else is_alike
        if is_it and begins >= start:
            return begins, ends
    return None


class Hearing:
    """The words of every throw in a thread."""

    def __init__(self, thread: Thread) -> None:
        self._thread = thread
        self._posts = thread.posts
        self._authors = {post.author for post in thread.posts}
        self._actions = thread.actions
        rules = thread.world.rules
        checks = (
            v
            for v in thread.system.verbs.values()
            if issubclass(v.fact, Roll) and not v.fact.OF_THE_FIGHT
        )
        choices = (p for verb in checks for p in verb.parameters if isinstance(p, Choice))
        self._tested = [word for each in choices for word in each.choices(rules)]
        self._tested += [cue_of("sheet", key) for key in rules.sheet if key in self._tested]
        calm = (name for name in rules.rolls if stance_of(rules, name) != "hostile")
        self._tested += [cue_of(OWN, name) for name in calm if name not in rules.house.owed]

    def roller(self, place: int, throw: Throw) -> str:
        """A dice account that names no one answers the post before it."""
        # Some bots name the roller once, above all their rolls.
        called = next(iter(self._posts[place].lines), "").removeprefix("@").strip()
        if throw.roller is None and called in self._authors:
            return called
        before = (post.author for post in self._posts[place::-1] if not post.is_roller)
        return throw.roller or next(before, "")

    def of_post(self, place: int, throws: Sequence[Throw]) -> dict[Throw, Words]:
        found: dict[Throw, Words] = {}
        for roller, own in itertools.groupby(throws, lambda each: self.roller(place, each)):
            batch = list(own)
            since = self._last_roll(place, roller)
            recent = [line for n in range(since + 1, place + 1) for line in self._thread.lines(n)]
            beside = self._beside(place, batch)
            story = self._story(place, since, roller, beside)
            calls = self._calls([line for loudness, line in story if loudness == STORY], batch)
            asked = [(ASKED, line) for line in self._asked(place, roller)]
            for throw, call in zip(batch, calls, strict=True):
                layers = [*beside[throw], *([(LABEL, call)] if call else []), *story, *asked]
                found[throw] = Words(layers, [*recent, *(line for _, line in asked)])
        return found

    def _calls(self, story: Sequence[Passage], batch: Sequence[Throw]) -> Sequence[Passage | None]:
        """Prose may list only the rolls of one kind of die, and take the others as read."""
        found = calls_in(story, len(batch), self._actions)
        sides = Counter(each.roll.sides for each in batch).most_common(1)[0][0]
        alike = [each for each in batch if each.roll.sides == sides]
        if any(found) or not 1 < len(alike) < len(batch):
            return found
        own = dict(zip(alike, calls_in(story, len(alike), self._actions), strict=True))
        return [own.get(each) for each in batch]

    def _last_roll(self, place: int, roller: str) -> int:
        for n in range(place - 1, max(-1, place - _LOOKS_BACK), -1):
            if any(not t.is_loose and self.roller(n, t) == roller for t in self._posts[n].throws):
                return n
        return max(-1, place - _LOOKS_BACK)

    def _beside(
        self, place: int, batch: Sequence[Throw]
    ) -> dict[Throw, list[tuple[float, Passage]]]:
        lines = self._thread.lines(place)
        found: dict[Throw, list[tuple[float, Passage]]] = {throw: [] for throw in batch}
        for number, group in itertools.groupby(batch, lambda each: each.roll.line):
            throws = list(group)
            if number >= len(lines):
                continue
            line, spans = lines[number], [(0, 0)]
            for throw in throws:
                spans.append(span_of(throw, line, spans[-1][1]) or (len(line.text),) * 2)
            spans.append((len(line.text),) * 2)
            for n, throw in enumerate(throws, 1):
                if throw.roll.native and not throws[1:]:
                    found[throw] = [(LABEL, _without(line, throw.roller))]
                else:
                    found[throw] = _round(
                        line, spans[n - 1][1], spans[n], spans[n + 1][0], throw is throws[-1]
                    )
                found[throw] += _heading(line, spans[1], spans[n]) if n > 1 else []
            # A roll on a line of its own is labelled by the line above.
            is_taken = any(each.roll.line == number - 1 for each in batch)
            if number and not is_taken and not self._has_news(found[throws[0]]):
                above = _without(lines[number - 1], self.roller(place, throws[0]))
                found[throws[0]].append((LABEL if len(above.tokens) < 8 else NEAR, above))
        return found

    def _has_news(self, layers: Sequence[tuple[float, Passage]]) -> bool:
        return any(
            tells(passage, self._actions) for loudness, passage in layers if loudness == LABEL
        )

    def _story(
        self, place: int, since: int, roller: str, beside: dict[Throw, list[tuple[float, Passage]]]
    ) -> list[tuple[float, Passage]]:
        """The roller's own prose. What comes before a round's heading tells of the round before."""
        posts, lines = self._posts, self._thread.lines
        labelled = {throw.roll.line for throw in beside}
        own = [line for n, line in enumerate(lines(place)) if n not in labelled]
        before = [n for n in range(since + 1, place) if posts[n].author == roller][-2:]
        faint = [line for n in before for line in lines(n)]
        if posts[place].is_roller:
            own, faint = (
                (lines(before[-1]), faint[: -len(lines(before[-1])) or None])
                if before
                else ([], [])
            )
            after = place + 1
            if after < len(posts) and posts[after].author == roller:
                faint += lines(after)[:1]
        own = [_without_leavers(line) for line in own]
        marks = [
            n
            for n, line in enumerate(own)
            if any(
                m.cue != "round-begins" or m.figure != 1
                for m in line.cues("round-begins", "round-ends", "round")
            )
        ]
        start = marks[-1] if marks and posts[place].is_roller else 0
        return [
            *((STORY, line) for line in own[start:]),
            *((FAINT, line) for line in (*own[:start], *faint)),
        ]

    def _asked(self, place: int, roller: str) -> list[Passage]:
        """Where the GM has lately called for a check."""
        told = [
            n
            for n in range(max(0, place - _LOOKS_BACK), place)
            if self._thread.is_gm(self._posts[n].author)
        ]
        for n in told[::-1][:2] if not self._thread.is_gm(roller) else ():
            if found := [
                line for line in self._thread.lines(n) if line.cues("check", *self._tested)
            ]:
                return found
            if any(line.cues("round-begins", "fight") for line in self._thread.lines(n)):
                break
        return []


def _without(line: Passage, roller: str | None) -> Passage:
    """A roller prints who asked, which says nothing of what for."""
    start = line.text.find(roller) if roller else -1
    own = range(start, start + len(roller or "")) if start >= 0 else range(0)
    tokens = [each for each in line.tokens if each.start not in own]
    return Passage(line.text, tokens, [each for each in line.mentions if each.start not in own])


@functools.lru_cache(LINES_KEPT)
def _without_leavers(line: Passage) -> Passage:
    """Who runs off is no part of the rolls that follow, and neither is a list of HP."""
    gone = {each.sentence for each in line.stated("leave")}
    figures = {each.start for each in line.tokens if each.word.isdecimal()}
    kept = [
        m
        for m in line.mentions
        if m.sentence not in gone and not (m.people and m.end + 1 in figures)
    ]
    return Passage(line.text, line.tokens, kept)


def _heading(
    line: Passage, first: tuple[int, int], own: tuple[int, int]
) -> list[tuple[float, Passage]]:
    """In `Initiative, please. The ogre has 2, the goblin 4`, one call serves both rolls."""
    sentences = {each.sentence for each in line.part(first[0], own[1]).tokens}
    if len(sentences) != 1:
        return []
    call = [m for m in line.mentions if m.cue and m.sentence == min(sentences) - 1]
    return [(STORY, Passage(line.text, line.part(0, first[0]).tokens, call))] if call else []


def _round(
    line: Passage, start: int, span: tuple[int, int], end: int, is_last: bool
) -> list[tuple[float, Passage]]:
    """The sentence that leads up to a roll is its label. What follows may be the next roll's."""
    lead, trail = line.part(start, span[0]), line.part(span[1], end)
    worded = [each for each in lead.tokens if each.word.isalpha() and each.word not in ("d", "k")]
    begins = next(
        (t.start for t in lead.tokens if worded and t.sentence == worded[-1].sentence), start
    )
    own = [each for each in trail.tokens if each.sentence == trail.tokens[0].sentence]
    is_its_own = own and (is_last or own[-1] is not trail.tokens[-1])
    layers = [(LABEL, lead.part(begins, span[0])), (NEAR, lead.part(start, begins))]
    # `Initiative: the ogre 2, the goblin 4` says once what each roll is.
    if (
        start
        and worded
        and any(t.sentence == worded[-1].sentence for t in line.part(0, start).tokens)
    ):
        heading = line.sentence(worded[-1].sentence).part(0, start)
        layers.append(
            (STORY, Passage(line.text, heading.tokens, [m for m in heading.mentions if m.cue]))
        )
    if is_its_own:
        layers.append((TRAIL if worded else LABEL, trail.part(span[1], own[-1].end)))
    return [*layers, *([(FAINT, trail)] if is_last else [])]
