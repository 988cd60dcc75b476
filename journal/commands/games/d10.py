"""The commands of the d10 game."""

from journal.commands.actions import DICE, Action
from journal.commands.app import argument, flag, option
from journal.commands.facts import AGAINST, DISTANCE, GEAR, MEMBERS, PART, RANGED, TARGET, WHO

_TARGET_NUMBER = option("--target", "N", "The target number, or the difficulty.")
_BLAST_DIE = option("--blast-die", "N", "The d4 for a gun that explodes.")
_OPPONENTS = option("--opponents", "N", "How many face the defender, in place of the count kept.")

ACTIONS = [
    Action(
        "equip",
        "Take up gear, or put it down with `none`.",
        "equip Győző melee=one-handed shield=small armour=light",
        [WHO, GEAR],
    ),
    Action(
        "check",
        "Roll an attribute against a target.",
        "check Réka dexterity --target 6 --dice 3,9,5",
        [
            WHO,
            argument("attribute", "ATTRIBUTE"),
            _TARGET_NUMBER,
            flag("--firearm", "With a firearm, which explodes on two 1s."),
            _BLAST_DIE,
            *DICE,
        ],
    ),
    Action(
        "fight-face",
        "Set fighters against one target.",
        "fight face Troll Győző Réka",
        [TARGET, MEMBERS],
    ),
    Action(
        "attack",
        "Attack someone, who then answers with `defend`.",
        'attack Győző Troll --dice 7,2,9,4,10,3,6 --part "left arm"',
        [
            WHO,
            TARGET,
            RANGED,
            DISTANCE,
            PART,
            option("--mishap-die", "N", "The d10 that a powder weapon rolls first."),
            _BLAST_DIE,
            *DICE,
        ],
    ),
    Action(
        "trick", "Trip, disarm or the like.", "trick Győző Troll --total 31", [WHO, TARGET, *DICE]
    ),
    Action(
        "sneak", "Sneak up for an ambush.", "sneak Réka Troll --dice 8,6,9", [WHO, TARGET, *DICE]
    ),
    Action(
        "defend",
        "Answer the oldest open roll against someone.",
        "defend Troll --roll",
        [WHO, AGAINST, _OPPONENTS, *DICE],
    ),
    Action(
        "willpower", "Roll willpower, when badly hurt.", "willpower Győző --dice 8,7", [WHO, *DICE]
    ),
]

ODDS = [
    Action(
        "check",
        "The chance of each number of successes.",
        "odds check Réka dexterity --target 6\nodds check 5d10 --target 7",
        [argument("who", "NAME|DICE"), argument("attribute", "[ATTRIBUTE]"), _TARGET_NUMBER],
    ),
    Action(
        "attack",
        "The chance of each wound.",
        "odds attack Győző Troll\nodds attack 7d10 3d10 --armour light",
        [
            argument("who", "NAME|DICE"),
            argument("target", "TARGET|DICE"),
            RANGED,
            _OPPONENTS,
            option("--armour", "ITEM", "Suppose that the defender wears this."),
        ],
    ),
]
