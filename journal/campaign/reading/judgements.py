"""A dispute as it is posted: the evidence, and what its ruling did on the day it was given."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import attrs
from attrs import frozen

from journal import progress
from journal.audit import luck, sources
from journal.audit.evidence import Evidence
from journal.audit.parts import each_about
from journal.campaign.names import Names, names_of
from journal.campaign.reading.dockets import Docket, docket_of, dockets
from journal.campaign.reading.dossiers import Dossier, dossier_of
from journal.campaign.reading.inquiry import Examined, examine_at
from journal.campaign.reading.logbook import Entry, entries_of
from journal.replay.compare import Difference, Fate, compare
from journal.replay.fold import Replay, world_of
from journal.replay.journal import Journal
from journal.replay.records import AMEND, Acceptance, Record, Ruling, Void
from journal.store.envelope import Event
from rules.facts import Answer, Fact, Roll
from rules.system import take_step
from rules.tables import Rules
from rules.typed import loosely
from rules.world import World


@frozen
class Deed:
    """One thing that a ruling did. With no `old` it added, and with no `new` it voided."""

    old: Fact | Record | None
    new: Fact | Record | None
    day: int
    moved_from: int | None = None


@frozen(kw_only=True)
class Judgement:
    docket: Docket
    entries: tuple[Entry, ...]
    """The disputed exchange, as it stood before the ruling."""
    played: dict[int, Examined]
    posts: tuple[Dossier, ...]
    luck: tuple[luck.Luck, ...]
    """The roller's record, where the claim is of luck."""
    deeds: tuple[Deed, ...]
    replayed: dict[int, Examined]
    """The exchange as the ruling left it, and what it added."""
    day: int
    """That of the ruling, on which the `differences` held."""
    differences: tuple[Difference, ...]
    fates: tuple[Fate, ...]
    settled: tuple[str, ...]
    """The codes of the findings that it settled."""
    names: Names


def judgement_of(journal: Journal, id: int | str) -> Judgement:
    judged = _judged(journal, docket_of(journal, id))
    refs = _refs(judged)
    posts = sources.about(journal, refs, for_audit=False) if refs else sources.Sources([], [])
    return _completed(journal, judged, _dossiers(Evidence(journal, posts), refs))


def rulings(journal: Journal) -> list[Judgement]:
    """Of all the disputes that are settled, in about one fold."""
    settled = [each for each in dockets(journal) if each.ruling]
    judged: dict[int, Judgement] = {}
    rules: dict[int, Rules] = {}
    for number, docket in enumerate(sorted(settled, key=lambda each: _span(journal, each))):
        with progress.share(0.7 * number / len(settled), 0.7 * (number + 1) / len(settled)):
            judged[docket.entry.event.seq] = _sharing(_judged(journal, docket), rules)
    refs = {ref for each in judged.values() for ref in _refs(each)}
    cited = (entry.citation for each in judged.values() for entry in each.entries)
    loose = {each.ref for each in cited if each and not each.post}
    filed: dict[str, list[Dossier]] = {}
    with progress.share(0.7, 1):
        for evidence in each_about(journal, refs) if refs else ():
            filed |= _dossiers(evidence, loose | (evidence.posts.keys() & refs))
    return [_completed(journal, judged[each.entry.event.seq], filed) for each in settled]


def _sharing(judged: Judgement, rules: dict[int, Rules]) -> Judgement:
    """Each fold has built the same rules anew, and all the judgements are held at once."""
    played, replayed = (
        {n: attrs.evolve(e, rules=rules.setdefault(e.rules_seq, e.rules)) for n, e in each.items()}
        for each in (judged.played, judged.replayed)
    )
    return attrs.evolve(judged, played=played, replayed=replayed)


def _judged(journal: Journal, docket: Docket) -> Judgement:
    """Still without its posts, and the luck of their roller."""
    subject = journal.subject(docket.dispute.seq)
    start, end = _span(journal, docket)
    before, after = journal.at(start), journal.at(end)
    own = [e for e in journal.reader.events(range(start + 1, end + 1)) if _is_deed(journal, e)]
    # The GM may have corrected it first, and ruled afterwards.
    aimed = before.reader.aimed_at([subject.seq]) if docket.verdict == "upheld" else []
    struck = before.corrections([subject.seq]).struck
    early = [e for e in aimed if e.seq > docket.entry.event.seq and e.seq not in struck]
    first = journal.at(early[0].seq - 1) if early else before
    asked = first.current(subject.seq)
    seqs = {subject.seq, asked.against if isinstance(asked, Answer) else subject.seq}
    since = min(e.day for e in (*journal.reader.events(seqs), *own))
    played, world = _fold(first, seqs, since)
    was = _fold(before, (), since)[1] if early else world
    touched = seqs | {event.target or event.seq for event in own}
    replayed, now = _fold(after, touched, since) if own or early else ({}, was)
    changed = compare(was, now)
    entries = tuple(entries_of(first, first.reader.events({*seqs, *played})))
    return Judgement(
        docket=docket,
        entries=entries,
        played=played,
        posts=(),
        luck=(),
        deeds=_deeds(first, after, [*early, *own]),
        replayed=replayed,
        day=now.day,
        differences=changed.characters,
        fates=changed.fates,
        settled=_settled(journal, docket),
        names=names_of(after, now, [asked, *(e.step.content for e in replayed.values())]),
    )


def _span(journal: Journal, docket: Docket) -> tuple[int, int]:
    """The journal's last event before the ruling's corrections, and after them."""
    if docket.ruling is None:
        return journal.reader.head, journal.reader.head
    event = docket.ruling.event
    if first := journal.record(Ruling, event).first:
        return first - 1, event.seq
    # Earlier releases put the one correction after its ruling.
    following = journal.reader.event(event.seq + 1)
    is_own = following and (following.batch, following.target) == (event.batch, docket.dispute.seq)
    return event.seq, event.seq + bool(is_own)


def _is_deed(journal: Journal, event: Event) -> bool:
    return event.kind in (AMEND, Void.KIND) or event.kind in journal.system.verbs


def _fold(journal: Journal, seqs: Collection[int], since: int) -> tuple[dict[int, Examined], World]:
    """These facts and their answers are looked at on the way."""
    replay = Replay(journal, since=since)
    world, beats = replay.world, replay.beats
    examined = {}
    for seq, step, fact in beats:
        if (seq in seqs and isinstance(fact, Fact)) or getattr(fact, "against", None) in seqs:
            examined[seq] = examine_at(journal, world, seq, step, fact)
        else:
            take_step(world, seq, step, fact)
    return examined, world


def _refs(judged: Judgement) -> list[str]:
    return [each.citation.post or each.citation.ref for each in judged.entries if each.citation]


def _dossiers(evidence: Evidence, refs: Collection[str]) -> dict[str, list[Dossier]]:
    found = {ref: evidence.candidates(ref) for ref in refs}
    return {ref: [dossier_of(evidence, p) for p in posts] for ref, posts in found.items() if posts}


def _completed(
    journal: Journal, judged: Judgement, filed: Mapping[str, list[Dossier]]
) -> Judgement:
    """With the versions of its posts that had been saved by then."""
    start, end = _span(journal, judged.docket)
    own = {each.key: each for ref in _refs(judged) for each in filed.get(ref, ())}.values()
    then = (attrs.evolve(d, versions=tuple(v for v in d.versions if v.seq <= end)) for d in own)
    judged = attrs.evolve(judged, posts=tuple(each for each in then if each.versions))
    if not judged.docket.dispute.luck:
        return judged
    before = journal.at(start)
    examined = judged.played.get(journal.subject(judged.docket.dispute.seq).seq)
    return attrs.evolve(judged, luck=_record(before, world_of(before), examined, judged.posts))


def _record(
    journal: Journal, world: World, examined: Examined | None, posts: Sequence[Dossier]
) -> tuple[luck.Luck, ...]:
    if examined is None or not isinstance(roll := examined.step.content, Roll):
        return ()
    judged = [e for e in luck.of_everyone(journal, world) if e.sides == examined.sides]
    if roll.source == "rolled":
        return tuple(each for each in judged if each.role == "kronika")
    seq, character = examined.step.seq, world.characters.get(roll.who)
    cited = journal.corrections([seq]).amended.get(seq, journal.event(seq))
    rollers = [r.result.roller for post in posts for r in post.rolls if seq in r.used_by]
    if character:
        rollers.append(cited.recorded_by if character.npc else character.player or character.name)
    known = {loosely(each.roller): each for each in judged if each.role != "kronika"}
    return tuple(known[loosely(n)] for n in rollers if n is not None and loosely(n) in known)[:1]


def _deeds(before: Journal, after: Journal, events: Sequence[Event]) -> tuple[Deed, ...]:
    added = [e for e in events if e.target is None]
    known = before.reader.events({e.target for e in events if e.target})
    struck = after.corrections(e.seq for e in known).struck
    deeds = []
    for event in known:
        old, new = before.current(event.seq), after.current(event.seq)
        twin = next((e for e in added if _unaimed(after.content(e)) == _unaimed(new)), None)
        if event.seq in struck and twin:
            added.remove(twin)
            deeds.append(Deed(old, new, twin.day, event.day))
        elif event.seq in struck:
            deeds.append(Deed(old, None, event.day))
        elif _unaimed(old) != _unaimed(new) or event.seq == events[0].target:
            deeds.append(Deed(old, new, event.day))
    return (*deeds, *(Deed(None, after.content(e), e.day) for e in added))


def pointers(content: object) -> Iterator[str]:
    """Its fields that name the roll which it answers, or the wound which it tends."""
    return (name for name in ("against", "wound") if getattr(content, name, None))


def _unaimed(content: Fact | Record | None) -> object:
    """A move gives a fact a new number, and so changes those that name it."""
    return content and attrs.evolve(content, **dict.fromkeys(pointers(content), 0))


def _settled(journal: Journal, docket: Docket) -> tuple[str, ...]:
    if docket.ruling is None:
        return ()
    seq = docket.ruling.event.seq
    return tuple(each.code for _, each in journal.live(Acceptance) if each.ruling == seq)
