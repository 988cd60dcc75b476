"""A fight that is played on an earlier day goes on there, whichever page a roll comes from."""

from collections.abc import Mapping
from typing import Any

from flask import g, request

from journal.web.desk import number, visit
from rules.facts import Dawn
from rules.findings import Due

Place = dict[str, Any]
"""A `thread` or a `day`, or neither for today."""


def asked() -> Place:
    """The one in the page's address."""
    if thread := request.args.get("thread"):
        return {"thread": thread}
    day = number("day")
    return {} if day is None else {"day": day}


def of_event(seq: int) -> Place:
    """Read once in a request: every row of a page may ask about the same fight."""
    known: dict[int, Place] = g.setdefault("places", {})
    if seq not in known:
        known[seq] = _read(seq)
    return known[seq]


def _read(seq: int) -> Place:
    campaign, state = visit().campaign, visit().status
    (entry,) = campaign.log(before=seq + 1, limit=1).entries
    if any(each.name == entry.meta.thread and not each.closed for each in state.threads):
        return {"thread": entry.meta.thread}
    day, dawns = entry.event.day, campaign.log(kind=Dawn.KIND, before=seq, limit=1).entries
    is_backdated = any(dawn.event.day > day and not dawn.voided for dawn in dawns)
    return {"day": day} if is_backdated else {}


def of_fighter(who: object) -> Place:
    """`who` is as a form has it: `#12`."""
    fights = (each for each in visit().status.fights if who in [f"#{n}" for n in each.fighters])
    return next((of_event(fight.latest) for fight in fights), {})


def of_due(due: Due) -> Place:
    return of_fighter(f"#{due.who}") if due.fight or not due.against else of_event(due.against)


def unless_given(arguments: Mapping[str, Any]) -> Place:
    """A roll from a post is placed by the campaign."""
    is_given = not arguments.keys().isdisjoint(("thread", "day", "after", "post", "picked"))
    return {} if is_given else of_fighter(arguments.get("who"))
