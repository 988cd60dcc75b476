"""Each roller's dice against fair dice."""

import sys
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import Literal

from attrs import frozen

from journal import progress
from journal.audit import tails
from journal.audit.evidence import Evidence, sides_of
from journal.audit.forum import gms_of, originals_of
from journal.audit.parts import Readings, read_each
from journal.audit.posts import KnownRoll, sum_of
from journal.forum.posts import PostedRoll
from journal.replay.journal import Corrections, Journal
from journal.replay.memory import Earlier
from journal.replay.records import AMEND
from rules.facts import Roll
from rules.typed import loosely
from rules.world import World

FALSE_ALARM = Fraction(1, 200)
"""The most often that a campaign of honest rollers has anyone flagged."""
MOST_DICE = 20_000
"""Of one roller and one kind of die: the latest count. Exact tails grow slow beyond."""
MOST_SIDES = 1000

Role = Literal["player", "gm", "kronika"]


@frozen
class Sample:
    roller: str
    role: Role
    sides: int
    faces: Sequence[int]
    bare: tuple[int, int] | None = None
    """The count and the sum, where the faces are not known."""

    @property
    def count_and_sum(self) -> tuple[int, int]:
        return self.bare or (len(self.faces), sum(self.faces))


@frozen
class Test:
    what: Literal["average", "lowest", "highest"]
    seen: float
    expected: float
    chance: Fraction


@frozen
class Luck:
    roller: str
    role: Role
    sides: int
    dice: int
    tests: tuple[Test, ...]
    """The average first."""
    chance: Fraction
    """That an honest roller has a test as odd as the oddest here."""
    flagged: bool
    """Still odd once every test in the campaign is allowed for."""

    @property
    def oddest(self) -> Test:
        return min(self.tests, key=lambda test: test.chance)


_Part = tuple[dict[int, list[Sample]], list[int]]
"""Its samples, by the event at which their thread began, and the events that use its rolls."""


def of_everyone(journal: Journal, today: World) -> list[Luck]:
    with progress.share(0, 0.8):
        samples = samples_of(journal, today)
    with progress.share(0.8, 1):
        return judge(samples)


def judge(samples: Sequence[Sample]) -> list[Luck]:
    grouped: dict[tuple[str, bool, int], list[Sample]] = defaultdict(list)
    for sample in samples:
        grouped[loosely(sample.roller), sample.role == "kronika", sample.sides].append(sample)
    tested: list[tuple[Sample, int, tuple[Test, ...]]] = []
    for _, group in sorted(grouped.items()):
        progress.report(len(tested), len(grouped))
        tested.append((group[0], *_tests(group)))
    count = sum(len(tests) for _, _, tests in tested)
    results = []
    for one, dice, tests in tested:
        least = min(test.chance for test in tests)
        own, flagged = min(Fraction(1), least * len(tests)), least * count <= FALSE_ALARM
        results.append(Luck(one.roller, one.role, one.sides, dice, tests, own, flagged))
    return sorted(results, key=lambda each: each.chance)


def _tests(samples: list[Sample]) -> tuple[int, tuple[Test, ...]]:
    sides = samples[0].sides
    faces: list[int] = []
    count = total = 0
    for sample in reversed(samples):
        if count < MOST_DICE:
            dice, points = sample.count_and_sum
            faces += sample.faces
            count, total = count + dice, total + points
    chance = tails.sum_as_extreme(count, sides, total)
    tests = [Test("average", total / count, (sides + 1) / 2, chance)]
    ends: dict[Literal["lowest", "highest"], int] = {"lowest": 1, "highest": sides}
    for what, face in ends.items() if faces else ():
        chance = tails.hits_as_extreme(len(faces), sides, faces.count(face))
        tests.append(Test(what, faces.count(face), len(faces) / sides, chance))
    return count, tuple(tests)


def samples_of(journal: Journal, today: World) -> list[Sample]:
    """Each die counts once: as first posted, or else as recorded."""
    posted: dict[int, list[Sample]] = defaultdict(list)
    used: set[int] = set()
    with progress.share(0, 0.9):
        readings = journal.carried(_parts)
    for read in readings.values():
        for began, samples in read.result[0].items():
            posted[began] += samples
        used.update(read.result[1])
    found = [sample for began in sorted(posted) for sample in posted[began]]
    with progress.share(0.9, 1):
        return found + list(filter(_is_possible, _recorded(journal, used, today, gms_of(journal))))


def _parts(journal: Journal, earlier: Earlier[Readings[_Part]] | None) -> Readings[_Part]:
    gms = gms_of(journal)

    def read(evidence: Evidence) -> _Part:
        posted = defaultdict(list)
        for began, sample in _posted(evidence, gms):
            if _is_possible(sample):
                posted[began].append(sample)
        return posted, [use.event.seq for use in evidence.uses]

    return read_each(journal, earlier, read, lambda _: gms)


def _is_possible(sample: Sample) -> bool:
    count, total = sample.count_and_sum
    in_range = all(1 <= face <= sample.sides for face in sample.faces)
    return (
        1 < sample.sides <= MOST_SIDES and in_range and 0 < count <= total <= count * sample.sides
    )


def _posted(evidence: Evidence, gms: Collection[str]) -> Iterator[tuple[int, Sample]]:
    """Each with the event at which its thread began."""
    originals = originals_of(evidence)
    facts = {originals.get(use.known, use.known).identity: use.fact for use in evidence.uses}
    once: dict[tuple[str, int], KnownRoll] = {}
    places: dict[tuple[str, int], int] = {}
    for began, copy in evidence.placed():
        known = originals.get(copy, copy)
        places.setdefault(identity := known.identity, began)
        if identity not in once or known.first.vouched:
            once[identity] = known
    for identity, known in once.items():
        roll = known.first
        roller = evidence.roller(known.post.latest, roll) or roll.character
        if roller and roll.plain:
            role: Role = "gm" if loosely(roller) in gms else "player"
            sides = roll.sides or (evidence.sides_of(facts[identity]) if identity in facts else 0)
            for sample in _dice_of(roll, sys.intern(roller), role, sides):
                yield places[identity], sample


def _dice_of(roll: PostedRoll, roller: str, role: Role, sides: int) -> Iterator[Sample]:
    if roll.mixed and not roll.dropped:
        for face, own in zip(roll.faces, roll.mixed, strict=False):
            yield Sample(roller, role, own, [face])
    elif roll.faces and not roll.mixed:
        yield Sample(roller, role, sides, roll.faces + roll.dropped)
    elif not roll.faces and roll.count and roll.summed:
        yield Sample(roller, role, sides, (), (roll.count, sum_of(roll)))


def _recorded(
    journal: Journal, used: set[int], today: World, gms: Collection[str]
) -> Iterator[Sample]:
    kinds = [kind for kind, verb in journal.system.verbs.items() if issubclass(verb.fact, Roll)]
    kinds.append(AMEND)
    reader = journal.reader
    corrections = Corrections.of(reader.displaced(journal.first_day))
    left_out = used.union(corrections.struck)
    seqs = (reader.seqs_of(kinds) - left_out) | reader.seqs_of(kinds, '"rolled"')
    rolled = set()
    for event in reader.stream(seqs):
        fact = journal.content(event)
        if not isinstance(fact, Roll) or not (fact.is_fair or fact.source == "rolled"):
            continue
        seq, character = event.target or event.seq, today.characters.get(fact.who)
        # What Krónika rolled counts even if it was voided or rolled again: that is what to watch.
        if fact.source == "rolled" and (seq, fact.faces) not in rolled:
            rolled.add((seq, fact.faces))
            yield Sample("Krónika", "kronika", sides_of(journal, fact), fact.faces)
        stands = seq not in left_out and corrections.amended.get(seq, event).seq == event.seq
        if stands and character and fact.source != "rolled" and event.seq not in left_out:
            roller = event.recorded_by if character.npc else character.player or character.name
            is_gm = character.npc or loosely(roller) in gms
            yield Sample(roller, "gm" if is_gm else "player", sides_of(journal, fact), fact.faces)
