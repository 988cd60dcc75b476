"""How things stand: the roster, what is due, and what is coming."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from journal.campaign.names import Names, names_of
from journal.campaign.reading.dates import dating_of
from journal.campaign.reading.threads import threads_of
from journal.replay.fold import today_of, world_of
from journal.replay.journal import Journal
from journal.replay.threads import CastThread
from rules import threads
from rules.calendars import Dating
from rules.findings import Due
from rules.forecast import Forecast, forecast
from rules.views import CharacterView, FightView, character_view, fight_view
from rules.world import Character, World

WARNING_DAWNS = 3


@frozen
class Overlap:
    """Someone is whole in a later thread, while an earlier one may still hurt them."""

    who: int
    earlier: CastThread
    later: CastThread


@frozen(kw_only=True)
class Status:
    campaign: str
    day: int
    seq: int
    """The last event that the journal knew."""
    today: int
    characters: tuple[CharacterView, ...]
    fights: tuple[FightView, ...]
    threads: tuple[CastThread, ...]
    overlaps: tuple[Overlap, ...]
    dating: Dating | None
    due: tuple[Due, ...]
    attacks: tuple[Due, ...]
    """Those that fighters may still make in this round."""
    warnings: tuple[Forecast, ...]
    names: Names


@frozen
class Outlook:
    day: int
    care: str | None
    forecasts: tuple[Forecast, ...]
    names: Names


def warnings_for(world: World, people: Iterable[int]) -> tuple[Forecast, ...]:
    """Those who are about to worsen or die."""
    untreated = (
        who
        for who in people
        if who in world.affected
        or (who in world.wounded and any(w.care is None for w in world.characters[who].wounds))
    )
    soon = (forecast(world, who, most=WARNING_DAWNS) for who in untreated)
    return tuple(each for each in soon if each.dies_on is not None or each.worsens_on is not None)


def find_character(journal: Journal, world: World, name: str | int) -> int:
    """A name of today finds its bearer on an earlier day too."""
    today = world_of(journal)
    return journal.system.scene(world, today).character(f"#{name}" if type(name) is int else name)


def _overlaps(world: World, listed: Iterable[CastThread]) -> Iterator[Overlap]:
    by_day = sorted((t for t in listed if t.day <= world.day), key=lambda each: each.day)
    for who in sorted(world.pace.days.keys() & world.characters.keys()):
        own, character = [each for each in by_day if who in each.cast], world.characters[who]
        if own and not (character.wounds or character.dead):
            yield from (Overlap(who, each, own[-1]) for each in own if each.day < own[-1].day)


def status(journal: Journal, day: int | None, name: str | int | None) -> Status:
    world, today, game = world_of(journal, day), today_of(journal), journal.system
    people = list(world.characters) if name is None else [find_character(journal, world, name)]
    listed = tuple(threads_of(journal, today).values())
    stages = ((key, threads.stage_of(world, key)) for key in world.fights)
    owed = threads.due_anywhere(world, game.due)
    return Status(
        campaign=journal.init.name,
        day=world.day,
        seq=journal.reader.head,
        today=today,
        characters=tuple(character_view(world, world.characters[who]) for who in people),
        fights=tuple(fight_view(world, key) for key in world.fights),
        threads=listed,
        overlaps=tuple(each for each in _overlaps(world, listed) if each.who in people),
        dating=dating_of(journal),
        due=tuple(due for due in owed if name is None or due.who in people),
        attacks=tuple(a for key, stage in stages for a in game.attacks(stage, stage.fights[key])),
        warnings=warnings_for(world, people),
        names=names_of(journal, world),
    )


def _is_touched(character: Character) -> bool:
    return bool(character.wounds or character.effects) and not character.dead


def outlook(journal: Journal, day: int | None, name: str | int | None, care: str | None) -> Outlook:
    world = world_of(journal, day)
    hurt = [c.id for c in world.characters.values() if c.unexplained or _is_touched(c)]
    people = sorted(hurt) if name is None else [find_character(journal, world, name)]
    if care is not None:
        care = journal.system.scene(world).word("care", care, world.rules.care)
    forecasts = tuple(forecast(world, who, care) for who in people)
    return Outlook(world.day, care, forecasts, names_of(journal, world))
