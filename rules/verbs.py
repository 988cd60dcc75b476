"""Building the shared facts from what a GM types.

A builder's parameters are named as its fact's fields and take those fields' values too,
so an amendment is the same builder run again with some of them changed.
"""

from collections.abc import Callable, Iterable, Mapping

from rules import facts, fights, steps, system
from rules.scene import Ref, Scene
from rules.system import Verb
from rules.tables import MOST_HP
from rules.typed import (
    NOTHING,
    BadInput,
    event_number,
    is_whole,
    label,
    loosely,
    match,
    maybe_label,
    maybe_whole,
    refuse_plus,
    whole,
)

SheetReader = Callable[[Scene, Mapping[str, object], bool], facts.Sheet]
"""Reads KEY=VALUE pairs; the flag says that the character is new."""


def sheet_verbs(read_sheet: SheetReader) -> list[Verb]:
    def add(
        scene: Scene,
        name: str,
        sheet: Mapping[str, object] | None = None,
        player: str | None = None,
        npc: bool = False,
    ) -> facts.AddCharacter:
        if scene.amending:
            refuse_plus(sheet or {})
        return facts.AddCharacter(
            scene.new_name(name), read_sheet(scene, sheet or {}, True), maybe_label(player), npc
        )

    def change(
        scene: Scene,
        who: Ref,
        sheet: Mapping[str, object] | None = None,
        player: str | None = None,
        npc: bool | None = None,
    ) -> facts.SetSheet:
        if not sheet and player is None and npc is None:
            raise BadInput("Say what changes, such as hp=14.")
        refuse_plus(sheet or {})
        values = read_sheet(scene, sheet or {}, False)
        return facts.SetSheet(scene.character(who), values, player and label(player), npc)

    return [
        Verb(facts.AddCharacter, add, steps.add_character),
        Verb(facts.SetSheet, change, steps.set_sheet),
    ]


def keyed(
    scene: Scene, table: str, typed: Mapping[str, object], known: Iterable[str]
) -> dict[str, object]:
    """KEY=VALUE pairs under their proper keys. A later spelling of a key replaces an earlier."""
    keys = list(known)
    for key in typed:
        if match(key, keys, scene.words[table]) is None:
            _refuse_foreign(scene, table, key)
    return {scene.word(table, key, keys): value for key, value in typed.items()}


def _refuse_foreign(scene: Scene, table: str, key: str) -> None:
    own = scene.world.rules.system
    for other in map(system.load, set(system.names()) - {own}):
        rules = other.build(other.default())
        if key in (other.gear_keys if table == "gear" else other.sheet_keys(rules)):
            raise BadInput(
                "“{what}” belongs to the game {other}, and this campaign plays {game}. "
                "See: kronika --help",
                what=key,
                other=other.name,
                game=own,
            )


def require(sheet: Mapping[str, object], least: Mapping[str, int]) -> None:
    for key, example in least.items():
        if key not in sheet:
            raise BadInput(
                "A new character needs {key}. Add it like this: {key}={value}",
                key=key,
                value=example,
            )


def _care(scene: Scene, care: str | None) -> str | None:
    if care is None or loosely(care) in NOTHING:
        return None
    return scene.word("care", care, scene.world.rules.care)


def _rename(scene: Scene, who: Ref, name: str) -> facts.Rename:
    character = scene.character(who)
    return facts.Rename(character, scene.new_name(name, character))


def _start(scene: Scene, name: str, members: Iterable[Ref]) -> facts.StartFight:
    for fight in scene.world.fights.values():
        if loosely(fight.name) == loosely(name):
            raise BadInput(
                "A fight called {name} is going on already. Join it, or choose another name.",
                name=fight.name,
            )
    return facts.StartFight(scene.characters(members), label(name))


def _join(scene: Scene, fight: Ref, members: Iterable[Ref]) -> facts.JoinFight:
    return facts.JoinFight(scene.characters(members), scene.fight(fight))


def _leave(
    scene: Scene, who: Ref, fight: Ref | None = None, treat: str | None = None
) -> facts.LeaveFight:
    leaver = scene.character(who)
    if fight is None:
        character = scene.world.characters.get(leaver)
        if not character or not character.fights:
            raise BadInput("{name} is in no fight. See: kronika status", name=scene.name_of(leaver))
        fight = character.fights[-1]
    return facts.LeaveFight(leaver, scene.fight(fight), _care(scene, treat))


def _end(scene: Scene, fight: Ref | None = None, treat: str | None = None) -> facts.EndFight:
    return facts.EndFight(scene.fight(fight), _care(scene, treat))


def _round(scene: Scene, fight: Ref | None = None) -> facts.EndRound:
    return facts.EndRound(scene.fight(fight))


def _wound(
    scene: Scene,
    who: Ref,
    size: int | str,
    part: str | None = None,
    open: int | None = None,
    worsened: bool | None = None,
) -> facts.DeclareWound:
    severities = scene.world.rules.severities
    if is_whole(size) or not severities:
        size = whole(size, "HP", 1, MOST_HP)
    else:
        size = scene.word("wounds", str(size), severities)
    still_open = maybe_whole(open, "--open", 1, MOST_HP)
    worsened = None if still_open is None else bool(worsened)
    return facts.DeclareWound(scene.character(who), size, maybe_label(part), still_open, worsened)


def _treat(scene: Scene, who: Ref, care: str | None, wound: Ref | None = None) -> facts.Treat:
    named = None if wound is None else event_number(wound, "--wound")
    return facts.Treat(scene.character(who), _care(scene, care), named)


def _drink(scene: Scene, who: Ref, potion: str) -> facts.Drink:
    potion = scene.word("potions", potion, scene.world.rules.potions)
    return facts.Drink(scene.character(who), potion)


def _heal(scene: Scene, who: Ref, hp: int) -> facts.Heal:
    return facts.Heal(scene.character(who), whole(hp, "HP", 1, MOST_HP))


def personal(kind: Callable[[int], facts.Personal]) -> Callable[[Scene, Ref], facts.Fact]:
    """The builder of a fact that says no more than who."""
    return lambda scene, who: kind(scene.character(who))


def _group(kind: type[facts.Group]) -> Callable[[Scene, Iterable[Ref]], facts.Fact]:
    return lambda scene, members: kind(scene.characters(members))


def no_open_roll(scene: Scene, who: int) -> BadInput:
    return BadInput(
        "No roll is waiting for an answer from {name}. See: kronika due", name=scene.name_of(who)
    )


SHARED = [
    Verb(facts.Dawn, lambda scene: facts.Dawn(), steps.dawn),
    Verb(facts.Rename, _rename, steps.rename),
    Verb(facts.Pause, personal(facts.Pause), steps.set_activity),
    Verb(facts.Resume, personal(facts.Resume), steps.set_activity),
    Verb(facts.Retire, personal(facts.Retire), steps.set_activity),
    Verb(facts.Rest, _group(facts.Rest), steps.set_resting),
    Verb(facts.Travel, _group(facts.Travel), steps.set_resting),
    Verb(facts.StartFight, _start, fights.start),
    Verb(facts.JoinFight, _join, fights.join),
    Verb(facts.LeaveFight, _leave, fights.leave),
    Verb(facts.EndFight, _end, fights.end),
    Verb(facts.EndRound, _round, fights.end_round),
    Verb(facts.DeclareWound, _wound, steps.declare_wound),
    Verb(facts.Treat, _treat, steps.treat),
    Verb(facts.Drink, _drink, steps.drink),
    Verb(facts.Heal, _heal, steps.heal),
]
