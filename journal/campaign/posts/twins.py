"""Knowing a post again without its id, which copied text lacks.

Author, time and text can each be shared by two posts, or differ between two sights of one.
So a twin needs two of these: the same text, the same minute, and the same neighbour.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta

from attrs import frozen

from journal.audit import sources
from journal.audit.evidence import Evidence
from journal.audit.posts import KnownPost
from journal.forum import stamps
from journal.forum.posts import Page, Post
from journal.replay.journal import Journal
from journal.replay.records import SavedPage, SavedPost
from rules.typed import loosely

_MINUTE, _DAY = timedelta(minutes=1), timedelta(days=1)
_ZONES_APART = timedelta(hours=14)
_UNMISTAKABLE = 200
"""Two people do not write the same text of this length."""


def words_of(text: str) -> str:
    """What a page and a copy of it agree on: no images, formatting or punctuation."""
    return "".join(f" {w} " for w in re.findall(r"[^\W_]+", re.sub(r"\[img\]\S*", "", text)))


@frozen
class _Sight:
    author: str
    words: str
    moment: datetime | None
    slack: timedelta
    """How far off a date without a clock, or "2 hours ago", may be."""
    floats: bool
    """Its day is counted from the paste, which may be later than the copy."""
    has_nicknames: bool


def _sight(platform: str, author: str, text: str, raw: str, moment: datetime | None) -> _Sight:
    stamp = stamps.parse(raw) or stamps.Stamp()
    slack = timedelta() if stamp.clock is not None else min(_DAY, (stamp.ago or _DAY) + _MINUTE)
    moment = moment and moment.replace(second=0, microsecond=0)
    floats = stamp.day is None
    return _Sight(loosely(author), words_of(text), moment, slack, floats, platform == "discord")


def _is_same_minute(a: _Sight, b: _Sight) -> bool:
    if a.moment is None or b.moment is None or a.slack or b.slack:
        return False
    return a.moment == b.moment or a.moment.replace(tzinfo=b.moment.tzinfo) == b.moment


def _may_be_same_time(a: _Sight, b: _Sight) -> bool:
    """A member and a guest may see the forum in different zones."""
    if a.moment is None or b.moment is None:
        return True
    apart = abs(a.moment - b.moment)
    if a.slack or b.slack:
        return apart <= a.slack + b.slack + _ZONES_APART
    if (a.floats or b.floats) and a.moment.time() == b.moment.time():
        return True
    return apart <= _ZONES_APART and not apart % (30 * _MINUTE)


def _is_same_text(a: _Sight, b: _Sight) -> bool:
    """A copy has the signature too."""
    shorter, longer = sorted((a.words, b.words), key=len)
    return shorter == longer or bool(shorter and shorter in longer)


def _is_same_author(a: _Sight, b: _Sight) -> bool:
    """A copy may give a nickname, or a rank with the name or in its place."""
    if a.author == b.author:
        return True
    shorter, longer = sorted((a.author, b.author), key=len)
    is_long = min(len(a.words), len(b.words)) > _UNMISTAKABLE
    is_renamed = a.has_nicknames or b.has_nicknames or longer.startswith(f"{shorter} ")
    return (is_long or is_renamed) and _is_same_text(a, b)


def _is_alike(new: _Sight, old: _Sight) -> bool:
    return _may_be_same_time(new, old) and (
        _is_same_author(new, old) or bool(new.words and _is_same_text(new, old))
    )


class _Search:
    def __init__(
        self,
        sights: Sequence[_Sight],
        known: Mapping[str, _Sight],
        pages: Iterable[SavedPage],
        found: dict[int, str],
    ) -> None:
        self._sights, self._known, self.found = sights, known, found
        runs = [page.posts for page in pages if page.posts]
        self._pairs = {pair for run in runs for pair in itertools.pairwise(run)}
        self._firsts = {run[0] for run in runs}
        self._alone = {run[0] for run in runs if not run[1:]}
        self._paged = {key for run in runs for key in run}
        self._fitting: dict[int, list[str]] = defaultdict(list)
        for (at, new), (key, old) in itertools.product(enumerate(sights), known.items()):
            if _is_alike(new, old):
                self._fitting[at].append(key)

    def take(self, *tests: Callable[[int, str], bool]) -> None:
        """Forwards and then backwards, since each twin makes a neighbour for the next."""
        taken = set(self.found.values())
        for at in (*self._fitting, *reversed(self._fitting)):
            for key in self._fitting[at]:
                if at not in self.found and key not in taken and all(t(at, key) for t in tests):
                    self.found[at] = key
                    taken.add(key)

    def author(self, at: int, key: str) -> bool:
        return _is_same_author(self._sights[at], self._known[key])

    def text(self, at: int, key: str) -> bool:
        return _is_same_text(self._sights[at], self._known[key])

    def minute(self, at: int, key: str) -> bool:
        return _is_same_minute(self._sights[at], self._known[key])

    def neighbour(self, at: int, key: str) -> bool:
        before, after = self.found.get(at - 1), self.found.get(at + 1)
        return (before, key) in self._pairs or (key, after) in self._pairs

    def place(self, at: int, key: str) -> bool:
        """It opens both pages, or was pasted singly, or the post after it reads the same too."""
        following = (k for k in self._fitting.get(at + 1, ()) if (key, k) in self._pairs)
        opens = at == 0 and key in self._firsts
        return opens or key not in self._paged or any(self.text(at + 1, k) for k in following)

    def only_post(self, at: int, key: str) -> bool:
        return at == 0 and key in self._alone


def _text_of(post: Post) -> str:
    return "\n".join(passage.text for passage in post.passages)


def _sights_of(page: Page) -> list[_Sight]:
    return [
        _sight(page.platform, p.author, _text_of(p), *((t.raw, t.moment) if t else ("", None)))
        for p, t in ((post, post.time) for post in page.posts)
    ]


def _saved_sight(saved: SavedPost, text: str = "") -> _Sight:
    moment = datetime.fromisoformat(saved.posted_at) if saved.posted_at else None
    return _sight(saved.platform, saved.author, text, saved.date or "", moment)


def _saved_sights(journal: Journal, posts: Collection[KnownPost]) -> dict[str, _Sight]:
    texts = journal.texts([each.version for each in posts])
    return {p.key: _saved_sight(p.latest, texts.get((p.version, "body"), "")) for p in posts}


def alike(journal: Journal, page: Page, near: Iterable[SavedPost]) -> list[str]:
    """The keys of those that could be twins. Times are compared first, since texts are dear."""
    sights, timed = _sights_of(page), ((saved.key, _saved_sight(saved)) for saved in near)
    keys = {key for key, old in timed if any(_may_be_same_time(new, old) for new in sights)}
    posts = Evidence(journal, sources.on_their_pages(journal, keys)).posts
    known = _saved_sights(journal, posts.values())
    return [key for key, old in known.items() if any(_is_alike(new, old) for new in sights)]


def find(
    journal: Journal,
    page: Page,
    by_id: Sequence[KnownPost | None],
    among: Collection[KnownPost],
    pages: Iterable[SavedPage],
) -> list[KnownPost | None]:
    """The known post that each of the page's is."""
    found = {n: each.key for n, each in enumerate(by_id) if each}
    search = _Search(_sights_of(page), _saved_sights(journal, among), pages, found)
    search.take(search.author, search.text, search.minute)
    search.take(search.author, search.text, search.place)
    search.take(search.text, search.neighbour)
    search.take(search.author, search.minute, search.only_post)
    search.take(search.author, search.neighbour)
    posts = {each.key: each for each in (*among, *filter(None, by_id))}
    return [posts.get(search.found.get(n, "")) for n in range(len(page.posts))]


def namesakes(page: Page, evidence: Evidence, pages: Iterable[SavedPage]) -> set[str]:
    """The posts of those pages that share several ids with this one, and no text."""
    shared = {old.key: (old, new) for new in page.posts for old in evidence.by_id.get(new.id, ())}
    lines = evidence.lines(old.version for old, _ in shared.values())

    def is_same(old: KnownPost, new: Post) -> bool:
        is_erased = old.version not in lines
        return is_erased or words_of("\n".join(lines[old.version])) == words_of(_text_of(new))

    runs = [shared.keys() & each.posts for each in pages]
    own = (run for run in runs if len(run) < 2 or any(is_same(*shared[key]) for key in run))
    return set[str]().union(*runs).difference(*own)
