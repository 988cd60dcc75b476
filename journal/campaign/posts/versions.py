"""Telling a new post from a known one, and a new version from one that is kept already."""

import itertools

import attrs
from attrs import frozen

from journal.audit.evidence import PASTED, names_host
from journal.audit.posts import KnownPost, result_of
from journal.campaign.reading.dossiers import PostedResult, result_in
from journal.campaign.writing.circumstances import Circumstances
from journal.campaign.writing.ledger import Ledger
from journal.forum.posts import Page, Post
from journal.replay.records import Forum, SavedPage, SavedPost
from rules.typed import LONGEST_LABEL, loosely, storable

_LONGEST_ADDRESS = 2000


@frozen
class ReadPost:
    """A post as it stands in the file."""

    saved: SavedPost
    ref: str
    results: tuple[PostedResult, ...]
    unread: tuple[str, ...]
    is_new: bool
    is_silent: bool
    """A dice account wrote it, and it has no roll."""


def _short(text: str, most: int = LONGEST_LABEL) -> str:
    return " ".join(storable(text).split())[:most]


class Keeper:
    def __init__(self, ledger: Ledger, how: Circumstances, forum: Forum) -> None:
        self._ledger = ledger
        self._evidence = ledger.evidence
        self._how = how
        self._forum = forum
        self._pages = {page for _, page in self._evidence.pages}
        self.read: dict[str, ReadPost] = {}
        self.changed: dict[str, None] = {}

    def keep_page(self, page: Page) -> None:
        forum = _short(page.forum)
        thread = _short(f"{PASTED if page.platform == PASTED else forum}/{page.thread}", 300)
        known = [self._known(post, forum, page.platform) for post in page.posts]
        if page.platform != PASTED:
            # A thread that was renamed or saved another way is known by the posts that it shares.
            paged = (each.latest for each in known if each and each.latest.platform != PASTED)
            thread = next((each.thread for each in paged), thread)
        seqs = [event.seq for each in known if each for event, _ in each.versions]
        texts = self._ledger.journal.texts(seqs)
        keys = [self._keep_post(page, post, forum, thread, texts) for post in page.posts]
        title, posts = _short(page.title), tuple(dict.fromkeys(keys))
        record = SavedPage(thread=thread, title=title, posts=posts, unbroken=page.unbroken)
        if page.platform != PASTED and record not in self._pages:
            self._pages.add(record)
            self._ledger.append(record, self._ledger.today.day, self._how)

    def _known(self, post: Post, forum: str, platform: str) -> KnownPost | None:
        """Where either side does not name its forum, the same author shows the same post."""
        alike = self._evidence.by_id.get(_short(post.id, _LONGEST_ADDRESS), [])
        for known in alike:
            if forum and any(saved.forum == forum for _, saved in known.versions):
                return known
        for known in alike:
            is_same = loosely(known.latest.author) == loosely(_short(post.author))
            is_retyped = platform == known.latest.platform == PASTED
            other = known.latest.forum
            is_vague = not (forum and other) or names_host(forum) != names_host(other)
            if is_vague and (is_same or is_retyped):
                return known
        return None

    def _keep_post(
        self, page: Page, post: Post, forum: str, thread: str, texts: dict[tuple[int, str], str]
    ) -> str:
        known = self._known(post, forum, page.platform)
        saved = self._record_of(page, post, forum, thread, known)
        lines = [storable(passage.text).replace("\n", " ") for passage in post.passages]
        body = "\n".join(lines)
        versions = known.versions if known else []
        # An erased text is None here, and then only the rolls can tell two versions apart.
        bodies = [texts.get((e.seq, "body"), None if "body" in e.meta else "") for e, _ in versions]
        if not any(
            _substance(old) == _substance(saved) and text in (body, None)
            for (_, old), text in zip(versions, bodies, strict=True)
        ):
            saved = attrs.evolve(saved, reread=bool(bodies) and bodies[-1] == body)
            kept = {} if None in bodies else {"body": body}
            seq = self._ledger.append(saved, self._ledger.today.day, self._how, texts=kept)
            self._evidence.add(self._ledger.writer.last, saved)
            texts[seq, "body"] = body
            if known:
                self.changed[known.key] = None
        is_account = loosely(saved.author) in self._evidence.accounts
        self.read[saved.key] = ReadPost(
            saved=saved,
            ref=saved.id,
            results=tuple(result_in(self._evidence, saved, roll) for roll in saved.rolls),
            unread=tuple(lines[line] for line in saved.unread),
            is_new=known is None or (saved.key in self.read and self.read[saved.key].is_new),
            is_silent=is_account and not saved.rolls,
        )
        return saved.key

    def _free_key(self, forum: str, bare: str) -> str:
        forums = itertools.chain([forum], (f"{forum}-{n}" for n in itertools.count(2)))
        keys = (f"{each}/{bare}" for each in forums)
        return next(key for key in keys if key not in self._evidence.posts)

    def _record_of(
        self, page: Page, post: Post, forum: str, thread: str, known: KnownPost | None
    ) -> SavedPost:
        from journal.forum.grammars import find_rolls  # slow to import

        found = find_rolls(post, self._forum.settings)
        bare, time = _short(post.id, _LONGEST_ADDRESS), post.time
        is_repasted = known is not None and page.platform == PASTED and not page.thread
        return SavedPost(
            key=known.key if known else self._free_key(forum or "unknown", bare),
            id=bare,
            forum=forum or (known.latest.forum if known else ""),
            thread=known.latest.thread if known and is_repasted else thread,
            platform=page.platform,
            author=_short(post.author),
            bot=post.bot,
            url=post.url and _short(post.url, _LONGEST_ADDRESS),
            posted_at=time.moment.isoformat() if time and time.moment else None,
            date=_short(time.raw) if time else None,
            inferred=time.inferred if time else (),
            edited=post.edited,
            rolls=found.rolls,
            unread=found.unread,
            private=tuple(line for line, passage in enumerate(post.passages) if passage.private),
        )


def _substance(post: SavedPost) -> tuple[object, ...]:
    """All but the text that makes a version. A date that is printed another way does not."""
    rolls = [(result_of(roll), roll.sides, roll.vouched) for roll in post.rolls]
    return rolls, post.author, post.edited, post.private
