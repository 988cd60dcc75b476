"""The log of RPoL's dice roller, in which each line counts as a post."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, timezone

from attrs import evolve

from journal.forum import dates
from journal.forum.addresses import RPOL
from journal.forum.posts import Notice, Page, Passage, Post, PostTime
from journal.forum.readers.source import Source, cut_off, tidy

_LINE = re.compile(
    r"(?:[•◦*-] )?"  # as a browser may copy an item of a list
    r"(?P<stamp>(?P<hour>\d\d?):(?P<minute>\d\d), ?[\w ]{3,30}): "
    r"(?P<roll>(?P<marks>(?:Secret Roll: |\(Fudged [^()]{1,30}\) ){0,2})"
    r"(?P<name>.{1,100}?) (?:rolled|drew) .+)"
)
_LIKE_A_LINE = re.compile(r"^\d\d?:\d\d, |\[roll=| rolled \d")
_ID = re.compile(r"\[roll=((\d{9,10})[\d.]{0,40})\][^\[]*$")


def share(lines: Sequence[str]) -> float:
    """How much of some text is lines of the log."""
    return sum(bool(_LINE.fullmatch(line)) for line in lines) / max(len(lines), 1)


def read(lines: Sequence[str], source: Source, *, cut: bool = False) -> Page | None:
    """None where no line is a roll. Whole text ends in an empty line, or in a whole roll."""
    lines = [tidy(line) for line in lines]
    if lines and _is_half(lines[-1]):
        lines, cut = lines[:-1], True
    found = [_LINE.fullmatch(line) for line in lines]
    rolls = [match for match in found if match]
    if not rolls:
        return None
    notices = [cut_off(source)] if cut else []
    unread = [
        line
        for line, match in zip(lines, found, strict=True)
        if not match and _LIKE_A_LINE.search(line)
    ]
    if unread:
        notices.append(
            Notice(
                "In {file}, some lines are no whole roll and were left out ({count} in all). "
                "Copy the log again, with each roll on one line.",
                file=source.name,
                count=len(unread),
            )
        )
    return Page(
        platform="rpol-log",
        forum=RPOL,
        thread="rolls",
        title="RPoL",
        posts=tuple(_posts(rolls, source)),
        unbroken=False,  # the log can be shown for one character alone
        notices=tuple(notices),
    )


def _is_half(last: str) -> bool:
    unfinished = not last.endswith((".", "!", "?", "]")) or last.rfind("[") > last.rfind("]")
    return unfinished and bool(_LIKE_A_LINE.search(last))


def _posts(rolls: Sequence[re.Match[str]], source: Source) -> list[Post]:
    exact = [_time_from_id(roll) for roll in rolls]
    zone = next((time.moment.tzinfo for time in exact if time and time.moment), source.zone)
    times = [
        time or dates.read_time(roll["stamp"], saved_at=source.saved_at, zone=zone)
        for roll, time in zip(rolls, exact, strict=True)
    ]
    posts: dict[str, Post] = {}
    repeats: Counter[str] = Counter()
    for at in _oldest_first(times):
        roll = rolls[at]
        if found := _ID.search(roll["roll"]):
            post_id = found[1]
        else:
            content = f"{int(roll['hour'])}:{roll['minute']} {roll['roll']}"
            repeats[content] += 1
            post_id = f"{hashlib.sha256(content.encode()).hexdigest()[:10]}-{repeats[content]}"
        # The stamp stays out of the passage: today's "Today" is tomorrow's "Yesterday".
        passage = Passage(roll["roll"], private="Secret" in roll["marks"])
        post = Post(id=post_id, author=roll["name"], passages=(passage,), bot=True)
        posts.setdefault(post_id, evolve(post, time=times[at]))
    return list(posts.values())


def _oldest_first(times: Sequence[PostTime]) -> list[int]:
    """RPoL prints the newest first, but a GM may have pasted several logs together."""
    moments = [time.moment for time in times if time.moment]
    order = list(range(len(times)))
    if not moments or moments[0] >= moments[-1]:
        order.reverse()
    if len(moments) == len(times):
        # By the minute, since a line with no id has no seconds.
        exact = all(not time.inferred for time in times)
        order.sort(key=lambda at: moments[at] if exact else moments[at].replace(second=0))
    return order


def _time_from_id(roll: re.Match[str]) -> PostTime | None:
    """The id starts with Unix time, and the clock beside it gives away the reader's zone."""
    found = _ID.search(roll["roll"])
    if not found:
        return None
    moment = datetime.fromtimestamp(int(found[2]), UTC)
    ahead = (int(roll["hour"]) - moment.hour) * 60 + int(roll["minute"]) - moment.minute
    ahead = (round(ahead / 15) * 15 + 660) % 1440 - 660  # from UTC-11 up to UTC+13
    return PostTime(raw=roll["stamp"], moment=moment.astimezone(timezone(timedelta(minutes=ahead))))
