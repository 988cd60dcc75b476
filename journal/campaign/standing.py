"""How things stand: the roster, what is due, and what is coming."""

import datetime
from collections.abc import Iterable

from attrs import frozen

from journal.campaign.cast import Cast, cast_of
from journal.campaign.circumstances import day_number
from journal.campaign.threads import find_thread, threads_of
from journal.errors import Refusal
from journal.replay.fold import Replay, today_of
from journal.replay.journal import Journal
from journal.replay.records import Thread
from journal.store.envelope import timestamp
from rules.findings import Due
from rules.forecast import Forecast, forecast
from rules.typed import event_number, is_whole
from rules.views import CharacterView, FightView, character_view, fight_view
from rules.world import World

WARNING_DAWNS = 3


@frozen(kw_only=True)
class Status:
    campaign: str
    day: int
    seq: int
    """The last event that the journal knew."""
    today: int
    characters: tuple[CharacterView, ...]
    fights: tuple[FightView, ...]
    threads: tuple[Thread, ...]
    due: tuple[Due, ...]
    attacks: tuple[Due, ...]
    """Those that fighters may still make in this round."""
    warnings: tuple[Forecast, ...]
    cast: Cast


@frozen
class Outlook:
    day: int
    care: str | None
    forecasts: tuple[Forecast, ...]
    cast: Cast


def as_of(
    journal: Journal,
    day: int | str | None = None,
    thread: str | None = None,
    known_at: int | str | datetime.datetime | None = None,
) -> tuple[Journal, int | None]:
    """The journal as it was known, and the game day to read up to."""
    if known_at is not None:
        journal = journal.at(_head_at(journal, known_at))
    if thread is None:
        return journal, day_number(day)
    if day is not None:
        raise Refusal("Give only one of --day and --thread.")
    return journal, find_thread(journal, today_of(journal), thread).day


def _head_at(journal: Journal, known_at: int | str | datetime.datetime) -> int:
    if is_whole(str(known_at).lstrip("#")):
        return journal.event(event_number(known_at, "--known-at")).seq
    text = str(known_at).strip()
    try:
        moment = datetime.datetime.fromisoformat(text)
        if len(text) <= len("2026-12-24"):
            moment = datetime.datetime.combine(moment, datetime.time.max)
        elif not moment.microsecond:
            moment = moment.replace(microsecond=999_999)
        head = journal.reader.last_seq_by(timestamp(moment))
    except (ValueError, OverflowError, OSError):
        raise Refusal(
            "--known-at takes an event's number, or a time like 2026-03-14T20:30, not “{value}”.",
            value=text,
        ) from None
    if not head:
        raise Refusal("The campaign had not begun by {time}. Choose a later time.", time=text)
    return head


def warnings_for(world: World, people: Iterable[int]) -> tuple[Forecast, ...]:
    """Those who are about to worsen or die."""
    untreated = (
        who
        for who in people
        if who in world.wounded and any(w.care is None for w in world.characters[who].wounds)
    )
    soon = (forecast(world, who, dawns=WARNING_DAWNS) for who in untreated)
    return tuple(each for each in soon if each.dies_on is not None or each.worsens_on is not None)


def find_character(journal: Journal, replay: Replay, name: str | int) -> int:
    """A name of today finds its bearer on an earlier day too."""
    world = replay.world
    today = world if world.day == replay.story.today else Replay(journal).run()
    return journal.system.scene(world, today).character(f"#{name}" if type(name) is int else name)


def status(journal: Journal, day: int | None, name: str | int | None) -> Status:
    replay = Replay(journal, day=day)
    world, today = replay.run(), replay.story.today
    people = list(world.characters) if name is None else [find_character(journal, replay, name)]
    return Status(
        campaign=journal.init.name,
        day=world.day,
        seq=journal.reader.head,
        today=today,
        characters=tuple(character_view(world, world.characters[who]) for who in people),
        fights=tuple(fight_view(world, fight) for fight in world.fights.values()),
        threads=tuple(threads_of(journal, today).values()),
        due=tuple(due for due in journal.system.due(world) if name is None or due.who in people),
        attacks=tuple(a for f in world.fights.values() for a in journal.system.attacks(world, f)),
        warnings=warnings_for(world, people),
        cast=cast_of(journal, world),
    )


def outlook(journal: Journal, day: int | None, name: str | int | None, care: str | None) -> Outlook:
    replay = Replay(journal, day=day)
    world = replay.run()
    hurt = [c.id for c in world.characters.values() if c.id in world.wounded or c.unexplained]
    people = sorted(hurt) if name is None else [find_character(journal, replay, name)]
    if care is not None:
        care = journal.system.scene(world).word("care", care, world.rules.care)
    forecasts = tuple(forecast(world, who, care) for who in people)
    return Outlook(world.day, care, forecasts, cast_of(journal, world))
