"""The rules: edit the numbers, compare, adopt."""

import itertools
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from journal.campaign.reading.trials import Trial
from journal.errors import Refusal
from journal.reports import charts, refusals, rule_changes, rulesets
from journal.reports.wording.voice import Voice
from journal.web.desk import visit
from rules import ruleset
from rules.ruleset import Ruleset
from rules.shapes import Setting
from rules.typed import is_whole, match

blueprint = Blueprint("rulebook", __name__)

_MOST_CHARTS = 40


def _page(error: str | None = None) -> ResponseReturnValue:
    tables = rulesets.tables_of(visit().vocabulary.rules)
    sent = request.form
    opened = {
        name.partition(".")[0] for name in sent if sent.get(f"was.{name}", sent[name]) != sent[name]
    }
    opened = opened or {"wounds", "healing"}
    history = rule_changes.history(visit().voice, visit().view.rules_history()[::-1])
    return render_template(
        "rules.html", tables=tables, opened=opened, history=history, error=error
    ), 422 if error else 200


@blueprint.route("/rules", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    """Posted, it shows the form again as it was typed."""
    return _page()


def _new_row(table: str) -> str:
    row = request.form.get(f"new.{table}", "").strip()
    if not row:
        raise Refusal("A new row needs a name. Give it one, or empty its fields.")
    # The rules take other spellings and other languages' words for a row that they have.
    words = visit().game.words.get(table, {})
    if meant := match(row, visit().campaign.rules().get(table, {}), words):
        raise Refusal(
            "“{name}” means the row {row}, which exists. Change that row, or choose another name.",
            name=row,
            row=rulesets.row_label(table, meant),
        )
    return row


def _change(setting: Setting) -> Ruleset:
    table, row, *rest = setting.path
    name = ".".join(setting.path)
    text = request.form.get(name, "").strip()
    if not text or text == request.form.get(f"was.{name}"):
        return {}
    row = row or _new_row(table)
    value: Any = next((each for each in setting.choices if rulesets.typed(each) == text), text)
    value = int(text.replace("−", "-")) if setting.is_number and is_whole(text) else value
    for key in reversed((row, *rest)):
        value = {key: value}
    return {table: value}


def _changes() -> Ruleset:
    changes: Ruleset = {}
    for rows in rulesets.tables_of(visit().vocabulary.rules).values():
        for setting in itertools.chain.from_iterable(rows.values()):
            changes = ruleset.merge(changes, _change(setting))
    return ruleset.merge(changes, ruleset.parse(request.form.get("further", "")))


def _start(today: int) -> str:
    start, day = request.form.get("start", ""), request.form.get("day", "").strip()
    is_typed = day not in ("", request.form.get("was.day", str(today)))
    if start == "day" and day:
        return day
    if start == "day" or is_typed:
        raise Refusal(
            "To start from a day, choose “from the dawn of a day” and type the day. "
            "Otherwise leave the day empty."
        )
    return start


@blueprint.post("/rules/try")
def compare() -> ResponseReturnValue:
    # Read before the trial, so that the head in the adoption's form is never newer than it.
    state = visit().status
    try:
        start = _start(state.today)
        changes = _changes()
        tried = visit().campaign.try_rules(changes, start=start)
    except Refusal as refusal:
        return _page(refusals.message(refusal, advised=False))
    voice = Voice(tried.names)
    return render_template(
        "trial.html",
        tried=tried,
        told=rule_changes.trial(voice, tried, supposed=True),
        drawn=_charts(voice, tried),
        adoption={"rules": ruleset.to_toml(changes), "start": start},
        shared=visit().for_players(
            lambda players: players.try_rules(changes, start=tried.start),
            lambda told, seen: rule_changes.trial(told, seen, supposed=True),
        ),
    )


def _charts(voice: Voice, tried: Trial) -> list[charts.Chart]:
    npcs = {each.id for each in visit().status.characters if each.npc}
    people = sorted(tried.comparison.partings, key=lambda who: (who in npcs, who))[:_MOST_CHARTS]
    if not people:
        return []
    before, after = (visit().view.explain_all(people, supposing=each) for each in (None, tried))
    return [charts.before_and_after(voice, before[who], after[who]) for who in before]
