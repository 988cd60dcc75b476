"""Today: the roster, and all that waits for the GM."""

from flask import Blueprint, render_template, request

from journal.reports import standing
from journal.web.desk import number, visit

blueprint = Blueprint("today", __name__)


@blueprint.get("/")
def show() -> str:
    thread = request.args.get("thread") or None
    day = None if thread else number("day")
    campaign = visit().campaign
    state = (
        visit().status
        if thread is None and day is None
        else campaign.status(day=day, thread=thread)
    )
    # Those who need nothing from the GM are folded away.
    resting = [
        c
        for c in state.characters
        if c.activity == "retired"
        or (c.npc and (c.condition == "dead" or not (c.wounds or c.fight)))
    ]
    away = {each.id for each in resting} if len(state.characters) > 12 else set()
    return render_template(
        "today.html",
        state=state,
        when={"thread": thread, "day": day},
        present=sorted((c for c in state.characters if c.id not in away), key=lambda c: c.npc),
        others=[each for each in resting if each.id in away],
        disputes=[each for each in campaign.disputes().listed if each.ruling is None],
        weekly=visit().for_players(lambda voice: standing.status(voice, state)),
    )
