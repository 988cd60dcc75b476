"""A long campaign, by seeded chance: 500 characters, eight fights at a time, 1% corrections.

It takes the real steps to learn which dice are due, and appends through the store. Going through
the commands would fold the past again for each of 10,000 corrections.
"""

import collections
import random

import attrs

from journal import Campaign
from journal.replay import codec
from journal.replay.fold import Replay
from journal.replay.journal import Journal
from journal.replay.records import Told, Void
from journal.store.database import Database
from rules import facts
from rules.d10 import facts as d10
from rules.d10 import pools
from rules.d10.tables import ATTRIBUTES
from rules.system import take_step

CHARACTERS = 500
FIGHTS = 8


class Author:
    def __init__(self, writer):
        self.writer, self.chance = writer, random.Random(1)
        journal = Journal(writer)
        self.verbs, self.world = journal.system.verbs, Replay(journal).run()
        self.changes = self.world.account.changes = []
        self.checks = collections.deque(maxlen=300)
        self.corrections = 0

    def record(self, fact):
        verb, world = self.verbs[fact.KIND], self.world
        if isinstance(fact, facts.Roll):
            count = verb.dice_due(world, fact)["faces"].count
            fact = attrs.evolve(fact, faces=tuple(self.chance.choices(range(1, 11), k=count)))
        seq = self.writer.head + 1
        take_step(world, seq, verb.do, fact)
        self.writer.append(fact.KIND, world.day, codec.encode(fact), by="Anna")
        for change in (each for each in self.changes if each.is_blow):
            told = Told(
                seq, change.who, change.values["wound"], -change.hp, change.values["severity"]
            )
            self.writer.append(Told.KIND, world.day, codec.encode(told), by="Anna")
        self.changes.clear()
        return seq, fact

    def cast(self):
        chance = self.chance
        for number in range(CHARACTERS):
            sheet = {key: chance.randint(2, 5) for key in (*ATTRIBUTES, "melee", "defence")}
            added = facts.AddCharacter(
                f"C{number}", sheet | {"hp": chance.randint(15, 30)}, npc=number >= 25
            )
            gear = {"melee": chance.choice(["small", "one-handed"]), "shield": "small"}
            self.record(
                d10.Equip(self.record(added)[0], gear | {"armour": chance.choice(["light", None])})
            )

    def day(self):
        chance, world = self.chance, self.world
        fit = [c.id for c in world.characters.values() if not c.fights and not c.wounds]
        chance.shuffle(fit)
        while len(world.fights) < FIGHTS:
            members = tuple(fit.pop() for _ in range(chance.randint(2, 5)))
            self.record(facts.StartFight(members, f"fight {self.writer.head}"))
        for fight in list(world.fights.values()):
            self.round(fight)
        for _ in range(20):
            check = d10.Check(chance.choice(fit), attribute=chance.choice(ATTRIBUTES))
            self.checks.append((*self.record(check), world.day))
        for who in sorted(world.wounded):
            character = world.characters[who]
            is_waiting = not character.fights and any(w.care is None for w in character.wounds)
            if is_waiting and (character.hp < 6 or chance.random() < 0.5):
                self.record(facts.Treat(who, "bandage"))
        while self.corrections < self.writer.head // 100 and self.checks:
            self.correct()
        self.record(facts.Dawn())

    def round(self, fight):
        people = [self.world.characters[who] for who in fight.fighters]
        for attacker in people:
            standing = [each for each in people if not each.out and each is not attacker]
            if not attacker.out and standing:
                if pools.willpower_excuse(self.world, attacker) is None:
                    self.record(d10.Willpower(attacker.id))
                target = self.chance.choice(standing).id
                seq, _ = self.record(d10.Attack(attacker.id, target=target))
                self.record(d10.Defend(target, against=seq))
        is_over = fight.round > 3 or any(each.out for each in people)
        self.record(facts.EndFight(fight.id, "bandage") if is_over else facts.EndRound(fight.id))

    def correct(self):
        """Of a check in the last two weeks, so that the dice of later fights stay due."""
        seq, fact, day = self.checks[self.chance.randrange(len(self.checks))]
        again = codec.encode(attrs.evolve(fact, faces=fact.faces[::-1]))
        kind, payload, place = self.chance.choice(
            [
                (Void.KIND, "{}", {"target": seq}),
                ("amend", again, {"target": seq}),
                (fact.KIND, again, {"after": seq}),
                (fact.KIND, again, {}),
            ]
        )
        self.writer.append(kind, day, payload, by="Anna", **place)
        self.corrections += 1


def generate(db, events):
    Campaign.create(db, "Benchmark")
    database = Database(str(db))
    with database.write(database.campaigns()[0]) as writer:
        author = Author(writer)
        author.cast()
        while writer.head < events:
            author.day()
        # The checkpoints that a GM's commands would have left.
        Replay(Journal(writer), keeper=writer).run()
