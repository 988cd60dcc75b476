"""Who is who, for putting names on ids."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from journal.replay.journal import Journal
from rules.facts import AddCharacter, StartFight
from rules.world import World


@frozen
class Names:
    game: str
    by_id: Mapping[int, str]
    """Of characters and fights."""
    npcs: frozenset[int]


def names_of(journal: Journal, world: World, facts: Iterable[object] = ()) -> Names:
    """`facts` may name fights that have ended."""
    names = {who: character.name for who, character in world.characters.items()}
    npcs = {who for who, character in world.characters.items() if character.npc}
    # Those who were voided, or who come later, are still named by events.
    added = {seq for seq, _ in journal.reader.days_of(AddCharacter.KIND, journal.first_day)}
    fights = {getattr(fact, "fight", 0) for fact in facts}
    for event in journal.reader.events((added | fights) - names.keys()):
        fact = journal.content(event)
        if isinstance(fact, AddCharacter | StartFight):
            names[event.seq] = fact.name
        if isinstance(fact, AddCharacter) and fact.npc:
            npcs.add(event.seq)
    names |= {fight.id: fight.name for fight in world.fights.values()}
    return Names(journal.system.name, names, frozenset(npcs))
