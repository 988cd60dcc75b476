"""The forms of the d10 game."""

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
    people,
    words,
)

_ATTRIBUTES = words("sheet", ("strength", "dexterity", "stamina", "mentality", "expertise"))
_SLOTS = {
    "melee": N_("Melee weapon"),
    "ranged": N_("Ranged weapon"),
    "shield": N_("Shield"),
    "armour": N_("Armour"),
}
_BLAST_DIE = Field("blast_die", N_("Blast die (d4)"), "number")
_MISHAP_DIE = Field("mishap_die", N_("Mishap die (d10)"), "number")

FORMS = {
    "attack": Form(
        N_("Attack"), [WHO, TARGET, PART, RANGED], rare=[DISTANCE, _MISHAP_DIE, _BLAST_DIE]
    ),
    "defend": Form(
        N_("Defend"), [WHO], rare=[AGAINST, Field("opponents", N_("How many face them"), "number")]
    ),
    "trick": Form(N_("Trick"), [WHO, TARGET]),
    "sneak": Form(N_("Sneak"), [WHO, TARGET]),
    "willpower": Form(N_("Willpower"), [WHO]),
    "check": Form(
        N_("Check"),
        [
            WHO,
            Field("attribute", N_("Attribute"), "choice", _ATTRIBUTES, required=True),
            Field("target", N_("Target number"), "number"),
        ],
        rare=[Field("firearm", N_("With a firearm"), "flag"), _BLAST_DIE],
    ),
    "fight-face": Form(N_("Face"), [TARGET, people("members", N_("Who faces them"))]),
    "equip": Form(
        N_("Change gear"),
        [
            WHO,
            *(
                Field(f"gear.{slot}", label, "choice", items(slot), empty="none")
                for slot, label in _SLOTS.items()
            ),
        ],
    ),
}
