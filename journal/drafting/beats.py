"""A thread as a row of things to decide: its rolls, and what its words tell of."""

import itertools
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import define, field

from journal.drafting.claims import claims_in
from journal.drafting.habits import Habits, teach
from journal.drafting.hearing import LABEL, STORY, TRAIL, Hearing, Words, span_of
from journal.drafting.lexicon import Mention, action_cues
from journal.drafting.script import Throw
from journal.drafting.thread import Passage, Thread
from rules.facts import Roll

Excuse = Literal[
    "fits-nothing", "no-dice", "rerolled", "replaced", "ahead", "aside", "passed", "retold"
]

_RECENT = 20
"""The posts for which a character who was named is still about."""
_RETRACTS = 8
_STALE = 12


@define(eq=False, kw_only=True)
class Beat:
    place: int
    """That of its post in the thread."""
    at: tuple[int, int] = (0, 0)
    """Its line, and where in it."""
    key: str = ""
    """What the GM pins it by."""
    number: int = 0
    said: str = ""
    """The words that tell of it."""


@define(eq=False, kw_only=True)
class RollBeat(Beat):
    throw: Throw
    roller: str
    words: Words
    own: Sequence[int]
    """The roller's characters. None for a GM."""
    about: frozenset[int]
    """Those whom the thread has lately named, or heard from."""
    unused: float
    """What it costs to leave it out."""
    excuse: Excuse
    used: float = 0
    is_fight_called: bool
    after: "RollBeat | None" = None
    """The same roller's next roll, which may be further dice of the same fact."""


@define(eq=False, kw_only=True)
class DeedBeat(Beat):
    cue: str
    words: Words
    subjects: dict[int, float] = field(factory=dict)
    is_anyone: bool = False
    """The GM tells of it, and may mean one whom they do not name."""


@define(eq=False, kw_only=True)
class RoundBeat(Beat):
    begins: int | None
    """The round that it leads to, where it says."""


@define(eq=False, kw_only=True)
class EndBeat(Beat):
    is_said: bool


@define(eq=False, kw_only=True)
class ClaimBeat(Beat):
    who: int
    hp: int


@define(eq=False, kw_only=True)
class GmBeat(Beat):
    """The GM posts, and settles what takes no dice."""


class Beats:
    def __init__(self, thread: Thread, habits: Habits) -> None:
        self._thread, self._habits, self._hearing = thread, habits, Hearing(thread)
        self._rolls: dict[str, list[RollBeat]] = {}
        self._seen: dict[int, int] = {}
        self._served = {t.roller for post in thread.posts if post.is_roller for t in post.throws}
        self._results: deque[object] = deque(maxlen=24)
        self._actions = action_cues(thread.system)
        self._is_fight_called = False
        verbs = thread.system.verbs.values()
        self._sides = {verb.fact.SIDES for verb in verbs if issubclass(verb.fact, Roll)}
        self._kinds = [verb.name for verb in verbs if issubclass(verb.fact, Roll)]

    def all(self) -> list[Beat]:
        posts, found = self._thread.posts, list[Beat]()
        first = next((n for n, p in enumerate(posts) if p.fresh_from is not None), len(posts))
        for place in range(max(0, first - _RECENT), len(posts)):
            self._notice(place)
            self._retract(place)
            start = posts[place].fresh_from
            own: list[Beat] = [*self._throws(place)] if place >= first - _STALE else []
            if start is not None and not posts[place].is_roller:
                own += [beat for beat in self._told(place, own) if beat.at[0] >= start]
            found += sorted(own, key=lambda beat: beat.at)
        for number, beat in enumerate(found):
            beat.number = number
        return found

    def _notice(self, place: int) -> None:
        post, thread = self._thread.posts[place], self._thread
        named = (who for line in thread.lines(place) for m in line.names for who in m.people)
        heard = (
            who
            for name in (post.author, *(t.roller for t in post.throws))
            for who in thread.played_by(name or "")
        )
        self._seen |= dict.fromkeys((*named, *heard), place)
        for line in thread.lines(place) if thread.is_gm(post.author) else ():
            if line.stated("fight", "round-begins", "fight-end"):
                self._is_fight_called = not line.stated("fight-end")

    def _is_retold(self, throw: Throw, by_a_roller: bool) -> bool:
        """Whoever uses a roller types no dice, and a result that is said again is no new one."""
        roll = throw.roll
        if by_a_roller or roll.vouched:
            return False
        is_served = throw.roller in self._served and (throw.is_loose or not roll.sides)
        result = roll.faces if roll.faces[2:] else None if roll.faces or roll.sides else roll.total
        return is_served or (result is not None and result in self._results)

    def _is_dice(self, throw: Throw, line: Passage) -> bool:
        """Whether loose numbers are worth weighing."""
        roll, (start, end) = throw.roll, span_of(throw, line, 0) or (0, 0)
        if self._is_retold(throw, False):
            return False
        leads = [m for m in line.cues("roll", *self._actions) if 0 <= start - m.end <= 12]
        if roll.faces:
            is_arithmetic = not roll.faces[2:] and "+" in line.text[start:end] and not roll.total
            return 0 < min(roll.faces) <= max(roll.faces) <= max(self._sides) and not (
                is_arithmetic and ":" not in line.text[start - 3 : start]
            )
        rest = line.part(end, len(line.text)).tokens
        is_figure = any(m.figure is not None and m.start <= start < m.end for m in line.mentions)
        is_led = any(
            m.cue == "roll" or not any(t.word.isalpha() for t in line.part(m.end, start).tokens)
            for m in leads
        )
        return is_led and not is_figure and (not rest or rest[0].text in ".,)!;/")

    def _throws(self, place: int) -> Iterator[RollBeat]:
        post, lines = self._thread.posts[place], self._thread.lines(place)
        throws = [t for t in post.throws if not t.is_loose or self._is_dice(t, lines[t.roll.line])]
        spans = {
            t: (t.roll.line < len(lines) and span_of(t, lines[t.roll.line], 0)) or (0, 0)
            for t in throws
        }
        is_mixed = any(each.is_loose for each in throws)
        throws.sort(key=lambda t: (t.roll.line, spans[t] if is_mixed else 0))
        about = frozenset(who for who, at in self._seen.items() if place - at <= _RECENT)
        at = (0, 0)
        for throw, words in self._hearing.of_post(place, throws).items():
            roller = self._hearing.roller(place, throw)
            earlier = self._rolls.setdefault(roller, [])
            is_retold = self._is_retold(throw, post.is_roller)
            if not throw.is_loose or throw.roll.faces:
                self._results += [throw.roll.faces, sum(throw.roll.faces) or throw.roll.total]
            if throw.recorded:
                earlier.clear()
                continue
            if throw.is_loose and post.fresh_from is None:
                continue
            teach(self._habits, words)
            at = max(at, (throw.roll.line, spans[throw][0]))
            unused, excuse = self._cost_of_leaving(throw, words)
            beat = RollBeat(
                place=place,
                at=at,
                key=throw.key,
                said=" … ".join(filter(None, (each.words for each in words.label))),
                throw=throw,
                roller=roller,
                words=words,
                own=self._thread.played_by(roller),
                about=about,
                unused=unused,
                excuse=excuse,
                is_fight_called=self._is_fight_called,
                used=-self._doubt(throw, words, lines, spans[throw]) - 4 * (excuse == "aside"),
            )
            if is_retold:
                beat.unused, beat.used, beat.excuse = 0, -7, "retold"
            if post.fresh_from is None and excuse != "ahead":
                beat.unused, beat.used, beat.excuse = 0, -5, "passed"
            self._follow(earlier, beat)
            yield beat

    def _doubt(
        self, throw: Throw, words: Words, lines: Sequence[Passage], span: tuple[int, int]
    ) -> float:
        """That loose numbers are dice at all."""
        roll = throw.roll
        if not throw.is_loose or roll.faces[3:] or (roll.faces and roll.total):
            return 0
        text = lines[roll.line].text
        is_set_off = (
            text[: span[0]].rstrip()[-1:] in ":(→>=" or not text[span[1] :].strip()[:1].isalpha()
        )
        is_labelled = any(words.weight(cue) >= LABEL for cue in ("roll", *self._actions))
        return (
            2 * (not roll.faces)
            + 2.5 * (not is_set_off) * (not is_labelled)
            + 1.5 * (not is_labelled)
        )

    def _follow(self, earlier: list[RollBeat], beat: RollBeat) -> None:
        if earlier and beat.place - earlier[-1].place <= 2:
            earlier[-1].after = beat
        if earlier and earlier[-1].place != beat.place:
            for each in earlier if beat.words.weight("anew") >= STORY else ():
                if beat.place - each.place <= _RETRACTS and each.unused < -2:
                    each.unused, each.excuse = -2, "replaced"
            earlier.clear()
        earlier.append(beat)

    def _cost_of_leaving(self, throw: Throw, words: Words) -> tuple[float, Excuse]:
        roll = throw.roll
        is_labelled = any(words.weight(cue) >= TRAIL for cue in ("roll", *self._kinds))
        if words.weight("aside") >= LABEL:
            return -1, "aside"
        if words.weight("ahead") >= STORY:
            return (-1 if words.weight("ahead") >= TRAIL else -4), "ahead"
        if not throw.is_loose:
            return (-6 if roll.native or roll.sides or is_labelled else -4), "fits-nothing"
        return (-min(len(roll.faces), 4) / 2 - 1.5 * is_labelled if roll.faces else 0), "no-dice"

    def _retract(self, place: int) -> None:
        """A call to roll again takes back the last rolls of whom it names, or else the latest."""
        post, thread = self._thread.posts[place], self._thread
        calls = [
            line for line in thread.lines(place) if not post.is_roller and line.stated("again")
        ]
        open_ones = {
            name: own
            for name, own in self._rolls.items()
            if own and place - own[-1].place <= _RETRACTS
        }
        if not (calls and open_ones):
            return
        is_gm = thread.is_gm(post.author)
        named = {who for line in calls for name in line.names for who in name.people}
        rollers = [name for name in open_ones if named & set(thread.played_by(name))]
        latest = max(open_ones, key=lambda name: open_ones[name][-1].place)
        for name in (rollers or [latest]) if is_gm else open_ones.keys() & {post.author}:
            for beat in open_ones[name]:
                if is_gm:
                    beat.unused, beat.excuse = 0, "rerolled"
                    beat.used = -3 if open_ones[name][1:] else -7
                elif beat.excuse != "rerolled":
                    beat.unused, beat.excuse = max(-1, beat.unused), "replaced"

    def _told(self, place: int, rolls: Sequence[Beat]) -> Iterator[Beat]:
        thread, post = self._thread, self._thread.posts[place]
        lines, is_gm = thread.lines(place), thread.is_gm(post.author)
        taken = {beat.at for beat in rolls}
        for number, name, hp in claims_in(thread.world, lines):
            if not any(at[0] == number and 0 <= at[1] - name.end <= 3 for at in taken):
                yield ClaimBeat(place=place, at=(number, name.start), who=min(name.people), hp=hp)
        found = [
            beat for number, line in enumerate(lines) for beat in self._deeds(place, number, line)
        ]
        if is_gm:
            yield GmBeat(place=place, at=(post.fresh_from or 0, -1))
            found += [
                beat for number, line in enumerate(lines) for beat in _marks(place, number, line)
            ]
            found.append(EndBeat(place=place, at=(len(lines), 0), is_said=False))
        for number, beat in enumerate(found, 1):
            beat.key = f"{post.ref}:w{number}"
            yield beat

    def _deeds(self, place: int, number: int, line: Passage) -> Iterator[Beat]:
        thread = self._thread
        own = thread.played_by(thread.posts[place].author)
        words = Words([(LABEL, line), *((STORY, each) for each in thread.lines(place))])
        for cue in thread.system.deeds:
            cues = line.stated(cue)
            for subjects, group in itertools.groupby(
                cues, lambda m: _subjects(line, m, own, thread.lines(place))
            ):
                first = next(group)
                yield DeedBeat(
                    place=place,
                    at=(number, first.start),
                    said=line.sentence(first.sentence).words,
                    cue=cue,
                    words=words,
                    subjects=subjects,
                    is_anyone=not own or cue == "treat",
                )


def _subjects(
    line: Passage, cue: Mention, own: Sequence[int], post: Sequence[Passage]
) -> dict[int, float]:
    """Of whom a cue is said. Care is given to others; the rest a player does themselves."""
    if own and cue.cue != "treat":
        return dict.fromkeys(own if cue.cue != "wound" else (), 2.0 if cue.cue != "leave" else 0.5)
    if own and line.cues("self"):
        return dict.fromkeys(own, 3.0)
    found = {who: 0.5 for each in post for name in each.names for who in name.people}
    found |= {who: 1.0 for name in line.names for who in name.people}
    near = [name for name in line.names if name.sentence == cue.sentence]
    nearest = [name for name in near if name.start < cue.start][-1:] or near[:1]
    return found | {who: 3.0 for name in nearest for who in name.people}


def _marks(place: int, number: int, line: Passage) -> Iterator[Beat]:
    ends = line.stated("round-ends")
    marks = [(each, (each.figure or 0) + 1) for each in ends]
    for each in line.stated("round-begins", "round"):
        if not any(
            end.start <= each.start < end.end or each.start <= end.start < each.end for end in ends
        ):
            marks.append((each, each.figure or 0))
    # Two headings in one line are the end of one round and the start of the next.
    for each, begins in sorted(marks, key=lambda mark: -mark[1])[:1]:
        said = line.text[each.start : each.end]
        yield RoundBeat(place=place, at=(number, each.start), said=said, begins=begins or None)
    for each in line.stated("fight-end")[:1]:
        said = line.text[each.start : each.end]
        yield EndBeat(place=place, at=(number, each.start), said=said, is_said=True)
