"""All that `verify` checks: the chain, that each event can be read, and the caches."""

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING

import attrs

from journal.campaign.safekeeping import proof
from journal.campaign.safekeeping.proof import Seal, Verdict
from journal.errors import Refusal
from journal.replay import checkpoints, index
from journal.replay.fold import Replay
from journal.replay.journal import Journal
from journal.replay.public import checkpoints as players
from journal.replay.records import Adoption, Init
from rules.pace import Pace
from rules.system import take_steps

if TYPE_CHECKING:
    from journal.store.reader import Reader


def verify(reader: "Reader", seals: Sequence[Seal]) -> Verdict:
    verdict = proof.verify(reader.campaign.uuid, proof.links(reader), seals)
    if verdict.fault is not None:
        return verdict
    if seq := _first_unreadable(reader):
        return attrs.evolve(verdict, fault="unreadable", seq=seq)
    journal, wary = Journal(reader), Journal(reader, trusts_checkpoints=False)
    if not (
        _worlds_agree(journal, wary) and players.agree(journal, wary) and index.agrees(journal)
    ):
        return attrs.evolve(verdict, fault="checkpoint")
    return verdict


def _first_unreadable(reader: "Reader") -> int | None:
    seq = 1
    try:
        journal = Journal(reader)
        for event in itertools.chain.from_iterable(reader.scan()):
            seq = event.seq
            journal.meta(event)
            if isinstance(content := journal.content(event), Init | Adoption):
                journal.rules(seq, content)
    except Refusal:
        return seq
    return None


def _worlds_agree(journal: Journal, wary: Journal) -> bool:
    """Each that a read would use, against one fold from the beginning."""
    kept = checkpoints.digests(journal)
    if not kept:
        return True
    replay = Replay(wary, since=wary.first_day, pace=Pace())
    fresh, agreed = replay.world, set()

    def compare() -> None:
        if fresh.day in kept and kept[fresh.day] == checkpoints.digest(fresh):
            agreed.add(fresh.day)

    take_steps(fresh, replay.story.beats(min(max(kept), replay.story.today), compare))
    compare()
    return agreed == kept.keys()
