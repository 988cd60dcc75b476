"""Which events are secret: those recorded so, and those that would name what one of them made."""

import itertools
from collections.abc import Iterator
from typing import Any

import attrs
import msgspec
from attrs import frozen

from journal.replay import checkpoints, index
from journal.replay.journal import Journal
from journal.replay.memory import Earlier
from journal.replay.records import (
    AMEND,
    Acceptance,
    Authorship,
    Reading,
    Record,
    SavedPost,
    Thread,
    Void,
)
from journal.replay.sheets import sheets_of
from journal.replay.threads import standing
from journal.store.envelope import Event
from rules.facts import (
    AddCharacter,
    Answer,
    CloseThread,
    Fact,
    Group,
    OfThread,
    Roll,
    StartFight,
)
from rules.typed import loosely

_POINTERS = ("fight", "wound", "against", "cause", "seq", "dispute", "paid_by")
"""The fields that hold another event's number."""
_PLAIN_OF_AN_NPC = {*_POINTERS, "who", "name", "player", "npc", "care", "treat", "potion", "effect"}


@frozen
class Secrets:
    seqs: frozenset[int]
    marked: frozenset[int]
    """Those of them that the GM made secret. A wound from any other is seen."""
    retouched: frozenset[int]
    """Open rolls of Krónika's that were amended in secret. To players they are voided."""
    since: int | None
    """The first day that a secret touches."""
    npcs: frozenset[int]
    """Those of today, whose numbers are the GM's on any earlier day too."""
    threads: frozenset[str]
    """The loose names of the threads that are *not* secret."""

    def until(self, head: int) -> list[set[int]]:
        """All that a fold of the events up to this one depends on."""
        parts = self.seqs, self.marked, self.retouched, self.npcs
        return [{seq for seq in each if seq <= head} for each in parts]

    def in_the_story(self, fact: Any) -> Any:
        """A group without its secret members."""
        if isinstance(fact, Group) and not self.seqs.isdisjoint(fact.members):
            return attrs.evolve(fact, members=tuple(m for m in fact.members if m not in self.seqs))
        return fact

    def as_told(self, seq: int, content: Any) -> Any:
        """Of an NPC, only what is known to be harmless is kept. Their rolls were seen."""
        who = seq if isinstance(content, AddCharacter) else getattr(content, "who", None)
        if who not in self.npcs or isinstance(content, Roll):
            return self.in_the_story(content)
        blanks = {
            name: None if each.default is None else type(getattr(content, name))()
            for name, each in attrs.fields_dict(type(content)).items()
            if name not in _PLAIN_OF_AN_NPC
        }
        return attrs.evolve(content, **blanks)


@frozen
class Known:
    """The secrets of the journal as it was at one event."""

    head: int
    secrets: Secrets

    def agrees_with(self, later: Secrets) -> bool:
        return self.secrets.until(self.head) == later.until(self.head)


def stored_secrets(checkpoint: checkpoints.Checkpoint) -> Known | None:
    return msgspec.json.decode(checkpoint.secrets, type=Known) if checkpoint.secrets else None


def secrets_of(journal: Journal) -> Secrets:
    return journal.carried(_secrets)


def _secrets(journal: Journal, earlier: Earlier[Secrets] | None) -> Secrets:
    reader = journal.reader
    marked = reader.events(reader.secret_seqs())
    # That an open event was corrected cannot be hidden. What it became, and why, can.
    seqs = {event.seq for event in marked if event.target is None}
    struck = journal.corrections(event.seq for event in marked if event.kind == AMEND).struck
    amended = reader.events(
        e.target for e in marked if e.kind == AMEND and e.target and e.seq not in struck
    )
    retouched = {e.seq for e in amended if getattr(journal.fact(e), "source", None) == "rolled"}
    seqs |= {event.seq for event in amended} - retouched
    by_the_gm = frozenset(seqs | retouched)
    threads = frozenset(name for name, each in standing(journal).items() if not each.is_secret)
    if seqs:
        known = Known(earlier.gap.head, earlier.result) if earlier else _last_stored(journal)
        if known and not _reaches_back(journal, known, by_the_gm, threads):
            seqs |= known.secrets.seqs
            _widen(journal, seqs, threads, known.head)
        else:
            _widen(journal, seqs, threads, 0)
    touched = reader.events(seqs | retouched)
    since = min((e.day for e in touched if e.kind in journal.system.verbs), default=None)
    return Secrets(
        frozenset(seqs), by_the_gm, frozenset(retouched), since, _npcs(journal, seqs), threads
    )


def _last_stored(journal: Journal) -> Known | None:
    found = filter(None, map(stored_secrets, checkpoints.stored(journal, None)))
    return next((each for each in found if each.head <= journal.reader.head), None)


def _reaches_back(
    journal: Journal, known: Known, marked: frozenset[int], threads: frozenset[str]
) -> bool:
    """Whether what came since may change which of the earlier events are secret."""
    was, reader = known.secrets, journal.reader
    is_same = was.marked == {seq for seq in marked if seq <= known.head}
    if not (is_same and was.seqs and was.threads <= threads):
        return True
    if opened := threads - was.threads:
        contents = (journal.content(e) for e in reader.events(was.seqs) if e.kind != AMEND)
        if any(isinstance(c, Thread | OfThread) and loosely(c.name) in opened for c in contents):
            return True
    # A later version of a secret post makes the earlier ones secret too.
    posts = journal.live(SavedPost, reader.events(marked - was.marked))
    # With the first one, the search also takes in what lies before the first secret.
    if posts and not (
        index.is_current(journal) and journal.live(SavedPost, reader.events(was.marked))
    ):
        return True
    versions = reader.tagged(index.tag("post", saved.key) for _, saved in posts)
    return any(seq <= known.head for seq in versions - was.seqs)


def _widen(journal: Journal, seqs: set[int], threads: frozenset[str], done: int) -> None:
    """Add those after the event `done` that would name a secret."""
    keys = {saved.key for _, saved in journal.live(SavedPost, journal.reader.events(seqs))}
    # An amendment can make an earlier event secret, after others have named it.
    reaches_back = True
    while reaches_back:
        reaches_back = False
        for event in _suspects(journal, seqs, keys, done):
            content = journal.content(event)
            if event.target in seqs or _is_secret(content, seqs, keys, threads):
                if event.kind == AMEND and event.target and event.target not in seqs:
                    seqs.add(event.target)
                    reaches_back, done = True, min(done, event.target)
                seqs.add(event.seq)


def _suspects(journal: Journal, seqs: set[int], keys: set[str], done: int) -> Iterator[Event]:
    first = max(done, 0 if keys else min(seqs) - 1)
    events = itertools.chain.from_iterable(journal.reader.scan(after=first))
    return (event for event in events if keys or event.kind != SavedPost.KIND)


def _is_secret(
    content: Fact | Record, seqs: set[int], posts: set[str], threads: frozenset[str]
) -> bool:
    if isinstance(content, Void):
        return False
    if isinstance(content, Thread | OfThread) and loosely(content.name) not in threads:
        return True
    if isinstance(content, SavedPost | Reading | Authorship):
        return content.key in posts
    if isinstance(content, Acceptance) and content.values.get("key") in posts:
        return True
    is_group = isinstance(content, Group) and not isinstance(content, StartFight | CloseThread)
    if is_group and seqs.issuperset(getattr(content, "members", ())):
        return True
    return not seqs.isdisjoint(_named(content))


def _named(content: Fact | Record) -> Iterator[Any]:
    """An answer to a secret roll is still seen, and so is a group with a secret member."""
    members = content.members if isinstance(content, Group) else ()
    people = content.people() if isinstance(content, Fact) else (getattr(content, "who", None),)
    yield from (who for who in people if who not in members)
    if not isinstance(content, Answer):
        yield from (getattr(content, name, None) for name in _POINTERS)


def _npcs(journal: Journal, secret: set[int]) -> frozenset[int]:
    """As the open events have it."""
    flags = {}
    for event, fact in sheets_of(journal):
        if isinstance(fact, AddCharacter):
            flags[event.seq] = fact.npc
        elif event.seq not in secret:
            flags[fact.who] = flags.get(fact.who, False) if fact.npc is None else fact.npc
    return frozenset(who for who, is_npc in flags.items() if is_npc)
