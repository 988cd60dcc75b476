"""The inbox: posts come in, and their rolls become facts."""

from flask import Blueprint, render_template

from journal.web import filling, forms
from journal.web.desk import number, visit

blueprint = Blueprint("inbox", __name__)

_LAST_ROLLS = 50


def _ways(action: str) -> list[tuple[str | None, str]]:
    """Where a roll can be made in several ways, a button must name the one that it records."""
    using = next((f for f in filling.filled(action).main if f.name == "using"), None)
    if using is None or using.choices is None:
        return [(None, "")]
    return [(key, f" ({label})") for key, label in using.choices() if key != "none"]


@blueprint.get("/inbox")
def show() -> str:
    limit = max(1, number("limit") or _LAST_ROLLS)
    return render_template(
        "inbox.html",
        waiting=visit().view.inbox(limit),
        limit=limit,
        ways=_ways,
        ids={each.name: each.id for each in visit().status.characters},
        rolls={
            name: form.title for name, form in forms.game_forms().items() if filling.dice_of(name)
        },
    )
