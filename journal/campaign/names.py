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


def names_of(journal: Journal, world: World, facts: Iterable[object] = ()) -> Names:
    """`facts` may name fights that have ended."""
    names = {key: each.name for key, each in world.characters.items()}
    # Those who were voided, or who come later, are still named by events.
    added = {seq for seq, _ in journal.reader.days_of(AddCharacter.KIND, journal.first_day)}
    fights = {getattr(fact, "fight", 0) for fact in facts}
    for event in journal.reader.events((added | fights) - names.keys()):
        if isinstance(fact := journal.content(event), AddCharacter | StartFight):
            names[event.seq] = fact.name
    return Names(journal.system.name, names | {f.id: f.name for f in world.fights.values()})
