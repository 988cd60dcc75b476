"""The commands that audit."""

import sys

from journal.commands.app import App, argument, command
from journal.reports import audits, data


@command("audit", "audit\naudit 12", report=True, params=[argument("seq", "[SEQ]")])
def audit(app: App, seq: str | None) -> None:
    """List the findings, or show one roll's dice, arithmetic and consequences.

    It exits with 1 while a finding is open.
    """
    if seq is None:
        result = app.campaign.audit()
        voice, findings = app.voice(result.cast), result.findings
        app.show(lambda: audits.audit(voice, result), lambda: data.audit(voice, result))
    else:
        case = app.campaign.inquire(seq)
        voice, findings = app.voice(case.cast), case.findings
        app.show(lambda: audits.inquiry(voice, case), lambda: data.inquiry(voice, case))
    if not all(finding.accepted for finding in findings):
        sys.exit(1)


COMMANDS = [audit]
