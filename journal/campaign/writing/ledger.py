"""One command's hold on the journal: today's world, what it has appended, and what that did."""

import collections
import functools
import random
import secrets
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import attrs

from journal.audit import sources
from journal.audit.evidence import Evidence, split_ref
from journal.audit.findings import stored_values
from journal.campaign.names import names_of
from journal.campaign.reading.dates import read_day
from journal.campaign.refusals import Objection
from journal.campaign.writing.circumstances import Circumstances
from journal.replay import checkpoints, codec, index
from journal.replay.compare import Comparison, Difference, Fate, compare
from journal.replay.fold import Replay, pace_in
from journal.replay.journal import Journal
from journal.replay.memory import Memory
from journal.replay.records import Acceptance, Citation, Meta, Record
from journal.replay.watching import WatchedStep
from journal.store.envelope import NO_META, Text
from rules.dice import Pool
from rules.facts import Fact
from rules.findings import Finding
from rules.scene import Scene
from rules.world import World

if TYPE_CHECKING:
    from journal.store.writer import Writer

MOST_STEPS = 4000
"""A receipt keeps the last ones: enough for the longest advance."""


@attrs.define
class Stretch:
    """Facts in a row on one earlier day. Today is folded again only after the last of them."""

    head: int
    """The last event before them."""
    day: int
    how: Circumstances
    scene: Scene | None
    """After the latest. None while a step may have moved it half way."""
    fights: set[int]
    """Those that they have started or carried on."""


class Ledger:
    def __init__(self, writer: "Writer", memory: Memory, dice: random.Random | None) -> None:
        """A dry run has no dice."""
        self.writer = writer
        self.dice = dice
        self.journal = Journal(writer, memory)
        self.system = self.journal.system
        self.steps: collections.deque[WatchedStep] = collections.deque(maxlen=MOST_STEPS)
        self.findings: list[Finding] = []
        self.differences: dict[int, Difference] | None = None
        """What rewriting the past has changed for today; None while it is untouched."""
        self.fates: dict[int, tuple[Fate, bool]] = {}
        """Who lives or dies by this command as a whole, and whether to ask about it."""
        self.unnamed_keys: list[str] = []
        self.notices: list[Any] = []
        self.erased: list[str] = []
        self.other_gm: str | None = None
        self.follows: int | None = None
        """The fact before its last one in a fight, where it was given no day or thread."""
        self.result: Any = None
        """What an action has to report beyond its steps."""
        self.pools: dict[int, Pool] = {}
        """The dice due at each of its rolls that cites a saved post."""
        self.cited: set[str] = set()
        """The keys of those posts."""
        self.stretch: Stretch | None = None
        self._today: World | None = None
        self._scene: Scene | None = None
        self._unsaved = 0
        self._start: int | None = None
        """The day from which today's world was folded, and has its findings."""

    @property
    def today(self) -> World:
        """Folded once, then moved on by each fact: a play file costs one fold."""
        self.settle()
        return self.outline

    @property
    def outline(self) -> World:
        """Today without the open stretch: right about the day and the names, and no more."""
        return self._today or self._fold(Replay(self.journal, keeper=self.writer))

    def settle(self) -> None:
        if self.stretch:
            self.rewrite(self.stretch.head, self.stretch.day, self.stretch.how)

    def _fold(self, replay: Replay) -> World:
        self._start = replay.story.from_day
        replay.world.pace = replay.world.pace.twin()  # it is shared, and facts will move it
        self._today, self._scene = replay.run(), None
        self._unsaved = replay.unsaved
        return self._today

    @property
    def scene(self) -> Scene:
        self.settle()
        return self.names

    @property
    def names(self) -> Scene:
        """The scene of the outline."""
        if self._scene is None:
            self._scene = self.system.scene(self.outline)
            self._scene.read_day = functools.partial(read_day, self.journal)
        return self._scene

    def evidence_on(self, *refs: str, for_audit: bool = False) -> Evidence:
        """Only right about these posts, and only until the next event is appended."""
        self.update_index()
        wanted = {*refs, *(split_ref(ref)[0] for ref in refs)}
        return Evidence(self.journal, sources.about(self.journal, wanted, for_audit=for_audit))

    def update_index(self) -> None:
        index.update(self.journal, self.writer)

    def forget_names(self) -> None:
        self._scene = None

    def forget_today(self) -> None:
        self._today = self._scene = None

    def keep_dusk(self) -> None:
        """Call at the end of today, before its last event is followed by a dawn."""
        if self._unsaved >= checkpoints.EVERY and self.today.day <= self.today.pace.horizon:
            checkpoints.save(self.writer, self.system, self.today)
            self._unsaved = 0

    def append(
        self,
        content: Fact | Record,
        day: int,
        how: Circumstances,
        *,
        kind: str | None = None,
        after: int | None = None,
        target: int | None = None,
        texts: Mapping[str, str] | None = None,
        undoes: int | None = None,
    ) -> int:
        written = {"note": how.note, "reason": how.reason, **(texts or {})}
        seq = self.writer.head + 1
        kept = [Text(seq, key, secrets.token_hex(16), v) for key, v in written.items() if v]
        for text in kept:
            self.writer.keep(text)
        post = how.citation or (Citation(split_ref(how.post)[0]) if how.post else None)
        meta = NO_META
        if kept or post or how.thread or undoes:
            digests = {text.field: text.digest for text in kept}
            meta = codec.storable(Meta(post, digests, how.thread, undoes))
        self._unsaved += 1
        return self.writer.append(
            kind or content.KIND,
            day,
            codec.storable(content),
            after=after,
            target=target,
            audience="gm" if how.secret else "all",
            by=how.by,
            meta=meta,
        )

    def note(self, record: Record, how: Circumstances, **more: Any) -> int:
        """Append what is no part of the story."""
        day = self.today.day
        seq = self.append(record, day, how, **more)
        self.steps.append(WatchedStep(seq, day, record))
        return seq

    def judge(self, findings: Iterable[Finding], how: Circumstances) -> None:
        """A fact's own findings refuse it, or are accepted with it."""
        own = list(findings)
        if own and not how.force:
            raise Objection(own, names_of(self.journal, self.today))
        ruling = Circumstances(by=how.by, reason=how.reason, secret=how.secret)
        for finding in own:
            self.append(acceptance_of(finding), self.outline.day, ruling)

    def rewrite(self, head: int, since: int, how: Circumstances) -> Comparison:
        """Fold again after appending into the past. `head` was the last event before that."""
        if self.stretch:
            head, since = min(head, self.stretch.head), min(since, self.stretch.day)
            self.stretch = None
        earlier, before = self.journal.at(head), self._today
        pace = before.pace if before else pace_in(earlier)
        # Both folds must start on one day, or findings between their starts would seem new.
        since = min(since, pace.horizon + 1, pace_in(self.journal).horizon + 1)
        after = Replay(self.journal, since=since, keeper=self.writer)
        if before is None or self._start != after.story.from_day:
            before = Replay(earlier, since=since, pace=pace).run()
        comparison = compare(before, self._fold(after))
        self.take_in(comparison, how)
        return comparison

    def take_in(self, comparison: Comparison, how: Circumstances) -> None:
        self.findings = [each for each in self.findings if each.key not in comparison.cleared]
        self.findings += comparison.findings
        if self.differences is None:
            self.differences = {}
        for each in comparison.characters:
            earlier = self.differences.get(each.who, each)
            self.differences[each.who] = attrs.evolve(each, before=earlier.before)
        for fate in comparison.fates:
            self.meet(fate, ask=not how.yes)

    def meet(self, fate: Fate, *, ask: bool) -> None:
        # A second turn of fate takes the first back.
        if self.fates.pop(fate.who, None) is None:
            self.fates[fate.who] = fate, ask and not fate.npc


def acceptance_of(finding: Finding) -> Acceptance:
    return Acceptance(finding.code, stored_values(finding), finding.seq, finding.post)
