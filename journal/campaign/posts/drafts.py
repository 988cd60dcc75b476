"""The play that the saved posts tell of, proposed and audited. Nothing is recorded."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs
from attrs import frozen

from journal.audit.evidence import Evidence, Use
from journal.audit.findings import settle
from journal.audit.forum import ForumAudit
from journal.campaign.names import Names, names_of
from journal.campaign.posts.pins import check_pins, read_pins
from journal.campaign.posts.scripts import Scripts, last_posts, open_topics
from journal.campaign.reading.topics import Topic, topics_of
from journal.drafting.lines import Claim, LeftOut, Line
from journal.drafting.proposal import propose
from journal.drafting.script import Posting, Script
from journal.replay.fold import Replay, pace_in, today_of
from journal.replay.journal import Journal
from journal.replay.public.secrets import secrets_of
from journal.replay.threads import CastThread
from journal.replay.watching import watch
from rules.facts import Roll, StartFight
from rules.findings import Finding
from rules.typed import loosely
from rules.world import Character, World


@frozen
class ThreadDraft:
    name: str
    thread: str | None
    """The campaign's thread, on whose day its lines land."""
    posts: tuple[Posting, ...]
    """Those that the journal has not got to."""
    lines: tuple[Line, ...]
    left_out: tuple[LeftOut, ...]
    claims: tuple[Claim, ...]
    cast: tuple[int, ...]
    joining: tuple[int, ...]
    """Those who play in its lines, and are not in the thread's cast yet."""
    latecomers: tuple[int, ...]
    """Those who were added after the thread's day, for whose sake its lines land on today."""

    @property
    def dismissals(self) -> list[LeftOut]:
        """Recorded with the lines, so that they wait no longer and raise no alarm."""
        unused = (each for each in self.left_out if not each.throw.is_loose)
        return [
            e
            for e in unused
            if e.excuse == "chosen" or (e.is_sure and e.excuse in ("rerolled", "misread", "retold"))
        ]


@frozen
class Draft:
    threads: tuple[ThreadDraft, ...]
    findings: tuple[Finding, ...]
    """A line's have its step's number. Those of a roll that no line uses have none."""
    npcs: frozenset[int]
    hidden: frozenset[int]
    """The characters and the lines that players are not told of."""
    veiled: frozenset[int]
    """Those of whom something is secret, which the dice that they are due would give away."""
    names: Names
    head: int

    @property
    def lines(self) -> list[Line]:
        return [line for each in self.threads for line in each.lines]

    @property
    def left_out(self) -> list[LeftOut]:
        return [roll for each in self.threads for roll in each.left_out]

    @property
    def claims(self) -> list[Claim]:
        return [claim for each in self.threads for claim in each.claims]

    def findings_of(self, line: Line) -> list[Finding]:
        return [*line.step.findings, *(f for f in self.findings if f.seq == line.step.seq)]


def _as_unhurt(world: World) -> World:
    for each in world.characters.values():
        each.wounds, each.hp, each.dead, each.fights = [], each.max_hp, False, []
    world.wounded, world.fights, world.openings, world.held = set(), {}, {}, {}
    return world


def _joining(thread: CastThread | None, lines: Iterable[Line]) -> tuple[int, ...]:
    """A secret line must not show in an open joining."""
    shown = (line for line in lines if not any(each.roll.private for each in line.throws))
    facts: list[Any] = [line.step.content for line in shown if "secret" not in line.arguments]
    people = dict.fromkeys(who for fact in facts for who in fact.people())
    return tuple(who for who in people if thread and who not in thread.cast)


class _Drafter:
    def __init__(self, journal: Journal, evidence: Evidence, is_unhurt: bool) -> None:
        self.journal, self.evidence, self.today = journal, evidence, today_of(journal)
        self.scripts = Scripts(journal, self.evidence)
        self._is_unhurt = is_unhurt
        self._worlds: dict[int, World] = {}
        self._seq = journal.reader.head + 1

    def world(self, day: int) -> World:
        """Each thread's lines go on from those before it."""
        if day not in self._worlds:
            # Whoever plays on this day has lived up to it, whatever slower thread they are in.
            pace = pace_in(self.journal)
            pace = attrs.evolve(pace, days={who: max(own, day) for who, own in pace.days.items()})
            world = Replay(self.journal, day=day, pace=pace).run()
            self._worlds[day] = _as_unhurt(world) if self._is_unhurt else world
        return self._worlds[day]

    def _latecomers(self, topic: Topic, script: Script) -> tuple[int, ...]:
        """Those of whom its posts speak, and who were added after its thread's day."""
        if topic.thread is None or topic.thread.day == self.today:
            return ()
        then, now = (self.world(day).characters for day in (topic.thread.day, self.today))
        text = loosely(
            " ".join(line for post in script.posts for line in (post.author, *post.lines))
        )
        taken = {word for each in then.values() for word in loosely(each.name).split()}

        def is_named(character: Character) -> bool:
            own = (w for w in loosely(character.name).split() if w[3:] and w not in taken)
            names = [
                loosely(character.name),
                *own,
                *filter(None, [loosely(character.player or "")]),
            ]
            return any(re.search(rf"(?<!\w){re.escape(name)}", text) for name in names)

        return tuple(who for who, each in now.items() if who not in then and is_named(each))

    def threads(self, scripts: Sequence[tuple[Topic, Script]]) -> Iterator[ThreadDraft]:
        """Earlier days first, so that later threads know of their wounds."""
        verbs, dated = self.journal.system.verbs, []
        for topic, script in scripts:
            late = self._latecomers(topic, script)
            day = topic.thread.day if topic.thread and not late else self.today
            dated.append((day, topic, script, late))
        for day, topic, script, late in sorted(dated, key=lambda each: each[0]):
            found = self._thread(topic, script, day, late)
            for later in {each[0] for each in dated if each[0] > day}:
                for line in found.lines:
                    fact: Any = line.step.content
                    watch(self.world(later), line.step.seq, verbs[fact.KIND].do, fact)
            yield found

    def _thread(self, topic: Topic, script: Script, day: int, late: tuple[int, ...]) -> ThreadDraft:
        thread = topic.thread.name if topic.thread and topic.thread.day == day else None
        found = propose(self.journal.system, self.world(day), script, self._seq, thread)
        self._seq = found.next_seq
        fresh = tuple(
            post
            for post in script.posts
            if post.fresh_from is not None and post.fresh_from <= len(post.lines)
        )
        listed = {each.throw for each in found.left_out} | {
            t for line in found.lines for t in line.throws
        }
        # So far back that the search did not look at them.
        passed = [
            LeftOut(post, throw, "passed", True, ())
            for post in script.posts
            for throw in post.throws
            if not (throw.recorded or throw.is_loose or throw in listed)
        ]
        return ThreadDraft(
            topic.name,
            thread,
            fresh,
            found.lines,
            (*passed, *found.left_out),
            found.claims,
            found.cast,
            _joining(topic.thread, found.lines) if thread and not self._is_unhurt else (),
            late if found.lines else (),
        )

    def _uses(self, lines: Sequence[Line]) -> Iterator[Use]:
        for line in lines:
            post, fact = self.scripts.posts[line.post], line.step.content
            rolls = [
                self.scripts.sources.get(t) or self.evidence.found(post, post.version, t.roll)
                for t in line.throws
            ]
            if rolls and isinstance(fact, Roll) and "post" in line.arguments:
                event = attrs.evolve(post.versions[0][0], seq=line.step.seq, day=line.step.day)
                yield Use(event, fact, rolls[0], tuple(rolls[1:]))

    def audit(self, threads: Sequence[ThreadDraft]) -> tuple[list[Finding], set[int]]:
        """What `audit` would say of the posts, were it all recorded; and the private lines."""
        lines = [line for each in threads for line in each.lines]
        for left in (roll for each in threads for roll in each.dismissals):
            self.scripts.sources[left.throw].is_aside = True
        uses = list(self._uses(lines))
        # A roll that is read anew is not thereby used twice.
        again = {use.known for use in uses}
        self.evidence.uses = [use for use in self.evidence.uses if use.known not in again]
        self.evidence.suppose(uses)
        pools = {line.step.seq: line.pool for line in lines if line.pool}
        keys = {self.scripts.posts[post].key for each in threads for post in each.posts}
        by_a_gm = {line.step.seq for line in lines if "by" in line.arguments}
        found = [
            each
            for each in ForumAudit(
                self.journal, self.evidence, self.world(self.today), pools
            ).findings()
            if (each.seq in pools or (each.seq is None and each.values["key"] in keys))
            and not (each.code == "wrong-roller" and each.seq in by_a_gm)
        ]
        private = {use.event.seq for use in uses if use.known.is_private}
        private |= {line.step.seq for line in lines if "secret" in line.arguments}
        return [each for each in settle(self.journal, found) if not each.accepted], private


def _topics(journal: Journal, name: str | None, ref: str | None) -> tuple[Evidence, list[Topic]]:
    """Those to draft. A finished thread is read only if asked for, or for its habits."""
    evidence, topics = open_topics(journal)
    if name is None and ref is None:
        return evidence, topics
    if named := [each for each in topics if name and loosely(each.name) == loosely(name)]:
        return evidence, named
    evidence = Evidence(journal)
    topics = topics_of(journal, evidence, today_of(journal), name)
    return evidence, [t for t in topics if name is not None or evidence.need(ref or "") in t.posts]


def shared_draft(
    journal: Journal,
    thread: str | None,
    first: str | None,
    last: str | None,
    pins: Sequence[str],
    unhurt: bool = False,
) -> Draft:
    """Only to be read. The desk records the very one that it has shown."""
    is_whole = thread and last and last == last_posts(journal).get(thread)
    return journal.remembered(draft, thread, first, None if is_whole else last, tuple(pins), unhurt)


def draft(
    journal: Journal,
    thread: str | None = None,
    first: str | None = None,
    last: str | None = None,
    pins: Iterable[str] = (),
    unhurt: bool = False,
) -> Draft:
    evidence, chosen = _topics(journal, thread, first or last)
    drafter = _Drafter(journal, evidence, unhurt)
    today = drafter.world(drafter.today)
    everything = topics_of(journal, evidence, drafter.today, None)
    scene = journal.system.scene(today)
    meant = read_pins(journal.system, scene, [pins] if isinstance(pins, str) else pins)
    scripts = []
    for topic in chosen:
        others = [each for each in everything if each.name != topic.name]
        script = drafter.scripts.script(topic, others, first, last, meant, is_anew=unhurt)
        scripts.append((topic, script))
    check_pins(meant, (post for _, script in scripts for post in script.posts))
    threads = list(drafter.threads(scripts))
    findings, private = drafter.audit(threads)
    facts: list[Any] = [
        (line.step.seq, line.step.content) for each in threads for line in each.lines
    ]
    names = names_of(journal, today)
    fights = {seq: fact.name for seq, fact in facts if isinstance(fact, StartFight)}
    secrets = secrets_of(journal)
    hidden = frozenset({*private, *(secrets.seqs & today.characters.keys())})
    events = (e for e in journal.reader.events(secrets.seqs) if e.kind in journal.system.verbs)
    struck = journal.corrections(secrets.seqs).struck
    unseen = [journal.fact(each) for each in events if each.seq not in struck]
    unseen += [fact for seq, fact in facts if seq in private]
    return Draft(
        tuple(threads),
        tuple(findings),
        secrets.npcs,
        hidden,
        frozenset(who for fact in unseen for who in fact.people()),
        Names(names.game, {**names.by_id, **fights}),
        journal.reader.head,
    )
