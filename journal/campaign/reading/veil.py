"""The last step of the players' view: NPCs' numbers are taken out of a result.

The result was read from the public journal, so it holds no secret. It is walked part by part, and
a new kind of result is safe as long as it is made of the parts below.
"""

import functools
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, TypeVar

import attrs

from journal.audit.findings import Probe, survey
from journal.audit.retellings import Retelling
from journal.campaign.reading.explanation import Explanation
from journal.campaign.reading.inquiry import Audit, Examined
from journal.campaign.reading.judgements import Judgement
from journal.campaign.reading.logbook import Entry, Log
from journal.campaign.reading.news import Course, News
from journal.campaign.reading.overview import Status
from journal.campaign.reading.prospects import Prospect
from journal.campaign.reading.rounds import Deed
from journal.campaign.reading.rulebook import Chances
from journal.campaign.reading.trials import Shift
from journal.replay import index
from journal.replay.compare import Comparison, Difference
from journal.replay.fold import world_of
from journal.replay.public.journal import PublicJournal, Withheld
from journal.replay.records import Alias, Forum, Record, SavedPage, SavedPost, Void
from journal.replay.watching import WatchedStep
from journal.store.envelope import Event
from rules.calendars import Dating
from rules.dice import Pool
from rules.facts import Fact, Give, Take
from rules.findings import UNEXPLAINED, Change, Due, Finding
from rules.forecast import Forecast
from rules.odds import Odds
from rules.tables import Rules
from rules.views import BarePool, CharacterView, EffectView, FightView, bare
from rules.world import Character, World

Result = TypeVar("Result")
_MOST_PROBES = 4
_PLAIN = (str, int, float, Fraction, range, frozenset, type(None))
_SCREENED = (Entry, Event, Fact, Record, Rules, Dating)
"""The public journal has seen to these."""
_SEEN_BY_ALL = frozenset(
    {"absorbed", "graze", "botch", "misfire", "gun-explodes", "knocked-back", "prone", "critical"}
    | {"died", "died-at-zero", "effect-starts", "effect-ends", "willpower-holds"}
)
"""What befalls an NPC in plain sight."""


class Veil:
    """Each rule gives what the players get of one part, or None for nothing."""

    def __init__(self, journal: PublicJournal) -> None:
        self._journal = journal
        self._npcs = journal.secrets.npcs
        self._may_probe = True
        self._probed: set[object] = set()
        self._true: dict[tuple[str, int | None, str | None], bool] = {}

    def over(self, result: Result) -> Result:
        seen: Result = self._seen(result)
        return seen

    @functools.singledispatchmethod
    def _seen(self, part: Any) -> Any:
        if isinstance(part, _PLAIN + _SCREENED):
            return part
        if isinstance(part, tuple | list):
            return type(part)(s for p in part if (s := self._seen(p)) is not None or p is None)
        if isinstance(part, Mapping):
            return {k: s for k, p in part.items() if (s := self._seen(p)) is not None or p is None}
        if isinstance(part, World | Character) or not attrs.has(type(part)):
            raise TypeError(f"no rule says what players see of a {type(part).__name__}")
        return self._parts(part)

    def _parts(self, whole: Any, **changes: Any) -> Any:
        names = attrs.fields_dict(type(whole)).keys() - changes.keys()
        return attrs.evolve(whole, **{n: self._seen(getattr(whole, n)) for n in names}, **changes)

    def _of_players(self, by_character: Mapping[int, Any]) -> dict[int, Any]:
        return {who: each for who, each in by_character.items() if who not in self._npcs}

    @_seen.register
    def _character(self, character: CharacterView) -> CharacterView:
        if character.id not in self._npcs:
            return character
        is_wounded = bool(character.wounds) and character.condition != "dead"
        return attrs.evolve(
            character,
            npc=True,
            hp=0,
            max_hp=0,
            marks=("wounded",) * is_wounded + character.marks,
            wounds=(),
            disabled=(),
            sheet={},
            gear={},
            counters={},
            effects=tuple(EffectView(each.name) for each in character.effects),
        )

    @_seen.register
    def _fight(self, fight: FightView) -> FightView:
        numbers = self._of_players(fight.fighters)
        return attrs.evolve(fight, fighters={who: numbers.get(who, {}) for who in fight.fighters})

    @_seen.register
    def _pool(self, pool: Pool) -> Pool:
        # Such a target is the victim's number, who may be an NPC.
        return bare(pool) if pool.counting == "above" or pool.is_telling else pool

    @_seen.register
    def _due(self, due: Due) -> Due | None:
        if due.who not in self._npcs:
            return attrs.evolve(due, pool=self._pool(due.pool))
        # A roll that answers none would tell how low their HP are, or what they hold.
        pool = BarePool(0, 0, bonus=0 if due.pool.count else due.pool.bonus)
        return attrs.evolve(due, pool=pool) if due.against else None

    @_seen.register
    def _change(self, change: Change) -> Change | None:
        if change.who in self._npcs or change.rule == UNEXPLAINED:
            return None
        if change.rule == "because" and change.values["other"] in self._npcs:
            return None
        return attrs.evolve(change, values=self._seen(change.values))

    @_seen.register
    def _deed(self, step: WatchedStep) -> Any:
        return self._parts(step, hp=self._of_players(step.hp), outcome={})

    @_seen.register
    def _told_deed(self, deed: Deed) -> Deed | None:
        if isinstance(deed.fact, Give | Take) and deed.fact.who in self._npcs:
            return None
        return attrs.evolve(deed, changes=self._in_plain_sight(deed.changes))

    def _in_plain_sight(self, changes: Iterable[Change]) -> tuple[Change, ...]:
        seen = (_in_sight(c) if c.who in self._npcs else self._change(c) for c in changes)
        return tuple(filter(None, seen))

    @_seen.register
    def _course(self, course: Course) -> Course | None:
        seen: Course = self._parts(course)
        return seen if seen.is_news else None

    @_seen.register
    def _news(self, news: News) -> News:
        seen: News = self._parts(news)
        told = {each.after.id for each in seen.courses}
        return attrs.evolve(
            seen, warnings=tuple(w for w in seen.warnings if w.character.id in told)
        )

    @_seen.register
    def _audit(self, audit: Audit) -> Audit:
        self._may_probe = False  # on the desk, the true survey is remembered
        seen: Audit = self._parts(audit)
        return seen

    def _is_accepted(self, finding: Finding) -> bool | None:
        """None where the true story has no such finding. Past a few, one survey is quicker."""
        whole, seqs = self._journal.whole, [finding.seq] if finding.seq else []
        about = finding.seq, finding.values.get("key") if finding.post else None
        most = _MOST_PROBES if self._may_probe and index.is_current(whole) else 0
        if about not in self._probed and len(self._probed) <= most:
            self._probed.add(about)
            if len(self._probed) > most:
                found = survey(whole)
            else:
                found = Probe(whole, seqs, [about[1]] if about[1] else []).findings(world_of(whole))
            self._true |= {(f.code, f.seq, f.post): f.accepted for f in found}
        return self._true.get((finding.code, finding.seq, finding.post))

    @_seen.register
    def _finding(self, finding: Finding) -> Finding | None:
        accepted = self._is_accepted(finding)
        # A roll that looks unused to the players may have been used in secret.
        if accepted is None and finding.post is not None:
            return None
        who = finding.values.get("who")
        values = {"who": who, "bare": True} if who in self._npcs else finding.values
        return attrs.evolve(finding, values=values, accepted=bool(accepted))

    @_seen.register
    def _forecast(self, coming: Forecast) -> Forecast | None:
        return None if coming.character.id in self._npcs else coming

    @_seen.register
    def _retelling(self, note: Retelling) -> Retelling | None:
        is_unseen = note.now and note.now.values["wound"] in self._journal.secrets.seqs
        return None if is_unseen or note.who in self._npcs else note

    @_seen.register
    def _odds(self, odds: Odds) -> Odds | None:
        return odds if self._npcs.isdisjoint(odds.people) else None

    @_seen.register
    def _shift(self, shift: Shift) -> Shift | None:
        return shift if self._odds(shift.before) else None

    @_seen.register
    def _prospect(self, prospect: Prospect) -> Prospect | None:
        return prospect if self._npcs.isdisjoint((prospect.who, prospect.other)) else None

    @_seen.register
    def _chances(self, chances: Chances) -> Chances:
        if not self._odds(chances.odds):
            raise Withheld("These odds would give an NPC's numbers away. To show them, add --all.")
        return chances

    @_seen.register
    def _examined(self, examined: Examined) -> Any:
        step = examined.step
        # The open facts may not account for the dice, as in an answer to a secret roll.
        is_odd = not any(type(change.values.get("pool")) is Pool for change in step.changes)
        if is_odd or getattr(step.content, "who", None) in self._npcs:
            return self._parts(examined, due={}, pool=None, chance=None, odds=None)
        if any(self._pool(pool) is not pool for pool in examined.due.values()):
            return self._parts(examined, chance=None)
        return self._parts(examined)

    @_seen.register
    def _judgement(self, case: Judgement) -> Any:
        """A blow is told as a round's summary tells it."""

        def told(examined: Examined) -> Examined:
            seen: Examined = self._seen(examined)
            changes = self._in_plain_sight(examined.step.changes)
            return attrs.evolve(seen, step=attrs.evolve(seen.step, changes=changes))

        played, replayed = (
            {n: told(e) for n, e in s.items()} for s in (case.played, case.replayed)
        )
        return self._parts(case, played=played, replayed=replayed)

    @_seen.register
    def _difference(self, difference: Difference) -> Difference | None:
        seen: Difference = self._parts(difference)
        return None if seen.before == seen.after else seen

    @_seen.register
    def _comparison(self, comparison: Comparison) -> Any:
        partings = {
            who: parting
            for who, parting in self._of_players(comparison.partings).items()
            if all(change.rule != UNEXPLAINED for change in parting.before + parting.after)
        }
        return self._parts(comparison, partings=partings)

    @_seen.register
    def _status(self, state: Status) -> Any:
        """Players know of a thread by those who have joined it openly."""
        played = tuple(attrs.evolve(each, url=None) for each in state.threads if each.cast)
        return self._parts(state, threads=played, overlaps=())

    @_seen.register
    def _log(self, listed: Log) -> Log:
        return attrs.evolve(listed, entries=tuple(filter(_is_news, listed.entries)))

    @_seen.register
    def _explanation(self, why: Explanation) -> Any:
        if why.character.id in self._npcs:
            name = why.character.name
            raise Withheld("It concerns {name}, whose numbers are the GM's.", name=name)
        return self._parts(why, changes=tuple(_gathered(why)))


def _in_sight(change: Change) -> Change | None:
    """An NPC's roll, and a hit on them, are told without their dice due, their armour or HP."""
    values = change.values
    if change.rule == "roll":
        return attrs.evolve(change, values={**values, "pool": bare(values["pool"])})
    if change.is_blow and "severity" in values:
        told = {key: values[key] for key in ("wound", "severity", "part")}
        return attrs.evolve(change, rule="blow", hp=0, values=told)
    if change.is_remark and "margin" in values:
        return change
    if change.rule not in _SEEN_BY_ALL:
        return None
    told = {key: values[key] for key in values.keys() & {"wound", "effect", "count"}}
    return attrs.evolve(change, hp=0, values=told)


def _is_news(entry: Entry) -> bool:
    """Players see what stands, and each roll that Krónika made, even if it was voided."""
    if isinstance(entry.content, Void | SavedPost | SavedPage | Forum | Alias):
        return False
    return entry.voided is None or getattr(entry.content, "source", None) == "rolled"


def _gathered(why: Explanation) -> Iterable[Change]:
    """All that is unexplained comes as one change: once they are whole again, or else today."""
    lost, hp, raised = why.first_loss, 0, 0
    for change in why.changes:
        lost += change.hp
        if change.rule == UNEXPLAINED:
            hp, raised = hp + change.hp, raised + change.values["raised"]
        else:
            yield change
        if hp and not lost:
            yield Change(0, change.day, UNEXPLAINED, change.who, hp, {"raised": raised})
            hp = raised = 0
    if hp or raised:
        yield Change(0, why.day, UNEXPLAINED, why.character.id, hp, {"raised": raised})
