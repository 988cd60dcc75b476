"""The words of the d10 game."""

from typing import Any

from journal.reports.wording.phrases import wound_name
from journal.reports.wording.voice import Phrase, Phrases, Values, Voice, fields, with_details
from journal.reports.wording.words import N_, _, _n, term

_GRADES = (
    N_("a failure"),
    N_("barely a success"),
    N_("a success, with effort"),
    N_("a confident success"),
    N_("a success by the book"),
    N_("an epic success"),
)


def _blast_die(fact: Any) -> str:
    return _("blast die {face}", face=fact.blast_die) if fact.blast_die else ""


def _check(voice: Voice, fact: Any) -> str:
    return with_details(
        voice.say(N_("{who} makes a check: {attribute}"), fields(fact)),
        fact.target and _("target {number}", number=fact.target),
        fact.firearm and _("with a firearm"),
        _blast_die(fact),
    )


def _attack(voice: Voice, fact: Any) -> str:
    template = N_("{who} shoots at {target}") if fact.ranged else N_("{who} attacks {target}")
    return with_details(
        voice.say(template, fields(fact)),
        fact.part,
        fact.distance and _("{metres} m", metres=fact.distance),
        fact.mishap_die and _("mishap die {face}", face=fact.mishap_die),
        _blast_die(fact),
    )


def _defend(voice: Voice, fact: Any) -> str:
    crowd = fact.opponents is not None and _("opponents: {count}", count=fact.opponents)
    return with_details(voice.say(N_("{who} answers #{against}"), fields(fact)), crowd)


def _hit(voice: Voice, values: Values) -> str:
    template = N_("{kind} from {other}, by a margin of {margin}")
    armour = values["absorbs"] and _("armour absorbs {absorbs}", **values)
    return with_details(
        voice.say(template, values, kind=wound_name(values)), values["part"], armour
    )


def _not_due(voice: Voice, values: Values) -> str:
    template = {
        "hp-is-higher": N_("{who} has too many HP to need a willpower check."),
        "in-no-fight": N_("{who} is in no fight, so needs no willpower check."),
        "already-halved": N_("{who} is halved already, and makes no more willpower checks."),
        "already-rolled": N_("{who} has made this round's willpower check already."),
    }[values["why"]]
    return voice.say(template, values)


def _gear_requirement(voice: Voice, values: Values) -> str:
    if values["needs"] is None:
        return voice.say(N_("{who} cannot hold a shield with this weapon: {item}."), values)
    needs = _(" or ").join(f"{term('sheet', key)} {n}" for key, n in values["needs"].items())
    return voice.say(N_("{who} lacks what this gear ({item}) needs: {needs}."), values, needs=needs)


_CHANGES: dict[str, Phrase] = {
    "grade": lambda voice, v: _(_GRADES[min(v["successes"], len(_GRADES) - 1)]),
    "botch": N_("a botch"),
    "willpower-holds": N_("the willpower of {who} holds"),
    "halved": N_("willpower fails ({needed} successes needed): {who} is halved for this fight"),
    "trick-wins": N_("{opening} beats {answer}: the trick works, and the GM names its effect"),
    "sneak-wins": N_("{opening} beats {answer}: the next attack by {other} is an ambush"),
    "ambush": N_("an ambush: {other} answers with dexterity alone"),
    "absorbed": N_("the armour absorbs it all: no wound"),
    "graze": N_("the margin is too small for a wound"),
    "hit": _hit,
    "gun-explodes": N_("the gun of {who} explodes"),
    "blast": lambda voice, v: _("{kind} from the blast", kind=wound_name(v)),
    "misfire": lambda voice, v: _n(
        "a misfire: the gun is ready in {count} round",
        "a misfire: the gun is ready in {count} rounds",
        v["count"],
    ),
}

PHRASES = Phrases(
    facts={
        "fight-face": N_("Facing {target}: {members}"),
        "check": _check,
        "willpower": N_("{who} rolls willpower"),
        "attack": _attack,
        "trick": N_("{who} tries a trick on {target}"),
        "sneak": N_("{who} sneaks up on {target}"),
        "defend": _defend,
    },
    changes=_CHANGES,
    findings={
        "willpower-due": N_("{who} is at {at_hp} HP or below, and must roll willpower first."),
        "not-due": _not_due,
        "crowded": N_("With {who}, {count} would face {other}; at most {most} can."),
        "reloading": N_("The weapon of {who} ({item}) is not ready until round {round}."),
        "gear-requirement": _gear_requirement,
    },
    due={"willpower": N_("{who} must roll willpower before attacking: {dice}.")},
    outcomes={
        "botch": N_("a botch"),
        "misfire": N_("a misfire"),
        "explosion": N_("the gun explodes"),
    },
)
