"""A campaign, with the further reads that the commands and the desk need. These are not public."""

from collections.abc import Collection
from typing import Any

from journal.audit import luck
from journal.campaign import (
    disputes,
    dossiers,
    explanation,
    inquiry,
    rule_changes,
    rulebook,
    settings,
)
from journal.campaign.campaign import Campaign
from journal.campaign.cast import Secrets, secrets_of
from journal.campaign.disputes import Case
from journal.campaign.roster.importing import Imported, Importer
from journal.campaign.roster.vocabulary import Vocabulary
from journal.replay.fold import Replay
from rules.typed import event_number


class Workbench(Campaign):
    @property
    def identity(self) -> str:
        """Its UUID, which it keeps when it moves."""
        return self._row.uuid

    @property
    def language(self) -> str | None:
        """That of its reports, unless the reader chooses another."""
        with self._reading() as (journal, _):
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
        with self._reading() as (journal, day):
            rules = journal.system.build(rulebook.in_force(journal, day))
            return Vocabulary(journal.system, rules)

    def explain_all(
        self, people: Collection[int], *, supposing: rule_changes.Trial | None = None
    ) -> dict[int, explanation.Explanation]:
        """By id, as they stand or as they would under rules that were tried."""
        with self._reading() as (journal, day):
            return explanation.explain_all(
                journal, day, people, [supposing.event] if supposing else ()
            )

    def dice(
        self, action: str, /, *, day: int | None = None, thread: str | None = None, **arguments: Any
    ) -> rulebook.Dice:
        """The dice that a roll would need, and why."""
        with self._reading(day=day, thread=thread) as (journal, until):
            return rulebook.dice(journal, until, action, arguments)

    def inquire(self, seq: int | str) -> inquiry.Inquiry:
        """One event's dice, arithmetic and consequences."""
        with self._reading() as (journal, _):
            return inquiry.inquire(journal, event_number(seq))

    def inquire_post(self, post: str) -> inquiry.PostInquiry:
        """A saved post with its versions, its rolls and its findings."""
        with self._reading() as (journal, _):
            return inquiry.inquire_post(journal, post)

    def inbox(self, limit: int | None = None) -> dossiers.Inbox:
        """The posted rolls that no event uses: with `limit`, the last ones."""
        with self._reading() as (journal, _):
            return dossiers.inbox(journal, Replay(journal).run(), limit)

    def luck(self, *, secret: bool = True) -> list[luck.Luck]:
        """Each roller against fair dice. Without `secret`, only the rolls that players may see."""
        with self._reading() as (journal, _):
            today = Replay(journal).run()
            if secret:
                return luck.judge(luck.throws_of(journal, today, None))
            hidden = secrets_of(journal)
            for who, name in hidden.names.items():
                if who in today.characters:
                    today.characters[who].name = name
            return luck.judge(luck.throws_of(journal, today, hidden.seqs))

    def disputes(self) -> disputes.Dockets:
        with self._reading() as (journal, _):
            return disputes.listing(journal)

    def dispute(self, id: int | str, *, dice: str | None = None) -> Case:
        """The whole case, and what each ruling would do. `dice` adds a throw to weigh."""
        with self._reading() as (journal, _):
            return disputes.case_of(journal, id, dice)

    def rules_history(self) -> list[rulebook.Edition]:
        with self._reading() as (journal, _):
            return rulebook.history(journal)

    def secrets(self) -> Secrets:
        """What a report for players must leave out."""
        with self._reading() as (journal, _):
            return secrets_of(journal)
