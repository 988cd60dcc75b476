"""The saved posts: finding one, their order in each thread, and which events use their rolls.

All of it comes from the journal's records. An audit never runs a parser.
"""

import functools
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from attrs import frozen

from journal.audit.following import followed
from journal.audit.posts import KnownPost, KnownRoll, result_of
from journal.audit.sources import Sources, everything
from journal.errors import Refusal, see
from journal.forum.numbers import LOOSE
from journal.forum.posts import PostedRoll
from journal.replay.fold import world_of
from journal.replay.index import site_and_id
from journal.replay.journal import Journal
from journal.replay.records import (
    AMEND,
    Authorship,
    Citation,
    DiceAccount,
    Nickname,
    Reading,
    SavedPage,
    SavedPost,
)
from journal.store.envelope import Event
from rules.dice import Pool
from rules.facts import Fact, Roll
from rules.typed import loosely

PASTED = "paste"


@frozen
class Use:
    """A live roll of the journal that cites a posted roll."""

    event: Event
    fact: Roll
    known: KnownRoll
    others: tuple[KnownRoll, ...]


def split_ref(ref: str) -> tuple[str, int | None]:
    """`1204:2` is the second roll of post 1204."""
    found = re.fullmatch(r"(.+):([1-9][0-9]{0,2})", ref, re.DOTALL)
    return (found[1], int(found[2])) if found else (ref, None)


def names_host(forum: str) -> bool:
    """A page with no address gives its forum only a title, or nothing."""
    return re.match(r"[\w-]+\.[\w.-]+(/|$)", forum) is not None


def sides_of(journal: Journal, roll: Roll) -> int:
    return journal.system.verbs[roll.KIND].faces_due(world_of(journal), roll).sides


class Evidence:
    def __init__(self, journal: Journal, sources: Sources | None = None) -> None:
        """From only some `sources`, it is right only about the posts that they are for."""
        self._journal = journal
        sources = sources or everything(journal)
        self.posts: dict[str, KnownPost] = {}
        self.by_id: dict[str, list[KnownPost]] = defaultdict(list)
        self.pages: list[tuple[Event, SavedPage]] = []
        self.assumed: list[tuple[Roll, int]] = []
        """The sides that it has taken from today's world."""
        saved = [e for e in sources.of_posts if e.kind in (SavedPost.KIND, SavedPage.KIND)]
        self.accounts = {loosely(account.name) for _, account in journal.live(DiceAccount)}
        self._nicknames = {loosely(n.nickname): n.account for _, n in journal.live(Nickname)}
        self._citing = list(self._citing_facts(sources.citing))
        self._cited = [
            (e, f, c) for e, f, c in self._citing if isinstance(f, Roll) and f.source != "rolled"
        ]
        readings = journal.live(Reading, sources.of_posts)
        credits = journal.live(Authorship, sources.of_posts)
        # In the order recorded, so that nothing later gives a roll another number.
        steps = [(e.seq, functools.partial(self._take_in, e)) for e in saved]
        steps += [(e.seq, functools.partial(self._read, e.seq, r)) for e, r in readings]
        steps += [(e.seq, functools.partial(self._credit, a)) for e, a in credits]
        steps += [
            (max(event.seq, cited.version or 0), functools.partial(self._take_found, cited))
            for event, _, cited in self._cited
            if cited.found
        ]
        for _, step in sorted(steps, key=lambda each: each[0]):
            step()
        for _, reading in readings:
            self._settle(self.posts[reading.key], reading.version, reading.lines)
        for known in (k for post in self.posts.values() for k in post.seen):
            if known.reading is not None:
                self._follow(known)

    def _take_in(self, event: Event) -> None:
        if event.kind == SavedPost.KIND:
            self.add(event, self._journal.record(SavedPost, event))
        else:
            self.pages.append((event, self._journal.record(SavedPage, event)))

    def _credit(self, authorship: Authorship) -> None:
        self.posts[authorship.key].author = authorship.author

    def _read(self, seq: int, reading: Reading) -> None:
        post = self.posts[reading.key]
        for source in post.places.keys() & reading.aside:
            post.places[source].is_aside = True
        for place, roll in enumerate(reading.rolls, 1):
            known = post.places[seq, place] = post.admit(roll, reading.version, place)
            known.reading = seq

    def _take_found(self, cited: Citation) -> None:
        if cited.found and cited.version and cited.post in self.posts:
            self.found(self.posts[cited.post], cited.version, cited.found)

    def _settle(self, post: KnownPost, version: int, numbers: Collection[int]) -> None:
        if version == post.version:
            post.settled.update(numbers)
        elif numbers:
            lines = self.lines({version, post.version})
            settled = {text for n, text in enumerate(lines.get(version, ())) if n in numbers}
            now = enumerate(lines.get(post.version, ()))
            post.settled |= {n for n, text in now if text in settled}

    def found(self, post: KnownPost, version: int, roll: PostedRoll) -> KnownRoll:
        """Take numbers in a post's text as a roll."""
        for known in post.seen:
            if known.reading == 0 and known.first == roll:
                return known
        known = post.admit(roll, version, 0)
        known.reading = 0
        return known

    def _follow(self, known: KnownRoll) -> None:
        post = known.post
        later = [event.seq for event, _ in post.versions if event.seq > known.version]
        lines = self.lines([known.version, *later]) if later else {}
        if not later:
            post.settled.update([known.first.line] if known.reading == 0 else ())
        for version in (each for each in later if {each, known.version} <= lines.keys()):
            now, was = followed(known.first, lines[known.version], lines[version]), known.latest
            if (now and result_of(now)) != (was and result_of(was)):
                known.changes.append((version, now))
            if now and version == post.version and known.reading == 0:
                post.settled.add(now.line)

    def lines(self, versions: Iterable[int]) -> dict[int, tuple[str, ...]]:
        """The text of each that has not been erased."""
        bodies = self._journal.texts(versions).items()
        return {seq: tuple(text.split("\n")) for (seq, field), text in bodies if field == "body"}

    def sides_of(self, roll: Roll) -> int:
        self.assumed.append((roll, sides := sides_of(self._journal, roll)))
        return sides

    def account(self, name: str) -> str:
        return self._nicknames.get(loosely(name), name)

    def add(self, event: Event, saved: SavedPost) -> None:
        if saved.key not in self.posts:
            self.posts[saved.key] = KnownPost(saved.key)
        # A copied post has one id of ours, and later the forum's too.
        if self.posts[saved.key] not in self.by_id[saved.id]:
            self.by_id[saved.id].append(self.posts[saved.key])
        self.posts[saved.key].add(event, saved)

    def is_trusted(self, post: SavedPost, roll: PostedRoll) -> bool:
        return roll.vouched or (roll.native and loosely(post.author) in self.accounts)

    def roller(self, post: SavedPost, roll: PostedRoll) -> str | None:
        """None where a roller's post does not say who asked for it."""
        is_roller = post.bot or loosely(post.author) in self.accounts
        if not self.is_trusted(post, roll):
            return None if is_roller and roll.grammar == LOOSE else self.account(post.author)
        name = roll.roller or (None if is_roller else post.author)
        return name and self.account(name)

    def candidates(self, ref: str) -> list[KnownPost]:
        if ref in self.posts:
            return [self.posts[ref]]
        forum, bare = site_and_id(ref)
        found = self.by_id.get(bare) or self.by_id.get(re.sub(r"^p(?=[0-9]+$)", "", bare), [])
        found = [p for p in found if not forum or any(v.forum == forum for _, v in p.versions)] or [
            post for post in found if not names_host(post.latest.forum)
        ]
        # A Discourse export gives only the path of each post's address.
        linked = (
            post
            for post in self.posts.values()
            if post.url and ref.partition("?u=")[0].endswith(post.url)
        )
        return found or list(linked if "/" in ref else ())

    def find(self, ref: str) -> KnownPost | None:
        found = self.candidates(ref)
        if len(found) > 1:
            raise Refusal(
                "More than one post has the id {post}. Name one of these: {choices}.",
                post=ref,
                choices=", ".join(post.key for post in found),
            )
        return found[0] if found else None

    def need(self, ref: str) -> KnownPost:
        found = self.find(split_ref(ref)[0])
        if found is None:
            raise Refusal(
                "The post {post} has not been imported or pasted.", see("inbox"), post=ref
            )
        return found

    def rolls_at(self, ref: str) -> list[KnownRoll]:
        """The one that `REF:N` names, or all of a bare post's."""
        post = self.find(ref)
        number = None if post else split_ref(ref)[1]
        post = post or self.need(ref)
        return [self.numbered(post, number)] if number else post.rolls

    def numbered(self, post: KnownPost, number: int) -> KnownRoll:
        for known in post.rolls:
            if known.number == number:
                return known
        raise Refusal(
            "The post {post} has no roll {number}, or it was dismissed.",
            see("audit", post=post.first.id),
            post=post.first.id,
            number=number,
        )

    def ref_of(self, known: KnownRoll) -> str:
        name = self.name_of(known.post)
        return f"{name}:{known.number}" if known.post.seen[1:] else name

    def name_of(self, post: KnownPost) -> str:
        """The shortest reference that finds it."""
        return post.first.id if len(self.by_id[post.first.id]) == 1 else post.key

    @functools.cached_property
    def _runs(self) -> list[tuple[int, str, tuple[str, ...]]]:
        """Each page, and each post that is on none, as saved: its event, thread and keys."""
        known = self.posts.__contains__
        runs = [(e.seq, page.thread, tuple(filter(known, page.posts))) for e, page in self.pages]
        paged = {key for _, page in self.pages for key in page.posts}
        for post in self.posts.values():
            if post.key not in paged:
                runs.append((post.versions[0][0].seq, post.latest.thread, (post.key,)))
        return sorted(runs)

    @functools.cached_property
    def began(self) -> dict[str, int]:
        """The event at which each thread was first saved. They come in this order."""
        return {thread: seq for seq, thread, _ in reversed(self._runs)}

    @functools.cached_property
    def threads(self) -> dict[str, list[KnownPost]]:
        """In the thread's order, which the clock does not always follow."""
        runs = self._runs
        home = {key: thread for _, thread, keys in runs for key in keys}
        orders: dict[str, list[KnownPost]] = defaultdict(list)
        placed: set[str] = set()
        for _, thread, keys in runs:
            run = [self.posts[key] for key in keys if home[key] == thread]
            _weave(orders[thread], run, placed)
        return dict(orders)

    def in_order(self) -> Iterator[KnownRoll]:
        return (known for _, known in self.placed())

    def placed(self) -> Iterator[tuple[int, KnownRoll]]:
        """With the event at which its thread began, to sort it among those of other sources."""
        for thread, posts in self.threads.items():
            began = self.began[thread]
            yield from ((began, known) for post in posts for known in post.rolls)

    def release(self) -> None:
        """Posts and rolls point at each other, and would wait long for the garbage collector."""
        for post in self.posts.values():
            post.seen, post.places = [], {}

    @functools.cached_property
    def uses(self) -> list[Use]:
        """In the order recorded."""
        cited = self._cited
        firm = [self._use(*each, ()) for each in cited if each[2].version]
        uses = [use for use in firm if use]
        used = {use.known.identity for use in uses}
        # These were recorded before their post was imported.
        for event, fact, citation in cited:
            if not citation.version and (use := self._use(event, fact, citation, used)):
                uses.append(use)
                used.add(use.known.identity)
        return sorted(uses, key=lambda use: use.event.seq)

    @functools.cached_property
    def used(self) -> dict[tuple[str, int], list[int]]:
        """The events that use each roll, by its identity."""
        found = defaultdict(list)
        for use in self.uses:
            for known in (use.known, *use.others):
                found[known.identity].append(use.event.seq)
        return found

    @functools.cached_property
    def told(self) -> set[str]:
        """The keys of the posts that a fact without dice cites."""
        bare = (cited for _, fact, cited in self._citing if not getattr(fact, "thrown", False))
        return {post.key for each in bare for post in self.candidates(each.post or each.ref)[:1]}

    def users_from(self, keys: Collection[str]) -> set[int]:
        """The events that use a roll of these posts, or of the next that has one by its roller."""
        near = set(keys)
        for posts in self.threads.values():
            waiting: set[str] = set()
            for post in posts:
                rollers = {loosely(self.roller(post.latest, k.first) or "") for k in post.rolls}
                near |= {post.key} if rollers & waiting else set()
                waiting = waiting | rollers if post.key in keys else waiting - rollers
        return {use.event.seq for use in self.uses if use.known.post.key in near}

    def suppose(self, uses: Iterable[Use]) -> None:
        """Take these as recorded, for an audit of what is only drafted."""
        self.uses = [*self.uses, *uses]
        self.__dict__.pop("used", None)

    def _citing_facts(self, citing: list[Event]) -> Iterator[tuple[Event, Fact, Citation]]:
        journal = self._journal
        roots = {event.seq: event for event in citing if event.kind in journal.system.verbs}
        amended = {event.target or 0 for event in citing if event.kind == AMEND}
        roots |= {event.seq: event for event in journal.reader.events(amended - roots.keys())}
        corrections = journal.corrections(roots)
        for seq, event in sorted(roots.items()):
            amendment = corrections.amended.get(seq)
            fact, citation = journal.fact(event, amendment), journal.meta(amendment or event).post
            if citation and seq not in corrections.struck:
                yield event, fact, citation

    def _use(
        self, event: Event, fact: Roll, citation: Citation, used: Collection[tuple[str, int]]
    ) -> Use | None:
        found = self.candidates(citation.post or citation.ref)
        if not found:
            return None
        # A later import from another forum must not take the citation away.
        post = found[0]
        if citation.version and citation.found:
            return Use(event, fact, self.found(post, citation.version, citation.found), ())
        if citation.version:
            places = (citation.roll or 0, *citation.others)
            taken = [post.places[p] for n in places if (p := (citation.version, n)) in post.places]
            if (
                taken
                or citation.version not in self._journal.corrections([citation.version]).struck
            ):
                return Use(event, fact, taken[0], tuple(taken[1:])) if taken else None
        # Once the reading that it cites is voided, it is held against the post as that stands.
        number = None if citation.version else citation.roll
        known = next((each for each in post.rolls if each.number == number), None)
        known = known or post.pick(Pool(len(fact.faces), self.sides_of(fact)), used, fact)
        return Use(event, fact, known, ()) if known and fact.thrown else None


def _precedes(post: KnownPost, other: KnownPost) -> bool | None:
    """None where their ids do not tell."""
    ids = post.first.id, other.first.id
    if not all(each.isdecimal() for each in ids):
        return None
    return (len(ids[0]), ids[0]) < (len(ids[1]), ids[1])


def _weave(order: list[KnownPost], run: list[KnownPost], placed: set[str]) -> None:
    """Put a page's posts among those known, by the posts that they share, or else by their ids."""
    if not run:
        return
    shared = next((post for post in run if post.key in placed), None)
    at = order.index(shared) if shared else len(order)
    while at and run[0] is not shared and _precedes(run[0], order[at - 1]):
        at -= 1
    own = {post.key for post in run}
    for post in run:
        if post.key in placed:
            at = at + 1 if order[at : at + 1] == [post] else order.index(post) + 1
            continue
        while at < len(order) and order[at].key not in own and _precedes(order[at], post):
            at += 1
        order.insert(at, post)
        placed.add(post.key)
        at += 1
