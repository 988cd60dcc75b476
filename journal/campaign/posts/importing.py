"""Keeping saved threads and pasted posts as evidence."""

import re
from collections.abc import Iterable

import attrs
from attrs import frozen

from journal import files
from journal.audit.evidence import PASTED, site_and_id
from journal.audit.findings import Survey
from journal.audit.posts import KnownPost
from journal.campaign.posts.saved_files import read_all, typed_time
from journal.campaign.posts.versions import Keeper, ReadPost
from journal.campaign.reading.dossiers import Dossier, dossier_of
from journal.campaign.reading.threads import threads_of
from journal.campaign.writing.circumstances import FORCE, POST, SECRET, THREAD, Circumstances
from journal.campaign.writing.ledger import Ledger
from journal.campaign.writing.parameters import ENCODING, READER, File, Piped
from journal.errors import Advice, Refusal
from journal.files import Saved
from journal.forum.posts import Notice, Page, Post
from journal.replay.records import DiceAccount, Forum, SavedPost
from rules.actions import Action
from rules.parameters import Flag, Label, Several, Text
from rules.typed import loosely

LARGEST_PASTE = files.MEGABYTE


@frozen
class Imported:
    posts: tuple[ReadPost, ...]
    changed: tuple[Dossier, ...]
    """The posts that have gained a version."""
    notices: tuple[Notice, ...]
    accounts: tuple[str, ...]
    """The dice accounts that are new."""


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
) -> None:
    if not (threads or dice_accounts or timezone or forum):
        raise Refusal("Name a saved thread, or a folder of them.")
    known = _remember(ledger, how, timezone, forum, language)
    pages = read_all(threads, known, saved_at, language, encoding)
    _keep(ledger, how, pages, known, dice_accounts)


def paste(
    ledger: Ledger,
    how: Circumstances,
    text: str,
    author: str,
    at: str | None = None,
    edited: bool = False,
    dice_accounts: Iterable[str] = (),
    timezone: str | None = None,
    forum: Saved | None = None,
) -> None:
    from journal.forum import pasted  # the readers and grammars are slow to import

    if how.post is None:
        raise Refusal("Say which post this is, by its id or address: --post REF")
    if not isinstance(text, str) or not text.strip() or len(text) > LARGEST_PASTE:
        raise Refusal("Paste the text of one post: not nothing, and at most 1 MB.")
    known = _remember(ledger, how, timezone, forum, "en")
    site, bare = site_and_id(how.post)
    same = [p for p in ledger.evidence.candidates(how.post) if _may_be(p, author, site)]
    if len(same) == 1:
        site, bare = same[0].latest.forum, same[0].first.id
        _check_is_same(same[0].latest, author, how)
    time = typed_time(at, known) if at else None
    url = how.post if re.match("https?://", how.post) else None
    is_edited = edited or pasted.is_marked_edited(text)
    post = Post(
        id=bare,
        author=author,
        passages=pasted.passages_of(text),
        url=url,
        time=time,
        edited=is_edited,
    )
    thread, notices = loosely(how.thread or ""), _thread_notices(ledger, how.thread)
    page = Page(
        platform=PASTED, forum=site, thread=thread, title="", posts=(post,), notices=notices
    )
    _keep(ledger, how, [page], known, dice_accounts)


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
        or post.latest.platform == PASTED
        or loosely(post.latest.author) == loosely(author)
    )


def _remember(
    ledger: Ledger, how: Circumstances, timezone: str | None, file: Saved | None, language: str
) -> Forum:
    from journal.forum import dates, settings

    earlier = ledger.journal.live(Forum)
    old = new = earlier[-1][1] if earlier else Forum()
    if timezone is not None:
        dates.find_zone(timezone)
        new = attrs.evolve(new, timezone=timezone)
    if file is not None:
        name, data = files.named_bytes(file, files.MEGABYTE)
        new = attrs.evolve(
            new, settings=settings.read_settings(files.decode(data, name, language).text, name)
        )
    if new != old:
        ledger.append(new, ledger.today.day, Circumstances(by=how.by))
    return new


def _keep(
    ledger: Ledger, how: Circumstances, pages: list[Page], known: Forum, accounts: Iterable[str]
) -> None:
    evidence, day = ledger.evidence, ledger.today.day
    before = {finding.key for finding in Survey(ledger.journal).of_the_forum(ledger.today)}
    how = attrs.evolve(how, post=None, thread=None)
    named = {loosely(name): name for name in accounts if loosely(name) not in evidence.accounts}
    for name in named.values():
        ledger.append(DiceAccount(name), day, Circumstances(by=how.by))
    evidence.accounts |= named.keys()
    keeper = Keeper(ledger, how, known)
    for page in pages:
        keeper.keep_page(page)
    survey = Survey(ledger.journal)
    ledger.findings += [f for f in survey.of_the_forum(ledger.today) if f.key not in before]
    after = survey.evidence
    changed = tuple(dossier_of(after, after.posts[key]) for key in keeper.changed)
    posts = tuple(
        attrs.evolve(p, ref=after.name_of(after.posts[p.saved.key])) for p in keeper.read.values()
    )
    notices = tuple(notice for page in pages for notice in page.notices)
    ledger.result = Imported(posts, changed, notices, tuple(named.values()))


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
        ],
        is_alone=True,
    ),
    Action(
        "paste",
        paste,
        "Paste a post",
        "Keep one post's text, from any forum. Pasting it again keeps both versions.",
        "paste --post 1204 --author gyozo77 < post.txt",
        [
            Label("author", "Author", "--author NAME", "Who wrote it.", needed=True),
            Piped("text", "Text", needed=True),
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
            attrs.evolve(POST, help="The post's id or address.", needed=True),
            attrs.evolve(THREAD, help="The thread that it belongs to."),
            attrs.evolve(
                FORCE, help="Correct the author or the thread of a post that is saved already."
            ),
            SECRET,
        ],
        is_alone=True,
    ),
]
