"""The forms of the Jorune game."""

import attrs

from journal.reports.wording.words import N_
from journal.web.fields import (
    AGAINST,
    DISTANCE,
    PART,
    RANGED,
    TARGET,
    WHO,
    Field,
    Form,
    items,
    rows,
    words,
)

_SPEND = Field("spend", N_("Action points to spend"), "number")
_MOVES = words("moves", ("boxer-step", "charge", "stand", "hold"))
_DEFENCES = words("defences", ("parry", "dodge", "receive", "dive", "none"))
_CIRCUMSTANCES = [
    Field("range", N_("Range"), "choice", rows("ranges", "sheet")),
    DISTANCE,
    Field("cover", N_("Cover"), "number"),
    PART,
    Field("called", N_("A called shot"), "flag"),
    Field("wrong_distance", N_("At the wrong distance"), "flag"),
    Field("grab", N_("A grab"), "flag"),
    Field("running", N_("The target is running"), "flag"),
    Field("unaware", N_("The target is still and unaware"), "flag"),
]
_WEAPON = "gear.weapon"
_GEAR = [
    Field(_WEAPON, N_("Weapon"), empty="none"),
    Field("gear.dots", N_("Dots"), "number", goes_with=_WEAPON, empty="0"),
    Field("gear.damage", N_("Damage"), "number", goes_with=_WEAPON, empty="0"),
    Field("gear.range", N_("Range in metres"), "number", goes_with=_WEAPON, empty="none"),
    Field("gear.reload", N_("Reloads between shots"), "number", goes_with=_WEAPON, empty="0"),
    Field("gear.armour", N_("Armour"), "choice", items("armour"), empty="none"),
    Field("gear.thrown", N_("Thrown"), "flag", goes_with=_WEAPON),
]

FORMS = {
    "attack": Form(
        N_("Attack"),
        [WHO, TARGET, Field("level", N_("Level"), "number"), _SPEND, RANGED],
        rare=_CIRCUMSTANCES,
    ),
    "defend": Form(
        N_("Defend"),
        [WHO, Field("using", N_("Defence"), "choice", _DEFENCES, required=True), _SPEND],
        rare=[AGAINST],
    ),
    "damage": Form(N_("Damage"), [WHO, _SPEND], rare=[AGAINST]),
    "critical": Form(
        N_("Critical"),
        [WHO, Field("hp", N_("HP"), "number"), Field("result", N_("Roll on your table"), "number")],
        rare=[AGAINST],
    ),
    "initiative": Form(N_("Initiative"), [WHO, _SPEND]),
    "move": Form(
        N_("Move"), [WHO, Field("move", N_("Move"), "choice", _MOVES, required=True), _SPEND]
    ),
    "aim": Form(N_("Aim"), [WHO]),
    "reload": Form(N_("Reload"), [WHO]),
    "special": Form(
        N_("Manoeuvre"),
        [WHO, attrs.evolve(_SPEND, required=True)],
    ),
    "equip": Form(N_("Change gear"), [WHO, *_GEAR]),
}
