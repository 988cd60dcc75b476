"""Building the d10 game's facts from what a GM types."""

from collections.abc import Iterable, Mapping

from rules.d10 import checks, combat, facts, gear, pools
from rules.d10.tables import ATTRIBUTES, BLAST_SIDES, LEAST_SHEET, SHEET_KEYS, SIDES, SLOTS
from rules.facts import Sheet
from rules.scene import Ref, Scene
from rules.system import Verb
from rules.tables import FURTHEST, MOST_HP, MOST_VALUE
from rules.typed import NOTHING, BadInput, loosely, match, maybe_label, maybe_whole, whole
from rules.verbs import keyed, no_open_roll, require


def read_sheet(scene: Scene, typed: Mapping[str, object], new: bool) -> Sheet:
    for key, value in typed.items():
        if match(key, SLOTS, scene.words["gear"]) and str(value)[:1].isalpha():
            raise BadInput(
                "Gear is no part of the sheet. Use: kronika equip NAME {pair}",
                pair=f"{key}={value}",
            )
    values = keyed(scene, "sheet", typed, SHEET_KEYS)
    if new:
        require(values, LEAST_SHEET)
    bounds = {"hp": (1, MOST_HP), "most_attackers": (1, MOST_VALUE)}
    return {key: whole(v, key, *bounds.get(key, (0, MOST_VALUE))) for key, v in values.items()}


def item(scene: Scene, slot: str, typed: object) -> str | None:
    if typed is None or loosely(str(typed)) in {*NOTHING, "0"}:
        return None
    return scene.word(slot, str(typed), getattr(scene.world.rules, slot))


def _equip(scene: Scene, who: Ref, gear: Mapping[str, object]) -> facts.Equip:
    if not gear:
        raise BadInput("Say what is put on or taken off, such as {example}.", example="melee=small")
    for key, value in gear.items():
        is_slot = match(key, SLOTS, scene.words["gear"])
        if not is_slot and match(key, SHEET_KEYS, scene.words["sheet"]):
            raise BadInput(
                "That is a value of the sheet. Use: kronika character set NAME {pair}",
                pair=f"{key}={value}",
            )
    slots = keyed(scene, "gear", gear, SLOTS)
    return facts.Equip(scene.character(who), {s: item(scene, s, v) for s, v in slots.items()})


def _face(scene: Scene, target: Ref, members: Iterable[Ref]) -> facts.Face:
    facing = scene.characters(members)
    for who in facing:
        scene.pair(who, target)
    return facts.Face(facing, scene.character(target))


def _check(
    scene: Scene,
    who: Ref,
    attribute: str,
    target: int | None = None,
    firearm: bool = False,
    blast_die: int | None = None,
) -> facts.Check:
    return facts.Check(
        scene.character(who),
        attribute=scene.word("sheet", attribute, ATTRIBUTES),
        target=maybe_whole(target, "--target", 2, SIDES),
        firearm=firearm,
        blast_die=maybe_whole(blast_die, "--blast-die", 1, BLAST_SIDES),
    )


def _willpower(scene: Scene, who: Ref) -> facts.Willpower:
    return facts.Willpower(scene.character(who))


def _attack(
    scene: Scene,
    who: Ref,
    target: Ref,
    ranged: bool = False,
    distance: int | None = None,
    part: str | None = None,
    mishap_die: int | None = None,
    blast_die: int | None = None,
) -> facts.Attack:
    attacker, victim = scene.pair(who, target)
    return facts.Attack(
        attacker,
        target=victim,
        ranged=ranged or distance is not None or mishap_die is not None,
        distance=maybe_whole(distance, "--distance", 0, FURTHEST),
        part=maybe_label(part),
        mishap_die=maybe_whole(mishap_die, "--mishap-die", 1, SIDES),
        blast_die=maybe_whole(blast_die, "--blast-die", 1, BLAST_SIDES),
    )


def _trick(scene: Scene, who: Ref, target: Ref) -> facts.Trick:
    trickster, victim = scene.pair(who, target)
    return facts.Trick(trickster, target=victim)


def _sneak(scene: Scene, who: Ref, target: Ref) -> facts.Sneak:
    sneak, victim = scene.pair(who, target)
    return facts.Sneak(sneak, target=victim)


def _defend(
    scene: Scene, who: Ref, against: Ref | None = None, opponents: int | None = None
) -> facts.Defend:
    defender = scene.character(who)
    opening = scene.open_roll(against, lambda each: each.target == defender)
    if opening is None:
        raise no_open_roll(scene, defender)
    stated = maybe_whole(opponents, "--opponents", 0, MOST_VALUE)
    return facts.Defend(defender, against=opening, opponents=stated)


VERBS = [
    Verb(facts.Equip, _equip, gear.equip),
    Verb(facts.Face, _face, combat.face),
    Verb(facts.Check, _check, checks.check, pools.check_dice),
    Verb(facts.Willpower, _willpower, checks.willpower, pools.willpower_dice),
    Verb(facts.Attack, _attack, combat.attack, pools.attack_dice),
    Verb(facts.Trick, _trick, combat.trick, pools.trick_dice),
    Verb(facts.Sneak, _sneak, combat.sneak, pools.sneak_dice),
    Verb(facts.Defend, _defend, combat.defend, pools.defend_dice),
]
