"""The posted rolls that wait: no event uses them, and the GM has not dismissed them."""

from collections.abc import Iterable

from attrs import frozen

from journal.audit import sources
from journal.audit.evidence import Evidence
from journal.audit.forum import originals_of
from journal.audit.parts import Readings, read_each
from journal.audit.posts import KnownPost, KnownRoll
from journal.campaign.reading.dossiers import FiledRoll, filed
from journal.campaign.reading.topics import titles_of, topics_from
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


@frozen
class _Outline:
    """What the inbox needs of some threads, even of those in which nothing waits."""

    threads: list[tuple[int, str, KnownPost, list[str], KnownPost]]
    """The event at which each began, its key, its first post, those that wait, and its last."""
    titles: dict[str, str]
    accounts: list[str]


def waiting(
    journal: Journal, today: World, thread: str | None, player: str | None, among: int | None = None
) -> tuple[Evidence, Waiting]:
    """`among` keeps to so many of the posts that were saved last."""
    evidence, outlines = _outlined(journal, among)
    titles = {key: title for each in outlines for key, title in each.titles.items()}
    threads = {}
    for _, key, first, keys, last in sorted(t for each in outlines for t in each.threads):
        known = {first.key: first, **dict.fromkeys(keys, last), last.key: last}
        threads[key] = [evidence.posts.get(each, end) for each, end in known.items()]
    topics = topics_from(journal, threads, titles, today.day, None)
    chosen = topics if thread is None else topics_from(journal, threads, titles, today.day, thread)
    posts = [post for topic in chosen for post in topic.posts]
    unused = _unused(evidence, posts)
    rolls = {known: evidence.roller(known.post.latest, known.first) for known in unused}
    puzzling = {post: evidence.account(post.latest.author) for post in posts if post.unread}
    players = sorted({*filter(None, rolls.values()), *puzzling.values()}, key=loosely)
    if player is not None:
        wanted = _account(evidence, outlines, today, player)
        rolls = {k: who for k, who in rolls.items() if loosely(who or "") == wanted}
        puzzling = {post: who for post, who in puzzling.items() if loosely(who) == wanted}
    names = tuple(topic.name for topic in topics)
    return evidence, Waiting(list(rolls), list(puzzling), names, tuple(players))


def _unused(evidence: Evidence, posts: Iterable[KnownPost]) -> list[KnownRoll]:
    # A copy with no id of its own is the roller's logged roll all the same.
    copied = {log for copy, log in originals_of(evidence).items() if copy.identity != log.identity}
    own = {k.identity: k for post in posts for k in post.rolls if k not in copied}
    return [known for identity, known in own.items() if not evidence.used.get(identity)]


def _outlined(journal: Journal, among: int | None) -> tuple[Evidence, list[_Outline]]:
    """The evidence has at least the posts that wait."""
    if among:
        evidence = Evidence(journal, sources.latest(journal, among))
        return evidence, [_outline(evidence)]
    outlines = [read.result for read in journal.carried(_parts).values()]
    keys = {key for each in outlines for _, _, _, own, _ in each.threads for key in own}
    return Evidence(journal, sources.on_their_pages(journal, keys)), outlines


def _parts(journal: Journal, earlier: Earlier[Readings[_Outline]] | None) -> Readings[_Outline]:
    return read_each(journal, earlier, _outline, lambda _: None)


def _outline(evidence: Evidence) -> _Outline:
    unused = {known.identity for known in _unused(evidence, evidence.posts.values())}
    threads = []
    for key, posts in evidence.threads.items():
        own = [p.key for p in posts if p.unread or any(k.identity in unused for k in p.rolls)]
        if posts:
            threads.append((evidence.began[key], key, posts[0], own, posts[-1]))
    rollers = (evidence.roller(k.post.latest, k.first) for k in evidence.in_order())
    authors = (evidence.account(post.latest.author) for post in evidence.posts.values())
    accounts = dict.fromkeys(name for name in (*rollers, *authors) if name)
    return _Outline(threads, titles_of(evidence), list(accounts))


def _account(evidence: Evidence, outlines: list[_Outline], today: World, player: str) -> str:
    """A character stands for their player."""
    names = {c.name: c.player for c in today.characters.values() if c.player}
    posting = (name for each in outlines for name in each.accounts)
    names |= {name: name for name in (*names.values(), *posting)}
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
