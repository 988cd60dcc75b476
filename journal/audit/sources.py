"""The events from which evidence is built: all of them, or only those that bear on a few posts."""

import itertools
from collections.abc import Collection, Iterable, Iterator

from attrs import frozen

from journal.forum.posts import COPIED, Page
from journal.replay import index
from journal.replay.index import tag
from journal.replay.journal import Journal
from journal.replay.records import Authorship, Nickname, Reading, SavedPage, SavedPost
from journal.store.envelope import Event
from rules.typed import loosely

OF_POSTS = (SavedPost.KIND, SavedPage.KIND, Reading.KIND, Authorship.KIND)
_BY_ONE_ROLLER = 12
"""Their previous roll is looked for among so many of their posts."""
_BESIDE = 5
_MOST_REFS = 200
"""For more, reading everything is as quick."""


@frozen
class Sources:
    of_posts: list[Event]
    citing: list[Event]

    def until(self, head: int) -> "Sources":
        return Sources(
            *([e for e in each if e.seq <= head] for each in (self.of_posts, self.citing))
        )


def everything(journal: Journal) -> Sources:
    of_posts = journal.reader.of_kind(*OF_POSTS)
    citing = journal.reader.scan(meta_has='"post"') if of_posts else ()
    return Sources(of_posts, list(itertools.chain.from_iterable(citing)))


def about(journal: Journal, refs: Collection[str], *, for_audit: bool) -> Sources:
    """Those posts, their namesakes and their copies. An audit also needs their neighbours."""
    if len(refs) > _MOST_REFS or not index.is_current(journal):
        return everything(journal)
    near = _Gathering(journal)
    for ref in refs:
        near.add({tag("post", ref), *(tag("id", each) for each in index.ids_of(ref))})
        if "/" in ref:
            near.add({index.of_address(ref)})
    own = list(near.versions.values())
    if for_audit:
        near.add_neighbours(own)
    return near.sources()


def latest(journal: Journal, count: int) -> Sources:
    """The posts that were saved last."""
    if not index.is_current(journal):
        return everything(journal)
    near = _Gathering(journal)
    saved = itertools.chain.from_iterable(journal.reader.scan(backwards=True, kind=SavedPost.KIND))
    near.take(itertools.islice(saved, count))
    near.add_pages({saved.key for _, saved in near.versions.values()})
    return near.sources()


def on_their_pages(journal: Journal, keys: Collection[str]) -> Sources:
    """Those posts, with what puts them in order."""
    if not index.is_current(journal):
        return everything(journal)
    near = _Gathering(journal)
    near.add({tag("post", key) for key in keys})
    near.add_pages(keys)
    return near.sources()


def last_posts(journal: Journal) -> dict[str, tuple[int, SavedPost]]:
    """The post that was saved last in each of the forum's threads, with its event."""
    reader = journal.reader
    if index.is_current(journal):
        events = reader.events(reader.last_tagged(index.THREADS))
    else:
        events = reader.of_kind(SavedPost.KIND)
    saved = ((event.seq, journal.record(SavedPost, event)) for event in events)
    return {post.thread: (seq, post) for seq, post in saved}


def of_threads(journal: Journal, threads: Collection[str], last_cited: int = 0) -> Sources:
    """Those of the forum's threads, whole, and the threads of so many of the last citations."""
    if not index.is_current(journal):
        return everything(journal)
    near, reader = _Gathering(journal), journal.reader
    citing = itertools.chain.from_iterable(reader.scan(backwards=True, meta_has='"post"'))
    cited = (journal.meta(event).post for event in itertools.islice(citing, last_cited))
    near.add({tag("post", each.post) for each in cited if each and each.post})
    near.add_threads(threads)
    return near.sources()


def of_pages(
    journal: Journal, threads: Collection[str], ids: Iterable[str], keys: Iterable[str]
) -> Sources:
    """The threads that pages may be of: these, and any with these posts."""
    near = _Gathering(journal)
    near.add({*(tag("id", each) for each in ids), *(tag("post", key) for key in keys)})
    near.add_threads(threads)
    return near.sources()


def posted_near(journal: Journal, page: Page) -> list[SavedPost]:
    """Where the page has ids of its own, only the copied ones."""
    reader = journal.reader
    copies = None if page.platform == COPIED else reader.tagged([index.COPIES])
    if copies == set():
        return []
    seqs = reader.tagged({each for post in page.posts for each in index.near_in_time(post.time)})
    events = reader.events(seqs if copies is None else seqs & copies)
    return [journal.record(SavedPost, event) for event in events]


class _Gathering:
    def __init__(self, journal: Journal) -> None:
        self._journal, self._reader = journal, journal.reader
        self._events: dict[int, Event] = {}
        self._asked: set[int] = set()
        self.versions: dict[int, tuple[Event, SavedPost]] = {}

    def add(self, tags: set[int]) -> None:
        seqs = self._reader.tagged(tags)
        self._asked |= tags
        self.take(self._reader.events(seqs - self._events.keys()))

    def take(self, events: Iterable[Event]) -> None:
        """A post always comes whole."""
        wanted = set()
        for event in (each for each in events if each.kind in OF_POSTS):
            self._events[event.seq] = event
            if event.kind == SavedPost.KIND:
                saved = self._journal.record(SavedPost, event)
                self.versions[event.seq] = event, saved
                wanted |= {tag("post", saved.key), tag("id", saved.id), *index.of_copies(saved)}
            elif event.kind == Authorship.KIND:
                wanted.add(tag("post", self._journal.record(Authorship, event).key))
        if wanted := wanted - self._asked:
            self.add(wanted)

    def add_pages(self, keys: Collection[str]) -> list[SavedPage]:
        pages = self._reader.events(self._reader.tagged({tag("page", key) for key in keys}))
        self.take(pages)
        return [self._journal.record(SavedPage, event) for event in pages]

    def add_threads(self, threads: Collection[str]) -> None:
        """Also those of the posts that it has."""
        whole = {*threads, *(saved.thread for _, saved in self.versions.values())}
        self.take(self._reader.events(self._reader.tagged_at(index.THREADS, map(tag, whole))))
        pages = self.add_pages({saved.key for _, saved in self.versions.values()})
        self.add({tag("post", key) for page in pages for key in page.posts})

    def add_neighbours(self, own: list[tuple[Event, SavedPost]]) -> None:
        """Each roller's posts on both sides, and those between which a later page may lack it."""
        keys = {saved.key for _, saved in own}
        self.take(self._reader.events(self._of_the_rollers(own)))
        beside = set(_beside(self.add_pages(keys), keys, first=1))
        further = _beside(self.add_pages(beside), beside | keys, first=0)
        self.add({tag("post", key) for key in (*beside, *further)})

    def _of_the_rollers(self, own: list[tuple[Event, SavedPost]]) -> Iterator[int]:
        pairs = [{*map(loosely, (n.nickname, n.account))} for _, n in self._journal.live(Nickname)]
        credits = (e for e in self._events.values() if e.kind == Authorship.KIND)
        credited = {loosely(self._journal.record(Authorship, e).author) for e in credits}
        asked = set()
        for event, saved in own:
            names = index.of_rollers(saved) | credited
            for _ in range(2):  # a nickname, its account, and that account's other nicknames
                names = names.union(*(pair for pair in pairs if pair & names))
            for name in names:
                asked.add((tag("saved by", saved.thread, name), event.seq))
                asked.add((tag("posted by", saved.thread, name), index.number_of(saved)))
            yield from self._reader.tagged({tag("credited to", name) for name in names})
        for each in asked:
            yield from self._reader.tagged_near(*each, _BY_ONE_ROLLER)

    def sources(self) -> Sources:
        tags = {tag("cites an address")}
        for _, saved in self.versions.values():
            tags |= {tag("cites", saved.key), tag("cites id", saved.id)}
        citing = self._reader.events(self._reader.tagged(tags)) if self.versions else []
        return Sources([self._events[seq] for seq in sorted(self._events)], citing)


def _beside(pages: Iterable[SavedPage], keys: Collection[str], first: int) -> Iterator[str]:
    """From that place on. A page's first post may be pinned, and so lead to every other page."""
    for page in pages:
        for place in (place for place, key in enumerate(page.posts) if key in keys):
            yield from page.posts[max(first, place - _BESIDE) : place + _BESIDE + 1]
