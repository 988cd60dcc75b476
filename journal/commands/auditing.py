"""The commands that audit, and that settle disputes."""

import sys

from journal.commands.actions import Action, Recording
from journal.commands.app import App, argument, command, flag, group, option
from journal.errors import Refusal
from journal.reports import audits, disputes, luck
from journal.reports.json import data, forum_data
from journal.reports.wording.voice import Voice


@command(
    "audit",
    "audit\naudit 12\naudit --post 1204",
    report=True,
    params=[
        argument("seq", "[SEQ]"),
        option("--post", "REF", "Show a saved post and its findings."),
    ],
)
def audit(app: App, seq: str | None, post: str | None) -> None:
    """List the findings, or show one roll's dice, arithmetic and consequences.

    It exits with 1 while a finding is open.
    """
    if seq is not None and post is not None:
        raise Refusal("Name either an event's number, or a post with --post.")
    if post is not None:
        filed = app.view.inquire_post(post)
        voice, findings = Voice(filed.names), filed.findings
        app.show(lambda: audits.post(voice, filed), lambda: forum_data.post_inquiry(voice, filed))
    elif seq is not None:
        case = app.view.inquire(seq)
        voice, findings = Voice(case.names), case.findings
        posts = {"posts": forum_data.dossiers(case.posts)}
        app.show(lambda: audits.inquiry(voice, case), lambda: data.inquiry(voice, case) | posts)
    else:
        result = app.view.audit()
        voice, findings = Voice(result.names), result.findings
        app.show(lambda: audits.audit(voice, result), lambda: data.audit(voice, result))
    if not all(finding.accepted for finding in findings):
        sys.exit(1)


@command("luck", "luck", report=True)
def show_luck(app: App) -> None:
    """Hold each roller's dice against fair dice."""
    rollers = app.view.luck().listed
    app.show(lambda: luck.luck(rollers), lambda: forum_data.luck(rollers))


@command(
    "show",
    "dispute show 31 --format bbcode",
    report=True,
    params=[argument("id", "ID"), option("--dice", "FACES", "Also show what these dice would do.")],
)
def show_dispute(app: App, id: str, dice: str | None) -> None:
    """Lay out the whole case, and what each ruling would do."""
    case = app.view.dispute(id, dice=dice)
    voice = Voice(case.names)
    app.show(lambda: disputes.case(voice, case), lambda: forum_data.case(voice, case))


@command("list", "dispute list", report=True)
def list_disputes(app: App) -> None:
    """List the disputes."""
    known = app.view.disputes()
    app.show(
        lambda: disputes.dockets(known),
        lambda: {"disputes": [forum_data.docket(each) for each in known.listed]},
    )


_OPEN = Action(
    "dispute-open",
    "Record that someone disputes an event. The dispute's own number is its ID.",
    'dispute open 12 --from reka --claim "I rolled a 9, not a 6"',
    [
        argument("seq", "SEQ"),
        option("--from", "NAME", "Who disputes it.", "claimant", required=True),
        option("--claim", "TEXT", "What they say.", required=True),
    ],
)
_RESOLVE = Action(
    "dispute-resolve",
    "Rule on a dispute, and correct the event in the same step.",
    'dispute resolve 31 upheld --dice 9,3,7 --reason "the post shows a 9"',
    [
        argument("id", "ID"),
        argument("verdict", "upheld|rejected"),
        option("--reason", "TEXT", "The grounds, which the ruling prints.", required=True),
        flag("--void", "Void the event."),
        option("--dice", "FACES", "Amend its dice."),
    ],
    report=True,
)

_DISPUTES = Recording(_OPEN), show_dispute, list_disputes, Recording(_RESOLVE)
COMMANDS = [audit, show_luck, group("dispute", "Open, show or settle disputes.", *_DISPUTES)]
