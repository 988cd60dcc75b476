"""A forum's campaign, by seeded chance: 25 players in eight threads at a time, half of it posts.

It takes the real steps to learn which dice are due, and appends through the store.
"""

import datetime
import itertools
import random
import string

import attrs

from journal import Campaign
from journal.forum.posts import PostedRoll
from journal.replay import codec
from journal.replay.fold import Replay
from journal.replay.journal import Journal
from journal.replay.records import (
    Citation,
    Dispute,
    Meta,
    Ruling,
    SavedPage,
    SavedPost,
    Thread,
    Told,
    Void,
)
from journal.store.database import Database
from journal.store.envelope import NO_META, Text
from rules import facts, ruleset
from rules.d10 import facts as d10
from rules.d10 import pools
from rules.d10.tables import ATTRIBUTES
from rules.system import take_step
from tests.benchmarks.house import TEN
from tests.benchmarks.threads import FOES, PROSE

FORUM = "forum.example"
HEROES = [
    start + end
    for end in ("ika", "os", "este", "win", "ard")
    for start in ("Ann", "Bors", "Cel", "Dor", "Ev")
]
THREADS, CAST, SCENES = 8, 3, 10
"""Open at a time; the players in each; how many scenes each lasts."""
POSTS_A_DISPUTE, POSTS_AN_EDIT = 250, 25
_BEGAN = datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC)


def address(number):
    return f"https://{FORUM}/viewtopic.php?p={number}#p{number}"


def time_of(number):
    return _BEGAN + datetime.timedelta(minutes=20 * number)


def printed_time(number):
    return f"{time_of(number):%a %b %d, %Y %H:%M}"


def copy_of(posts):
    """A page as Ctrl+C gives it. Each post is its number, its author and its text."""
    return "".join(
        f"Re: The road\nPost by {author} » {printed_time(number)}\n\n{text}\nTop\n"
        for number, author, text in posts
    )


@attrs.define
class Topic:
    number: int
    cast: list[int]
    scenes_left: int
    page: list[str] = attrs.Factory(list)

    @property
    def name(self):
        return f"T{self.number}"

    @property
    def key(self):
        return f"{FORUM}/{self.number}"


class Board:
    def __init__(self, writer):
        self.writer, self.chance = writer, random.Random(1)
        journal = Journal(writer)
        self.verbs, self.world = journal.system.verbs, Replay(journal).run()
        self.changes = self.world.account.changes = []
        self.posts, self.numbers = 0, itertools.count(1)
        self.heroes = [self.add(name, player=name.lower() + "77") for name in HEROES]
        self.foes = [self.add(name, npc=True) for name in FOES]
        self.topics = []
        for number in range(THREADS):
            self.open(scenes=SCENES + number)

    def append(self, content, *, meta=None, texts=(), secret=False, **place):
        seq = self.writer.head + 1
        kept = [Text(seq, key, self.chance.randbytes(16).hex(), dict(texts)[key]) for key in texts]
        for text in kept:
            self.writer.keep(text)
        meta = Meta(texts={text.field: text.digest for text in kept}, **(meta or {}))
        return self.writer.append(
            content.KIND,
            self.world.day,
            codec.encode(content),
            by="Anna",
            audience="gm" if secret else "all",
            meta=NO_META if meta == Meta() else codec.encode(meta),
            **place,
        )

    def record(self, fact, topic=None, post=None, secret=False):
        take_step(self.world, self.writer.head + 1, self.verbs[fact.KIND].do, fact)
        seq = self.append(fact, meta={"thread": topic and topic.name, "post": post}, secret=secret)
        for blow in (each for each in self.changes if each.is_blow):
            self.append(
                Told(seq, blow.who, blow.values["wound"], -blow.hp, blow.values["severity"])
            )
        self.changes.clear()
        return seq

    def add(self, name, **more):
        sheet = {key: self.chance.randint(2, 5) for key in (*ATTRIBUTES, "melee")}
        return self.record(facts.AddCharacter(name, sheet | {"defence": 4, "hp": 60}, **more))

    def open(self, scenes=SCENES):
        busy = {who for topic in self.topics for who in topic.cast}
        cast = self.chance.sample([who for who in self.heroes if who not in busy], CAST)
        self.topics.append(topic := Topic(next(self.numbers), cast, scenes))
        self.append(Thread(topic.name, self.world.day))
        self.record(facts.JoinThread(tuple(cast), topic.name), topic)

    def prose(self):
        """Some 700 characters, of which no two posts share all."""
        word = "".join(self.chance.choices(string.ascii_lowercase, k=6))
        return [*(" ".join(self.chance.sample(PROSE, 3)) for _ in range(3)), f'"{word}," she says.']

    def post(self, topic, author, roll=None):
        """`roll` is its label and faces. Gives what a fact would cite."""
        self.posts += 1
        number, lines, rolls = str(self.posts), self.prose(), ()
        if roll:
            label, faces = roll
            counted = {"total": sum(faces), "count": len(faces), "sides": 10}
            rolls = (PostedRoll(line=len(lines), grammar="typed", faces=faces, **counted),)
            lines.append(f"{label} {len(faces)}d10: {', '.join(map(str, faces))} = {sum(faces)}")
        saved = SavedPost(
            key=f"{FORUM}/{number}",
            id=number,
            forum=FORUM,
            thread=topic.key,
            platform="phpbb",
            author=author,
            url=address(number),
            posted_at=time_of(self.posts).isoformat(),
            date=printed_time(self.posts),
            rolls=rolls,
            filed=topic.name,
        )
        version = self.append(saved, texts={"body": "\n".join(lines)})
        if self.posts % POSTS_AN_EDIT == 0:
            lines[0] += " (Typo mended.)"
            self.append(attrs.evolve(saved, edited=True), texts={"body": "\n".join(lines)})
        topic.page.append(saved.key)
        return Citation(number, saved.key, version, 1)

    def thrown(self, topic, fact, label):
        """Post a roll. Gives the fact with its faces, and what it cites."""
        count = self.verbs[fact.KIND].dice_due(self.world, fact)["faces"].count
        faces = tuple(self.chance.choices(range(1, 11), k=count))
        character = self.world.characters[fact.who]
        cited = self.post(topic, character.player or "gm", (f"{character.name} {label}", faces))
        return attrs.evolve(fact, faces=faces, source="post"), cited

    def roll(self, topic, fact, label):
        fact, cited = self.thrown(topic, fact, label)
        return self.record(fact, topic, cited)

    def scene(self, topic):
        self.append(Thread(topic.name, self.world.day))
        self.post(topic, "gm")
        for who in topic.cast:
            attribute = self.chance.choice(ATTRIBUTES)
            seq = self.roll(topic, d10.Check(who, attribute=attribute), f"tries {attribute}")
        if self.posts // POSTS_A_DISPUTE > self.disputes:
            self.dispute(seq, who)
        self.fight(topic)
        if self.chance.random() < 0.1:
            self.record(facts.SetSheet(self.chance.choice(self.foes), {"ranged": 3}), secret=True)
        self.save_page(topic)

    def save_page(self, topic):
        self.append(SavedPage(thread=topic.key, title=topic.name, posts=tuple(topic.page)))
        topic.page = topic.page[-1:]

    def fight(self, topic):
        people = self.world.characters
        hero = max(topic.cast, key=lambda who: people[who].hp)
        foe = max(self.chance.sample(self.foes, 8), key=lambda who: people[who].hp)
        if min(people[hero].hp, people[foe].hp) < 45:
            return
        fight = self.record(facts.StartFight((hero, foe), f"fight {self.posts}"), topic)
        for last in (False, True):
            for who, target in ((hero, foe), (foe, hero)):
                if not (people[who].out or people[target].out):
                    self.exchange(topic, who, target)
            self.record(facts.EndFight(fight, "bandage") if last else facts.EndRound(fight), topic)

    def exchange(self, topic, who, target):
        people = self.world.characters
        if pools.willpower_excuse(self.world, people[who]) is None:
            self.roll(topic, d10.Willpower(who), "willpower")
        seq = self.roll(topic, d10.Attack(who, target=target), f"attacks {people[target].name}")
        self.roll(topic, d10.Defend(target, against=seq), "defends")

    disputes = 0

    def dispute(self, seq, who):
        self.disputes += 1
        claimant, is_upheld = self.world.characters[who].player, self.disputes % 4 == 0
        number = self.append(Dispute(seq, claimant), texts={"claim": "I had one more die."})
        ruling = Ruling(number, "upheld" if is_upheld else "rejected")
        self.append(ruling, texts={"reason": "The post shows what was thrown."})
        if is_upheld:
            self.append(Void(), target=seq)

    def day(self):
        """A thread plays every third day, so most stand a little behind."""
        for topic in [each for each in self.topics if (each.number + self.world.day) % 3 == 0]:
            self.scene(topic)
            topic.scenes_left -= 1
            if not topic.scenes_left:
                self.record(facts.CloseThread(tuple(topic.cast), topic.name), topic)
                self.topics.remove(topic)
                self.open()
        self.record(facts.Dawn())

    def leave_waiting(self, topic):
        """Ten posts that are not recorded yet, for `draft`."""
        self.post(topic, "gm")
        for who, attribute in itertools.product(topic.cast, ATTRIBUTES[:3]):
            self.thrown(topic, d10.Check(who, attribute=attribute), f"tries {attribute}")
        self.save_page(topic)


def generate(db, posts):
    """Gives the board as it was left."""
    campaign = Campaign.create(db, "Forum", rules=ruleset.parse(TEN))
    database = Database(str(db))
    with database.write(database.campaigns()[0]) as writer:
        board = Board(writer)
        while board.posts < posts:
            board.day()
        board.leave_waiting(board.topics[0])
    # One real command leaves the checkpoints and the index that a GM's would have.
    campaign.record("check", who=HEROES[0], attribute="strength", roll=True)
    return board
