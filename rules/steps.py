"""The steps for sheets, days and care, which every game shares."""

from rules import facts, threads, wounds
from rules.fights import count_owed
from rules.findings import IDLE
from rules.rolls import flag_if_dead, lapse
from rules.tables import Rules
from rules.world import Character, Dangling, World, Wound, row


def adopt(world: World, rules: Rules) -> None:
    """Take up a ruleset, unless one that was recorded later is already in force."""
    if world.seq > world.rules_seq:
        world.rules, world.rules_seq = rules, world.seq
        for who in sorted(world.wounded):
            wounds.settle(world, world.characters[who])


def dawn(world: World, _: facts.Dawn) -> None:
    wounded = world.wounded
    if world.pace.casts:
        threads.hold_back(world)
        wounded = {who for who in wounded if world.pace.days.get(who, world.day + 1) > world.day}
    world.day += 1
    if world.openings:
        lapse(world, lambda opening: opening.fight is None)
    world.on_dawn()
    for who in sorted(wounded):
        character = world.characters[who]
        if world.account.tells_idle:
            _tell_idle(world, character)
        if not character.fights and character.activity == "active":
            wounds.pass_dawn(world, character)


def _tell_idle(world: World, character: Character) -> None:
    if character.activity != "active":
        world.change(IDLE, character.id, why="paused", name=None)
    elif character.fights:
        fight = world.fights[character.fights[-1]]
        world.change(IDLE, character.id, why="fighting", name=fight.name)
    else:
        needs_rest = world.rules.healing.needs_rest and not character.resting
        if needs_rest and any(wound.care for wound in character.wounds):
            world.change(IDLE, character.id, why="travelling", name=None)
        for thread in dict.fromkeys(w.waits for w in character.wounds if w.waits and not w.care):
            world.change(IDLE, character.id, why="waiting", name=thread)


def add_character(world: World, fact: facts.AddCharacter) -> None:
    character = world.CHARACTER(id=world.seq, name=fact.name, player=fact.player, npc=fact.npc)
    _write_sheet(world, character, fact.sheet)
    world.characters[character.id] = character


def set_sheet(world: World, fact: facts.SetSheet) -> None:
    character = world.character(fact.who)
    most = character.sheet["hp"]
    _write_sheet(world, character, fact.sheet)
    if raised := character.sheet["hp"] - most:
        world.change("maximum", character.id, raised=raised, old=most, new=most + raised)
    if fact.player is not None:
        character.player = fact.player or None
    if fact.npc is not None:
        character.npc = fact.npc
    wounds.settle(world, character)


def _write_sheet(world: World, character: Character, sheet: facts.Sheet) -> None:
    world.write_sheet(character, sheet)
    character.hp = character.sheet["hp"] - sum(wound.open for wound in character.wounds)


def rename(world: World, fact: facts.Rename) -> None:
    world.character(fact.who).name = fact.name


def set_activity(world: World, fact: facts.SetActivity) -> None:
    character = world.character(fact.who)
    character.activity = fact.ACTIVITY
    count_owed(world, character)


def set_resting(world: World, fact: facts.Rest | facts.Travel) -> None:
    for character in [world.character(who) for who in fact.members]:
        character.resting = isinstance(fact, facts.Rest)


def declare_wound(world: World, fact: facts.DeclareWound) -> None:
    character = world.character(fact.who)
    severity: str | None
    if isinstance(fact.size, str):
        severity, damage = fact.size, row(world.rules.severities, fact.size).damage
    else:
        severity, damage = wounds.severity_by_damage(world, fact.size), fact.size
    still_open = damage if fact.open is None else fact.open
    if still_open > damage and fact.worsened is False:
        world.flag("open-too-high", who=character.id, open=still_open, damage=damage)
    if not flag_if_dead(world, character) and still_open:
        wound = Wound(world.seq, severity, still_open, fact.part, tended=still_open < damage)
        wounds.inflict(world, character, wound, "wound")


def treat(world: World, fact: facts.Treat) -> None:
    character = world.character(fact.who)
    if fact.care is not None:
        row(world.rules.care, fact.care)
    if flag_if_dead(world, character):
        return
    chosen = [wound for wound in character.wounds if fact.wound in (None, wound.id)]
    if fact.wound is not None and not chosen:
        raise Dangling("wound", fact.wound)
    wounds.give_care(world, character, chosen, fact.care)


def drink(world: World, fact: facts.Drink) -> None:
    character, potion = world.character(fact.who), row(world.rules.potions, fact.potion)
    if flag_if_dead(world, character):
        return
    character.potion, character.potion_ticks = fact.potion, potion.rounds
    if not character.fights:
        _note_if_unhurt(world, character)
        wounds.tick_potion(world, character, potion.rounds)
    elif world.rules.healing.potions_in_fight:
        world.remark("potion-ticks", character.id, gain=potion.hp, count=potion.rounds)
    else:
        world.remark("potion-waits", character.id)


def heal(world: World, fact: facts.Heal) -> None:
    character = world.character(fact.who)
    if not flag_if_dead(world, character):
        _note_if_unhurt(world, character)
        wounds.mend(world, character, character.wounds, fact.hp, "heal")


def _note_if_unhurt(world: World, character: Character) -> None:
    if not character.wounds:
        world.remark("unhurt", character.id)
