"""What differs between two replays."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping

from attrs import field, frozen

from journal.replay.fold import Replay
from rules.findings import Change, Finding
from rules.system import take_step
from rules.views import CharacterView, character_view
from rules.world import Character, World


@frozen
class Difference:
    who: int
    name: str
    before: CharacterView | None
    after: CharacterView | None


@frozen
class Fate:
    """Someone who dies in one story and lives in the other."""

    who: int
    name: str
    npc: bool
    dies: bool
    day: int
    seq: int
    """The event at which they die, or died."""


@frozen
class Parting:
    """The first event at which a character's two stories differ, and what it does in each."""

    seq: int
    day: int
    before: tuple[Change, ...]
    after: tuple[Change, ...]


@frozen
class Comparison:
    characters: tuple[Difference, ...]
    """Those who differ today."""
    fates: tuple[Fate, ...]
    findings: tuple[Finding, ...]
    """Those that are new."""
    cleared: frozenset[object]
    """The keys of the findings that are gone."""
    partings: Mapping[int, Parting] = field(factory=dict)


def compare(before: World, after: World) -> Comparison:
    differences, fates = [], []
    for who in sorted(before.characters.keys() | after.characters.keys()):
        old, new = before.characters.get(who), after.characters.get(who)
        was = character_view(before, old) if old else None
        now = character_view(after, new) if new else None
        if was != now and (named := now or was):
            differences.append(Difference(who, named.name, was, now))
        if new and new.dead != bool(old and old.dead):
            fates.append(fate_of(new, old if old and old.dead else new))
    old_keys = {finding.key for finding in before.account.findings}
    keyed = [(finding.key, finding) for finding in after.account.findings]
    new_findings = tuple(finding for key, finding in keyed if key not in old_keys)
    cleared = frozenset(old_keys.difference(key for key, _ in keyed))
    return Comparison(tuple(differences), tuple(fates), new_findings, cleared)


def fate_of(now: Character, dead: Character) -> Fate:
    return Fate(now.id, now.name, now.npc, now.dead, dead.died_on, dead.died_at)


def side_by_side(
    before: World, replay: Replay, adoption: int, on_finding: Callable[[Finding], None]
) -> dict[int, Parting]:
    """Fold one story twice over: `replay` takes the adoption, and `before` does not.

    Each event is read and decoded once. `on_finding` sees what only the new rules find,
    while both worlds still stand at that event.
    """
    after = replay.world
    old: list[Change] = []
    new: list[Change] = []
    before.account.changes, after.account.changes = old, new
    old_findings, new_findings = before.account.findings, after.account.findings
    partings: dict[int, Parting] = {}
    seen = 0
    # Only a character's first parting is wanted, and changes are dear to build.
    parted = before.account.unheard = after.account.unheard = set()
    for seq, step, fact in replay.beats:
        if seq != adoption:
            take_step(before, seq, step, fact)
        take_step(after, seq, step, fact)
        if old or new:
            if old != new:
                for who, parting in _partings(old, new):
                    partings.setdefault(who, parting)
                    parted.add(who)
            old.clear()
            new.clear()
            if len(partings) == len(after.characters):
                before.account.changes = after.account.changes = None
        elif after.account.changes is None and len(partings) < len(after.characters):
            before.account.changes, after.account.changes = old, new
        if len(new_findings) > seen:
            for finding in new_findings[seen:]:
                if finding not in old_findings[-8:]:
                    on_finding(finding)
            seen = len(new_findings)
    return partings


def _partings(old: list[Change], new: list[Change]) -> Iterator[tuple[int, Parting]]:
    sides: dict[int | None, tuple[list[Change], list[Change]]] = defaultdict(lambda: ([], []))
    for side, changes in enumerate((old, new)):
        for change in changes:
            sides[change.who][side].append(change)
    for who, (was, now) in sides.items():
        if who is None or was == now:
            continue
        if Counter(map(_effect, was)) != Counter(map(_effect, now)):
            first = (was or now)[0]
            yield who, Parting(first.seq, first.day, tuple(was), tuple(now))


def _effect(change: Change) -> tuple[object, ...]:
    return change.rule, change.hp, *map(change.values.get, ("severity", "counter", "by", "new"))
