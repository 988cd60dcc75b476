"""A thread as it reads: who speaks for whom, and the cues and names in each line."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from journal.drafting.labels import Labels, labels_of
from journal.drafting.lexicon import (
    Lexicon,
    Mention,
    Token,
    action_cues,
    languages_of,
    lexicon_of,
    tokens_of,
    unmarked,
)
from journal.drafting.names import Cast, Person, cast_of
from journal.drafting.script import Posting
from rules.system import System
from rules.typed import loosely
from rules.world import World

_OPENING = 60
"""The posts in which a thread brings its people in."""
_STEM = 6
_ANSWERS = {"attack": "defend", "trick": "defend"}
_NEAR = 25
"""The characters within which a `perhaps` takes a cue back."""
LINES_KEPT = 2048
"""The desk drafts a thread again after each change, and most of its lines are as they were."""


class Passage(Struct, frozen=True, eq=False):
    """A line of a post, or a part of one."""

    text: str
    tokens: Sequence[Token]
    mentions: Sequence[Mention]

    def part(self, start: int, end: int) -> "Passage":
        return Passage(
            self.text,
            [each for each in self.tokens if start <= each.start < end],
            [each for each in self.mentions if start <= each.start < end],
        )

    def sentence(self, number: int) -> "Passage":
        own = [each for each in self.tokens if each.sentence == number]
        return self.part(own[0].start, own[-1].end)

    def numbering(self) -> list[int]:
        """Where the items of `1. parry 2. attack` start."""
        starts: list[int] = []
        for number, mark in itertools.pairwise(self.tokens):
            if (
                number.text == str(len(starts) + 1)
                and mark.text in ".)"
                and mark.start == number.end
            ):
                starts.append(number.start)
        return starts if starts[1:] and starts[0] - self.tokens[0].start < 40 else []

    def cues(self, *cues: str) -> list[Mention]:
        wanted = set(cues)
        return [each for each in self.mentions if each.cue in wanted]

    @property
    def names(self) -> list[Mention]:
        return [each for each in self.mentions if each.people and not each.is_hint]

    @property
    def hints(self) -> list[Mention]:
        return [each for each in self.mentions if each.is_hint]

    @property
    def words(self) -> str:
        text = self.text[self.tokens[0].start : self.tokens[-1].end] if self.tokens else ""
        return " ".join(unmarked(text).split())

    def _reaches(self, doubt: Mention, cue: Mention) -> bool:
        """A `not` ends at a comma. An `if` that begins its sentence does not."""
        begins = doubt.start == next(
            t.start for t in self.tokens if t.sentence == doubt.sentence and t.word.isalpha()
        )
        return "," not in self.text[doubt.end : cue.start] or (
            begins and doubt.end - doubt.start == 2
        )

    def stated(self, *cues: str) -> list[Mention]:
        """Those that no `if` or `not` takes back, and that are no question."""
        found = self.cues(*cues)
        if not found:
            return []
        doubts = [
            doubt
            for doubt in self.cues("perhaps")
            if not any(each.start <= doubt.start < each.end for each in found)
        ]
        asked = {each.sentence for each in self.tokens if each.text == "?"}
        return [
            each
            for each in found
            if each.sentence not in asked
            and not any(
                d.sentence == each.sentence
                and 0 < each.start - d.start < _NEAR
                and self._reaches(d, each)
                for d in doubts
            )
        ]


class Thread:
    def __init__(
        self,
        system: System,
        world: World,
        posts: Sequence[Posting],
        aliases: Mapping[int, Sequence[str]],
    ) -> None:
        self.system, self.world, self.posts = system, world, posts
        self.people = [each for each in world.characters.values() if each.activity != "retired"]
        prose = (line for post in posts[-200:] if not post.is_roller for line in post.lines)
        languages = languages_of(prose)
        self._lexicon = lexicon_of(system, languages, bool(world.rules.rolls))
        self._labels = labels_of(world.rules)
        called = tuple(
            Person(c.id, c.name, tuple(aliases.get(c.id, ())), None if c.npc else c.player)
            for c in self.people
        )
        self._cast_with = functools.partial(cast_of, called, "hu" in languages)
        self._cast = self._cast_with((), ())
        own = {"attack", "defend", "own-damage", *self._labels.rolls} if world.rules.rolls else ()
        self.actions = action_cues(system).union(own)
        """The cues that say what a roll is for."""
        self._passages: dict[int, list[Passage]] = {}
        self._played: dict[str, list[int]] = {}

    def lines(self, place: int) -> list[Passage]:
        if place not in self._passages:
            post = self.posts[place]
            self._passages[place] = [
                _read(line, self._lexicon, self._labels, self._cast, post.is_roller)
                for line in post.lines
            ]
        return self._passages[place]

    def learn_epithets(self) -> None:
        """`Mulgrave the foreman` and `Gorzó, a porkoláb` each give a second name."""
        told = [n for n, post in enumerate(self.posts[:_OPENING]) if self.is_gm(post.author)]
        found = [each for n in told for line in self.lines(n) for each in _epithets(line)]
        hints = tuple(self._hints(told))
        if found or hints:
            self._cast = self._cast_with(tuple(found), hints)
            self._passages.clear()

    def _hints(self, told: Sequence[int]) -> Iterator[tuple[int, str]]:
        """A thing that keeps coming up belongs to the NPC beside whom it first stood."""
        lines = [(n, line) for n in range(min(len(self.posts), _OPENING)) for line in self.lines(n)]
        nouns: Counter[str] = Counter()
        for n, line in lines:
            articles = {each.start for each in line.cues("article")}
            nouns.update(
                token.word[:_STEM]
                for before, token in itertools.pairwise(line.tokens)
                if before.start in articles or self.posts[n].is_roller
            )
        seen = set()
        for n, line in lines:
            for token in line.tokens:
                stem = token.word[:_STEM]
                if stem in seen:
                    continue
                seen.add(stem)
                if n in told and nouns[stem] > 1 and token.text.islower() and token.word[3:]:
                    meant = {m.start for m in line.mentions if not m.cue.startswith("gear-")}
                    near = [m for m in line.names if m.sentence == token.sentence]
                    beside = [m for m in near if m.start == token.end + 1]
                    before = beside or [m for m in near if m.start < token.start][-1:] or near[:1]
                    owners = before[0].people if before and token.start not in meant else ()
                    if len(owners) == 1 and self.world.characters[min(owners)].npc:
                        yield min(owners), token.word

    def played_by(self, account: str) -> list[int]:
        """An account may also bear its character's name."""
        if account not in self._played:
            name = loosely(account)
            own = (each for each in self.people if not each.npc)
            self._played[account] = [
                c.id for c in own if name in (loosely(c.player or c.name), loosely(c.name))
            ]
        return self._played[account]

    def is_gm(self, account: str) -> bool:
        """Anyone who plays no character may be."""
        return not self.played_by(account) and account not in self._rollers

    @functools.cached_property
    def _rollers(self) -> set[str]:
        return {post.author for post in self.posts if post.is_roller}

    @functools.cached_property
    def gm(self) -> str | None:
        """The one who runs this thread."""
        authors = Counter(post.author for post in self.posts if self.is_gm(post.author))
        return max(authors, key=lambda name: authors[name], default=None)


@functools.lru_cache(LINES_KEPT)
def _cued(line: str, lexicon: Lexicon, labels: Labels) -> Passage:
    """Without its names, which change as the thread's epithets are learnt."""
    tokens = tokens_of(line)
    cues = [*lexicon.cues(tokens), *labels.cues(tokens)]
    return Passage(line, tokens, _with_answers(line, cues, _ANSWERS | labels.answers))


@functools.lru_cache(LINES_KEPT)
def _read(line: str, lexicon: Lexicon, labels: Labels, cast: Cast, by_a_roller: bool) -> Passage:
    cued = _cued(line, lexicon, labels)
    names = cast.names(cued.tokens, cued.mentions, by_a_roller or line.islower())
    found = [*cued.mentions, *names, *cast.hints(cued.tokens)]
    return Passage(line, cued.tokens, sorted(found, key=lambda each: each.start))


def _with_answers(text: str, cues: list[Mention], answers: Mapping[str, str]) -> list[Mention]:
    """`Against the trick` and `támadás ellen` tell of a defence."""
    afters = {each.start - 1 for each in cues if each.cue == "towards-after"}
    againsts = (each for each in cues if each.cue == "against" and each.start - 1 not in afters)
    befores = {each.end + 1 for each in againsts if text.startswith(" ", each.end)}
    articles = (each for each in cues if each.cue == "article" and each.start in befores)
    befores |= {each.end + gap for each in articles for gap in (0, 1)}
    return [
        replace(each, cue=answers[each.cue])
        if each.cue in answers and (each.start in befores or each.end in afters)
        else each
        for each in cues
    ]


def _epithets(line: Passage) -> Iterator[tuple[int, str]]:
    articles = {each.start: each.end for each in line.cues("article")}
    cued = {each.start for each in line.mentions}
    for name in line.names:
        rest = [each for each in line.tokens if each.start >= name.end][:6]
        has_comma = bool(rest) and rest[0].text == ","
        rest = rest[has_comma:]
        if name.is_object or len(name.people) > 1 or not rest or rest[0].start not in articles:
            continue
        # Without a comma, a Hungarian article just begins the next thing.
        if has_comma or rest[0].word not in ("a", "az"):
            words = [each for each in rest if each.start >= articles[rest[0].start]]
            size = next((n for n, each in enumerate(words) if not each.word.isalpha()), 0)
            for each in words[: size if 0 < size <= 2 else 1]:
                if each.text.islower() and each.word[3:] and each.start not in cued:
                    yield min(name.people), each.word
