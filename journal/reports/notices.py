"""The notices of a receipt, in words and as JSON."""

from collections.abc import Sequence

import attrs

from journal.campaign.reading.dossiers import FiledRoll
from journal.campaign.writing.notices import (
    Ahead,
    Choice,
    Hurried,
    KeptKey,
    Notice,
    PassedOver,
    Placement,
    Uncorrected,
)
from journal.campaign.writing.receipt import MOST_TOLD
from journal.errors import Advice
from journal.reports import plain
from journal.reports.formats.document import Document, Hint, Line
from journal.reports.json.data import Json
from journal.reports.posts import dice_of
from journal.reports.wording.voice import with_details
from journal.reports.wording.words import _, at_terminal, listing
from rules.ruleset import to_toml_value

_LONGEST_LINE = 120


def lines(notices: Sequence[Notice]) -> Document:
    return [block for each in notices[-MOST_TOLD:] for block in _told(each)]


def _told(notice: Notice) -> Document:
    is_usual = isinstance(notice, Placement) and notice.day == notice.thread.day
    document: Document = [Line(_message(notice), "plain" if is_usual else "warn")]
    if isinstance(notice, Choice):
        document += [Line(_labelled(roll), indent=True) for roll in (notice.taken, *notice.others)]
        command = f'kronika amend {notice.seq} --post {notice.others[0].ref} --reason "..."'
        advice = Advice("To take another:", "amend", seq=notice.seq, post=notice.others[0].ref)
        document.append(Hint(_(advice.template), command, advice))
    elif isinstance(notice, Uncorrected):
        command = f'kronika void {notice.seq} --reason "..."'
        advice = Advice("To correct it, amend it or void it:", "amend", seq=notice.seq)
        document.append(Hint(_(advice.template), command, advice))
    return document


def _labelled(roll: FiledRoll) -> str:
    text = _("Roll {post}: {dice}", post=roll.ref, dice=dice_of(roll.result))
    return with_details(text, roll.line and roll.line[:_LONGEST_LINE])


def _message(notice: Notice) -> str:
    if isinstance(notice, Choice):
        return _(
            "#{seq} took the roll {post}. These fit too: {others}.",
            seq=notice.seq,
            post=notice.taken.ref,
            others=listing(roll.ref for roll in notice.others),
        )
    if isinstance(notice, KeptKey):
        return _(
            "{key} = {value} stays in force: the later rules of #{seq} hold it too. "
            "To change it, adopt a file that names it.",
            key=notice.key if at_terminal.get() else plain.name_of(notice.key),
            value=to_toml_value(notice.value),
            seq=notice.by,
        )
    if isinstance(notice, Ahead):
        return _(
            "{name} is on day {earlier} in the thread {thread}, and #{seq} holds only from day "
            "{day}. If it is meant for that thread, undo it, and record it there.",
            **attrs.asdict(notice),
        )
    if isinstance(notice, Hurried):
        return _(
            "{name} was on day {earlier} in the thread {thread}, and #{seq} takes them on to day "
            "{day}. If that is a slip, undo it, and record it in that thread.",
            **attrs.asdict(notice),
        )
    if isinstance(notice, PassedOver):
        return _(
            "Saved posts and erasures are for good, so undo goes back past #{seq}.", seq=notice.seq
        )
    if isinstance(notice, Uncorrected):
        return _("The disputed event stands as recorded: this ruling does not change it.")
    values = {"seq": notice.seq, "name": notice.thread.name, "day": notice.day}
    if notice.day == notice.thread.day:
        return _("#{seq} is on day {day}, as its post is in the thread {name}.", **values)
    return _(
        "#{seq} is on day {day}. Its post is in the thread {name}, on day {earlier}, "
        "but it follows what happened later.",
        earlier=notice.thread.day,
        **values,
    )


def as_json(notices: Sequence[Notice]) -> list[Json]:
    return [{"seq": each.seq, **_own(each), "message": _message(each)} for each in notices]


def _own(notice: Notice) -> Json:
    if isinstance(notice, Choice):
        taken, *others = ({"ref": r.ref, "line": r.line} for r in (notice.taken, *notice.others))
        return {"code": "several-fit", "taken": taken, "others": others}
    if isinstance(notice, Placement):
        return {"code": "thread-day", "thread": notice.thread.name, "day": notice.day}
    if isinstance(notice, KeptKey):
        return {"code": "key-kept", **attrs.asdict(notice)}
    if isinstance(notice, Hurried):
        code = "not-yet" if isinstance(notice, Ahead) else "own-day"
        return {"code": code, "name": notice.name, "thread": notice.thread, "day": notice.day}
    return {"code": "passed-over" if isinstance(notice, PassedOver) else "event-stands"}
