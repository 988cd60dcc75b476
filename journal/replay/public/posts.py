"""Saved posts without their private lines, as if those had never been written."""

import functools
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence

import attrs
from attrs import frozen

from journal.forum.posts import PostedRoll
from journal.forum.privacy import private_lines
from journal.replay import index
from journal.replay.journal import Journal
from journal.replay.memory import Gap
from journal.replay.records import Redaction, SavedPost
from journal.store.envelope import Event

_MOST_SINGLY = 100


@frozen
class OpenVersion:
    """What the players get of one version."""

    places: dict[int, int]
    """The new place of each roll that is left, by its old one."""
    gone: frozenset[int]

    def saved(self, whole: SavedPost) -> SavedPost:
        if not (self.gone or whole.unread):
            return whole
        rolls = tuple(filter(None, map(self.moved, whole.rolls)))
        return attrs.evolve(whole, rolls=rolls, private=(), unread=())

    def body(self, whole: str) -> str:
        return "\n".join(line for n, line in enumerate(whole.split("\n")) if n not in self.gone)

    def moved(self, roll: PostedRoll) -> PostedRoll | None:
        if roll.line in self.gone:
            return None
        return attrs.evolve(roll, line=roll.line - sum(line < roll.line for line in self.gone))


def hides_more(journal: Journal, gap: Gap) -> bool:
    """Whether those events may have changed what is open of an earlier version."""
    if gap.touches(Redaction.KIND):
        return True
    if not gap.touches(SavedPost.KIND):
        return False
    if not index.is_current(journal):
        return True
    reader = journal.reader
    versions = _versions(journal, [reader.of_kind_after(gap.head, SavedPost.KIND)], None)
    tags = (index.tag("post", saved.key) for _, saved, lines in versions if _private(saved, lines))
    return any(seq <= gap.head for seq in reader.tagged(tags))


class OpenVersions:
    """By their event's number. The first few posts are read singly, and then all the rest."""

    def __init__(self, journal: Journal, known: dict[int, OpenVersion]) -> None:
        self._journal, self._known = journal, known
        self._singly = _MOST_SINGLY if index.is_current(journal) else 0

    def get(self, seq: int) -> OpenVersion | None:
        """None for what is no saved post."""
        event = None if seq in self._known else self._journal.reader.event(seq)
        if event and event.kind == SavedPost.KIND:
            self._known |= _opened(self._journal, lambda: self._pages(event))
            self._singly -= 1
        return self._known.get(seq)

    def __getitem__(self, seq: int) -> OpenVersion:
        found = self.get(seq)
        assert found is not None
        return found

    def _pages(self, version: Event) -> Iterable[list[Event]]:
        reader = self._journal.reader
        if self._singly <= 0:
            return reader.scan(kind=SavedPost.KIND)
        key = self._journal.record(SavedPost, version).key
        return [reader.events(reader.tagged([index.tag("post", key)]))]


def _opened(journal: Journal, pages: Callable[[], Iterable[list[Event]]]) -> dict[int, OpenVersion]:
    # A line that one version hides may have stood in the open by mistake in another.
    whispers: dict[str, set[str]] = defaultdict(set)
    opened = {}
    for seq, saved, lines in _versions(journal, pages(), None):
        private = _private(saved, lines)
        opened[seq] = _without(saved, private)
        if private:
            spoken = {line for number, line in enumerate(lines) if number not in private}
            whispers[saved.key] |= set(lines) - spoken
    for seq, saved, lines in _versions(journal, pages() if whispers else (), whispers):
        whispered = {number for number, line in enumerate(lines) if line in whispers[saved.key]}
        opened[seq] = _without(saved, opened[seq].gone | whispered)
    return opened


def _versions(
    journal: Journal, pages: Iterable[list[Event]], keys: Container[str] | None
) -> Iterator[tuple[int, SavedPost, list[str]]]:
    for page in pages:
        saved = {
            e.seq: s for e, s in journal.live(SavedPost, page) if keys is None or s.key in keys
        }
        texts = journal.texts(saved)
        for seq, each in saved.items():
            yield seq, each, texts[seq, "body"].split("\n") if (seq, "body") in texts else []


def _private(saved: SavedPost, lines: Sequence[str]) -> frozenset[int]:
    of_rolls = (roll.line for roll in saved.rolls if roll.private)
    return frozenset({*saved.private, *of_rolls, *private_lines(lines)})


def _without(saved: SavedPost, gone: frozenset[int]) -> OpenVersion:
    kept = tuple(place for place, roll in enumerate(saved.rolls, 1) if roll.line not in gone)
    return _shared(kept, gone)


@functools.lru_cache(256)
def _shared(kept: tuple[int, ...], gone: frozenset[int]) -> OpenVersion:
    """Most versions hide nothing, and so are alike."""
    return OpenVersion({old: new for new, old in enumerate(kept, 1)}, gone)
