"""The journal against the posts. A finding states facts, and accuses no one."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any

from journal.audit.evidence import Evidence, Use
from journal.audit.posts import KnownPost, KnownRoll, agrees, as_posted, result_of, shown, sum_of
from journal.forum.posts import PostedRoll
from journal.replay.journal import Journal
from journal.replay.memory import Earlier
from journal.replay.sheets import sheets_of
from rules.dice import Pool
from rules.facts import SetSheet
from rules.findings import Finding
from rules.rolls import misfit
from rules.typed import loosely
from rules.world import World

OF_THE_POST = frozenset({"roll-changed", "roll-vanished", "bad-arithmetic"})
"""These are known by their post, whether or not an event uses the roll."""


def _printed(roll: PostedRoll) -> str:
    return shown(roll.faces, roll.total)


def _finding(code: str, known: KnownRoll, seq: int | None, **values: Any) -> Finding:
    post = known.post
    values = {"key": post.key, "number": known.number, **values}
    if post.url:
        values["url"] = post.url
    if known.is_private:
        values["private"] = True
    return Finding(code, seq, values, post.first.id)


def originals_of(evidence: Evidence) -> dict[KnownRoll, KnownRoll]:
    """For each copied roll, the roller's own record of it: by its id, or else by its likeness."""
    marked = [known for known in evidence.in_order() if known.first.ref]
    logged = [known for known in marked if evidence.is_trusted(known.post.latest, known.first)]
    by_id = {known.identity: known for known in logged}
    alike = defaultdict(list)
    for known in logged:
        alike[_likeness(known)[0]].append(known)
    found = {known: by_id[known.identity] for known in marked if known.identity in by_id}
    taken = set()
    for known in marked:
        if known not in found and (digest := _likeness(known)[0]):
            rivals = [each for each in alike[digest] if _may_be_of_that_day(known, each)]
            if rivals:
                found[known] = min(
                    rivals, key=lambda k: (not _is_copy_of(known.first, k.first), k in taken)
                )
                taken.add(found[known])
    return found


def _likeness(known: KnownRoll) -> tuple[str, str]:
    """What follows the id in an RPoL roll's `ref`: a digest of all but its result, and its day."""
    digest, _, day = (known.first.ref or "").partition("@")[2].partition("@")
    return digest, day


def _may_be_of_that_day(copy: KnownRoll, logged: KnownRoll) -> bool:
    if day := _likeness(copy)[1]:
        return day == _likeness(logged)[1]
    posted, rolled = copy.post.first.posted_at, logged.post.first.posted_at
    if not (posted and rolled):
        return True
    # The copy says "Today" or "Yesterday".
    return abs(datetime.fromisoformat(posted) - datetime.fromisoformat(rolled)) <= timedelta(days=2)


class ForumAudit:
    def __init__(
        self, journal: Journal, evidence: Evidence, today: World, pools: Mapping[int, Pool]
    ) -> None:
        """`pools` are the dice that were due at the events which cite a post."""
        self._journal = journal
        self._evidence = evidence
        self._today = today
        self._pools = pools
        self._originals = originals_of(evidence)

    def findings(self) -> list[Finding]:
        return [finding for _, finding in self.placed()]

    def placed(self) -> Iterator[tuple[tuple[int, int], Finding]]:
        """Each with what sorts it among those of the journal's other parts."""
        evidence = self._evidence
        for began, known in evidence.placed():
            yield from (((0, began), each) for each in self._of_roll(known))
        yield from (((1, each.values["version"]), each) for each in self._vanished_posts())
        for use in evidence.uses:
            yield from (((2, use.event.seq), each) for each in self._of_use(use))

    def _about(self, code: str, known: KnownRoll, **values: Any) -> Finding:
        users = self._users(known)
        return _finding(code, known, users[0] if users else None, **values)

    def _is_trusted(self, known: KnownRoll) -> bool:
        return self._evidence.is_trusted(known.post.latest, known.first)

    def _roller(self, known: KnownRoll) -> str | None:
        return self._evidence.roller(known.post.latest, known.first)

    def _of_roll(self, known: KnownRoll) -> Iterator[Finding]:
        was = known.first
        for version, now in known.changes:
            if now is None:
                yield self._about(
                    "roll-vanished", known, was=_printed(was), version=version, whole=False
                )
            elif result_of(now) != result_of(was):
                yield self._about(
                    "roll-changed", known, was=_printed(was), now=_printed(now), version=version
                )
                was = now
        original = self._originals.get(known, known)
        if not _is_copy_of(known.first, original.first):
            values = {"was": _printed(original.first), "now": _printed(known.first)}
            yield self._about("roll-changed", known, **values, version=None)
        for fault in {repr(f): f for roll in known.printings if (f := _fault(roll))}.values():
            yield self._about("bad-arithmetic", known, **fault)

    def _users(self, known: KnownRoll) -> list[int]:
        """The events that use a roll, or any copy of it."""
        return self._used.get(self._originals.get(known, known).identity, [])

    @functools.cached_property
    def _used(self) -> dict[tuple[str, int], list[int]]:
        found = defaultdict(list)
        for use in self._evidence.uses:
            for known in (use.known, *use.others):
                found[self._originals.get(known, known).identity].append(use.event.seq)
        return found

    def _vanished_posts(self) -> Iterator[Finding]:
        threads = self._evidence.threads
        place = {post.key: (t, n) for t, posts in threads.items() for n, post in enumerate(posts)}
        last_seen = {key: event.seq for event, page in self._evidence.pages for key in page.posts}
        for event, page in self._evidence.pages:
            places = (place[key] for key in page.posts if key in place)
            held = sorted(number for thread, number in places if thread == page.thread)
            if held[1:] and held[0] == 0 and self._is_pinned(threads[page.thread], held[1]):
                del held[0]
            if not (page.unbroken and held):
                continue
            for post in threads[page.thread][min(held) : max(held)]:
                if last_seen.get(post.key, event.seq) < event.seq:
                    # It is missed once, and not again by each later save.
                    last_seen[post.key] = self._journal.reader.head + 1
                    for known in (each for each in post.rolls if each.latest):
                        was = _printed(known.first)
                        yield self._about(
                            "roll-vanished", known, was=was, version=event.seq, whole=True
                        )

    def _is_pinned(self, thread: list[KnownPost], next_held: int) -> bool:
        """Some boards repeat a thread's first post on each page, across a gap of whole pages."""
        pair = {thread[next_held - 1].key, thread[next_held].key}
        return next_held > 2 and not any(
            pair <= set(page.posts) for _, page in self._evidence.pages
        )

    def _of_use(self, use: Use) -> Iterator[Finding]:
        known, fact, seq = use.known, use.fact, use.event.seq
        if fact.thrown and not agrees(known.first, fact):
            recorded = shown(fact.faces, fact.total)
            yield _finding("post-mismatch", known, seq, was=_printed(known.first), now=recorded)
        first_seen = next(saved for e, saved in known.post.versions if e.seq == known.version)
        if first_seen.edited and not self._is_trusted(known):
            yield _finding("edited-post", known, seq)
        if (earliest := self._users(known)[0]) != seq:
            yield _finding("roll-reused", known, seq, first=earliest)
        if earlier := self._passed_over(use):
            values: dict[str, Any] = {"was": _printed(earlier.first), "now": _printed(known.first)}
            if earlier.is_private:
                values["private"] = True
            yield _finding("extra-roll", known, seq, **values, earlier=earlier.post.first.id)
        yield from self._wrong_pool(use)
        yield from self._wrong_roller(use)

    def _wrong_pool(self, use: Use) -> Iterator[Finding]:
        """A roll recorded before its post was saved lacks what the post says of its dice."""
        pool = self._pools.get(use.event.seq)
        if pool is None or misfit(use.fact, pool):
            return
        if values := misfit(as_posted(use.fact, use.known.first, pool), pool):
            yield _finding("wrong-pool", use.known, use.event.seq, **values)

    @functools.cached_property
    def _previous(self) -> dict[KnownRoll, KnownRoll]:
        """Each roll's predecessor, by the same roller in the same thread."""
        found: dict[KnownRoll, KnownRoll] = {}
        for posts in self._evidence.threads.values():
            by_roller = defaultdict(list)
            for known in (known for post in posts for known in post.rolls):
                if roller := self._roller(known):
                    by_roller[loosely(roller)].append(known)
            for rolls in by_roller.values():
                found |= {later: earlier for earlier, later in itertools.pairwise(rolls)}
        return found

    def _passed_over(self, use: Use) -> KnownRoll | None:
        earlier, pool = self._previous.get(use.known), self._pools.get(use.event.seq)
        if earlier is None or pool is None or self._users(earlier):
            return None
        old, new = earlier.first, use.known.first
        if _pool_of(old, pool) != _pool_of(new, pool):
            return None
        if not (old.faces or pool.takes_total):
            return None
        was, now = (pool.merit(each.faces, sum_of(each)) for each in (old, new))
        return earlier if was < now else None

    def _wrong_roller(self, use: Use) -> Iterator[Finding]:
        character, roller = self._today.characters.get(use.fact.who), self._roller(use.known)
        if character is None or character.player is None or roller is None:
            return
        named = use.known.first.character
        if loosely(roller) == loosely(character.player):
            return
        # A roller that knows only characters' names cannot name the player.
        if roller == named and loosely(roller) == loosely(character.name):
            return
        place = use.event.day, use.event.seq
        players = self._journal.remembered(players_of).get(character.id, ())
        then = [player for at, player in players if at < place][-1:]
        if loosely(roller) not in {*map(loosely, then), *gms_of(self._journal)}:
            values = {"roller": roller, "player": character.player, "character": character.id}
            yield _finding("wrong-roller", use.known, use.event.seq, **values)


def gms_of(journal: Journal) -> frozenset[str]:
    return journal.carried(_recorders)


def _recorders(journal: Journal, earlier: Earlier[frozenset[str]] | None) -> frozenset[str]:
    later = journal.reader.recorders(earlier.gap.head if earlier else 0)
    return frozenset(loosely(name) for name, _ in later if name).union(
        earlier.result if earlier else ()
    )


def players_of(journal: Journal) -> dict[int, list[tuple[tuple[int, int], str]]]:
    """Who played each character from when, for one that has changed hands."""
    found = defaultdict(list)
    for event, fact in sheets_of(journal):
        if fact.player is not None:
            who = fact.who if isinstance(fact, SetSheet) else event.seq
            found[who].append(((event.day, event.seq), fact.player))
    return dict(found)


def _is_copy_of(copy: PostedRoll, original: PostedRoll) -> bool:
    if copy.faces and original.faces:
        return result_of(copy) == result_of(original)
    return sum_of(copy) == sum_of(original)


def _pool_of(roll: PostedRoll, due: Pool) -> tuple[int, int]:
    """What a post leaves unsaid is taken to be what was due."""
    return len(roll.faces) or roll.count or due.count, roll.sides or due.sides


def _fault(roll: PostedRoll) -> dict[str, Any] | None:
    sides = roll.mixed or itertools.repeat(roll.sides)
    for face, most in zip(roll.faces, sides, strict=False):
        if most is not None and not 1 <= face <= most:
            return {"was": _printed(roll), "face": face, "sides": most}
    if roll.total is None or not roll.summed:
        return None
    if roll.faces and roll.total != sum(roll.faces) + roll.modifier:
        return {"was": _printed(roll), "sum": sum(roll.faces) + roll.modifier}
    if roll.faces or not (roll.plain and roll.count and roll.sides):
        return None
    dice = Pool(roll.count, roll.sides)
    return None if dice.fits((), sum_of(roll)) else {"was": _printed(roll), "dice": str(dice)}
