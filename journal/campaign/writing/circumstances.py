"""What any recording may say beside its own arguments."""

from typing import Any

import attrs
from attrs import frozen

from journal.errors import Advice, Refusal
from journal.replay.records import Citation
from rules.actions import Action
from rules.parameters import Day, Event, Flag, Label, Text
from rules.scene import Scene

SEQ = Event("seq", "Event", "SEQ")
THREAD = Text(
    "thread", "Thread", "--thread NAME", "Put it on the day that this thread has reached."
)
DAY = Day("day", "Or an earlier day", "--day N", "Record it on an earlier day, as its last event.")
AFTER = Event(
    "after", "Or straight after event", "--after SEQ", "Put it straight after that event."
)
POST = Text(
    "post",
    "Post",
    "--post REF",
    "The forum post, by id or address; REF:2 is its second roll.",
    hint="Its number or its address.",
)
NOTE = Text("note", "Note for the GM", "--note TEXT", "A note for the GM. Players never see it.")
SECRET = Flag("secret", "Secret from the players", "--secret", "Keep it from the players.")
BY = Label("by", "", "--by GM", "Who records it. Default: KRONIKA_GM.")
FORCE = Flag("force", "", "--force", "Record it although the rules object. Needs --reason.")
REASON = Text("reason", "", "--reason TEXT", "Why, for the record. Players may see it.")
GROUNDS = attrs.evolve(REASON, label="Reason", hint="Players may see it.", needed=True)
YES = Flag("yes", "", "--yes", "Answer yes where it would ask first.")
JOIN = Flag("join", "They join the thread, and live at its pace")
_IN_FIGHT = Flag("in_fight")
CIRCUMSTANCES = THREAD, JOIN, DAY, AFTER, POST, NOTE, SECRET, BY, FORCE, REASON, YES, _IN_FIGHT
_BY_NAME = {each.name: each for each in CIRCUMSTANCES}


@frozen(kw_only=True)
class Circumstances:
    post: str | None = None
    note: str | None = None
    reason: str | None = None
    by: str = ""
    secret: bool = False
    day: int | None = None
    thread: str | None = None
    join: bool = False
    """Those whom it names join the cast of `thread` first."""
    after: int | None = None
    force: bool = False
    yes: bool = False
    in_fight: bool = False
    """Unless it is given a place, it goes where its character's fight is played."""
    citation: Citation | None = None
    """`post`, once it has been looked up."""

    def keep_place(self, day: int) -> None:
        """For what has a place of its own."""
        if self.after is not None or self.day not in (None, day):
            raise Refusal(
                "This takes effect on day {day} and cannot be moved. "
                "To move a fact, void it and record it again.",
                Advice("Leave out --day and --after."),
                day=day,
            )


def split(
    scene: Scene, given: dict[str, Any], action: Action
) -> tuple[Circumstances, dict[str, Any]]:
    """The circumstances, and the action's own arguments."""
    common = {key: _BY_NAME[key].take(scene, given[key]) for key in given.keys() & _BY_NAME.keys()}
    how = Circumstances(**{key: value for key, value in common.items() if value is not None})
    needed = {each.name for each in action.shared if each.needed}
    if ("reason" in needed or how.force) and how.reason is None:
        raise Refusal("Say why, for the record.", Advice('Add --reason "..."'))
    return how, {key: value for key, value in given.items() if key not in common}
