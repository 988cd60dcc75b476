"""What follows from a sheet: bonuses, weapons, protection, the wound penalty, and point-buy."""

from typing import Any

from attrs import define, field, frozen

from rules.jorune.facts import Gear
from rules.jorune.tables import (
    CHARACTERISTICS,
    SHEET_KEYS,
    UNNAMED,
    JoruneRules,
    Race,
    WeaponRow,
    row_for,
)
from rules.world import Character

_NO_RACE = Race()
_NO_ROW = WeaponRow()


@define(kw_only=True)
class JoruneCharacter(Character):
    weapons: dict[str, Gear] = field(factory=dict)
    """What has been said of each weapon that they have held."""


@frozen
class Weapon:
    name: str | None
    dots: int
    damage: int = 0
    range: int | None = None
    thrown: bool = False
    reload: int = 0

    @property
    def shoots(self) -> bool:
        return self.range is not None or self.thrown

    @property
    def parries(self) -> bool:
        """A spear is a melee weapon though it can be thrown; a bow is not."""
        return self.name is not None and (self.thrown or self.range is None)


def bare_hands(character: Character) -> Weapon:
    return Weapon(None, character.sheet["unarmed"])


def weapon(rules: JoruneRules, character: JoruneCharacter) -> Weapon:
    """What `equip` stated comes first, and then the GM's table."""
    name = character.gear.get("weapon")
    if name is None:
        return bare_hands(character)
    row = rules.weapons.get(name, _NO_ROW)
    listed = {
        "dots": 0,
        "damage": row.damage or 0,
        "range": row.range,
        "thrown": row.thrown,
        "reload": row.reload or 0,
    }
    values: dict[str, Any] = listed | character.weapons[name]
    return Weapon(name, **values)


def race_of(rules: JoruneRules, character: Character) -> Race:
    return rules.races.get(character.traits.get("race", ""), _NO_RACE)


def bonus(rules: JoruneRules, character: Character, name: str) -> int:
    entered = character.sheet.get(f"{name}_bonus")
    if entered is not None or name not in character.sheet:
        return entered or 0
    value = character.sheet[name] + race_of(rules, character).bonuses.get(name, 0)
    return row_for(rules.bonuses, value) or 0


def protection(rules: JoruneRules, character: Character) -> int:
    worn = rules.armour.get(character.gear.get("armour", ""))
    return character.sheet["protection"] + (worn.protection if worn else 0)


def wound_penalty(rules: JoruneRules, character: Character) -> int:
    excess = len(character.wounds) - character.sheet["wound_limit"]
    if excess <= 0:
        return 0
    return rules.wounded.penalty * (excess if rules.wounded.per == "wound" else 1)


def characteristics(character: Character) -> dict[str, int]:
    """Any key that the game does not know is one that the GM has named."""
    return {k: v for k, v in character.sheet.items() if k in CHARACTERISTICS or k not in SHEET_KEYS}


def point_buy_fault(rules: JoruneRules, character: Character) -> dict[str, Any] | None:
    values, limits, race = characteristics(character), rules.point_buy, race_of(rules, character)
    if len(values) < len(CHARACTERISTICS) + UNNAMED:
        return None
    if sum(values.values()) != limits.total:
        return {"why": "total", "value": sum(values.values()), "total": limits.total}
    for key, value in values.items():
        bought = value, race.least.get(key, limits.least), race.most.get(key, limits.most)
        born = value + race.bonuses.get(key, 0), limits.least_with_race, limits.most_with_race
        for why, (number, least, most) in (("bought", bought), ("race", born)):
            if not least <= number <= most:
                return {"why": why, "attribute": key, "value": number, "least": least, "most": most}
    return None
