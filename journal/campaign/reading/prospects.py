"""What other rules would probably have done in the fights on record.

Each recorded attack is weighed as things stood before it, under both rulesets. No die is looked at.
"""

from collections import defaultdict
from fractions import Fraction

import attrs
from attrs import frozen

from journal.errors import Refusal
from journal.replay.fold import Replay, today_of
from journal.replay.journal import Journal
from journal.replay.rulesets import Moment, reigns
from rules import steps
from rules.copying import copied
from rules.facts import OpeningRoll, StartFight
from rules.fights import shared_fight
from rules.odds import Odds
from rules.system import System, take_step
from rules.tables import Rules
from rules.world import Account, World

LAST_FIGHTS = 10
_LAST_DAYS = 30
_MOST_ATTACKS = 20
"""Of one fighter on one target."""


@frozen
class Chance:
    hit: Fraction
    damage: Fraction


@frozen
class Prospect:
    """One fighter's attacks on one target, on average."""

    fight: str
    who: int
    other: int
    attacks: int
    before: Chance
    after: Chance

    @property
    def gain(self) -> Fraction:
        """In HP dealt, over all of them."""
        return (self.after.damage - self.before.damage) * self.attacks


def gains(prospects: tuple[Prospect, ...]) -> dict[int, Fraction]:
    """The HP that each can expect to deal more, less those that they take more. Best first."""
    net: dict[int, Fraction] = defaultdict(Fraction)
    for each in prospects:
        net[each.who] += each.gain
        net[each.other] -= each.gain
    return dict(sorted(net.items(), key=lambda each: -each[1]))


def prospects(journal: Journal, new: Rules, start: Moment) -> tuple[Prospect, ...]:
    """Of the fights in which anything would differ. One before `start` is held to today's rules."""
    fights = dict(journal.reader.days_of(StartFight.KIND, journal.first_day))
    chosen = sorted(fights, key=lambda seq: (fights[seq], seq))[-LAST_FIGHTS:]
    days = [fights[seq] for seq in chosen[:1]]
    if new.rolls:  # they need no fight
        chosen, days = [0, *chosen], [*days, max(journal.first_day, today_of(journal) - _LAST_DAYS)]
    if not chosen:
        return ()
    latest = reigns(journal)[-1]
    todays = journal.rules(latest.event.seq, latest.record)
    replay = Replay(journal, since=min(days))
    world = replay.world
    weighed: dict[tuple[int, str, int, int], list[list[Odds]]] = defaultdict(list)
    for seq, step, fact in replay.beats:
        is_weighed = isinstance(fact, OpeningRoll) and {*fact.people()} <= world.characters.keys()
        if is_weighed and (fight := _fight_of(world, fact)) in chosen:
            own = weighed[fight, world.fights[fight].name if fight else "", fact.who, fact.target]
            old = world.rules if (world.day, seq) >= start else todays
            if len(own) < _MOST_ATTACKS and (both := _both(journal.system, world, fact, old, new)):
                own.append(both)
        take_step(world, seq, step, fact)
    found = {key: Prospect(*key[1:], len(own), *_means(own)) for key, own in weighed.items() if own}
    changed = {key[0] for key, each in found.items() if each.before != each.after}
    return tuple(found[key] for key in sorted(found) if key[0] in changed)


def _fight_of(world: World, fact: OpeningRoll) -> int:
    return shared_fight(world.characters[fact.who], world.characters[fact.target]) or 0


def _both(game: System, world: World, fact: OpeningRoll, *rulesets: Rules) -> list[Odds]:
    try:
        found = [game.odds_of(_under(world, fact, rules), fact) for rules in rulesets]
    except Refusal:  # more dice than the odds are worked out for
        return []
    return [each for each in found if each] if all(found) else []


def _under(world: World, fact: OpeningRoll, rules: Rules) -> World:
    """The fights of these two, as they would stand if the rules were adopted now."""
    if rules is world.rules:
        return world
    fights = {key: world.fights[key] for w in fact.people() for key in world.characters[w].fights}
    near = (*fact.people(), *(who for fight in fights.values() for who in fight.fighters))
    people = {who: world.characters[who] for who in near}
    part = copied(attrs.evolve(world, characters=people, fights=fights, held={}, account=Account()))
    part.seq, part.rules_seq = 1, 0
    steps.adopt(part, rules)
    return part


def _means(weighed: list[list[Odds]]) -> list[Chance]:
    return [
        Chance(
            sum((each.hit for each in side), Fraction(0)) / len(side),
            sum((each.damage for each in side), Fraction(0)) / len(side),
        )
        for side in zip(*weighed, strict=True)
    ]
