"""Forum threads, each at its own game day."""

import attrs

from journal.campaign.circumstances import Circumstances, prose
from journal.campaign.ledger import Ledger
from journal.errors import Refusal
from journal.replay.fold import check_day
from journal.replay.journal import Journal
from journal.replay.records import Thread
from rules.typed import fold, label, nearest


def threads_of(journal: Journal, today: int) -> dict[str, Thread]:
    """By folded name. None stands past today, even where a day has been voided under it."""
    latest = {fold(thread.name): thread for _, thread in journal.live(Thread)}
    return {key: attrs.evolve(each, day=min(each.day, today)) for key, each in latest.items()}


def find_thread(journal: Journal, today: int, name: str) -> Thread:
    threads = threads_of(journal, today)
    if fold(name) in threads:
        return threads[fold(name)]
    if not threads:
        raise Refusal("There are no threads yet. Add one: kronika thread set NAME --day N")
    raise Refusal(
        "No thread is called {name}. Did you mean {nearest}?",
        name=name,
        nearest=nearest(name, (thread.name for thread in threads.values())),
    )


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
    thread = threads_of(ledger.journal, today).get(fold(name)) or Thread(label(name), today)
    day = thread.day if how.day is None else how.day
    check_day(day, ledger.journal.first_day, today)
    ledger.note(Thread(thread.name, day, thread.url if url is None else prose(url)), how)


def close_thread(ledger: Ledger, how: Circumstances, name: str) -> None:
    ledger.note(attrs.evolve(open_thread(ledger, name), closed=True), how)
