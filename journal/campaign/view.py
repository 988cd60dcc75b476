"""A campaign as one audience sees it. Every report is read through one of these."""

import contextlib
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from typing import Any, Literal, TypeVar

import attrs

from journal.audit.evidence import Evidence
from journal.campaign import (
    disputes,
    explanation,
    inquiry,
    logbook,
    rule_changes,
    rulebook,
    settings,
    standing,
)
from journal.campaign.cast import cast_of
from journal.campaign.disputes import Case
from journal.campaign.receipt import Receipt
from journal.campaign.refusals import refusing
from journal.campaign.veil import Veil
from journal.replay.compare import compare
from journal.replay.fold import Replay, today_of
from journal.replay.journal import Journal
from journal.replay.public.journal import PublicJournal, Withheld
from journal.replay.public.secrets import Secrets, secrets_of
from rules.ruleset import Ruleset
from rules.typed import BadInput, event_number, maybe_whole

Audience = Literal["gm", "players"]
Result = TypeVar("Result")
Who = str | int


class View:
    """A method that takes `**when` takes `day`, `thread` and `known_at`."""

    def __init__(
        self, opening: Callable[[], AbstractContextManager[Journal]], audience: Audience
    ) -> None:
        self._opening = opening
        self._audience = audience
        self._secrets: tuple[int, Secrets] | None = None

    def _read(self, read: Callable[[Journal, int | None], Result], **when: Any) -> Result:
        """The one way to the journal, so that no reading can forget its audience."""
        with self._opening() as whole, refusing():
            journal, day = standing.as_of(whole, **when)
            if self._audience == "gm":
                return read(journal, day)
            if self._secrets is None or self._secrets[0] != whole.reader.head:
                self._secrets = whole.reader.head, secrets_of(whole)
            public = PublicJournal(journal, self._secrets[1])
            return Veil(public).over(read(public, day))

    def status(self, name: Who | None = None, **when: Any) -> standing.Status:
        return self._read(lambda j, day: standing.status(j, day, _known(j, name)), **when)

    def explain(self, name: Who, **when: Any) -> explanation.Explanation:
        return self._read(lambda j, day: explanation.explain(j, day, _known(j, name)), **when)

    def explain_all(
        self, people: Collection[int], *, supposing: rule_changes.Trial | None = None
    ) -> dict[int, explanation.Explanation]:
        """By id, as they stand or as they would under rules that were tried."""
        supposed = [supposing.event] if supposing else []
        return self._read(lambda j, day: explanation.explain_all(j, day, people, supposed))

    def forecast(
        self, name: Who | None = None, *, care: str | None = None, **when: Any
    ) -> standing.Outlook:
        return self._read(lambda j, day: standing.outlook(j, day, _known(j, name), care), **when)

    def log(
        self,
        *,
        character: Who | None = None,
        kind: str | None = None,
        limit: int | None = None,
        before: int | None = None,
        **when: Any,
    ) -> logbook.Log:
        def read(journal: Journal, day: int | None) -> logbook.Log:
            most = maybe_whole(limit, "limit", 0, 2**31)
            end = maybe_whole(before, "before", -(2**31), 2**31)
            return logbook.log(journal, day, _known(journal, character), kind, most, end)

        return self._read(read, **when)

    def odds(
        self, roll: str, /, *, day: int | None = None, thread: str | None = None, **arguments: Any
    ) -> rulebook.Chances:
        def read(journal: Journal, until: int | None) -> rulebook.Chances:
            for side in arguments.keys() & {"who", "target"}:
                with contextlib.suppress(BadInput):  # it may be dice
                    known = _known(journal, str(arguments[side]))
                    arguments[side] = f"#{known}" if isinstance(known, int) else arguments[side]
            return rulebook.chances(journal, until, roll, arguments)

        return self._read(read, day=day, thread=thread)

    def audit(self) -> inquiry.Audit:
        return self._read(lambda journal, _: inquiry.audit(journal))

    def inquire(self, seq: int | str) -> inquiry.Inquiry:
        """One event's dice, arithmetic and consequences."""
        return self._read(lambda journal, _: inquiry.inquire(journal, event_number(seq)))

    def inquire_post(self, post: str) -> inquiry.PostInquiry:
        """A saved post with its versions, its rolls and its findings."""

        def read(journal: Journal, _: int | None) -> inquiry.PostInquiry:
            if isinstance(journal, PublicJournal):
                journal.event(Evidence(journal.whole).need(post).versions[0][0].seq)
            return inquiry.inquire_post(journal, post)

        return self._read(read)

    def luck(self) -> inquiry.Rollers:
        """Each roller against fair dice."""
        return self._read(lambda journal, _: inquiry.rollers(journal))

    def disputes(self) -> disputes.Dockets:
        return self._read(lambda journal, _: disputes.listing(journal))

    def dispute(self, id: int | str, *, dice: str | None = None) -> Case:
        """The whole case, and what each ruling would do. `dice` adds a throw to weigh."""
        return self._read(lambda journal, _: _case(journal, id, dice))

    def rules(self, **when: Any) -> Ruleset:
        return self._read(rulebook.in_force, **when)

    def rules_history(self) -> list[rulebook.Edition]:
        return self._read(lambda journal, _: rulebook.history(journal))

    def try_rules(self, rules: rule_changes.Source, **scope: Any) -> rule_changes.Trial:
        def read(journal: Journal, _: int | None) -> rule_changes.Trial:
            changes = rule_changes.read_changes(rules, settings.language_of(journal) or "en")
            return rule_changes.try_rules(journal, today_of(journal), changes, **scope)

        return self._read(read)

    def receipt(self, done: Receipt) -> Receipt:
        """That of an adoption or a ruling, while the journal ends with it."""
        return done if self._audience == "gm" else self._read(lambda j, _: _announced(j, done))


def _known(journal: Journal, name: Any) -> Any:
    """The GM names a character as the GM knows them, whoever the report is for."""
    if name is None or not isinstance(journal, PublicJournal):
        return name
    who = journal.system.scene(Replay(journal.whole).run()).character(name)
    if who in journal.secrets.seqs:
        raise Withheld("This character is the GM's secret.")
    return who


def _case(journal: Journal, id: int | str, dice: str | None = None) -> Case:
    if isinstance(journal, PublicJournal) and event_number(id, "ID") in journal.secrets.seqs:
        raise Withheld("This event is the GM's secret.")
    return disputes.case_of(journal, id, dice)


def _announced(journal: Journal, done: Receipt) -> Receipt:
    """Made anew from what is public, since the GM's receipt is of the true world."""
    before, today = journal.at(done.events[0] - 1), done.today
    bare = Receipt(
        seq=done.seq,
        day=done.day,
        today=today,
        actions=1,
        events=done.events,
        cast=cast_of(journal, Replay(journal).run()),
        dry_run=done.dry_run,
    )
    if isinstance(done.result, rule_changes.Trial):
        tried = done.result
        trial = rule_changes.try_rules(before, today, tried.adoption.rules, **tried.scope)
        return attrs.evolve(bare, deeds=done.deeds, result=attrs.evolve(trial, keys=tried.keys))
    journal.event(done.events[0])  # the ruling itself may be secret
    case = _case(journal, done.result.docket.entry.event.seq)
    if done.differences is None:
        return attrs.evolve(bare, result=case, notices=done.notices)
    changed = compare(Replay(before).run(), Replay(journal).run())
    return attrs.evolve(bare, result=case, differences=changed.characters, fates=changed.fates)
