"""Random stories, for property tests. They break the rules freely, and are forced through."""

from collections.abc import Callable

from attrs import frozen

from journal import Refusal

NAMES = ["Ada", "Béla", "Cora", "Dénes"]
FORCED = {"force": True, "reason": "test", "yes": True}


@frozen
class Game:
    rules: dict
    sheet: Callable
    deed: Callable
    """Gives a random action of the game's own, with its arguments."""
    change: Callable
    """Gives a random ruleset file."""


def faces(chance, sides, most=7):
    return [chance.randint(1, sides) for _ in range(chance.randint(1, most))]


def d10_deed(chance, who, other):
    slot, items = chance.choice(
        [
            ("melee", ["small", "two-handed", "none"]),
            ("ranged", ["bow", "firearm"]),
            ("shield", ["medium", "none"]),
            ("armour", ["light", "full"]),
        ]
    )
    dice = {"who": who, "dice": faces(chance, 10)}
    shot = {"ranged": True, "mishap_die": chance.randint(1, 10), "blast_die": 2}
    return chance.choice(
        [
            ("equip", {"who": who, "gear": {slot: chance.choice(items)}}),
            ("check", {**dice, "attribute": "strength"}),
            ("willpower", dice),
            ("trick", {**dice, "target": other}),
            ("sneak", {**dice, "target": other}),
            ("attack", {**dice, "target": other, **shot}),
            *[("attack", {**dice, "target": other, "part": "arm"})] * 3,
            *[("defend", {"who": who, "dice": faces(chance, 10, 3)})] * 8,
        ]
    )


def d10_change(chance):
    return chance.choice(
        [
            {"wounds": {"moderate": {"damage": chance.randint(2, 5)}}},
            {"wounds": {"severe": {"margin": chance.randint(10, 30)}}},
            {"melee": {"small": {"bonus": chance.randint(0, 3)}}},
            {"powder": {"misfires_up_to": chance.randint(1, 6)}},
            healing_change(chance),
        ]
    )


def healing_change(chance):
    return chance.choice(
        [
            {"healing": {"decay_every_days": chance.randint(1, 3)}},
            {"healing": {"zero_hp": chance.choice(["down", "dead"])}},
            {"healing": {"dying_days": chance.randint(1, 4)}},
            {"care": {"bandage": chance.randint(0, 3)}},
        ]
    )


GAMES = {
    "d10": Game(
        {"system": "d10"},
        lambda chance: {"hp": chance.randint(12, 40), "melee": chance.randint(1, 5)},
        d10_deed,
        d10_change,
    ),
}


def any_action(chance, game):
    who, other = chance.sample(NAMES, 2)
    if chance.random() < 0.45:
        return game.deed(chance, who, other)
    return chance.choice(
        [
            *[("advance", {"days": chance.randint(1, 2)})] * 2,
            *[("treat", {"who": who, "care": chance.choice(["bandage", "surgeon", "none"])})] * 2,
            ("wound", {"who": who, "size": chance.randint(1, 9), "part": "leg"}),
            ("drink", {"who": who, "potion": "healing"}),
            ("heal", {"who": who, "hp": chance.randint(1, 9)}),
            ("character-set", {"who": who, "sheet": {"hp": chance.randint(8, 40)}}),
            (chance.choice(["rest", "travel"]), {"members": [who]}),
            (chance.choice(["character-pause", "character-resume"]), {"who": who}),
            ("fight-start", {"name": "brawl", "members": [who, other]}),
            ("fight-join", {"fight": "brawl", "members": [who]}),
            ("fight-leave", {"who": who}),
            ("fight-end", {"treat": chance.choice(["bandage", None])}),
            ("round", {}),
        ]
    )


def add_cast(campaign, game, chance):
    with campaign.command() as command:
        for name in NAMES:
            command.record("character-add", name=name, sheet=game.sheet(chance))


def attempt(campaign, action, arguments):
    """The receipt, or None where the action makes no sense at that point."""
    try:
        return campaign.record(action, **FORCED, **arguments)
    except Refusal:
        return None


def tell(campaign, game, chance, length):
    add_cast(campaign, game, chance)
    for _ in range(length):
        attempt(campaign, *any_action(chance, game))
