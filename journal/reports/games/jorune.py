"""The words of the Jorune game."""

from typing import Any

from journal.reports.wording.voice import Phrase, Phrases, Values, Voice, fields, with_details
from journal.reports.wording.words import N_, _, _n, term


def _spending(template: str) -> Phrase:
    return lambda voice, fact: with_details(voice.say(template, fields(fact)), _spent(fact))


def _spent(fact: Any) -> str:
    return _n("{count} point", "{count} points", fact.spend) if fact.spend else ""


def _move(voice: Voice, fact: Any) -> str:
    template = {
        "boxer-step": N_("{who} makes a boxer's step"),
        "charge": N_("{who} charges"),
        "stand": N_("{who} stands up"),
        "hold": N_("{who} gives up the move, for a second free defence"),
    }[fact.move]
    return with_details(voice.say(template, fields(fact)), _spent(fact))


def _attack(voice: Voice, fact: Any) -> str:
    template = N_("{who} shoots at {target}") if fact.ranged else N_("{who} attacks {target}")
    flags = ("wrong_distance", "called", "running", "unaware")
    return with_details(
        voice.say(N_("{who} grabs at {target}") if fact.grab else template, fields(fact)),
        fact.level and f"{term('sheet', 'level')} {fact.level}",
        fact.range and term("sheet", fact.range),
        fact.distance is not None and _("{metres} m", metres=fact.distance),
        *(term("sheet", flag) for flag in flags if getattr(fact, flag)),
        fact.cover and f"{term('sheet', 'cover')} {fact.cover}",
        fact.part,
        _spent(fact),
    )


def _defend(voice: Voice, fact: Any) -> str:
    text = voice.say(N_("{who} answers #{against}"), fields(fact))
    return with_details(text, term("defences", fact.using), _spent(fact))


def _critical(voice: Voice, fact: Any) -> str:
    return with_details(
        voice.say(N_("{who} takes a critical from #{against}"), fields(fact)),
        fact.result is not None and _("result {number}", number=fact.result),
        fact.hp and _("{number} HP", number=fact.hp),
    )


def _point_buy(voice: Voice, values: Values) -> str:
    template = {
        "total": N_("The characteristics of {who} total {value}, not {total}."),
        "bought": N_(
            "{who} has {attribute} {value}; before racial bonuses it is from {least} to {most}."
        ),
        "race": N_(
            "{who} has {attribute} {value} with racial bonuses; it is from {least} to {most}."
        ),
    }[values["why"]]
    return voice.say(template, values)


def _orphan(voice: Voice, values: Values) -> str:
    template = {
        "defend": N_("{who} answers #{against}, but no such roll is waiting for them."),
        "damage": N_("{who} rolls damage for #{against}, but no such hit is waiting for it."),
        "critical": N_("{who} takes a critical from #{against}, but that hit calls for none."),
    }[values.get("roll", "defend")]
    return voice.say(template, values)


_CHANGES: dict[str, Phrase] = {
    "spent": N_("points spent: {spend}; left: {left}"),
    "boxer-step": N_("the next attack on {who} is at -{penalty}"),
    "charges": N_("if this round's attack hits, it has +{dice} damage dice and knocks back"),
    "charge-fails": N_("the charge gains nothing"),
    "stands": N_("the next defence is at -{penalty}"),
    "reloaded": lambda voice, v: (
        _("reloads still needed: {count}", **v) if v["count"] else _("the weapon is ready")
    ),
    "shots-only": N_("running, unaware and cover count only for a shot"),
    "melee-only": N_("the level and the wrong distance count only in melee"),
    "grab-wins": N_("{opening} beats {answer}: the grab holds, and the GM names its effect"),
    "knocked-back": N_("{who} is knocked back"),
    "prone": N_("{who} is prone for the next action"),
    "dodged-charge": N_("the charge is dodged: next round's attack is at +{bonus}"),
    "received": N_("the charge is received: a hit on {other}, by a margin of {margin}"),
    "absorbed": N_("no die is above the protection: no wound"),
    "hit": lambda voice, v: with_details(
        voice.say(N_("wound from {other}, through protection {protection}"), v), v["part"]
    ),
    "critical": N_("a critical deepens wound #{wound}"),
    "critical-row": lambda voice, v: _(
        "critical table, at {result}: {text}", result=v["result"], text=v["text"] or _("nothing")
    ),
}

_FINDINGS: dict[str, Phrase] = {
    "point-buy": _point_buy,
    "orphan": _orphan,
    "no-points": N_("{who} spends more action points ({spend}) than are left ({left})."),
    "not-due": lambda voice, v: voice.say(
        N_("{who} is in no fight.")
        if v["why"] == "in-no-fight"
        else N_("{who} has rolled initiative in this fight already."),
        v,
    ),
    "reloading": N_("The weapon of {who} ({item}) is not ready. Reloads still needed: {count}."),
    "cannot-parry": N_("{who} cannot parry a shot without spending on a manoeuvre this round."),
    "cannot-receive": lambda voice, v: voice.say(
        N_("{who} has no charge to receive.")
        if v["why"] == "no-charge"
        else N_("{who} has no weapon that can receive a charge."),
        v,
    ),
    "unanswered": lambda voice, v: voice.say(
        N_("{who} has not rolled damage for this hit on {other}, and it lapses.")
        if v["roll"] == "hit"
        else N_("{other} has not answered this roll by {who}, and it lapses."),
        v,
    ),
}

PHRASES = Phrases(
    facts={
        "initiative": _spending(N_("{who} rolls initiative")),
        "move": _move,
        "aim": N_("{who} aims"),
        "reload": N_("{who} reloads"),
        "special": _spending(N_("{who} makes a manoeuvre or a special blow")),
        "attack": _attack,
        "defend": _defend,
        "damage": _spending(N_("{who} rolls damage for #{against}")),
        "critical": _critical,
    },
    changes=_CHANGES,
    findings=_FINDINGS,
    due={
        "initiative": N_("{who} must roll initiative: {dice}."),
        "damage": N_("{who} must roll damage: {dice}. The hit: #{against}, on {other}."),
        "critical": N_(
            "{who} takes a roll on the critical table, at +{bonus}. The hit: #{against}."
        ),
    },
    outcomes={
        "absorbed": N_("a hit that does not wound"),
        "damage": N_("a wound of {hp} HP"),
        "critical": N_("a critical"),
        "level": N_("any wound, at level {count}"),
    },
)
