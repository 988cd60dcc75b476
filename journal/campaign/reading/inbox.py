"""The posted rolls that wait: no event uses them, and the GM has not dismissed them."""

from collections.abc import Iterable

from attrs import frozen

from journal.audit import sources
from journal.audit.evidence import Evidence
from journal.audit.forum import originals_of
from journal.audit.parts import Readings, read_each
from journal.audit.posts import KnownPost, KnownRoll
from journal.campaign.reading.dossiers import FiledRoll, filed
from journal.campaign.reading.topics import topics_of
from journal.errors import Refusal
from journal.replay.journal import Journal
from journal.replay.memory import Earlier
from rules.typed import loosely, nearest
from rules.world import World


@frozen
class Waiting:
    rolls: list[KnownRoll]
    puzzling: list[KnownPost]
    """With a line that looks like a roll and could not be read."""
    threads: tuple[str, ...]
    players: tuple[str, ...]
    """What there is to choose among."""


@frozen
class Inbox:
    rolls: tuple[tuple[FiledRoll, tuple[str, ...]], ...]
    """Oldest first in each thread, each with the characters whom its roller plays."""
    unread: tuple[tuple[str, str], ...]
    """The post and the line, for what looks like a roll and could not be read."""
    left_out: int
    threads: tuple[str, ...]
    players: tuple[str, ...]


def waiting(
    journal: Journal, today: World, thread: str | None, player: str | None, among: int | None = None
) -> tuple[Evidence, Waiting]:
    """`among` keeps to so many of the posts that were saved last."""
    evidence = Evidence(journal, sources.latest(journal, among) if among else _sources(journal))
    try:
        return evidence, _waiting(journal, evidence, today, thread, player)
    except Refusal:  # the name may be that of one for whom nothing waits
        evidence = Evidence(journal)
        return evidence, _waiting(journal, evidence, today, thread, player)


def _waiting(
    journal: Journal, evidence: Evidence, today: World, thread: str | None, player: str | None
) -> Waiting:
    topics = topics_of(journal, evidence, today.day, None)
    chosen = topics if thread is None else topics_of(journal, evidence, today.day, thread)
    posts = [post for topic in chosen for post in topic.posts]
    unused = _unused(evidence, posts)
    rolls = {known: evidence.roller(known.post.latest, known.first) for known in unused}
    puzzling = {post: evidence.account(post.latest.author) for post in posts if post.unread}
    players = sorted({*filter(None, rolls.values()), *puzzling.values()}, key=loosely)
    if player is not None:
        wanted = _account(evidence, today, player)
        rolls = {k: who for k, who in rolls.items() if loosely(who or "") == wanted}
        puzzling = {post: who for post, who in puzzling.items() if loosely(who) == wanted}
    return Waiting(list(rolls), list(puzzling), tuple(t.name for t in topics), tuple(players))


def _unused(evidence: Evidence, posts: Iterable[KnownPost]) -> list[KnownRoll]:
    # A copy with no id of its own is the roller's logged roll all the same.
    copied = {log for copy, log in originals_of(evidence).items() if copy.identity != log.identity}
    own = {k.identity: k for post in posts for k in post.rolls if k not in copied}
    return [known for identity, known in own.items() if not evidence.used.get(identity)]


def _sources(journal: Journal) -> sources.Sources:
    keys = {key for read in journal.carried(_parts).values() for key in read.result}
    return sources.on_their_pages(journal, keys)


def _parts(journal: Journal, earlier: Earlier[Readings[set[str]]] | None) -> Readings[set[str]]:
    return read_each(journal, earlier, _keys_that_wait, lambda _: None)


def _keys_that_wait(evidence: Evidence) -> set[str]:
    """With the first and the last post of their threads, which give those their names."""
    unused = {known.identity for known in _unused(evidence, evidence.posts.values())}
    keys = set()
    for posts in evidence.threads.values():
        own = [p for p in posts if p.unread or any(k.identity in unused for k in p.rolls)]
        keys |= {post.key for post in (*own, *posts[:1], *posts[-1:]) if own}
    return keys


def _account(evidence: Evidence, today: World, player: str) -> str:
    """A character stands for their player."""
    names = {c.name: c.player for c in today.characters.values() if c.player}
    rollers = (evidence.roller(k.post.latest, k.first) for k in evidence.in_order())
    authors = (evidence.account(post.latest.author) for post in evidence.posts.values())
    names |= {name: name for name in (*names.values(), *rollers, *authors) if name}
    accounts = {loosely(name): loosely(account) for name, account in names.items()}
    player = evidence.account(player)
    if loosely(player) not in accounts:
        raise Refusal(
            "No player is called {name}. Did you mean {nearest}?",
            name=player,
            nearest=nearest(player, names),
        )
    return accounts[loosely(player)]


def inbox(
    journal: Journal,
    today: World,
    chosen: slice,
    thread: str | None,
    player: str | None,
    among: int | None = None,
) -> Inbox:
    evidence, found = waiting(journal, today, thread, player, among)
    shown, puzzling = found.rolls[chosen], found.puzzling[chosen]
    lines = evidence.lines([*(k.version for k in shown), *(p.version for p in puzzling)])
    rolls = tuple((roll := filed(evidence, k, lines), _played(today, roll)) for k in shown)
    unread = tuple(
        (evidence.name_of(post), text[line])
        for post in puzzling
        if (text := lines.get(post.version))
        for line in post.unread
    )
    return Inbox(rolls, unread, len(found.rolls) - len(shown), found.threads, found.players)


def _played(world: World, roll: FiledRoll) -> tuple[str, ...]:
    names = {loosely(name) for name in (roll.result.roller, roll.result.roll.character) if name}
    return tuple(
        each.name
        for each in world.characters.values()
        if names & {loosely(each.name), loosely(each.player or "")}
    )
