"""A journal's posts in parts that do not bear on each other, to be held one at a time.

A part is made of whole threads, with the events that cite their posts. Threads stay together where
they share a post or a roll, or where one citation may mean a post of either.
"""

import copy
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Generic, TypeVar

from attrs import frozen

from journal import progress
from journal.audit.evidence import Evidence, sides_of
from journal.audit.sources import OF_POSTS, Sources
from journal.replay import index
from journal.replay.journal import Journal
from journal.replay.memory import Earlier
from journal.replay.records import (
    Authorship,
    Citation,
    DiceAccount,
    Nickname,
    Reading,
    Redaction,
    SavedPage,
    SavedPost,
)
from journal.store.envelope import Event
from rules.facts import Roll

PART = 200
"""The fewest events, but for the last part."""
_END = 4
"""So many last letters sort the addresses that a post's own may be the end of."""
_OF_ALL_PARTS = DiceAccount.KIND, Nickname.KIND, Redaction.KIND

Result = TypeVar("Result")


@frozen
class Read(Generic[Result]):
    """What one part came to, and what that took from outside it."""

    result: Result
    terms: object
    sides: list[tuple[Roll, int]]


Readings = dict[bytes, Read[Result]]
"""By the part's events."""


def parts_of(journal: Journal) -> "list[array[int]]":
    """The numbers of each one's events."""
    return journal.whole.carried(_planned).parts


def each_about(journal: Journal, refs: Collection[str]) -> Iterator[Evidence]:
    """Without the other threads. Each is good only until the next is asked for."""
    plan = _Plan(refs)
    with progress.share(0, 0.5):
        plan.take_in(journal.whole, 0)
    for number, seqs in enumerate(plan.parts):
        progress.report(len(plan.parts) + number, 2 * len(plan.parts))
        yield (evidence := _evidence(journal, seqs))
        evidence.release()


def read_each(
    journal: Journal,
    earlier: Earlier[Readings[Result]] | None,
    read: Callable[[Evidence], Result],
    terms_of: Callable[[Iterable[int]], object],
) -> Readings[Result]:
    """Only those are read again whose events or terms have changed."""
    kept = earlier.result if earlier and not earlier.gap.touches(*_OF_ALL_PARTS) else {}
    with progress.share(0, 0.25):
        found, parts = {}, parts_of(journal)
    for number, seqs in enumerate(parts):
        was, terms = kept.get(key := seqs.tobytes()), terms_of(seqs)
        if was and was.terms == terms and all(sides_of(journal, r) == n for r, n in was.sides):
            found[key] = was
            continue
        progress.report(len(parts) + 3 * number, 4 * len(parts))
        evidence = _evidence(journal, seqs)
        found[key] = Read(read(evidence), terms, evidence.assumed)
        evidence.release()
    return found


def _evidence(journal: Journal, seqs: Iterable[int]) -> Evidence:
    events = journal.reader.events(seqs)
    of_posts = [event for event in events if event.kind in OF_POSTS]
    citing = [event for event in events if event.kind not in OF_POSTS]
    return Evidence(journal, Sources(of_posts, citing))


def _planned(journal: Journal, earlier: "Earlier[_Plan] | None") -> "_Plan":
    plan = earlier.result.twin() if earlier else _Plan(())
    plan.take_in(journal, earlier.gap.head if earlier else 0)
    return plan


class _Plan:
    def __init__(self, about: Collection[str]) -> None:
        self._about = about
        self._leaders: dict[object, object] = {}
        """Of the keys of posts, and of all else that ties them together."""
        self._seqs: dict[object, array[int]] = {}
        self._namesakes: list[tuple[str, str]] = []
        self._loose: set[str] = set(about)
        """The references that may be no post's key."""
        self.parts: list[array[int]] = []

    def twin(self) -> "_Plan":
        twin = copy.copy(self)
        twin._leaders, twin._loose = dict(self._leaders), set(self._loose)
        twin._seqs = {tie: seqs[:] for tie, seqs in self._seqs.items()}
        return twin

    def take_in(self, journal: Journal, done: int) -> None:
        """The events after that one."""
        loose = len(self._loose)
        for event in (event for page in journal.reader.scan(after=done) for event in page):
            seqs, ties = [event.seq], self._ties(journal, event)
            if event.target:
                root = journal.root(event)
                seqs, ties = [root.seq, event.seq], (*self._ties(journal, root), *ties)
                own_tie = "corrects", root.seq
                ties = (*ties, own_tie) if ties or own_tie in self._leaders else ()
            if ties:
                self._seqs.setdefault(self._join(*ties), array("l")).extend(seqs)
        if self._loose:
            self._join_loose(journal, done if len(self._loose) == loose else 0)
        groups: dict[object, array[int]] = defaultdict(lambda: array("l"))
        wanted = {self._leader(ref) for ref in self._about}
        for tie, own in self._seqs.items():
            if not wanted or self._leader(tie) in wanted:
                groups[self._leader(tie)] += own
        self.parts = []
        for own in groups.values():
            if self.parts and len(self.parts[-1]) < PART:
                self.parts[-1] += own
            else:
                self.parts.append(own)

    def _ties(self, journal: Journal, event: Event) -> tuple[object, ...]:
        if event.kind in OF_POSTS:
            record = journal.content(event)
            if isinstance(record, SavedPage):
                return ("thread", record.thread), *record.posts
            if isinstance(record, SavedPost):
                if record.key in self._about:  # its namesakes decide what it is called
                    self._namesakes.append((record.id, record.key))
                return ("thread", record.thread), record.key, *index.of_copies(record)
            assert isinstance(record, Reading | Authorship)
            return (record.key,)
        cited = journal.meta(event).post if '"post"' in event.meta else None
        return (self._ref(cited),) if cited else ()

    def _ref(self, cited: Citation) -> str:
        ref = cited.post or cited.ref
        if ref not in self._leaders or not cited.post:
            self._loose.add(ref)
        return ref

    def _join_loose(self, journal: Journal, done: int) -> None:
        """With each post that `Evidence.candidates` could take them for."""
        by_id, by_end = defaultdict(list), defaultdict(list)
        for each, key in self._namesakes:
            by_id[each].append(key)
        for ref in self._loose:
            for each in index.ids_of(ref):
                by_id[each].append(ref)
            for letters in range(1, _END + 1) if "/" in ref else ():
                by_end[ref.partition("?u=")[0][-letters:]].append(ref)
        for page in journal.reader.scan(kind=SavedPost.KIND, after=done):
            for _, saved in journal.live(SavedPost, page):
                url = saved.url or ""
                linked = (r for r in by_end.get(url[-_END:], ()) if url in r)
                self._join(saved.key, *by_id.get(saved.id, ()), *linked)

    def _leader(self, tie: object) -> object:
        leaders = self._leaders
        while (leader := leaders.setdefault(tie, tie)) != tie:
            leaders[tie] = leaders[leader]
            tie = leader
        return leader

    def _join(self, first: object, *others: object) -> object:
        leader = self._leader(first)
        for other in others:
            self._leaders[self._leader(other)] = leader
        return leader
