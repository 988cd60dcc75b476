"""A campaign as one audience sees it. Every report is read through one of these."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Any, Literal, TypeVar

from journal.campaign.reading import (
    cases,
    dockets,
    explanation,
    inbox,
    inquiry,
    judgements,
    languages,
    logbook,
    months,
    overview,
    rounds,
    rulebook,
    trials,
)
from journal.campaign.reading.cases import Case
from journal.campaign.reading.dates import read_day
from journal.campaign.reading.moments import as_of
from journal.campaign.reading.news import News, news
from journal.campaign.reading.veil import Veil
from journal.errors import Refusal
from journal.replay.fold import today_of, world_of
from journal.replay.journal import Journal
from journal.replay.public.journal import PublicJournal, Withheld
from rules.ruleset import Ruleset
from rules.typed import event_number, maybe_whole

Audience = Literal["gm", "players"]
Result = TypeVar("Result")
Who = str | int
_DICE = re.compile(r"(-?[0-9]+([dk][0-9]+)?|None)$", re.IGNORECASE)


class View:
    """A method that takes `**when` takes `day`, `thread` and `known_at`."""

    def __init__(
        self, opening: Callable[[], AbstractContextManager[Journal]], audience: Audience
    ) -> None:
        self._opening = opening
        self.audience = audience

    def read(self, read: Callable[[Journal, int | None], Result], **when: Any) -> Result:
        """The one way to the journal, so that no reading can forget its audience."""
        (result,) = self._read_each(lambda journal, day: [read(journal, day)], **when)
        return result

    def _read_each(
        self, read: Callable[[Journal, int | None], Iterable[Result]], **when: Any
    ) -> Iterator[Result]:
        with self._opening() as whole:
            journal, day = as_of(whole, **when)
            if self.audience == "gm":
                yield from read(journal, day)
                return
            public = PublicJournal(journal, whole)
            yield from map(Veil(public).over, read(public, day))

    def status(self, name: Who | None = None, **when: Any) -> overview.Status:
        return self.read(lambda j, day: overview.status(j, day, _known(j, name)), **when)

    def month(self, day: int | str | None = None) -> months.Page:
        """That of any day, also one to come."""
        state = self.status()
        shown = self.read(lambda _, asked: asked, day=day)
        return months.page_of(state, state.today if shown is None else shown)

    def explain(
        self, name: Who, *, counter: str | None = None, recent: bool = False, **when: Any
    ) -> explanation.Explanation:
        """`recent` keeps to the last 180 days of a longer life."""
        return self.read(
            lambda j, day: explanation.explain(j, day, _known(j, name), counter, recent=recent),
            **when,
        )

    def explain_all(
        self, people: Collection[int], *, supposing: trials.Trial | None = None
    ) -> dict[int, explanation.Explanation]:
        """By id, as they stand or as they would under rules that were tried."""
        supposed = [supposing.event] if supposing else []
        return self.read(lambda j, day: explanation.explain_all(j, day, people, supposed))

    def forecast(
        self, name: Who | None = None, *, care: str | None = None, **when: Any
    ) -> overview.Outlook:
        return self.read(lambda j, day: overview.outlook(j, day, _known(j, name), care), **when)

    def log(
        self,
        *,
        character: Who | None = None,
        kind: str | None = None,
        limit: int | None = None,
        before: int | None = None,
        **when: Any,
    ) -> logbook.Log:
        def reading(journal: Journal, day: int | None) -> logbook.Log:
            most = maybe_whole(limit, "limit", 0, 2**31)
            end = maybe_whole(before, "before", -(2**31), 2**31)
            return logbook.log(journal, day, _known(journal, character), kind, most, end)

        return self.read(reading, **when)

    def summary(
        self, fight: Who | None = None, *, round: int | None = None, since: int | str | None = None
    ) -> rounds.Round | News:
        if since is None:
            return self.fight(fight).round(round)
        if fight is not None or round is not None:
            raise Refusal("Ask either for a fight's round, or for the news since a day.")
        return self.news(since)

    def fight(self, name: Who | None = None) -> rounds.FightStory:
        """One that is going on, or has ended."""
        return self.read(lambda journal, _: rounds.fight_story(journal, _fight(journal, name)))

    def news(self, since: int | str, **when: Any) -> News:
        def reading(journal: Journal, day: int | None) -> News:
            return news(journal, read_day(journal, since, "--since") or 0, day)

        return self.read(reading, **when)

    def recorded(self, seqs: Collection[int]) -> rounds.Recorded:
        return self.read(lambda journal, _: rounds.recorded(journal, seqs))

    def log_pages(
        self,
        *,
        character: Who | None = None,
        kind: str | None = None,
        limit: int | None = None,
        **when: Any,
    ) -> Iterator[logbook.Log]:
        """The same in pieces, so that a long one is never held whole."""
        return self._read_each(
            lambda j, day: logbook.pages(j, day, _known(j, character), kind, limit), **when
        )

    def odds(
        self, roll: str, /, *, day: int | None = None, thread: str | None = None, **arguments: Any
    ) -> rulebook.Chances:
        def reading(journal: Journal, until: int | None) -> rulebook.Chances:
            for side in arguments.keys() & {"who", "target"}:
                if isinstance(journal, PublicJournal) and not _DICE.match(str(arguments[side])):
                    arguments[side] = f"#{_known(journal, arguments[side])}"
            return rulebook.chances(journal, until, roll, arguments)

        return self.read(reading, day=day, thread=thread)

    def dice(
        self, action: str, /, *, day: int | None = None, thread: str | None = None, **arguments: Any
    ) -> rulebook.Dice:
        """The dice that a roll would need, and why."""
        return self.read(
            lambda j, to: rulebook.dice(j, to, action, arguments), day=day, thread=thread
        )

    def inbox(
        self,
        chosen: slice,
        *,
        thread: str | None = None,
        player: str | None = None,
        among: int | None = None,
    ) -> inbox.Inbox:
        """The chosen ones of the posted rolls that no event uses."""
        return self.read(lambda j, _: inbox.inbox(j, world_of(j), chosen, thread, player, among))

    def audit(self) -> inquiry.Audit:
        return self.read(lambda journal, _: inquiry.audit(journal))

    def inquire(self, seq: int | str) -> inquiry.Inquiry:
        """One event's dice, arithmetic and consequences."""
        return self.read(lambda journal, _: inquiry.inquire(journal, event_number(seq)))

    def inquire_post(self, post: str) -> inquiry.PostInquiry:
        """A saved post with its versions, its rolls and its findings."""

        def reading(journal: Journal, _: int | None) -> inquiry.PostInquiry:
            if isinstance(journal, PublicJournal):
                journal.event(inquiry.inquire_post(journal.whole, post).dossier.versions[0].seq)
            return inquiry.inquire_post(journal, post)

        return self.read(reading)

    def luck(self) -> inquiry.Rollers:
        """Each roller against fair dice."""
        return self.read(lambda journal, _: inquiry.rollers(journal))

    def disputes(self) -> dockets.Dockets:
        return self.read(lambda journal, _: dockets.listing(journal))

    def dispute(self, id: int | str, *, dice: str | None = None) -> Case:
        """The whole case, and what each ruling would do. `dice` adds a throw to weigh."""
        return self.read(lambda journal, _: cases.case_of(journal, id, dice))

    def ruling(self, id: int | str) -> judgements.Judgement:
        """A dispute as it is posted: its evidence, and what its ruling did when it was given."""
        return self.read(lambda journal, _: judgements.judgement_of(journal, id))

    def rulings(self) -> list[judgements.Judgement]:
        return self.read(lambda journal, _: judgements.rulings(journal))

    def rules(self, **when: Any) -> Ruleset:
        return self.read(rulebook.in_force, **when)

    def rules_history(self) -> list[rulebook.Edition]:
        return self.read(lambda journal, _: rulebook.history(journal))

    def try_rules(
        self, rules: trials.Source, encoding: str | None = None, **scope: Any
    ) -> trials.Trial:
        def reading(journal: Journal, _: int | None) -> trials.Trial:
            changes = trials.read_changes(rules, languages.language_of(journal) or "en", encoding)
            return trials.try_rules(journal, today_of(journal), changes, **scope)

        return self.read(reading)


def _fight(journal: Journal, name: Who | None) -> Who | None:
    if name is None or not isinstance(journal, PublicJournal):
        return name
    found = rounds.find_fight(journal.whole, world_of(journal.whole), name)
    return journal.event(found.id).seq


def _known(journal: Journal, name: Any) -> Any:
    """The GM names a character as the GM knows them, whoever the report is for."""
    if name is None or not isinstance(journal, PublicJournal):
        return name
    who = journal.system.scene(world_of(journal.whole)).character(name)
    if who in journal.secrets.seqs:
        raise Withheld("This character is the GM's secret.")
    return who
