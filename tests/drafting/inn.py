"""A small table and its fight, under the default d10 rules."""

import csv
import io

CAST = """
character add Ann hp=14 melee=3 defence=3 strength=3 expertise=4 mentality=2 --player anna
character add Ogre hp=47 melee=4 defence=3 --npc
"""
BORS = "character add Bors hp=14 melee=5 defence=2 --player bob"
OPENING = ("gm", "The Ogre kicks the door in. Combat! Round 1.")
FIGHT = [
    OPENING,
    ("anna", "Ann swings at the Ogre.\nAttack 3d10: 9, 8, 7 = 24"),
    ("gm", "Ogre defends 3d10: 2, 3, 4 = 9\nOgre attacks Ann 4d10: 5, 6, 2, 4 = 17"),
    ("anna", "Defence 3d10: 6, 4, 3 = 13"),
    ("gm", "Round 2. Ann 13/14 HP"),
    ("anna", "She goes in low.\nAttack 3d10: 10, 5, 1 = 16"),
    ("gm", "Ogre defends 3d10: 8, 6, 5 = 19\nOgre attacks Ann 4d10: 9, 9, 3, 7 = 28"),
    ("anna", "Defence 3d10: 7, 2, 8 = 17"),
    ("gm", "The watch arrives. The fight is over."),
]
PLAYED = [
    "fight-start",
    "attack Ann Ogre 9,8,7",
    "defend Ogre 2,3,4",
    "attack Ogre Ann 5,6,2,4",
    "defend Ann 6,4,3",
    "round",
    "attack Ann Ogre 10,5,1",
    "defend Ogre 8,6,5",
    "attack Ogre Ann 9,9,3,7",
    "defend Ann 7,2,8",
    "fight-end",
]
AFTER = {"Ann": 10, "Ogre": 44}
"""Margins of 4 and 11 cost Ann 1 and 3 HP, and one of 15 costs the Ogre 3."""


def table_of(posts, first=1, thread="inn"):
    """A thread as CSV. `posts` are (author, text), and their ids count from `first`."""
    text = io.StringIO()
    rows = (
        (n, thread, author, "2026-03-02T13:37:00+00:00", body)
        for n, (author, body) in enumerate(posts, first)
    )
    csv.writer(text).writerows([("id", "thread", "author", "date", "text"), *rows])
    return text.getvalue()


def post(gm, posts, *options, first=1, name="inn"):
    return gm(["import", gm.file("posts.csv", table_of(posts, first, name)), *options])


def edited(posts, id, text):
    return [(author, text if n == id else old) for n, (author, old) in enumerate(posts, 1)]


def deeds(draft):
    """The lines of a draft's JSON, written as in PLAYED."""
    return [
        " ".join(
            filter(None, [e["action"], e["who"], e["target"], ",".join(map(str, e["dice"] or ()))])
        )
        for e in draft["lines"]
    ]


def hp_of(gm):
    return {each["name"]: each["hp"] for each in gm("status")["characters"]}


def kinds(gm):
    """Of the fight's live events."""
    wanted = {each.split()[0] for each in PLAYED}
    return [e["kind"] for e in gm("log")["events"] if e["kind"] in wanted and not e["voided"]]
