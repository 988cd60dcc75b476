"""What any recording may say beside its own arguments."""

import re
from typing import Any

import attrs
from attrs import frozen

from journal.campaign.reading.moments import day_number
from journal.errors import Refusal
from journal.replay.records import Citation
from rules.typed import event_number, label

LONGEST_TEXT = 20_000


def storable(text: str) -> str:
    """Without what no database can hold."""
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)


def prose(text: str | None) -> str | None:
    if text is not None and len(text) > LONGEST_TEXT:
        raise Refusal("A text may have at most {most} characters. Shorten it.", most=LONGEST_TEXT)
    return storable(text or "").strip() or None


@frozen(kw_only=True)
class Circumstances:
    post: str | None = attrs.field(default=None, converter=prose)
    note: str | None = attrs.field(default=None, converter=prose)
    reason: str | None = attrs.field(default=None, converter=prose)
    by: str = ""
    secret: bool = False
    day: int | None = attrs.field(default=None, converter=day_number)
    thread: str | None = None
    after: int | None = None
    force: bool = False
    yes: bool = False
    citation: Citation | None = None
    """`post`, once it has been looked up."""

    def need_reason(self) -> None:
        if self.reason is None:
            raise Refusal('Say why, for the record: --reason "..."')

    def keep_place(self, day: int) -> None:
        """For what has a place of its own."""
        if self.after is not None or self.day not in (None, day):
            raise Refusal(
                "This takes effect on day {day} and cannot be moved: leave out --day and --after. "
                "To move a fact, void it and record it again.",
                day=day,
            )


_NAMES = frozenset(attrs.fields_dict(Circumstances)) - {"citation"}


def split(arguments: dict[str, Any]) -> tuple[Circumstances, dict[str, Any]]:
    """The circumstances, and the action's own arguments."""
    common = {key: value for key, value in arguments.items() if key in _NAMES}
    common["by"] = label(common["by"]) if common.get("by") else ""
    if common.get("after") is not None:
        common["after"] = event_number(common["after"], "--after")
    how = Circumstances(**common)
    if how.force:
        how.need_reason()
    return how, {key: value for key, value in arguments.items() if key not in _NAMES}
