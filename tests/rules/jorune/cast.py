"""The cast of the Jorune tests, and ways to look at it."""

import re

# Events 2 to 5. Anne has 1 + 3 = 4 action points, and Bruno 0 + 2 = 2.
CAST = """
character add Anne hp=20 wound_limit=1 protection=2 movement=2 unarmed=1 damage_bonus=1 \
    agility_bonus=1 speed_bonus=2 strength_bonus=3 senses_bonus=4 mind_bonus=1
character add Bruno hp=20 wound_limit=1 protection=3 size=1 movement=4 unarmed=3 \
    agility_bonus=2 speed_bonus=-1
equip Anne weapon=sword dots=3 damage=2
equip Bruno weapon=polearm dots=2 damage=1
"""
BOW = "equip Anne weapon=bow dots=2 damage=3 range=40\n"
AIMED = f"{BOW}aim Anne\nround\n"
SHOT = f"{BOW}attack Anne Bruno --ranged --dice 1,20\n"  # 1 success
CHARGE = "move Anne charge --dice 1,20\n"  # 1 success
ATTACK = "attack Anne Bruno --dice 1,1,20\n"  # 2 successes
HIT = f"{ATTACK}defend Bruno --dice 1,20\n"  # by 1, so 1 + 1 + 2 = 4d8 of damage
HEALING = """
[healing]
decay_every_days = 2
decay_hp = 1
dying_days = 1
[care]
bandage = 1
surgeon = 2
[potions]
healing = { hp = 3, rounds = 3 }
"""


def asked(gm, line):
    """The pool that a roll typed without dice asks for."""
    return re.search(r"\d+d\d+([+-]\d+)?", gm.refused(line)["error"])[0]


def roll(gm, line):
    """The number of d20 that a roll asks for, and its difficulty. Records nothing."""
    count = int(asked(gm, line).removesuffix("d20"))
    text = gm.text(f"{line} --dice {','.join(['20'] * count)} --dry-run")
    return count, int(re.search(r"at difficulty (-?\d+)", text)[1])


def owed(gm):
    """What is due, initiative aside."""
    due = (each for each in gm("due")["due"] if each["action"] != "initiative")
    return [(each["name"], each["action"], each["dice"]) for each in due]


def fighters(gm, key):
    return {each["name"]: each.get(key) for each in gm("status")["fights"][0]["fighters"]}


def points(gm, name):
    return fighters(gm, "points")[name]


def marks(gm, name):
    return gm.character(name)["marks"]
