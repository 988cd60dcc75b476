"""The public face of a campaign. What docs/python.md says of it is kept for ever."""

import contextlib
import os
import random
import secrets
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Self

from journal.campaign.reading import (
    dates,
    explanation,
    inquiry,
    languages,
    logbook,
    overview,
    rulebook,
    trials,
)
from journal.campaign.reading.news import News
from journal.campaign.reading.rounds import Round
from journal.campaign.reading.trials import Source
from journal.campaign.reading.view import Audience, View
from journal.campaign.refusals import Stale
from journal.campaign.safekeeping import archive, proof, replacing, soundness
from journal.campaign.writing.command import Command
from journal.campaign.writing.ledger import Ledger
from journal.campaign.writing.receipt import Receipt
from journal.errors import Refusal
from journal.replay import codec
from journal.replay.journal import Journal
from journal.replay.memory import Memory
from journal.replay.records import Init
from rules import system
from rules.calendars import Dating
from rules.ruleset import Ruleset
from rules.starters import starter
from rules.typed import day_number, label, loosely, match

if TYPE_CHECKING:
    from journal.campaign.posts.drafts import Draft
    from journal.store.database import Database
    from journal.store.reader import CampaignRow

Location = str | os.PathLike[str]
"""A SQLite file, or a postgresql:// address."""

_SEED = secrets.randbits(256)
"""One for the process, since the desk opens the campaign anew for each request."""


def _connect(db: Location, *, create: bool = False) -> "Database":
    from journal.store.database import Database  # SQLAlchemy is slow to import

    return Database(os.fspath(db), create=create)


class Campaign:
    """Holds no connection: each call reads the journal as it is then.

    Every method raises `Refusal` where it cannot do its job. A reading method that takes `**when`
    takes `day`, `thread` and `known_at`, as the commands do.
    """

    def __init__(self, database: "Database", row: "CampaignRow") -> None:
        """Use `create` or `open`."""
        self._database = database
        self._row = row
        self.memory = Memory()
        """No promise to programs. The desk hands it from one request to the next."""
        self._own = View(self._journal, "gm")

    @classmethod
    def create(
        cls,
        db: Location,
        name: str,
        *,
        rules: Source = "d10",
        day: int | str = 1,
        by: str = "",
        language: str | None = None,
    ) -> Self:
        """Start a campaign. `rules` names a game or a starter, or is a ruleset."""
        language = languages.checked(language)
        rules = starter(rules, language or "en") or rules
        game = match(rules, system.names(), {}) if isinstance(rules, str) else None
        changes = {"system": game} if game else trials.read_changes(rules, language or "en")
        chosen = system.load(str(changes.get("system", "d10")))
        init = Init(label(name), chosen.resolve(chosen.default(), changes)[0], language)
        first, by = day_number(day) or 0, label(by) if by else ""
        database = _connect(db, create=True)
        with database.found(init.name) as writer:
            writer.append(Init.KIND, first, codec.encode(init), by=by)
        return cls(database, writer.campaign)

    @classmethod
    def open(cls, db: Location, name: str | None = None) -> Self:
        """`name` is needed only where the database holds several campaigns."""
        database = _connect(db)
        rows = database.campaigns()
        fitting = [row for row in rows if name in (None, row.name)]
        fitting = fitting or [row for row in rows if loosely(row.name) == loosely(name or "")]
        if len(fitting) != 1:
            raise Refusal(
                "Choose one of the campaigns in {db} with --campaign: {choices}.",
                db=database.name,
                choices=", ".join(row.name for row in rows),
            )
        return cls(database, fitting[0])

    @classmethod
    def restore(cls, db: Location, file: archive.File) -> Self:
        """Add the campaign of an export, which is checked first."""
        saved = archive.Archive(file)
        database = _connect(db, create=True)
        with database.found(saved.name, saved.header.campaign) as writer:
            saved.copy_to(writer)
        return cls(database, writer.campaign)

    @classmethod
    def names(cls, db: Location) -> list[str]:
        """The campaigns that a database holds."""
        return [row.name for row in _connect(db).campaigns()]

    @property
    def name(self) -> str:
        return self._row.name

    @property
    def head(self) -> int:
        """The number of its last event."""
        with self._database.read(self._row) as reader:
            return reader.head

    @contextlib.contextmanager
    def command(
        self, *, dry_run: bool = False, expect: int | None = None, **circumstances: Any
    ) -> Iterator[Command]:
        """Record several actions as one command: whole or not at all, and undone together.

        `circumstances`, such as `by` and `yes`, hold for each action that does not give its own.
        With `expect`, it is refused unless that is still the last event's number.
        """
        from journal.campaign.actions import OWN  # slow to import, and no reading needs it

        memory = self.memory.copy()
        with self._database.write(self._row, commit=not dry_run) as writer:
            if expect not in (None, writer.head):
                raise Stale
            # The dice change only once something is recorded, so being asked gives no second throw.
            dice = None if dry_run else random.Random(f"{_SEED}/{self._row.uuid}/{writer.head}")
            command = Command(Ledger(writer, memory, dice), OWN, circumstances)
            yield command
            command.close(dry_run)
        if not dry_run:
            self.memory.kept = memory.kept

    def record(
        self, action: str, /, *, dry_run: bool = False, expect: int | None = None, **arguments: Any
    ) -> Receipt:
        """Record one action, named as its command is (`fight-start`), with its options."""
        arguments = self.prepared(action, arguments)
        with self.command(dry_run=dry_run, expect=expect) as command:
            command.record(action, **arguments)
        return command.receipt

    @contextlib.contextmanager
    def _journal(self) -> Iterator[Journal]:
        with self._database.read(self._row) as reader:
            yield Journal(reader, self.memory)

    def status(self, name: str | int | None = None, **when: Any) -> overview.Status:
        """The roster or one character, with the fights, the threads and the rolls that are due."""
        return self._own.status(name, **when)

    def explain(self, name: str | int, **when: Any) -> explanation.Explanation:
        """Their HP, or with `counter`, that counter."""
        return self._own.explain(name, **when)

    def forecast(self, name: str | int | None = None, **options: Any) -> overview.Outlook:
        """What the coming days do to one character, or to all the wounded."""
        return self._own.forecast(name, **options)

    def log(self, **options: Any) -> logbook.Log:
        """The events in the order recorded: with `limit`, the last ones before `before`."""
        return self._own.log(**options)

    def summary(self, fight: str | int | None = None, **options: Any) -> Round | News:
        """One `round` of a fight, or the news `since` a day."""
        return self._own.summary(fight, **options)

    def odds(self, roll: str, /, **arguments: Any) -> rulebook.Chances:
        """The exact chances of a `check` or an `attack`."""
        return self._own.odds(roll, **arguments)

    def audit(self) -> inquiry.Audit:
        return self._own.audit()

    def draft(self, **options: Any) -> "Draft":
        """The lines that the saved posts call for. `record("draft", ...)` records them."""
        from journal.campaign.posts.drafts import draft  # slow to import

        return self._own.read(lambda journal, _: draft(journal, **options))

    def rules(self, **when: Any) -> Ruleset:
        return self._own.rules(**when)

    def try_rules(self, rules: Source, **scope: Any) -> trials.Trial:
        """What `rules-adopt` would do. Give `retroactive`, `from_day` or `from_now`."""
        return self._own.try_rules(rules, **scope)

    def verify(self, *seals: str) -> proof.Verdict:
        """Check the whole journal, and hold it against any seals."""
        held = [proof.Seal.read(seal) for seal in seals]
        with self._database.read(self._row) as reader:
            verdict = soundness.verify(reader, held)
        if verdict.fault == "checkpoint":
            self.memory.forget()
            # A journal that cannot be written keeps them, and fails again.
            with contextlib.suppress(Refusal), self._database.write(self._row) as writer:
                writer.forget_checkpoints()
                writer.forget_tags()
        return verdict

    def seal(self) -> str:
        with self._database.read(self._row) as reader:
            verdict = proof.verify(self._row.uuid, proof.links(reader))
        return str(proof.require_sound(verdict, self._database.name))

    def export(self, file: archive.File, *, yes: bool = False) -> str:
        """Write the campaign as JSON Lines, and give its seal.

        Replacing anything but an earlier export that this one continues needs `yes`.
        """
        with self._database.read(self._row) as reader:
            replacing.check(reader, file, self._database.file, yes=yes)
            return str(archive.export(reader, file, self._database.name))

    # What follows is for the commands and the desk, and is no promise to programs.

    @property
    def identity(self) -> str:
        """Its UUID, which it keeps when it moves."""
        return self._row.uuid

    @property
    def location(self) -> str:
        """Its database, without any password."""
        return self._database.name

    @property
    def language(self) -> str | None:
        """That of its reports, unless the reader chooses another."""
        return self._own.read(lambda journal, _: languages.language_of(journal))

    @property
    def dating(self) -> Dating | None:
        return self._own.read(lambda journal, _: dates.dating_of(journal))

    @property
    def labels(self) -> Mapping[tuple[str, str], str]:
        return self._own.read(lambda journal, _: rulebook.labels_of(journal))

    def prepared(self, action: str, arguments: dict[str, Any]) -> dict[str, Any]:
        """With what the action needs from the network, which is never asked under the lock."""
        if action != "sync" or "fetched" in arguments:
            return arguments
        from journal.campaign.posts import syncing

        with self._journal() as journal:
            plan = syncing.plan(journal, arguments)
        return arguments | {"fetched": syncing.fetch(plan)}

    def view(self, audience: Audience) -> View:
        return View(self._journal, audience)

    @contextlib.contextmanager
    def fresh_view(self, audience: Audience) -> Iterator[View]:
        """Of the journal as it is now, whatever is recorded meanwhile. It trusts no checkpoint."""
        with self._database.read(self._row) as reader:
            journal = Journal(reader, trusts_checkpoints=False)
            yield View(lambda: contextlib.nullcontext(journal), audience)
