"""Keeping saved threads and pasted posts as evidence."""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence

import attrs
from attrs import frozen

from journal import files
from journal.audit import sources
from journal.audit.evidence import PASTED, Evidence
from journal.audit.findings import of_the_forum
from journal.audit.posts import KnownPost
from journal.campaign.posts.saved_files import forum_of, read_all, typed_time, with_guesses, zone_of
from journal.campaign.posts.versions import Keeper, ReadPost, evidence_for
from journal.campaign.reading.dossiers import Dossier, dossier_of
from journal.campaign.reading.threads import threads_of
from journal.campaign.writing.circumstances import FORCE, POST, SECRET, THREAD, Circumstances
from journal.campaign.writing.ledger import Ledger
from journal.campaign.writing.parameters import ENCODING, READER, Clipboard, File, Piped
from journal.errors import Advice, Refusal
from journal.files import Saved
from journal.forum.posts import COPIED, Notice, Page, Post
from journal.replay.index import site_and_id
from journal.replay.records import DiceAccount, Forum, SavedPost
from rules.actions import Action
from rules.parameters import Flag, Label, Several, Text
from rules.typed import loosely

LARGEST_PASTE = files.MEGABYTE


WARY = Flag("wary")
"""Refuse a reading that someone should look at first. Saved posts are for good."""


@frozen
class Guess:
    """A forum's layout that no reader knows, and what it gave."""

    forum: str
    selectors: Mapping[str, str]
    posts: tuple[ReadPost, ...]


@frozen
class Failure:
    """A thread that could not be fetched."""

    thread: str
    cause: Refusal
    is_partial: bool
    """Its first pages were."""


@frozen
class Imported:
    posts: tuple[ReadPost, ...]
    changed: tuple[Dossier, ...]
    """The posts that have gained a version."""
    notices: tuple[Notice, ...]
    accounts: tuple[str, ...]
    """The dice accounts that are new."""
    guesses: tuple[Guess, ...] = ()
    is_copy: bool = False
    """The posts are those of a copied page."""
    failures: tuple[Failure, ...] = ()


class Unseen(Refusal):
    """For those who are `wary`. A dry run shows the reading."""

    def __init__(self) -> None:
        super().__init__("Nothing was recorded.")


class SeveralPosts(Refusal):
    """With `force` and a `reason`, it is kept as one all the same."""

    def __init__(self, authors: Sequence[str]) -> None:
        super().__init__(
            "This text holds {count} posts, by {names}. To keep each under its own author, "
            "paste it with no post number and no author.",
            Advice("Leave out --post and --author. If it is one post, add --force --reason."),
            count=len(authors),
            names=", ".join(list(dict.fromkeys(authors))[:10]),
        )


class SavedAlready(Refusal):
    """Pasting it again with `force` and a `reason` corrects the saved post."""

    def __init__(self, saved: SavedPost) -> None:
        super().__init__(
            "Post {post} is saved already, by {name} or in another thread. For another post, "
            "choose another id, such as road-{post}.",
            Advice("To correct this one, add --force --reason."),
            post=saved.id,
            name=saved.author,
        )


def import_files(
    ledger: Ledger,
    how: Circumstances,
    threads: Iterable[Saved] = (),
    dice_accounts: Iterable[str] = (),
    timezone: str | None = None,
    saved_at: str | None = None,
    forum: Saved | None = None,
    language: str = "en",
    encoding: str | None = None,
    wary: bool = False,
) -> None:
    if not (threads or dice_accounts or timezone or forum):
        raise Refusal("Name a saved thread, or a folder of them.")
    known = _remember(ledger, how, timezone, forum, language)
    pages = read_all(threads, known, saved_at, language, encoding)
    ledger.result = keep(ledger, how, [(p, "") for p in pages], known, dice_accounts, wary=wary)


def paste(
    ledger: Ledger,
    how: Circumstances,
    text: str,
    author: str | None = None,
    at: str | None = None,
    edited: bool = False,
    dice_accounts: Iterable[str] = (),
    timezone: str | None = None,
    forum: Saved | None = None,
    html: str | None = None,
    wary: bool = False,
) -> None:
    if not isinstance(text, str) or not text.strip() or len(text) > LARGEST_PASTE:
        raise Refusal("Paste the text of a post or a page: not nothing, and at most 1 MB.")
    known = _remember(ledger, how, timezone, forum, "en")
    if how.post and author:
        page = _one_post(ledger, how, how.post, text, author, edited)
        post = attrs.evolve(page.posts[0], time=typed_time(at, known) if at else None)
        page, filed = attrs.evolve(page, posts=(post,)), ""
    elif how.post or author or at or edited:
        raise Refusal(
            "For one post, give both its number and its author. "
            "For a whole copied page, give nothing but the thread.",
            Advice("Add --post REF --author NAME."),
        )
    else:
        page, filed = _copied_page(text, html, known, how.thread), how.thread or ""
        if wary:
            raise Unseen
    page = attrs.evolve(page, notices=page.notices + _thread_notices(ledger, how.thread))
    done = keep(ledger, how, [(page, filed)], known, dice_accounts)
    ledger.result = attrs.evolve(done, is_copy=not how.post)


def _copied_page(text: str, html: object, known: Forum, thread: str | None) -> Page:
    from journal.forum import copied  # the readers and grammars are slow to import
    from journal.forum.readers.source import Source

    now = datetime.datetime.now(datetime.UTC)
    source = Source(name="Ctrl+V", settings=known.settings, saved_at=now, zone=zone_of(known))
    page = copied.read(text, html if isinstance(html, str) else None, source)
    return attrs.evolve(page, thread=page.thread or loosely(thread or ""))


def _one_post(
    ledger: Ledger, how: Circumstances, ref: str, text: str, author: str, edited: bool
) -> Page:
    from journal.forum import pasted
    from journal.forum.copied.splitting import split

    found, notices = split(text), list[Notice]()
    if found.cuts[1:] and not how.force:
        several = SeveralPosts([cut.author for cut in found.cuts])
        if found.is_sure:
            raise several
        # Names above dates may be one player's diary.
        notices.append(
            Notice(
                "This was kept as one post, but looks like {count}, by {names}. "
                "If so, paste that post alone under its number, and then the page without one.",
                **several.values,
            )
        )
    site, bare = site_and_id(ref)
    same = [p for p in ledger.evidence_on(ref).candidates(ref) if _may_be(p, author, site)]
    if len(same) == 1:
        site, bare = same[0].latest.forum, same[0].first.id
        _check_is_same(same[0].latest, author, how)
    post = Post(
        id=bare,
        author=author,
        passages=pasted.passages_of(text),
        url=ref if re.match("https?://", ref) else None,
        edited=edited or pasted.is_marked_edited(text),
    )
    thread = loosely(how.thread or "")
    return Page(
        platform=PASTED, forum=site, thread=thread, title="", posts=(post,), notices=tuple(notices)
    )


def _check_is_same(saved: SavedPost, author: str, how: Circumstances) -> None:
    """A slip in the number would make an honest post look edited, for good."""
    threads = {f"{PASTED}/", f"{PASTED}/{loosely(how.thread or '')}"}
    has_moved = saved.platform == PASTED and how.thread and saved.thread not in threads
    if not how.force and (has_moved or loosely(saved.author) != loosely(author)):
        raise SavedAlready(saved)


def _thread_notices(ledger: Ledger, name: str | None) -> tuple[Notice, ...]:
    if name is None or loosely(name) in threads_of(ledger.journal, ledger.today.day):
        return ()
    return (Notice("No thread is called {name}. The post is filed under that name.", name=name),)


def _may_be(post: KnownPost, author: str, site: str) -> bool:
    return (
        bool(site)
        or post.latest.platform in (PASTED, COPIED)
        or loosely(post.latest.author) == loosely(author)
    )


def _remember(
    ledger: Ledger, how: Circumstances, timezone: str | None, file: Saved | None, language: str
) -> Forum:
    from journal.forum import dates, settings

    old = new = forum_of(ledger.journal)
    if timezone is not None:
        dates.find_zone(timezone)
        new = attrs.evolve(new, timezone=timezone)
    if file is not None:
        name, data = files.named_bytes(file, files.MEGABYTE)
        told = settings.read_settings(files.decode(data, name, language).text, name)
        new = attrs.evolve(new, settings=attrs.evolve(told, layouts=old.settings.layouts))
    if new != old:
        ledger.append(new, ledger.today.day, Circumstances(by=how.by))
    return new


def keep(
    ledger: Ledger,
    how: Circumstances,
    pages: Sequence[tuple[Page, str]],
    known: Forum,
    accounts: Iterable[str] = (),
    *,
    wary: bool = False,
) -> Imported:
    """Each page comes with the name of the thread that it is for, if the GM gave one."""
    day, head = ledger.today.day, ledger.writer.head
    if wary and any(page.guess for page, _ in pages):
        raise Unseen
    if (learnt := with_guesses(known, (page for page, _ in pages))) != known:
        ledger.append(learnt, day, Circumstances(by=how.by))
    evidence = evidence_for(ledger, [page for page, _ in pages])
    how = attrs.evolve(how, post=None, thread=None)
    named = {loosely(name): name for name in accounts if loosely(name) not in evidence.accounts}
    for name in named.values():
        ledger.append(DiceAccount(name), day, Circumstances(by=how.by))
    evidence.accounts |= named.keys()
    keeper = Keeper(ledger, evidence, how, known)
    kept = [(page, keeper.keep_page(page, filed)) for page, filed in pages]
    ledger.update_index()
    if named:
        own = sources.everything(ledger.journal)
    elif all(page.platform == PASTED for page, _ in pages):
        own = sources.about(ledger.journal, keeper.read, for_audit=True)
    else:
        threads = {saved.thread for key in keeper.read for _, saved in evidence.posts[key].versions}
        own = sources.of_threads(ledger.journal, threads)
    after = _with_findings(ledger, head, own)
    changed = tuple(dossier_of(after, after.posts[key]) for key in keeper.changed)
    posts = {k: attrs.evolve(p, ref=after.name_of(after.posts[k])) for k, p in keeper.read.items()}
    guesses = tuple(
        Guess(page.forum, page.guess, tuple(posts[key] for key in keys))
        for page, keys in kept
        if page.guess
    )
    notices = tuple(notice for page, _ in pages for notice in page.notices)
    return Imported(tuple(posts.values()), changed, notices, tuple(named.values()), guesses)


def _with_findings(ledger: Ledger, head: int, own: sources.Sources) -> Evidence:
    """The evidence as it now is. What it newly finds goes on the receipt."""
    now, then = ledger.journal, ledger.journal.at(head)
    after, before = Evidence(now, own), Evidence(then, own.until(head))
    saved = {key for key, post in after.posts.items() if post.version > head}
    seqs = (
        after.users_from(saved)
        if after.accounts == before.accounts
        else after.users_from(after.posts)
    )
    old = {finding.key for finding in of_the_forum(then, before, ledger.today, seqs)}
    ledger.findings += [f for f in of_the_forum(now, after, ledger.today, seqs) if f.key not in old]
    return after


_FORUM = [
    Several(
        "dice_accounts",
        "The forum's dice account",
        "--dice-account NAME",
        "The account that posts the forum's own dice. It is remembered.",
        each=Label,
        hint="It is remembered.",
    ),
    Text(
        "timezone",
        "The forum's time zone",
        "--timezone ZONE",
        "The forum's time zone, such as Europe/Budapest. It is remembered.",
        hint="Such as Europe/Budapest. It is remembered.",
    ),
    File(
        "forum",
        "A settings file for your forum",
        "--forum FILE",
        "Your forum's theme and dice, in a small file. It is remembered.",
    ),
]


ACTIONS = [
    Action(
        "import",
        import_files,
        "Import saved pages",
        "Keep the posts and rolls of saved threads, from files or folders.",
        'import thread.html --dice-account "Game Master"',
        [
            Several(
                "threads",
                "Saved pages",
                "[FILE...]",
                each=File,
                hint="Drop them here. Save each as “HTML only”.",
            ),
            Text(
                "saved_at",
                "",
                "--saved-at TIME",
                "When the pages were saved. Default: each file's own date.",
            ),
            *_FORUM,
            ENCODING,
            READER,
            WARY,
        ],
        is_alone=True,
    ),
    Action(
        "paste",
        paste,
        "Paste a post",
        "Keep a whole copied page, or with --post one post's text. An edited post gains a version.",
        "paste --post 1204 --author gyozo77 < post.txt",
        [
            Label("author", "Author", "--author NAME", "Who wrote it, for one post."),
            Piped(
                "text",
                "Text",
                needed=True,
                hint="Or a whole page (Ctrl+A, Ctrl+C), with no author and no post number.",
            ),
            Clipboard("html", "Text"),
            WARY,
            Text("at", "", "--at TIME", "When it was posted."),
            Flag(
                "edited",
                "The forum marks it as edited",
                "--edited",
                "The forum marks it as edited.",
            ),
            *(attrs.evolve(each, label="") for each in _FORUM),
        ],
        shared=[
            attrs.evolve(POST, help="The post's id or address."),
            attrs.evolve(THREAD, help="The thread that it belongs to."),
            attrs.evolve(
                FORCE, help="Correct the author or the thread of a post that is saved already."
            ),
            SECRET,
        ],
        is_alone=True,
    ),
]
