"""Exact chances."""

from journal.reports.formats.document import Cell, Column, Document, Heading, Line, Table
from journal.reports.wording.voice import Voice, hp, wound_name
from journal.reports.wording.words import _, _n, percent
from rules.odds import Odds, Outcome


def outcome_name(voice: Voice, outcome: Outcome) -> str:
    if outcome.name == "successes":
        return _n("{count} success", "{count} successes", outcome.count or 0)
    if outcome.name in voice.outcomes:
        return _(voice.outcomes[outcome.name], count=outcome.count, hp=outcome.hp)
    return wound_name({"severity": outcome.name})


def pools(voice: Voice, odds: Odds) -> str:
    return _(" against ").join(map(voice.pool, odds.pools))


def odds(voice: Voice, chances: Odds) -> Document:
    rows: list[list[Cell]] = [
        [outcome_name(voice, each), hp(each.hp) if each.hp else "", percent(each.chance)]
        for each in chances.outcomes
    ]
    rows += [[Line(outcome_name(voice, n), "strong"), "", percent(n.chance)] for n in chances.notes]
    columns = [
        Column(_("Outcome")),
        Column(_("Costs"), right=True),
        Column(_("Chance"), right=True),
    ]
    return [Heading(pools(voice, chances)), Table(columns, rows)]


def shift(voice: Voice, before: Odds, after: Odds) -> Table:
    old, new = (
        {outcome_name(voice, each): percent(each.chance) for each in (*side.outcomes, *side.notes)}
        for side in (before, after)
    )
    dice = (_(" against ").join(map(str, side.pools)) for side in (before, after))
    rows = [
        [_("Dice"), *dice],
        *([name, old.get(name, ""), new.get(name, "")] for name in old | new),
    ]
    sides = (Column(title, right=True, labelled=True) for title in (_("Before"), _("After")))
    return Table([Column(_("Outcome")), *sides], rows)
