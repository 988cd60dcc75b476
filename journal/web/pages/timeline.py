"""The timeline: threads as bars over the days, and the calendar."""

from flask import Blueprint, render_template

from journal.campaign.reading.months import page_of
from journal.reports import timeline
from journal.web.desk import asked_day, visit

blueprint = Blueprint("timeline", __name__)


@blueprint.get("/timeline")
def show() -> str:
    state, day = visit().status, asked_day()
    return render_template(
        "timeline.html",
        state=state,
        page=state.dating and page_of(state, state.today if day is None else day),
        shared=visit().for_players(
            lambda view: view.status(),
            lambda voice, seen: timeline.threads(voice, seen, closed=False),
        ),
    )
