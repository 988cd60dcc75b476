"""The saved posts, thread by thread, under the names that the GM knows."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from attrs import frozen

from journal.audit import sources
from journal.audit.evidence import PASTED, Evidence
from journal.audit.posts import KnownPost
from journal.campaign.reading.threads import home_of, open_threads, threads_of
from journal.errors import Refusal, see
from journal.replay.journal import Journal
from journal.replay.records import SavedPost
from journal.replay.threads import CastThread
from rules.typed import loosely, nearest


@frozen
class Topic:
    name: str
    """That of its thread, where the campaign has one for it. Else the forum's title or number."""
    thread: CastThread | None
    posts: tuple[KnownPost, ...]

    def is_among(self, threads: Collection[str]) -> bool:
        """Of the forum's threads."""
        return any(post.latest.thread in threads for post in self.posts)


def unfinished(journal: Journal, today: int) -> set[str]:
    """The forum's threads, but for those that were closed after their last post was saved."""
    threads, going_on = threads_of(journal, today), open_threads(journal, today)

    def is_finished(seq: int, post: SavedPost) -> bool:
        home = home_of(post, going_on) or home_of(post, threads)
        return home is not None and home.closed and home.changed > seq

    return {key for key, last in sources.last_posts(journal).items() if not is_finished(*last)}


def titles_of(evidence: Evidence) -> dict[str, str]:
    return {page.thread: page.title for _, page in evidence.pages if page.title}


def topics_of(journal: Journal, evidence: Evidence, today: int, name: str | None) -> list[Topic]:
    """All of them, or the one that is named."""
    return topics_from(journal, evidence.threads, titles_of(evidence), today, name)


def topics_from(
    journal: Journal,
    threads: Mapping[str, Sequence[KnownPost]],
    titles: Mapping[str, str],
    today: int,
    name: str | None,
) -> list[Topic]:
    """A thread's name depends on its first and last post, and on the titles of all the others."""
    namesakes = Counter(map(loosely, titles.values()))
    found: dict[str, Topic] = {}
    going_on = open_threads(journal, today)
    for key, posts in threads.items():
        if not posts:
            continue
        samples = (post.latest for post in (posts[0], posts[-1]))
        thread = next(filter(None, (home_of(p, going_on) for p in samples)), None)
        own = (
            titles[key]
            if namesakes[loosely(titles.get(key, ""))] == 1
            else key.removeprefix(f"{PASTED}/").strip("/") or posts[0].first.id
        )
        title = thread.name if thread else own
        earlier = found.get(loosely(title)) or Topic(title, thread, ())
        found[loosely(title)] = Topic(
            earlier.name, thread or earlier.thread, (*earlier.posts, *posts)
        )
    return list(found.values()) if name is None else _named(journal, today, found, name)


def _named(journal: Journal, today: int, topics: dict[str, Topic], name: str) -> list[Topic]:
    wanted = loosely(name)
    fitting = [each for each in topics.values() if loosely(each.name) == wanted] or [
        each
        for each in topics.values()
        if loosely(each.posts[0].latest.thread.rpartition("/")[2]) == wanted
    ]
    if fitting or wanted in threads_of(journal, today):
        return fitting
    if not topics:
        raise Refusal("No post has been imported or pasted yet.", see("import --help"))
    raise Refusal(
        "No thread is called {name}. Did you mean {nearest}?",
        name=name,
        nearest=nearest(name, (each.name for each in topics.values())),
    )
