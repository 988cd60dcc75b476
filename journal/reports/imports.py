"""What an import, a paste or a sync found."""

from collections.abc import Sequence

from journal.campaign.posts.importing import Failure, Imported
from journal.campaign.posts.versions import ReadPost
from journal.errors import Advice
from journal.reports import refusals
from journal.reports.formats.document import Cell, Column, Document, Hint, Line, Table, quoted
from journal.reports.posts import dice_of, difference, excerpt, time_of, trust_of, unread_lines
from journal.reports.wording.voice import with_details
from journal.reports.wording.words import _, listing

_MOST_ROWS = 60


def imported(done: Imported) -> Document:
    counts = {
        "posts": len(done.posts),
        "new": sum(post.is_new for post in done.posts),
        "changed": len(done.changed),
        "rolls": sum(len(post.results) for post in done.posts),
    }
    summary = _("Posts read: {posts}. New: {new}. Changed: {changed}. Rolls: {rolls}.", **counts)
    document: Document = [
        Line(_("{name} is now a dice account.", name=name)) for name in done.accounts
    ]
    document.append(Line(summary, "strong"))
    document += _previews(done)
    rows: list[list[Cell]] = [
        [
            f"{post.ref}:{n}" if post.results[1:] else post.ref,
            result.roller or "",
            dice_of(result),
            trust_of(result),
            time_of(post.saved),
        ]
        for post in done.posts
        if post.is_new
        for n, result in enumerate(post.results, 1)
    ]
    if 0 < len(rows) <= _MOST_ROWS:
        titles = _("Post"), _("Roller"), _("Dice"), _("Source"), _("Posted")
        document.append(Table([Column(title) for title in titles], rows))
    for dossier in done.changed[:_MOST_ROWS]:
        document += difference(dossier, *dossier.versions[-2:])
    document += [Line(_(notice.template, **notice.values), "warn") for notice in done.notices]
    document += unread_lines((post.ref, line) for post in done.posts for line in post.unread)
    return document + _advice(done, bool(rows))


def _previews(done: Imported) -> Document:
    document: Document = []
    for guess in done.guesses:
        text = _(
            "The layout of this forum is a guess, which is remembered once its posts are kept. "
            "Compare these with the thread. If they are wrong, describe it in a settings file."
        )
        document += [Line(with_details(text, guess.forum), "warn"), *_preview(guess.posts)]
    if done.is_copy and not done.guesses:
        document += [Line(_("The copied page was split into these posts:")), *_preview(done.posts)]
    return document


def _preview(posts: Sequence[ReadPost]) -> Document:
    rows: list[list[Cell]] = [
        [post.ref, post.saved.author, time_of(post.saved), excerpt(post.opening)]
        for post in posts[:_MOST_ROWS]
    ]
    titles = _("Post"), _("Author"), _("Posted"), _("Text")
    more = [Line(_("and {count} more", count=len(posts) - _MOST_ROWS), "dim")]
    return [Table([Column(title) for title in titles], rows), *(more if posts[_MOST_ROWS:] else ())]


def failure(each: Failure) -> str:
    values = {"name": each.thread, "cause": refusals.message(each.cause, advised=False)}
    if each.is_partial:
        return _("Only the start of the thread {name} was fetched. {cause}", **values)
    return _("The thread {name} could not be fetched. {cause}", **values)


def failures(done: Imported) -> Document:
    way_out = _("Open it in your browser. Then save the page and import it, or copy and paste it.")
    lines: Document = [Line(failure(each), "bad") for each in done.failures]
    return [*lines, Line(way_out)] if lines else []


def _advice(done: Imported, has_new_rolls: bool) -> Document:
    document: Document = []
    if silent := [post.ref for post in done.posts if post.is_silent and post.is_new]:
        text = _(
            "A dice account wrote these posts, and no roll was found in them: {posts}. "
            "If the forum shows dice there, its scripts replaced them: "
            "save the page as “HTML only”.",
            posts=listing(silent[:_MOST_ROWS]),
        )
        document.append(Line(text, "warn"))
    if unsigned := [post.ref for post in done.posts if post.is_new and not post.saved.author]:
        text = _("These posts name no author: {posts}.", posts=listing(unsigned[:_MOST_ROWS]))
        advice = Advice("To say who wrote one:", "post-author", ref=unsigned[0])
        command = f"kronika post author {quoted(unsigned[0])} ACCOUNT"
        document += [Line(text, "warn"), Hint(_(advice.template), command, advice)]
    unnamed = {
        post.saved.author
        for post in done.posts
        for result in post.results
        if result.roll.roller not in (None, post.saved.author)
        and result.roll.native
        and not result.trusted
    }
    for name in sorted(unnamed)[:3]:
        text = _(
            "{name} posts rolls for others. If that is the forum's dice account, name it as that.",
            name=name,
        )
        command = f"kronika import --dice-account {quoted(name)}"
        document += [Line(text), Hint("", command, Advice("", "import", dice_accounts=name))]
    if any(post.is_new for post in done.posts):
        advice = Advice("To see what the posts tell of, and record it:", "draft")
        document.append(Hint(_(advice.template), "kronika draft", advice))
    return document
