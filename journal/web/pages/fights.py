"""One fight: who acts, with which dice, and what is owed."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from journal.reports import logbook, overview
from journal.reports.wording.voice import Voice
from journal.web import forms, places
from journal.web.desk import number, visit
from rules.views import FightView

blueprint = Blueprint("fights", __name__)

_LAST_EVENTS = 60
_SHOWN_EVENTS = 8
# Answers come up as rolls that are due, and gear is changed on a character's page.
_ELSEWHERE = ("defend", "damage", "critical", "equip")


def _acting(fight: FightView) -> dict[str, Any]:
    """Whoever was picked, or else the next with an attack left; and their one possible target."""
    able = (each.who for each in visit().status.attacks if each.who in fight.fighters)
    who = number("who") or next(able, None)
    others = [each for each in fight.fighters if each != who]
    # The target of a check is a number.
    is_obvious = len(others) == 1 and request.args.get("do") != "check"
    return {
        "who": who and f"#{who}",
        "ranged": request.args.get("ranged"),
        "target": f"#{others[0]}" if is_obvious else None,
    }


@blueprint.get("/fights/<int:fight>")
def show(fight: int) -> ResponseReturnValue:
    state, campaign = visit().status, visit().campaign
    view = next((each for each in state.fights if each.id == fight), None)
    if view is None:
        return redirect(url_for("today.show", done=request.args.get("done")))
    recent = campaign.log(limit=_LAST_EVENTS)
    own = [
        e
        for e in recent.entries
        if e.event.seq >= fight and not view.fighters.keys().isdisjoint(e.people)
    ]
    actions = {
        name: form.title for name, form in forms.game_forms().items() if name not in _ELSEWHERE
    }
    chosen = request.args.get("do")
    by_id = {each.id: each for each in state.characters}
    return render_template(
        "fight.html",
        fight=view,
        when=places.of_event(view.latest),
        acting=_acting(view),
        fighters=[by_id[who] for who in view.fighters],
        due=sorted(
            (d for d in state.due if d.who in view.fighters), key=lambda d: d.against is None
        ),
        attacks=[each for each in state.attacks if each.who in view.fighters],
        actions=actions,
        chosen=chosen if chosen in actions else next(iter(actions)),
        recent=logbook.table(Voice(recent.names), own[::-1][:_SHOWN_EVENTS]),
        shared=visit().for_players(lambda players: players.status(), overview.due),
    )
