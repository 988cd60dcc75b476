"""Why a web page gave no posts."""

import re

from journal.errors import Advice, Refusal
from journal.forum.readers.documents import Document, drop, text_of
from journal.forum.readers.outline import DATE
from journal.forum.readers.source import Source, tidy

_BOT_CHECK = re.compile(r"just a moment|attention required|not a (?:ro)?bot", re.IGNORECASE)
_CHALLENGE = '#challenge-form, #cf-wrapper, #anubis_challenge, script[src*="challenge-platform/h"]'
# A login page prints a date or two, such as the time now. A thread has one for each post.
_DATES_OF_A_THREAD = 3
_LETTERS_OF_A_THREAD = 3000
_LETTERS_OF_A_SHELL = 200


def why(document: Document, source: Source, *, cut: bool) -> Refusal:
    asks_password = document.css_first('input[type="password"]') is not None
    has_scripts = document.css_first("script:not(#kronika-end)") is not None
    is_roll20 = document.css_first("#textchat") is not None
    if _is_bot_check(document):
        return _bot_check(source)
    words = _words(document)
    if _may_be_a_thread(document, words):
        return Refusal(
            "The layout of {file} is unknown, and its posts could not be told apart for certain. "
            "If it is a page of a thread, save one with more posts, or paste them.",
            _own_theme(),
            Advice("For the text of one post, use kronika paste."),
            file=source.name,
        )
    if asks_password:
        return Refusal(
            "{file} has a login form and no posts. Log in, open the thread, and save it again.",
            file=source.name,
        )
    if cut:
        return cut_short(source)
    if has_scripts and (is_roll20 or len(words) < _LETTERS_OF_A_SHELL):
        return Refusal(
            "{file} has no posts, as the site draws them with scripts. Open the thread in your "
            'browser, and save it as a "complete" page.',
            file=source.name,
        )
    return Refusal(
        "No posts were found in {file}. Save a page of the thread itself.",
        _own_theme(),
        file=source.name,
    )


def _is_bot_check(document: Document) -> bool:
    title = text_of(document.css_first("title"))
    return bool(_BOT_CHECK.search(title)) or document.css_first(_CHALLENGE) is not None


def _bot_check(source: Source) -> Refusal:
    return Refusal(
        "{file} is the forum's check for robots, and has no posts. Open the thread in your "
        "browser, and save it once the posts show.",
        file=source.name,
    )


def _may_be_a_thread(document: Document, words: str) -> bool:
    dates = len(DATE.findall(re.sub(r"\W{0,3}\d\d?:\d\d", "", words))) + len(document.css("time"))
    return dates >= _DATES_OF_A_THREAD or len(words) > _LETTERS_OF_A_THREAD


def _own_theme() -> Advice:
    return Advice(
        "If the forum has a theme of its own, describe it in a settings file, with --forum."
    )


def cut_short(source: Source) -> Refusal:
    return Refusal(
        "{file} is cut off before the end of its first post. Save it again.", file=source.name
    )


def _words(document: Document) -> str:
    if document.body is None:
        return ""
    drop(document.body, "script, style, select, nav, noscript")
    return tidy(document.body.text(separator=" ")[:200_000])
