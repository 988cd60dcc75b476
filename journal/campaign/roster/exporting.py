"""The present roster, with only what was entered on each sheet."""

from collections.abc import Mapping

from attrs import frozen

from journal.campaign.roster.vocabulary import Vocabulary
from journal.replay.fold import world_of
from journal.replay.journal import Journal
from rules.views import CharacterView, character_view


@frozen
class Present:
    words: Vocabulary
    characters: tuple[CharacterView, ...]
    entered: Mapping[int, Mapping[str, int | str]]
    """By character. What the rules work out is not here, so it stays theirs."""


def present(journal: Journal, day: int | None) -> Present:
    world = world_of(journal, day)
    people = sorted(world.characters.values(), key=lambda each: each.npc)
    entered: dict[int, dict[str, int | str]] = {}
    for each in people:
        most = {} if "hp" in world.rules.house.derived else {"hp": each.max_hp}
        entered[each.id] = {**most, **each.sheet, **each.traits, **each.counters}
    views = tuple(character_view(world, each) for each in people)
    return Present(Vocabulary(journal.system, world.rules), views, entered)
