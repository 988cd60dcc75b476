"""A campaign, with the further reads that the commands and the desk need. These are not public."""

import contextlib
from collections.abc import Iterator
from typing import Any

from journal.campaign import (
    dossiers,
    rulebook,
    settings,
)
from journal.campaign.campaign import Campaign
from journal.campaign.receipt import Receipt
from journal.campaign.refusals import refusing
from journal.campaign.roster.importing import Imported, Importer
from journal.campaign.roster.vocabulary import Vocabulary
from journal.campaign.standing import as_of
from journal.campaign.view import Audience, View
from journal.replay.fold import Replay
from journal.replay.journal import Journal
from journal.replay.public.journal import Withheld


class Workbench(Campaign):
    @property
    def identity(self) -> str:
        """Its UUID, which it keeps when it moves."""
        return self._row.uuid

    @property
    def language(self) -> str | None:
        """That of its reports, unless the reader chooses another."""
        with self._journal() as journal:
            return settings.language_of(journal)

    @property
    def location(self) -> str:
        """Its database, without any password."""
        return self._database.name

    def import_roster(
        self,
        data: bytes,
        file: str,
        *,
        language: str = "en",
        worksheet: str | None = None,
        **circumstances: Any,
    ) -> Imported:
        """Add the characters of a CSV or .xlsx file as one command, with `command`'s options."""
        with self.command(**circumstances) as command:
            importer = Importer(command, circumstances.get("after"))
            importer.record(data, file, language, worksheet)
        return importer.result()

    def roster_vocabulary(self) -> Vocabulary:
        """The columns and the words that a roster may use today."""
        with self._journal() as journal:
            rules = journal.system.build(rulebook.in_force(journal, None))
            return Vocabulary(journal.system, rules)

    def dice(
        self, action: str, /, *, day: int | None = None, thread: str | None = None, **arguments: Any
    ) -> rulebook.Dice:
        """The dice that a roll would need, and why."""
        with self._journal() as journal, refusing():
            return rulebook.dice(*as_of(journal, day, thread), action, arguments)

    def inbox(self, limit: int | None = None) -> dossiers.Inbox:
        """The posted rolls that no event uses: with `limit`, the last ones."""
        with self._journal() as journal:
            return dossiers.inbox(journal, Replay(journal).run(), limit)

    def view(self, audience: Audience) -> View:
        return View(self._journal, audience)

    @contextlib.contextmanager
    def fresh_view(self, audience: Audience) -> Iterator[View]:
        """Of the journal as it is now, whatever is recorded meanwhile. It trusts no checkpoint."""
        with self._database.read(self._row) as reader:
            journal = Journal(reader, trusts_checkpoints=False)
            yield View(lambda: contextlib.nullcontext(journal), audience)

    def record_for(
        self,
        audience: Audience,
        action: str,
        /,
        *,
        dry_run: bool = False,
        expect: int | None = None,
        **arguments: Any,
    ) -> Receipt:
        """As `record`, with the receipt as that audience may see it."""
        with self.command(dry_run=dry_run, expect=expect) as command:
            command.record(action, **arguments)
            # A dry run can be read only before it is rolled back.
            command.close(dry_run)
            view = View(lambda: contextlib.nullcontext(command.ledger.journal), audience)
            try:
                return view.receipt(command.receipt)
            except Withheld as secret:
                withheld = secret
        raise withheld
