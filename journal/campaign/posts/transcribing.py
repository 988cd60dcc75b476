"""Recording a draft as it stands, and the names by which the posts know a character."""

from collections.abc import Sequence

import attrs

from journal.campaign.posts import mending
from journal.campaign.writing import casts, circumstances, recording
from journal.campaign.writing.circumstances import THREAD, Circumstances
from journal.campaign.writing.ledger import Ledger
from journal.errors import Refusal, see
from journal.replay.records import Alias
from rules.actions import Action
from rules.parameters import Label, Prose, Several, Text
from rules.verbs import WHO


def record_draft(
    ledger: Ledger,
    how: Circumstances,
    first: str | None = None,
    last: str | None = None,
    pins: Sequence[str] = (),
) -> None:
    from journal.campaign.posts.drafts import shared_draft  # slow to import

    found = shared_draft(ledger.journal, how.thread, first, last, pins)
    dismissed = [each.throw.key for thread in found.threads for each in thread.dismissals]
    if not (found.lines or dismissed):
        raise Refusal("The posts hold nothing new to record.", see("inbox"))
    for thread in (each for each in found.threads if each.joining):
        plain = Circumstances(by=how.by, secret=how.secret, yes=how.yes)
        casts.join(ledger, plain, thread.thread or "", thread.joining)
    for line in found.lines:
        verb = ledger.system.verbs[line.action]
        own, given = circumstances.split(ledger.names, dict(line.arguments), verb)
        own = attrs.evolve(own, by=own.by or how.by, secret=own.secret or how.secret, yes=how.yes)
        if line.step.findings:
            own = attrs.evolve(own, force=how.force, reason=how.reason)
        recording.record_fact(ledger, own, verb, given)
    if dismissed:
        mending.dismiss(ledger, Circumstances(by=how.by, secret=how.secret), dismissed)


def alias(ledger: Ledger, how: Circumstances, who: int, words: Sequence[str]) -> None:
    if not any(words):
        raise Refusal("Give at least one other name.")
    ledger.note(Alias(who, tuple(filter(None, words))), attrs.evolve(how, thread=None))


FIRST = Text("first", "From the post", "--from REF", "Start at this post.", rare=True)
LAST = Text("last", "Up to the post", "--to REF", "Stop after this post.", rare=True)
PINS = Several(
    "pins",
    "Corrections",
    "--pin TEXT",
    'Correct a line, and read the rest round it: "1204:2 attack NAME TARGET", or "1204:2 none".',
    each=Prose,
    rare=True,
)
ACTIONS = [
    Action(
        "draft",
        record_draft,
        "Record the draft",
        "",
        "",
        [FIRST, LAST, PINS],
        shared=[THREAD],
        is_alone=True,
    ),
    Action(
        "alias",
        alias,
        "Add another name",
        "Give other names by which the posts call a character, for drafts to know them by.",
        'alias Győző Gyozi "the captain"',
        [WHO, Several("words", "Also called", "WORD...", each=Label)],
    ),
]
