"""Saved posts as callers see them: each with all its versions and its rolls."""

from attrs import frozen

from journal.audit.evidence import Evidence
from journal.audit.posts import KnownPost, KnownRoll
from journal.forum.posts import PostedRoll
from journal.replay.records import SavedPost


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
    dismissed: bool


@frozen
class Dossier:
    ref: str
    key: str
    url: str | None
    versions: tuple[Version, ...]
    rolls: tuple[FiledRoll, ...]


def result_in(evidence: Evidence, post: SavedPost, roll: PostedRoll) -> PostedResult:
    return PostedResult(roll, evidence.roller(post, roll), evidence.is_trusted(post, roll))


def filed(evidence: Evidence, known: KnownRoll, lines: dict[int, tuple[str, ...]]) -> FiledRoll:
    post, text = known.post, lines.get(known.version, ())
    return FiledRoll(
        ref=evidence.ref_of(known),
        post=post.latest,
        url=post.url,
        result=result_in(evidence, post.latest, known.first),
        line=text[known.first.line] if known.first.line < len(text) else None,
        used_by=tuple(evidence.used.get(known.identity, ())),
        later=tuple(known.printings[1:]),
        altered=bool(known.changes),
        private=known.is_private,
        dismissed=known.is_aside,
    )


def dossier_of(evidence: Evidence, post: KnownPost) -> Dossier:
    lines = evidence.lines(event.seq for event, _ in post.versions)
    versions = tuple(
        Version(
            e.seq,
            e.recorded_at,
            post.credited(saved),
            lines.get(e.seq, None if saved.rolls or "body" in e.meta else ()),
        )
        for e, saved in post.versions
    )
    rolls = tuple(filed(evidence, known, lines) for known in post.seen)
    return Dossier(evidence.name_of(post), post.key, post.url, versions, rolls)
