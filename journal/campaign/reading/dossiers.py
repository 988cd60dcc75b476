"""Saved posts as callers see them: one with all its versions, and the rolls that wait."""

from collections.abc import Iterable

from attrs import frozen

from journal.audit.evidence import Evidence
from journal.audit.posts import KnownPost, KnownRoll
from journal.forum.posts import PostedRoll
from journal.replay.journal import Journal
from journal.replay.records import SavedPost
from rules.typed import loosely
from rules.world import World


@frozen
class PostedResult:
    roll: PostedRoll
    roller: str | None
    trusted: bool


@frozen
class Version:
    seq: int
    recorded_at: str
    saved: SavedPost
    lines: tuple[str, ...] | None
    """None once its text has been erased."""


@frozen(kw_only=True)
class FiledRoll:
    ref: str
    """What `--post` takes to name it."""
    post: SavedPost
    url: str | None
    result: PostedResult
    """As first saved."""
    line: str | None
    used_by: tuple[int, ...]
    later: tuple[PostedRoll, ...]
    """What it became in later versions."""
    altered: bool
    private: bool


@frozen
class Dossier:
    ref: str
    key: str
    url: str | None
    versions: tuple[Version, ...]
    rolls: tuple[FiledRoll, ...]


@frozen
class Inbox:
    rolls: tuple[tuple[FiledRoll, tuple[str, ...]], ...]
    """In the order of their threads, each with the characters whom its roller plays."""
    unread: tuple[tuple[str, str], ...]
    """The post and the line, for what looks like a roll and could not be read."""
    left_out: int


def result_in(evidence: Evidence, post: SavedPost, roll: PostedRoll) -> PostedResult:
    return PostedResult(roll, evidence.roller(post, roll), evidence.is_trusted(post, roll))


def _lines(journal: Journal, seqs: Iterable[int]) -> dict[int, tuple[str, ...]]:
    bodies = journal.texts(seqs).items()
    return {seq: tuple(text.split("\n")) for (seq, field), text in bodies if field == "body"}


def _filed(evidence: Evidence, known: KnownRoll, lines: dict[int, tuple[str, ...]]) -> FiledRoll:
    post, text = known.post, lines.get(known.version, ())
    name = evidence.name_of(post)
    return FiledRoll(
        ref=f"{name}:{known.number}" if len(post.rolls) > 1 else name,
        post=post.latest,
        url=post.url,
        result=result_in(evidence, post.latest, known.first),
        line=text[known.first.line] if known.first.line < len(text) else None,
        used_by=tuple(evidence.used.get(known.identity, ())),
        later=tuple(known.printings[1:]),
        altered=bool(known.changes),
        private=known.is_private,
    )


def dossier_of(journal: Journal, evidence: Evidence, post: KnownPost) -> Dossier:
    lines = _lines(journal, (event.seq for event, _ in post.versions))
    versions = tuple(
        Version(
            e.seq,
            e.recorded_at,
            saved,
            lines.get(e.seq, None if saved.rolls or "body" in e.meta else ()),
        )
        for e, saved in post.versions
    )
    rolls = tuple(_filed(evidence, known, lines) for known in post.rolls)
    return Dossier(evidence.name_of(post), post.key, post.url, versions, rolls)


def inbox(journal: Journal, today: World, limit: int | None) -> Inbox:
    evidence = Evidence(journal)
    waiting = {k.identity: k for k in evidence.in_order() if not evidence.used.get(k.identity)}
    shown = list(waiting.values())[-limit:] if limit else list(waiting.values())
    puzzling = [post for post in evidence.posts.values() if post.latest.unread][-(limit or 0) :]
    lines = _lines(
        journal, [*(k.version for k in shown), *(p.versions[-1][0].seq for p in puzzling)]
    )
    rolls = tuple(
        (filed := _filed(evidence, k, lines), _played(today, filed.result)) for k in shown
    )
    unread = tuple(
        (evidence.name_of(post), text[line])
        for post in puzzling
        if (text := lines.get(post.versions[-1][0].seq))
        for line in post.latest.unread
    )
    return Inbox(rolls, unread, len(waiting) - len(shown))


def _played(world: World, result: PostedResult) -> tuple[str, ...]:
    names = {loosely(name) for name in (result.roller, result.roll.character) if name}
    return tuple(
        each.name
        for each in world.characters.values()
        if names & {loosely(each.name), loosely(each.player or "")}
    )
