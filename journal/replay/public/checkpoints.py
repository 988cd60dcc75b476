"""The players' part of each checkpoint, so that their view need not start at the first secret."""

from typing import TYPE_CHECKING

import attrs
import msgspec

from journal.replay import checkpoints, marks
from journal.replay.journal import Journal
from journal.replay.public.secrets import Known, secrets_of, stored_secrets

if TYPE_CHECKING:
    from journal.store.writer import Writer


def complete(journal: Journal, writer: "Writer") -> None:
    """Those that the writer has made."""
    secrets = secrets_of(journal) if writer.saved_days else None
    if secrets is None or not (secrets.seqs or secrets.retouched):
        return
    known = msgspec.json.encode(Known(writer.head, secrets)).decode()
    for day in sorted(writer.saved_days):
        for bare in checkpoints.stored(journal, day + 1, day):
            world, truth = marks.after(day, journal, secrets)
            players = checkpoints.text_of(world) if world and truth else ""
            fuller = attrs.evolve(bare, secrets=known, players=players)
            checkpoints.replace(writer, journal.system, fuller)


def agree(journal: Journal, wary: Journal) -> bool:
    """Each against what `wary`, which trusts none, works out."""
    days = []
    for each in checkpoints.stored(journal, None):
        if then := stored_secrets(each):
            days.append((then.head, each.day))
    now = secrets_of(wary) if days else None
    for head, day in sorted(days):
        for each in checkpoints.stored(journal, day + 1, day):
            then = Known(head, secrets_of(wary.at(head)))
            if then != stored_secrets(each):
                return False
            if now and then.agrees_with(now):
                kept, (due, _) = each.players or each.world, marks.after(day, wary, now)
                seen = checkpoints.world_of(journal.system, kept)
                if due is None or checkpoints.digest(seen) != checkpoints.digest(due):
                    return False
    return True
