"""The commands that record the facts of any game."""

import click

from journal.commands.actions import Action, of_games
from journal.commands.app import argument, flag, option

WHO = argument("who", "NAME")
TARGET = argument("target", "TARGET")
MEMBERS = argument("members", "NAME...")
PART = option("--part", "TEXT", "The body part that is struck.")
GEAR = argument("gear", "SLOT=ITEM...")
RANGED = flag("--ranged", "A shot or a throw.")
DISTANCE = option("--distance", "M", "The distance of a shot, in metres.")
AGAINST = option("--against", "SEQ", "The attack that it answers, where that is not the oldest.")
_PLAYER = option("--player", "ACCOUNT", "The player's name on the forum.")
_TREAT = option("--treat", "CARE", "Treat on leaving, before the dawns that are owed.")

_CHARACTERS = [
    Action(
        "character-add",
        "Add a character.",
        "character add Győző hp=15 melee=4 defence=3 --player gyozo77",
        [
            argument("name", "NAME"),
            argument("sheet", "[KEY=VALUE...]"),
            _PLAYER,
            flag("--npc", "The GM plays them, and their numbers are secret."),
        ],
    ),
    Action(
        "character-set",
        "Change a sheet from now on.",
        "character set Győző melee=5",
        [
            WHO,
            argument("sheet", "[KEY=VALUE...]"),
            _PLAYER,
            click.Option(["--npc/--no-npc"], default=None, help="Whether the GM plays them."),
        ],
    ),
    Action(
        "character-rename",
        "Give a character a new name.",
        'character rename Győző "Sir Győző"',
        [WHO, argument("name", "NEW")],
    ),
    Action(
        "character-pause", "Keep the days from touching someone.", "character pause Réka", [WHO]
    ),
    Action("character-resume", "Bring someone back into play.", "character resume Réka", [WHO]),
    Action("character-retire", "Take someone out of play.", "character retire Réka", [WHO]),
]

_FIGHTS = [
    Action(
        "fight-start",
        "Start a fight.",
        "fight start bridge Győző Troll",
        [argument("name", "FIGHT"), MEMBERS],
    ),
    Action(
        "fight-join",
        "Join a fight.",
        "fight join bridge Réka",
        [argument("fight", "FIGHT"), MEMBERS],
    ),
    Action("fight-leave", "Leave a fight.", "fight leave Réka --treat bandage", [WHO, _TREAT]),
    Action(
        "fight-end",
        "End a fight.",
        "fight end bridge --treat bandage",
        [argument("fight", "[FIGHT]"), _TREAT],
    ),
    Action("round", "End the round.", "round bridge", [argument("fight", "[FIGHT]")]),
]

_WOUNDS = [
    Action(
        "wound",
        "Declare a wound, by severity or in HP. Armour does not count.",
        'wound Győző severe --part "left arm"\nwound Réka 2',
        [
            WHO,
            argument("size", "SEVERITY|HP"),
            PART,
            option("--open", "N", "The HP still open, for a wound that is part healed."),
        ],
    ),
    Action(
        "treat",
        "Give care to every open wound, or take it away.",
        "treat Győző bandage",
        [WHO, argument("care", "CARE|none"), option("--wound", "ID", "Only this wound.")],
    ),
    Action("drink", "Drink a potion.", "drink Győző healing", [WHO, argument("potion", "POTION")]),
    Action("heal", "Give back HP at once.", "heal Győző 2", [WHO, argument("hp", "HP")]),
    Action("rest", "Rest from now on, so that care can heal.", "rest Győző Réka", [MEMBERS]),
    Action("travel", "Travel from now on, and so stop resting.", "travel Győző Réka", [MEMBERS]),
]


def all_facts() -> list[Action]:
    return [*_CHARACTERS, *_FIGHTS, *of_games("ACTIONS").values(), *_WOUNDS]
