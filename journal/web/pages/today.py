"""Today: the roster, and all that waits for the GM."""

import attrs
from flask import Blueprint, render_template

from journal.campaign.reading import dockets, rounds
from journal.campaign.reading.news import News
from journal.campaign.reading.places import Place
from journal.campaign.reading.view import View
from journal.reports import overview, summaries
from journal.web.desk import asked, earlier, number, visit
from rules.typed import loosely

blueprint = Blueprint("today", __name__)

_MOST_UNFOLDED = 12
_WEEK = 7
_MOST_FIGHTS = 30


def _news(since: int, when: Place) -> dict[str, list[str]]:
    """A thread's page tells only of its cast, if it has one."""

    def read(view: View) -> News:
        told = view.news(since, **when)
        cast = next((t.cast for t in visit().status.threads if t.name == when.get("thread")), ())
        return attrs.evolve(
            told,
            courses=tuple(c for c in told.courses if not cast or c.after.id in cast),
            warnings=tuple(w for w in told.warnings if not cast or w.character.id in cast),
        )

    return visit().for_players(read, summaries.news)


def _ended_fights(day: int) -> list[rounds.Started]:
    going_on = {each.id for each in visit().status.fights}
    known = visit().view.read(lambda journal, _: rounds.started(journal))
    return [each for each in known[::-1] if each.id not in going_on and each.day <= day]


@blueprint.get("/")
def show() -> str:
    campaign, when = visit().campaign, asked()
    state = campaign.status(**when) if when else visit().status
    if any(each.closed and each.name == when.get("thread") for each in state.threads):
        when = {"day": state.day}
    # Those who need nothing from the GM are folded away.
    idle = [
        c
        for c in state.characters
        if c.activity == "retired"
        or (c.npc and (c.condition == "dead" or not (c.wounds or c.fight or c.effects)))
    ]
    away = {each.id for each in idle} if len(state.characters) > _MOST_UNFOLDED else set()
    first = visit().view.read(lambda journal, _: journal.first_day)
    since = number("since")
    is_asked = since is not None and since <= state.day
    since = max(first, since if since is not None and is_asked else state.day - _WEEK + 1)
    return render_template(
        "today.html",
        state=state,
        when=when,
        **earlier(state.day),
        own=next(
            (t for t in state.threads if loosely(t.name) == loosely(when.get("thread", ""))), None
        ),
        present=sorted((c for c in state.characters if c.id not in away), key=lambda c: c.npc),
        others=[each for each in idle if each.id in away],
        disputes=visit().view.read(lambda journal, _: dockets.unsettled(journal)),
        ended=_ended_fights(state.day),
        fights=number("fights") or _MOST_FIGHTS,
        since=since,
        news=_news(since, when),
        is_news_first=is_asked,
        weekly=visit().for_players(lambda view: view.status(**when), overview.status),
    )
