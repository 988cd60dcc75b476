"""The moment that a reading is about: a game day, and what the journal knew."""

import datetime

from journal.campaign.reading.dates import read_day
from journal.campaign.reading.threads import find_thread
from journal.errors import Refusal
from journal.replay.fold import today_of
from journal.replay.journal import Journal
from journal.store.envelope import timestamp
from rules.typed import event_number, is_whole


def as_of(
    journal: Journal,
    day: int | str | None = None,
    thread: str | None = None,
    known_at: int | str | datetime.datetime | None = None,
) -> tuple[Journal, int | None]:
    """The journal as it was known, and the game day to read up to."""
    if known_at is not None:
        journal = journal.at(_head_at(journal, known_at))
    if thread is None:
        return journal, read_day(journal, day)
    if day is not None:
        raise Refusal("Give only one of --day and --thread.")
    return journal, find_thread(journal, today_of(journal), thread).day


def _head_at(journal: Journal, known_at: int | str | datetime.datetime) -> int:
    if is_whole(str(known_at).lstrip("#")):
        return journal.event(event_number(known_at, "--known-at")).seq
    text = str(known_at).strip()
    try:
        moment = datetime.datetime.fromisoformat(text)
        if len(text) <= len("2026-12-24"):
            moment = datetime.datetime.combine(moment, datetime.time.max)
        elif not moment.microsecond:
            moment = moment.replace(microsecond=999_999)
        head = journal.reader.last_seq_by(timestamp(moment))
    except (ValueError, OverflowError, OSError):
        raise Refusal(
            "--known-at takes an event's number, or a time like 2026-03-14T20:30, not “{value}”.",
            value=text,
        ) from None
    if not head:
        raise Refusal("The campaign had not begun by {time}. Choose a later time.", time=text)
    return head
