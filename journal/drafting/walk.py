"""Walking a thread from post to post, for its rolls and for what speaks against each."""

from collections import deque
from collections.abc import Iterator, Sequence

from journal.drafting.beats import Beat, Excuse, RollBeat
from journal.drafting.habits import Habits, teach
from journal.drafting.hearing import LABEL, STORY, TRAIL, Hearing, Words, span_of
from journal.drafting.lexicon import Mention, action_cues
from journal.drafting.prose import told_in
from journal.drafting.script import Throw
from journal.drafting.thread import Passage, Thread
from rules.facts import Roll

_RECENT = 20
"""The posts for which a character who was named is still about."""
_RETRACTS = 8
_STALE = 12


def _leads(cue: Mention, gap: Passage, line: Passage) -> bool:
    """`Attack: 24` and `I rolled a 24` give a result. `Melee 4` gives a value on a sheet."""
    words = [each for each in gap.tokens if each.word.isalpha()]
    if cue.cue != "roll":
        return not words and any(each.text in ":=→>" for each in gap.tokens)
    is_ending = words and line.text[words[0].start - 1] == "-"
    return not words or (not words[1:] and bool(is_ending or words[0].word in ("a", "an", "un")))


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
                own += [beat for beat in told_in(self._thread, place, own) if beat.at[0] >= start]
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
        is_led = any(_leads(cue, line.part(cue.end, start), line) for cue in leads)
        return is_led and not is_figure and (not rest or rest[0].text in ".,)!;/")

    def _throws(self, place: int) -> Iterator[RollBeat]:
        post, lines = self._thread.posts[place], self._thread.lines(place)
        sums = {sum(each.roll.faces) for each in post.throws}
        own = (t for t in post.throws if not t.is_loose or t.roll.total not in sums or t.roll.faces)
        throws = [t for t in own if not t.is_loose or self._is_dice(t, lines[t.roll.line])]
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
            1.5 * (not roll.faces)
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
