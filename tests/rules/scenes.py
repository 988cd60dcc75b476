"""The cast of the rules' tests, and ways to look at it."""

import re

# Each of Anna's pools has its own size, and so has each of Bors's.
ANNA = "character add Anna hp=20 melee=4 ranged=2 defence=5 dexterity=1 mentality=3"
BORS = "character add Bors hp=20 melee=5 ranged=1 defence=3 dexterity=2 mentality=4"
FORCE = "--force --reason played"


def extras(*names):
    """Lines that bring more fighters, with one die for everything, into the duel."""
    added = "".join(f"character add {name} hp=20\n" for name in names)
    return f"{added}fight join Inn {' '.join(names)}\n"


def blow(margin, options=""):
    """Lines in which Anna beats Bors by a margin of up to 37."""
    answer = max(3, 4 - margin)
    return f"attack Anna Bors --total {margin + answer} {options}\ndefend Bors --total {answer}\n"


def asked(gm, line):
    """The pool that a roll typed without dice asks for."""
    return re.search(r"\d+d10(\+\d+)?", gm.refused(line)["error"])[0]


def due(gm):
    return [(each["name"], each["action"], each["dice"]) for each in gm("due")["due"]]


def wounds(gm, name, *keys):
    """The open wounds, oldest first: the values of one key, or tuples of several."""
    rows = [tuple(wound[key] for key in keys) for wound in gm.character(name)["wounds"]]
    return rows if len(keys) > 1 else [row[0] for row in rows]


def dawns(gm, name, count):
    """The HP after each of the next dawns."""
    today = gm(f"advance {count} --yes")["day"]
    return [gm.hp(name, "--day", day) for day in range(today - count + 1, today + 1)]


def adopt(gm, rules, when="--retroactive"):
    return gm(["rules", "adopt", gm.file("house.toml", rules), when, "--reason", "vote", "--yes"])


def codes(gm):
    return [code for code, _ in gm.findings()]
