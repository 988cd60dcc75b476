"""What a draft reads of the journal: a thread's posts, and how far the journal has got in them."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import attrs

from journal.audit import sources
from journal.audit.evidence import Evidence
from journal.audit.forum import originals_of
from journal.audit.posts import KnownPost, KnownRoll, sum_of
from journal.campaign.reading.topics import Topic, topics_of, unfinished
from journal.drafting.script import NOTHING, Meaning, Posting, Script, Throw
from journal.errors import Refusal, see
from journal.forum.numbers import loose_rolls
from journal.replay.fold import today_of
from journal.replay.journal import Journal
from journal.replay.records import Alias
from journal.store.envelope import Event
from rules.facts import Answer, OpeningRoll, Roll
from rules.typed import loosely

_LAST_EVENTS = 2000
LAST_LESSONS = 60


def aliases_of(journal: Journal) -> dict[int, list[str]]:
    found: dict[int, list[str]] = defaultdict(list)
    for _, alias in journal.live(Alias):
        found[alias.who] += alias.words
    return found


class Scripts:
    def __init__(self, journal: Journal, evidence: Evidence) -> None:
        self._journal, self._evidence = journal, evidence
        self.sources: dict[Throw, KnownRoll] = {}
        """The roll that each throw is, where a grammar or the GM has read it."""
        self.posts: dict[Posting, KnownPost] = {}

    @functools.cached_property
    def _last_rolls(self) -> list[Event]:
        reader, verbs = self._journal.reader, self._journal.system.verbs
        kinds = (kind for kind, verb in verbs.items() if issubclass(verb.fact, Roll))
        return reader.of_kind_after(reader.head - _LAST_EVENTS, *kinds)

    @functools.cached_property
    def _latest(self) -> dict[int, Roll]:
        """The journal's last rolls that stand."""
        journal, events = self._journal, self._last_rolls
        corrections = journal.corrections(event.seq for event in events)
        live = (event for event in events if event.seq not in corrections.struck)
        facts = {e.seq: journal.fact(e, corrections.amended.get(e.seq)) for e in live}
        return {seq: fact for seq, fact in facts.items() if isinstance(fact, Roll)}

    @functools.cached_property
    def _uncited(self) -> list[Roll]:
        """Those of them that were typed in, and cite no post of this or any other thread."""
        used = {use.event.seq for use in self._evidence.uses}
        rolls = ((e, self._latest.get(e.seq)) for e in self._last_rolls if e.seq not in used)
        typed = ((e, fact) for e, fact in rolls if fact and fact.source == "typed" and fact.thrown)
        posts = ((self._journal.meta(event).post, fact) for event, fact in typed)
        return [fact for post, fact in posts if not (post and post.version)]

    @functools.cached_property
    def _rollers(self) -> set[str]:
        """The dice accounts, with any that the GM has yet to name: all its posts say who rolled."""
        posts = [post.latest for post in self._evidence.posts.values()]
        people = {
            p.author
            for p in posts
            if not any(r.native and r.roller not in (None, p.author) for r in p.rolls)
        }
        return self._evidence.accounts | {
            loosely(p.author) for p in posts if p.author not in people
        }

    def _meaning(self, fact: Roll) -> Meaning:
        other = fact.target if isinstance(fact, OpeningRoll) else None
        if isinstance(fact, Answer) and (opening := self._latest.get(fact.against)):
            other = next((who for who in opening.people() if who != fact.who), None)
        return Meaning.of(fact, other)

    @functools.cached_property
    def _recorded(self) -> dict[tuple[str, int], Meaning]:
        found = {
            k.identity: self._meaning(u.fact)
            for u in self._evidence.uses
            for k in (u.known, *u.others)
        }
        for copy, original in originals_of(self._evidence).items():
            if copy.identity != original.identity:
                found.setdefault(original.identity, NOTHING)
        return found

    def _posting(self, post: KnownPost, lines: Sequence[str]) -> Posting:
        evidence, saved = self._evidence, post.latest
        ref, throws = evidence.name_of(post), []
        is_roller = saved.bot or loosely(saved.author) in self._rollers
        for known in post.seen:
            # It counts as first saved, and stands where the latest text has it.
            roll = (
                known.first
                if known.latest is None
                else attrs.evolve(known.first, line=known.latest.line)
            )
            recorded = NOTHING if known.is_aside else self._recorded.get(known.identity)
            if not known.is_aside or not any(each.reading for each in post.rolls):
                throws.append(
                    Throw(
                        f"{ref}:{known.number}",
                        roll,
                        (roll.roller and evidence.account(roll.roller))
                        if is_roller
                        else evidence.roller(saved, roll),
                        recorded=recorded,
                    )
                )
                self.sources[throws[-1]] = known
        author = evidence.account(saved.author)
        read = [*saved.rolls, *(roll for known in post.seen for roll in known.printings)]
        for number, roll in enumerate(() if is_roller else loose_rolls(lines, read), 1):
            if roll.line not in post.settled or any(k.first.line == roll.line for k in post.rolls):
                private = attrs.evolve(roll, private=roll.line in saved.private)
                throws.append(Throw(f"{ref}:n{number}", private, author, is_loose=True))
        throws.sort(key=lambda throw: throw.roll.line)
        posting = Posting(
            saved.id, ref, author, is_roller, lines, throws, None, post.is_secret, saved.private
        )
        self.posts[posting] = post
        return posting

    def _postings(self, posts: Sequence[KnownPost]) -> list[Posting]:
        texts = self._evidence.lines(post.version for post in posts)
        return [self._posting(post, texts.get(post.version, ())) for post in posts]

    def _typed_in(self, postings: Sequence[Posting]) -> None:
        """Rolls that the GM typed in without naming their post are known by their faces."""
        typed = self._uncited
        throws = [
            (post, n) for post in postings for n, t in enumerate(post.throws) if not t.recorded
        ]
        by_faces = defaultdict(list)
        for place, (post, n) in enumerate(throws):
            roll = post.throws[n].roll
            by_faces[roll.faces or (sum_of(roll),)].append(place)
        places = [by_faces.get(fact.faces or (fact.total or 0,), []) for fact in typed]
        # A few dice are the same by chance, so a short roll needs neighbours that match too.
        is_long = [
            bool(found and fact.faces[3:]) for fact, found in zip(typed, places, strict=True)
        ]
        firm = [place for place, (post, n) in enumerate(throws) if not post.throws[n].is_loose]
        last, taken = 0, set()
        for n, fact in enumerate(typed):
            free = [place for place in places[n] if place not in taken]
            near = [
                place
                for place in free
                if not throws[place][0].throws[throws[place][1]].is_loose or fact.faces[1:]
            ]
            is_flanked = sum(map(bool, places[max(0, n - 2) : n + 3])) >= min(3, len(typed))
            # Or else it is what the GM typed last, and what the thread has next.
            is_next = (
                n >= len(typed) - 2
                and fact.faces[1:]
                and next((place for place in firm if place not in taken), None) in near
            )
            is_known = is_long[n] or is_next or (is_flanked and (any(is_long) or len(typed) > 1))
            if near and is_known:
                last = min(near, key=lambda place: (abs(place - last - 1), place))
                taken.add(last)
                post, at = throws[last]
                known = attrs.evolve(post.throws[at], recorded=self._meaning(fact))
                post.throws[at : at + 1] = [known]  # type: ignore[index]

    def _frontier(self, postings: Sequence[Posting]) -> tuple[int, int]:
        """The post, and the line in it, up to which the journal has got."""
        told = self._evidence.told
        for place in range(len(postings) - 1, -1, -1):
            post = postings[place]
            done = [t.roll.line for t in post.throws if t.recorded and t.recorded.action]
            if done or self.posts[post].key in told:
                is_open = any(
                    not t.recorded
                    and t.roll.line >= max(done, default=0)
                    and (t.roll.faces or not t.is_loose)
                    for t in post.throws
                )
                if self.posts[post].key in told and not is_open:
                    return place, len(post.lines) + 1
                return place, max(done, default=0)
        return 0, 0

    def _place(self, posts: Sequence[KnownPost], ref: str) -> int:
        post = self._evidence.need(ref)
        if post not in posts:
            raise Refusal("The post {post} is not in that thread.", see("inbox"), post=ref)
        return posts.index(post)

    def script(
        self,
        topic: Topic,
        others: Sequence[Topic],
        first: str | None,
        last: str | None,
        pins: Mapping[str, Meaning],
        *,
        is_anew: bool,
    ) -> Script:
        """`is_anew` reads again what the journal has, and keeps to what its rolls mean there."""
        posts = topic.posts[: self._place(topic.posts, last) + 1 if last else None]
        postings = self._postings(posts)
        self._typed_in(postings)
        reached, line = (0, 0) if is_anew else self._frontier(postings)
        start = self._place(topic.posts, first) if first else reached
        if start >= len(posts):
            raise Refusal(
                "The post {post} comes after {last}. Swap the first and the last.",
                post=first,
                last=last,
            )
        known = {t.key: t.recorded for p in postings for t in p.throws if t.recorded and is_anew}
        for place, post in enumerate(postings):
            if place >= start:
                # The words before the journal's end are in it already, or would come too late.
                told = len(post.lines) + 1 if place < reached else line * (place == reached)
                reopened = (t for t in post.throws if known.get(t.key, NOTHING) != NOTHING)
                postings[place] = self._with(post, reopened, None, told)
            elif first:
                unasked = (each for each in post.throws if not each.recorded)
                postings[place] = self._with(post, unasked, NOTHING, None)
        foes = {f.who: f.target for f in self._latest.values() if isinstance(f, OpeningRoll)}
        return Script(
            topic.name,
            postings,
            self._past(others),
            aliases_of(self._journal),
            foes,
            {**known, **pins},
        )

    def _with(
        self, post: Posting, some: Iterable[Throw], recorded: Meaning | None, fresh_from: int | None
    ) -> Posting:
        changed = {each: attrs.evolve(each, recorded=recorded) for each in some}
        self.sources |= {new: self.sources[t] for t, new in changed.items() if t in self.sources}
        throws = [changed.get(each, each) for each in post.throws]
        found = attrs.evolve(post, throws=throws, fresh_from=fresh_from)
        self.posts[found] = self.posts[post]
        return found

    def _past(self, topics: Sequence[Topic]) -> list[list[Posting]]:
        taught = {use.known.post for use in self._evidence.uses[-LAST_LESSONS:]}
        stretches = (
            [
                post
                for post, after in itertools.pairwise([*topic.posts, topic.posts[-1]])
                if taught & {post, after}
            ]
            for topic in topics
        )
        return [self._postings(posts) for posts in stretches if posts]


def open_topics(journal: Journal) -> tuple[Evidence, list[Topic]]:
    """The unfinished threads. The evidence also has the last cited ones, for their habits."""
    today = today_of(journal)
    going_on = frozenset(unfinished(journal, today))
    evidence = Evidence(journal, journal.remembered(sources.of_threads, going_on, 2 * LAST_LESSONS))
    return evidence, [t for t in topics_of(journal, evidence, today, None) if t.is_among(going_on)]


def waiting_threads(journal: Journal) -> dict[str, int]:
    """Each unfinished thread, with how many of its posts follow the last that an event cites."""
    return {name: count for name, count, _ in journal.remembered(_ends)}


def last_posts(journal: Journal) -> dict[str, str]:
    """Likewise, with the reference of its last post."""
    return {name: ref for name, _, ref in journal.remembered(_ends)}


def _ends(journal: Journal) -> list[tuple[str, int, str]]:
    evidence, topics = open_topics(journal)
    cited = evidence.told | {use.known.post.key for use in evidence.uses}
    return [
        (
            topic.name,
            len(list(itertools.takewhile(lambda p: p.key not in cited, topic.posts[::-1]))),
            evidence.name_of(topic.posts[-1]),
        )
        for topic in topics
    ]
