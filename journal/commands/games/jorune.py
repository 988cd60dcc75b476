"""The commands of the Jorune game."""

from journal.commands.actions import DICE, Action
from journal.commands.app import argument, flag, option
from journal.commands.facts import AGAINST, DISTANCE, GEAR, PART, RANGED, TARGET, WHO

_SPEND = option("--spend", "N", "Action points, each of which buys one more die.")
_WITH = option("--with", "DEFENCE", "parry, dodge, receive, dive or none.", "using")
_MODIFIERS = [
    option("--level", "N", "The level of a melee attack, and so of its defence."),
    flag("--wrong-distance", "In melee, one rank from the weapon's distance."),
    flag("--called", "A called shot, in melee or at range."),
    RANGED,
    option("--range", "BAND", "point-blank, short, normal, long or extreme."),
    DISTANCE,
    flag("--running", "The target of a shot is running."),
    flag("--unaware", "The target of a shot is still, and unaware."),
    option("--cover", "N", "The cover of the target of a shot."),
    _SPEND,
]

ACTIONS = [
    Action(
        "equip",
        "Take up gear, or put it down with `none`.",
        "equip Maëlle weapon=sword dots=3 damage=2",
        [WHO, GEAR],
    ),
    Action(
        "initiative",
        "Roll initiative, once a fight.",
        "initiative Maëlle --dice 3",
        [WHO, _SPEND, *DICE],
    ),
    Action(
        "move",
        "Make this round's move.",
        "move Maëlle charge --dice 9,17",
        [WHO, argument("move", "boxer-step|charge|stand|hold"), _SPEND, *DICE],
    ),
    Action("aim", "Aim the next shot.", "aim Maëlle", [WHO]),
    Action("reload", "Spend the round reloading.", "reload Maëlle", [WHO]),
    Action(
        "attack",
        "Attack someone, who then answers with `defend`.",
        "attack Maëlle Ramian --level 10 --dice 4,15,9",
        [WHO, TARGET, *_MODIFIERS, flag("--grab", "With bare hands, for no damage."), PART, *DICE],
    ),
    Action(
        "defend",
        "Answer the oldest open roll against someone.",
        "defend Ramian --with dodge --dice 13,6",
        [WHO, AGAINST, _WITH, _SPEND, *DICE],
    ),
    Action(
        "damage",
        "Roll damage, for the one who hit.",
        "damage Maëlle --dice 8,2,5",
        [WHO, AGAINST, _SPEND, *DICE],
    ),
    Action(
        "critical",
        "Enter the critical that an 8 calls for.",
        'critical Ramian --note "a broken rib" --hp 2',
        [
            argument("who", "VICTIM"),
            AGAINST,
            option("--hp", "N", "How much it deepens that hit's wound."),
            option("--result", "N", "The roll on your critical table, before further 8s."),
        ],
    ),
    Action(
        "special",
        "Spend points on a manoeuvre or a special blow.",
        'special Maëlle --spend 2 --note "parries arrows"',
        [WHO, option("--spend", "N", "What it costs.", required=True)],
    ),
]

ODDS = [
    Action(
        "check",
        "The chance of each number of successes.",
        "odds check 3d20 --target 14",
        [
            argument("who", "NAME|DICE"),
            argument("attribute", "[ATTRIBUTE]"),
            option("--target", "N", "The difficulty."),
        ],
    ),
    Action(
        "attack",
        "The chance of each wound.",
        "odds attack Maëlle Ramian --with dodge",
        [argument("who", "NAME|DICE"), argument("target", "TARGET|DICE"), _WITH, *_MODIFIERS],
    ),
]
