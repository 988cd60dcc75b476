"""How far the threads have taken their casts.

A dawn touches someone only once their own day has reached it, and later facts move that day. So
the pace is worked out ahead of a fold, from the facts alone, and the world is given it.
"""

from attrs import define, field, frozen

from rules import facts
from rules.facts import Fact
from rules.house.rolls.facts import Solo
from rules.typed import LAST_DAY

_MOVING = facts.Roll, facts.DeclareWound, facts.Treat, facts.Drink, facts.Heal


@frozen
class Cast:
    day: int
    """That of its thread."""
    members: dict[int, int]
    """The day at which the thread stands for each: never before their joining."""


@define
class Pace:
    casts: dict[str, Cast] = field(factory=dict)
    """Of the open threads that have one, by name."""
    days: dict[int, int] = field(factory=dict)
    """The own day of each who is in a cast. It may lie past the world's."""
    homes: dict[int, str] = field(factory=dict)
    """Which of those threads a fact was recorded with."""
    reach: dict[int, int] = field(factory=dict)
    """The last day played of those threads' fights, and of their open rolls outside a fight."""
    fighters: dict[int, set[int]] = field(factory=dict)
    openings: dict[int, tuple[int, int]] = field(factory=dict)
    """The target of each, and its fight or else its own number."""

    @classmethod
    def of(cls, casts: dict[str, Cast]) -> "Pace":
        members = (each for cast in casts.values() for each in cast.members.items())
        return cls(casts, dict(sorted(members, key=lambda each: each[1])))

    @property
    def horizon(self) -> int:
        """Up to the end of this day, the story is as it would be with no casts."""
        return min((cast.day for cast in self.casts.values()), default=LAST_DAY * 2)

    def thread_of(self, who: int, day: int) -> str | None:
        """The slowest of theirs that has come as far as this day, or else the furthest."""
        own = {name: cast.members[who] for name, cast in self.casts.items() if who in cast.members}
        return min(own, key=lambda name: (own[name] < day, abs(own[name] - day)), default=None)

    def take(self, seq: int, day: int, fact: Fact, thread: str | None) -> None:
        """Note the next fact of the story, and the thread that it was recorded with."""
        if not self.casts:
            return
        carried = self.carried_on(fact, thread)
        for who in self._moved(fact):
            if self.days.get(who, day) < day:
                self.days[who] = day
        if carried and self.reach.get(carried, day) < day:
            self.reach[carried] = day
        # One of the GM's rolls may call for another even where it has no target.
        if opens := isinstance(fact, facts.OpeningRoll | Solo):
            self.openings[seq] = fact.people()[-1], carried or seq
        is_loose = opens and not carried
        self.file(seq, day, thread, lasts=is_loose or isinstance(fact, facts.StartFight))
        self._muster(seq, fact)

    def file(self, seq: int, day: int, thread: str | None, *, lasts: bool) -> None:
        if thread in self.casts:
            self.homes[seq] = thread
            if lasts:
                self.reach[seq] = max(day, self.casts[thread].day)

    def twin(self) -> "Pace":
        """One that can take facts without moving this one."""
        fighters = {fight: set(people) for fight, people in self.fighters.items()}
        days, homes, reach = dict(self.days), dict(self.homes), dict(self.reach)
        return Pace(self.casts, days, homes, reach, fighters, dict(self.openings))

    def moved_by(self, seq: int, day: int, fact: Fact, thread: str | None) -> "Pace | None":
        """The pace with one more fact, where that has any dawn played that was not."""
        if day <= self.horizon:
            return None
        later = self.twin()
        later.take(seq, day, fact, thread)
        is_same = later.days == self.days and self.reach.items() <= later.reach.items()
        return None if is_same else later

    def carried_on(self, fact: Fact, thread: str | None) -> int | None:
        """The fight that a fact belongs to, or the roll outside a fight that it answers."""
        if fight := getattr(fact, "fight", None):
            return int(fight)
        if against := getattr(fact, "against", None):
            return self.openings.get(against, (None, None))[1]
        if fact.OF_THE_FIGHT:
            for key in reversed(self.fighters):
                is_ours = thread is None or self.homes.get(key, thread) == thread
                if is_ours and self.fighters[key].issuperset(fact.people()):
                    return key
        return None

    def _moved(self, fact: Fact) -> tuple[int, ...]:
        """Those for whom it is a roll, a wound, care or a potion."""
        if isinstance(fact, facts.Answer) and fact.against in self.openings:
            return fact.who, self.openings[fact.against][0]
        if isinstance(fact, _MOVING):
            return (fact.who,)
        if getattr(fact, "treat", None) is None:
            return ()
        if isinstance(fact, facts.EndFight):
            return tuple(self.fighters.get(fact.fight, ()))
        return fact.people()

    def _muster(self, seq: int, fact: Fact) -> None:
        if isinstance(fact, facts.StartFight):
            self.fighters[seq] = set(fact.members)
        elif isinstance(fact, facts.JoinFight) and fact.fight in self.fighters:
            self.fighters[fact.fight].update(fact.members)
        elif isinstance(fact, facts.LeaveFight):
            self.fighters.get(fact.fight, set()).discard(fact.who)
        elif isinstance(fact, facts.LeaveThread):
            for fight in fact.fights:
                self.fighters.get(fight, set()).difference_update(fact.members)
        elif isinstance(fact, facts.EndFight):
            self.fighters.pop(fact.fight, None)
