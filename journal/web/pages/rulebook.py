"""The rules: edit the numbers, compare, adopt."""

import itertools
from typing import Any

import msgspec
from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from journal.campaign.refusals import refusing
from journal.campaign.rule_changes import Trial
from journal.errors import Refusal
from journal.reports import charts, refusals, rule_changes
from journal.reports.voice import Voice
from journal.reports.words import term
from journal.web.desk import visit
from rules import ruleset, system
from rules.ruleset import Ruleset, Setting
from rules.typed import is_whole

blueprint = Blueprint("rulebook", __name__)

_MOST_CHARTS = 40
_OWN_TERMS = ("wounds", "potions")


def scope_of(start: str) -> dict[str, Any]:
    """`beginning`, `now` or a day."""
    return {"beginning": {"retroactive": True}, "now": {"from_now": True}}.get(
        start, {"from_day": start}
    )


def _settings() -> list[Setting]:
    rules = visit().vocabulary.rules
    found = ruleset.settings(msgspec.to_builtins(rules), system.load(rules.system).rules)
    order = list(system.load(rules.system).default())
    return sorted(
        (each for each in found if each.path[1:]), key=lambda each: order.index(each.path[0])
    )


@blueprint.app_template_global()
def typed(value: Any) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


@blueprint.app_template_global()
def row_label(table: str, row: str) -> str:
    return term({"ranges": "sheet"}.get(table, table if table in _OWN_TERMS else "gear"), row)


@blueprint.app_template_global()
def rule_label(setting: Setting) -> str:
    table, *_row, key = setting.path
    if setting.path[3:]:
        return f"{term('key', setting.path[2])}: {term('sheet', key)}"
    return term("care" if table == "care" else "key", key)


def _page(error: str | None = None) -> ResponseReturnValue:
    tables = {
        name: {
            row: list(keys)
            for row, keys in itertools.groupby(
                group, lambda each: each.path[1] if each.path[2:] else ""
            )
        }
        for name, group in itertools.groupby(_settings(), lambda each: each.path[0])
    }
    sent = request.form
    opened = {
        name.partition(".")[0] for name in sent if sent.get(f"was.{name}", sent[name]) != sent[name]
    }
    opened = opened or {"wounds", "healing"}
    history = rule_changes.history(visit().voice, visit().campaign.rules_history()[::-1])
    return render_template(
        "rules.html", tables=tables, opened=opened, history=history, error=error
    ), 422 if error else 200


@blueprint.route("/rules", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    """Posted, it shows the form again as it was typed."""
    return _page()


def _changes() -> Ruleset:
    changes: Ruleset = {}
    for each in _settings():
        name = ".".join(each.path)
        text = request.form.get(name, "").strip()
        if text and text != request.form.get(f"was.{name}"):
            value: Any = next((choice for choice in each.choices if typed(choice) == text), text)
            value = int(text.replace("−", "-")) if each.is_number and is_whole(text) else value
            for key in reversed(each.path):
                value = {key: value}
            changes = ruleset.merge(changes, value)
    with refusing():
        return ruleset.merge(changes, ruleset.parse(request.form.get("further", "")))


@blueprint.post("/rules/try")
def compare() -> ResponseReturnValue:
    start = request.form.get("start", "")
    start = request.form.get("day", "") if start == "day" else start
    try:
        changes = _changes()
        tried = visit().campaign.try_rules(changes, **scope_of(start))
    except Refusal as refusal:
        return _page(refusals.plain_words(refusal))
    voice = Voice(tried.cast)
    return render_template(
        "trial.html",
        tried=tried,
        told=rule_changes.trial(voice, tried, supposed=True),
        drawn=_charts(voice, tried),
        adoption={"rules": ruleset.to_toml(changes), "start": start},
        shared=visit().for_players(
            lambda players: rule_changes.trial(players, tried, supposed=True)
        ),
    )


def _charts(voice: Voice, tried: Trial) -> list[charts.Chart]:
    people = sorted(tried.comparison.partings, key=lambda who: (who in tried.cast.npcs, who))[
        :_MOST_CHARTS
    ]
    if not people:
        return []
    before, after = (visit().campaign.explain_all(people, supposing=each) for each in (None, tried))
    return [charts.before_and_after(voice, before[who], after[who]) for who in before]
