"""Building the Jorune game's facts from what a GM types."""

import typing
from collections.abc import Mapping
from typing import cast

from rules.facts import Sheet
from rules.jorune import combat, facts, gear, pools, turns
from rules.jorune.state import JoruneWorld
from rules.jorune.tables import (
    BANDS,
    BONUSES,
    CHARACTERISTICS,
    GEAR_KEYS,
    LEAST_SHEET,
    SHEET_KEYS,
    UNNAMED,
    WEAPON_KEYS,
    Band,
    JoruneRules,
)
from rules.scene import Ref, Scene
from rules.system import Verb
from rules.tables import FURTHEST, MOST_HP, MOST_VALUE
from rules.typed import (
    NOTHING,
    BadInput,
    event_number,
    label,
    loosely,
    match,
    maybe_label,
    maybe_whole,
    nearest,
    refuse_plus,
    whole,
    yes_or_no,
)
from rules.verbs import keyed, no_open_roll, personal, require

_SIGNED = (*BONUSES, "size", "damage_bonus")


def _world(scene: Scene) -> JoruneWorld:
    return cast(JoruneWorld, scene.world)


def _stated(typed: object) -> str | None:
    """With `none`, an amendment takes a value away."""
    return None if typed is None or loosely(str(typed)) in NOTHING else str(typed)


def sheet_keys(rules: JoruneRules) -> tuple[str, ...]:
    return *SHEET_KEYS, *rules.named


def read_sheet(scene: Scene, typed: Mapping[str, object], new: bool) -> Sheet:
    rules = _world(scene).rules
    known = list(sheet_keys(rules))
    in_use = {key for each in scene.world.characters.values() for key in each.sheet}
    known += sorted(in_use.difference(known))
    values = keyed(scene, "sheet", typed, known + _newly_named(scene, typed, known))
    if new:
        require(values, LEAST_SHEET)
    return {key: _value(scene, key, value) for key, value in values.items()}


def _newly_named(scene: Scene, typed: Mapping[str, object], known: list[str]) -> list[str]:
    """Beside all the known characteristics, a strange key is one that the GM names."""
    meant = {key: match(key, known, scene.words["sheet"]) for key in typed}
    strange = [key for key in typed if not meant[key] and not nearest(key, known, 0.8)]
    room = max(0, len(SHEET_KEYS) + UNNAMED - len(known))
    return list(map(label, strange[:room])) if set(CHARACTERISTICS) <= set(meant.values()) else []


def _value(scene: Scene, key: str, typed: object) -> int | str:
    if key == "race":
        return scene.word("races", str(typed), _world(scene).rules.races)
    if key == "hp":
        return whole(typed, key, 1, MOST_HP)
    return whole(typed, key, -MOST_VALUE if key in _SIGNED else 0, MOST_VALUE)


def _equip(scene: Scene, who: Ref, gear: Mapping[str, object]) -> facts.Equip:
    if not gear:
        example = "weapon=sword dots=3 damage=2"
        raise BadInput("Say what is put on or taken off, such as {example}.", example=example)
    owner = scene.character(who)
    typed = keyed(scene, "gear", gear, GEAR_KEYS)
    values = {key: _gear(scene, owner, key, v) for key, v in typed.items()}
    if scene.amending and values.get("weapon", "") is None:
        values = {key: value for key, value in values.items() if key not in WEAPON_KEYS}
    character = scene.world.characters.get(owner)
    weapon = values.get("weapon", character and character.gear.get("weapon"))
    if values.keys() - {"weapon", "armour"} and not weapon:
        raise BadInput(
            "Name the weapon too, such as weapon=sword. For bare hands, set unarmed on the sheet."
        )
    if scene.amending or "weapon" not in values:
        refuse_plus(typed)
    return facts.Equip(owner, values)


def _gear(scene: Scene, owner: int, key: str, typed: object) -> bool | int | str | None:
    world = _world(scene)
    if key == "thrown":
        return yes_or_no(typed, key)
    if key in ("weapon", "armour", "range") and _stated(typed) is None:
        return None
    if key == "armour":
        return scene.word("armour", str(typed), world.rules.armour)
    if key == "weapon":
        held = world.characters[owner].weapons if owner in world.characters else {}
        return match(str(typed), [*held, *world.rules.weapons], scene.words["weapons"]) or label(
            str(typed)
        )
    if key == "range":
        return whole(typed, key, 1, FURTHEST)
    return whole(typed, key, -MOST_VALUE if key == "damage" else 0, MOST_VALUE)


def _points(spend: object) -> int:
    return whole(spend, "--spend", 0, MOST_VALUE)


def _initiative(scene: Scene, who: Ref, spend: int = 0) -> facts.Initiative:
    return facts.Initiative(scene.character(who), spend=_points(spend))


def _move(scene: Scene, who: Ref, move: str, spend: int = 0) -> facts.Move:
    kind = cast(facts.MoveKind, scene.word("moves", move, typing.get_args(facts.MoveKind)))
    if kind in ("stand", "hold") and _points(spend):
        raise _nothing_to_buy()
    return facts.Move(scene.character(who), move=kind, spend=_points(spend))


def _nothing_to_buy() -> BadInput:
    return BadInput("No dice are rolled here, so points buy none. Give --spend 0.")


def _special(scene: Scene, who: Ref, spend: int) -> facts.Special:
    return facts.Special(scene.character(who), _points(spend))


def attack(
    scene: Scene,
    who: Ref,
    target: Ref,
    level: int | None = None,
    wrong_distance: bool = False,
    grab: bool = False,
    called: bool = False,
    part: str | None = None,
    ranged: bool | None = None,
    range: str | None = None,
    distance: int | None = None,
    running: bool = False,
    unaware: bool = False,
    cover: int | None = None,
    spend: int = 0,
) -> facts.Attack:
    attacker, victim = scene.pair(who, target)
    limits = _world(scene).rules.attack
    band, metres, depth = _stated(range), _stated(distance), _stated(cover)
    if scene.amending and ranged is False:
        band = metres = None
    is_shot = ranged or band is not None or metres is not None
    if is_shot and grab:
        raise BadInput("A grab is no shot. Leave out one of them.")
    return facts.Attack(
        attacker,
        target=victim,
        level=maybe_whole(_stated(level), "--level", 1, MOST_VALUE),
        wrong_distance=wrong_distance,
        grab=grab,
        called=called,
        part=maybe_label(_stated(part)),
        ranged=is_shot or None,
        range=None if band is None else cast(Band, scene.word("ranges", band, BANDS)),
        distance=maybe_whole(metres, "--distance", 0, FURTHEST),
        running=running,
        unaware=unaware,
        cover=maybe_whole(
            depth and depth.lstrip("-−"), "--cover", limits.least_cover, limits.most_cover
        ),
        spend=_points(spend),
    )


def defence(scene: Scene, typed: str) -> facts.Defence:
    return cast(facts.Defence, scene.word("defences", typed, typing.get_args(facts.Defence)))


def _defend(
    scene: Scene, who: Ref, against: Ref | None = None, using: str | None = None, spend: int = 0
) -> facts.Defend:
    world, defender = _world(scene), scene.character(who)
    blow = scene.open_roll(against, lambda each: each.kind == "attack" and each.target == defender)
    if blow is None:
        raise no_open_roll(scene, defender)
    if using is None:
        using = pools.usual_defence(world, world.characters[defender], world.openings.get(blow))
    chosen = defence(scene, using)
    if chosen == "none" and _points(spend):
        raise _nothing_to_buy()
    return facts.Defend(defender, against=blow, using=chosen, spend=_points(spend))


def _damage(scene: Scene, who: Ref, against: Ref | None = None, spend: int = 0) -> facts.Damage:
    maker = scene.character(who)
    hit = scene.open_roll(against, lambda each: each.kind == "hit" and each.who == maker)
    if hit is None:
        raise BadInput(
            "{name} has no hit that waits for its damage. See: kronika due",
            name=scene.name_of(maker),
        )
    return facts.Damage(maker, against=hit, spend=_points(spend))


def _critical(
    scene: Scene,
    who: Ref,
    against: Ref | None = None,
    hp: int | None = None,
    result: int | None = None,
) -> facts.Critical:
    world, victim = _world(scene), scene.character(who)
    waiting = (hit for hit, due in world.criticals.items() if due.who == victim)
    hit = next(waiting, None) if against is None else event_number(against, "--against")
    if hit is None:
        raise BadInput("No critical is due on {name}. See: kronika due", name=scene.name_of(victim))
    rolled = _stated(result)
    if rolled is not None and not world.rules.criticals:
        raise BadInput("The rules have no critical table. Give the effect with --note and --hp.")
    return facts.Critical(
        victim,
        hit,
        maybe_whole(_stated(hp), "--hp", 0, MOST_HP),
        maybe_whole(rolled, "--result", 0, MOST_HP),
    )


VERBS = [
    Verb(facts.Equip, _equip, gear.equip),
    Verb(facts.Initiative, _initiative, turns.initiative, pools.initiative_dice),
    Verb(facts.Move, _move, turns.move, pools.move_dice),
    Verb(facts.Aim, personal(facts.Aim), turns.aim),
    Verb(facts.Reload, personal(facts.Reload), turns.reload),
    Verb(facts.Special, _special, turns.special),
    Verb(facts.Attack, attack, combat.attack, pools.attack_dice),
    Verb(facts.Defend, _defend, combat.defend, pools.defend_dice),
    Verb(facts.Damage, _damage, combat.damage, pools.damage_dice),
    Verb(facts.Critical, _critical, combat.critical),
]
