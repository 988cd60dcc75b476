"""Setting and closing forum threads."""

import attrs

from journal.campaign.reading.threads import find_thread, threads_of
from journal.campaign.writing.circumstances import Circumstances, prose
from journal.campaign.writing.ledger import Ledger
from journal.errors import Refusal
from journal.replay.fold import check_day
from journal.replay.records import Thread
from rules.typed import label, loosely


def open_thread(ledger: Ledger, name: str) -> Thread:
    thread = find_thread(ledger.journal, ledger.today.day, name)
    if thread.closed:
        raise Refusal(
            "The thread {name} is closed. To open it again: kronika thread set NAME --day N",
            name=thread.name,
        )
    return thread


def set_thread(ledger: Ledger, how: Circumstances, name: str, url: str | None = None) -> None:
    today = ledger.today.day
    thread = threads_of(ledger.journal, today).get(loosely(name)) or Thread(label(name), today)
    day = thread.day if how.day is None else how.day
    check_day(day, ledger.journal.first_day, today)
    ledger.note(Thread(thread.name, day, thread.url if url is None else prose(url)), how)


def close_thread(ledger: Ledger, how: Circumstances, name: str) -> None:
    ledger.note(attrs.evolve(open_thread(ledger, name), closed=True), how)
