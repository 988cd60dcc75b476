"""Telling a new post from a known one, and a new version from one that is kept already."""

import functools
import hashlib
import itertools
from collections import Counter
from collections.abc import Collection, Sequence

import attrs
from attrs import frozen

from journal.audit import sources
from journal.audit.evidence import PASTED, Evidence, names_host
from journal.audit.posts import KnownPost, result_of
from journal.campaign.reading.dossiers import PostedResult, result_in
from journal.campaign.reading.threads import thread_of_post
from journal.campaign.writing.circumstances import Circumstances
from journal.campaign.writing.ledger import Ledger
from journal.forum.posts import COPIED, Page, Post, WordDie
from journal.replay.index import tag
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
    opening: str
    """Its first words."""


def _short(text: str, most: int = LONGEST_LABEL) -> str:
    return " ".join(storable(text).split())[:most]


def _thread_of(page: Page) -> str:
    is_typed = page.platform in (PASTED, COPIED)
    return _short(f"{PASTED if is_typed else _short(page.forum)}/{page.thread}", 300)


def evidence_for(ledger: Ledger, pages: Sequence[Page]) -> Evidence:
    """All that their posts may turn out to be."""
    ids = [_short(post.id, _LONGEST_ADDRESS) for page in pages for post in page.posts]
    if {page.platform for page in pages} == {PASTED}:
        return ledger.evidence_on(*ids)
    ledger.update_index()
    journal, keys = ledger.journal, []
    for page in pages:
        if near := sources.posted_near(journal, page):
            from journal.campaign.posts import twins  # reading dates is slow to import

            keys += twins.alike(journal, page, near)
    return Evidence(journal, sources.of_pages(journal, set(map(_thread_of, pages)), ids, keys))


class Keeper:
    def __init__(
        self, ledger: Ledger, evidence: Evidence, how: Circumstances, forum: Forum
    ) -> None:
        self._ledger = ledger
        self._evidence = evidence
        self._how = how
        self._forum = forum
        self._pages = {page for _, page in self._evidence.pages}
        self._by_id = self._evidence.by_id
        self.read: dict[str, ReadPost] = {}
        self.changed: dict[str, None] = {}

    @functools.cached_property
    def _word_dice(self) -> list[WordDie]:
        rules = self._ledger.today.rules
        return [
            WordDie(tuple(rules.house.spellings("rolls", name)), roll.faces)
            for name, roll in rules.rolls.items()
            if roll.faces
        ]

    @functools.cached_property
    def _everything(self) -> Evidence:
        return Evidence(self._ledger.journal)

    def keep_page(self, page: Page, filed: str = "") -> tuple[str, ...]:
        """Gives the keys of its posts. `filed` is the GM's name for their thread."""
        forum, thread = _short(page.forum), _thread_of(page)
        known = self._recognised(page, forum, filed)
        if page.platform != PASTED:
            # A thread that was renamed or saved another way is known by the posts that it shares.
            shared = (each.latest.thread for each in known if each)
            paged = (each for each in shared if not each.startswith(f"{PASTED}/"))
            thread = next(paged, thread)
        if page.platform == COPIED and not filed:
            homes = (each.latest for each in known if each and each.latest.thread != f"{PASTED}/")
            thread, filed = next(((each.thread, each.filed) for each in homes), (thread, ""))
        seqs = [event.seq for each in known if each for event, _ in each.versions]
        texts = self._ledger.journal.texts(seqs)
        keys = []
        for post, twin in zip(page.posts, known, strict=True):
            if page.platform == COPIED:
                post = attrs.evolve(post, id=twin.latest.id if twin else self._free_id(post))
            saved = self._record_of(page, post, forum, thread, twin)
            saved = attrs.evolve(saved, filed=filed or (twin.latest.filed if twin else ""))
            keys.append(self._keep_post(post, saved, twin, texts))
        title, posts = _short(page.title), tuple(dict.fromkeys(keys))
        unbroken = page.unbroken and not (filed and self._hides_posts(thread, posts))
        record = SavedPage(thread=thread, title=title, posts=posts, unbroken=unbroken)
        if page.platform != PASTED and record not in self._pages:
            self._pages.add(record)
            self._ledger.append(record, self._ledger.today.day, self._how)
        return posts

    def _hides_posts(self, thread: str, shown: Sequence[str]) -> bool:
        """A fetch sees the thread as a guest does, without the whispers that the GM has saved."""
        others = (each.latest for key, each in self._evidence.posts.items() if key not in shown)
        return any(0 in saved.private and saved.thread == thread for saved in others)

    def _recognised(self, page: Page, forum: str, filed: str) -> list[KnownPost | None]:
        is_copy = page.platform == COPIED
        others = self._namesakes(page)
        known = [None if is_copy else self._known(p, forum, page, others) for p in page.posts]
        if page.platform == PASTED or all(known):
            return known
        among = [
            each
            for each in self._evidence.posts.values()
            if is_copy or all(saved.platform == COPIED for _, saved in each.versions)
        ]
        if not among:
            return known
        from journal.campaign.posts import twins  # reading dates is slow to import

        found = twins.find(self._ledger.journal, page, known, among, self._pages)
        # One post alike in another thread is a coincidence. Several are a thread that was misnamed.
        homes = [self._home(each.latest) for each in found if each]
        return known if filed and homes[1:] == [] and {*homes} - {"", loosely(filed)} else found

    def _home(self, saved: SavedPost) -> str:
        thread = thread_of_post(self._ledger.journal, self._ledger.today.day, saved)
        return loosely(thread.name if thread else saved.filed)

    def _free_id(self, post: Post) -> str:
        """It is given once. From then on the post is known as a twin, whatever its date says."""
        when = post.time and (f"{post.time.moment:%F %R}" if post.time.moment else post.time.raw)
        seeds = (f"{loosely(post.author)}/{when}/{n}".encode() for n in itertools.count())
        ids = (f"c{hashlib.sha256(seed).hexdigest()[:6]}" for seed in seeds)
        free = (each for each in ids if not self._by_id.get(each))
        return next(each for each in free if not self._ledger.writer.tagged([tag("id", each)]))

    def _namesakes(self, page: Page) -> set[str]:
        """A GM may count the posts of each table from 1."""
        if page.platform != "csv" or page.forum or all(post.id != "1" for post in page.posts):
            return set()
        from journal.campaign.posts import twins

        return twins.namesakes(page, self._evidence, self._pages)

    def _known(
        self, post: Post, forum: str, page: Page, others: Collection[str]
    ) -> KnownPost | None:
        """Where either side does not name its forum, the same author shows the same post."""
        alike = self._by_id.get(_short(post.id, _LONGEST_ADDRESS), [])
        alike = [each for each in alike if each.key not in others]
        for known in alike:
            if forum and any(saved.forum == forum for _, saved in known.versions):
                return known
        for known in alike:
            is_same = loosely(_short(post.author)) in {
                loosely(known.latest.author),
                loosely(known.versions[-1][1].author),
            }
            is_retyped = page.platform == PASTED and known.latest.platform in (PASTED, COPIED)
            other = known.latest.forum
            is_vague = not (forum and other) or names_host(forum) != names_host(other)
            if is_vague and (is_same or is_retyped):
                return known
        return None

    def _keep_post(
        self,
        post: Post,
        saved: SavedPost,
        known: KnownPost | None,
        texts: dict[tuple[int, str], str],
    ) -> str:
        lines = [storable(passage.text).replace("\n", " ") for passage in post.passages]
        body = "\n".join(lines)
        if known is None:
            self._append(saved, body)
        else:
            self._keep_version(saved, body, known, texts)
        is_account = loosely(saved.author) in self._evidence.accounts
        self.read[saved.key] = ReadPost(
            saved=saved,
            ref=saved.id,
            results=tuple(result_in(self._evidence, saved, roll) for roll in saved.rolls),
            unread=tuple(lines[line] for line in saved.unread),
            is_new=known is None or (saved.key in self.read and self.read[saved.key].is_new),
            is_silent=is_account and not saved.rolls,
            opening=_short(" ".join(lines[:10]), 200),
        )
        return saved.key

    def _keep_version(
        self, saved: SavedPost, body: str, known: KnownPost, texts: dict[tuple[int, str], str]
    ) -> None:
        # An erased text is None here, and then only the rolls can tell two versions apart.
        olds = [
            (old, texts.get((event.seq, "body"), None if "body" in event.meta else ""))
            for event, old in known.versions
        ]
        bodies = [text for _, text in olds]
        latest, kept = known.latest, None if None in bodies else body
        is_held = any(_says_no_more(saved, body, old, text) for old, text in olds)
        is_rough = (saved.platform == COPIED) != (latest.platform == COPIED)
        is_reread = is_rough and self._agrees_with_copy(saved, body, latest, bodies[-1])
        if known not in self._by_id[saved.id]:
            is_held = False
        elif saved.platform == COPIED and (is_reread or any(r.vouched for r in latest.rolls)):
            is_held = True
        is_hidden = self._how.secret and saved.platform == PASTED
        if not is_held:
            is_reread = is_reread and saved.platform != PASTED
            self._append(attrs.evolve(saved, reread=is_reread or bodies[-1] == body), kept)
            if not is_reread:
                self.changed[known.key] = None
        elif self._is_refiled(saved, known) or (is_hidden and not known.is_secret):
            moved = attrs.evolve(latest, filed=saved.filed, reread=True)
            self._append(moved, None if kept is None else bodies[-1])

    def _is_refiled(self, saved: SavedPost, known: KnownPost) -> bool:
        """Two threads with one address must not take a post from each other at every fetch."""
        before = [known.latest] if saved.platform == COPIED else [v for _, v in known.versions]
        is_new = saved.filed and all(old.filed != saved.filed for old in before)
        return bool(is_new) and self._home(known.latest) != loosely(saved.filed)

    def _agrees_with_copy(
        self, new: SavedPost, body: str, old: SavedPost, text: str | None
    ) -> bool:
        """One of them is copied text, which may add a signature or the rest of a quote."""
        from journal.campaign.posts.twins import words_of

        sights = (new, body), (old, body if text is None else text)
        (copy, copied), (exact, written) = sights if new.platform == COPIED else sights[::-1]
        if words_of(written) not in words_of(copied):
            return False
        extra = Counter(map(result_of, copy.rolls)) - Counter(map(result_of, exact.rolls))

        unquoted = extra.keys() - _results_beside(self._evidence, new.key)
        # Nearly any small roll stands somewhere, so that does not excuse one that has gone.
        if unquoted and copy is new:
            unquoted -= _results_beside(self._everything, new.key)
        return not unquoted

    def _append(self, saved: SavedPost, body: str | None) -> None:
        kept = {} if body is None else {"body": body}
        self._ledger.append(saved, self._ledger.today.day, self._how, texts=kept)
        self._evidence.add(self._ledger.writer.last, saved)

    def _free_key(self, forum: str, bare: str) -> str:
        forums = itertools.chain([forum], (f"{forum}-{n}" for n in itertools.count(2)))
        keys = (f"{each}/{bare}" for each in forums)
        return next(key for key in keys if key not in self._evidence.posts)

    def _record_of(
        self, page: Page, post: Post, forum: str, thread: str, known: KnownPost | None
    ) -> SavedPost:
        from journal.forum.grammars import find_rolls  # slow to import

        found = find_rolls(post, self._forum.settings, self._word_dice)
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


def _results_beside(evidence: Evidence, key: str) -> set[object]:
    others = (post for post in evidence.posts.values() if post.key != key)
    return {result_of(known.first) for post in others for known in post.rolls}


def _says_no_more(new: SavedPost, body: str, old: SavedPost, text: str | None) -> bool:
    """The same, but for a mark of an edit that it lacks. For a fetch, as a guest sees it."""
    is_same = _substance(old) == _substance(new) and new.edited <= old.edited
    if is_same and text in (body, None):
        return True
    public = (line for n, line in enumerate((text or "").split("\n")) if n not in old.private)
    return bool(new.filed and old.private and not new.private) and "\n".join(public) == body


def _substance(post: SavedPost) -> tuple[object, ...]:
    """All but the text that makes a version. A date that is printed another way does not."""
    rolls = [
        (result_of(roll), roll.sides, roll.vouched, roll.roller, roll.ref) for roll in post.rolls
    ]
    return rolls, post.author, post.private
