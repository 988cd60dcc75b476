"""Who is who, for putting names on ids; and what players may not see."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from journal.replay.fold import Replay
from journal.replay.journal import Journal
from journal.replay.records import AMEND, Thread
from rules.facts import AddCharacter, Rename, StartFight
from rules.world import World


@frozen
class Cast:
    game: str
    names: Mapping[int, str]
    """Of characters and fights."""
    npcs: frozenset[int]


@frozen
class Secrets:
    seqs: frozenset[int]
    """The secret events. A character, fight or wound that one of them made is secret too."""
    names: Mapping[int, str]
    """The last name that players heard, for those who were renamed in secret."""
    npcs: frozenset[int]
    """Those of today, whose numbers are the GM's on any earlier day too."""
    threads: frozenset[str]


def cast_of(journal: Journal, world: World, facts: Iterable[object] = ()) -> Cast:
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
    return Cast(journal.system.name, names, frozenset(npcs))


def secrets_of(journal: Journal) -> Secrets:
    secret = set(journal.reader.secret_seqs())
    amendments = [e for e in journal.reader.of_kind(AMEND) if e.seq in secret] if secret else []
    struck = journal.corrections(each.seq for each in amendments).struck
    secret |= {each.target for each in amendments if each.seq not in struck and each.target}
    namings = journal.reader.of_kind(AddCharacter.KIND, Rename.KIND) if secret else []
    corrections = journal.corrections(event.seq for event in namings)
    heard, masked = {}, set()
    for event in sorted(namings, key=lambda each: (each.day, each.seq)):
        fact = journal.fact(event, corrections.amended.get(event.seq))
        assert isinstance(fact, AddCharacter | Rename)
        who = fact.who if isinstance(fact, Rename) else event.seq
        if event.seq in secret:
            masked.add(who)
        elif event.seq not in corrections.struck:
            heard[who] = fact.name
    return Secrets(
        frozenset(secret),
        {who: heard[who] for who in masked & heard.keys()},
        cast_of(journal, Replay(journal).run()).npcs,
        frozenset(thread.name for event, thread in journal.live(Thread) if event.seq in secret),
    )
