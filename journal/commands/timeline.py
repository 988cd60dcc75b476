"""The commands about threads and the calendar."""

from journal.commands.actions import own
from journal.commands.app import App, command, group, option
from journal.reports import timeline
from journal.reports.formats.document import Line
from journal.reports.json import data
from journal.reports.wording.voice import Voice
from journal.reports.wording.words import _


@command("list", "thread list", report=True)
def list_threads(app: App) -> None:
    """List the threads, with their days and their casts."""
    state = app.view.status()
    voice, is_public = Voice(state.names), app.audience == "players"
    none = _("No thread has a cast yet.") if is_public else _("There are no threads yet.")
    app.show(
        lambda: timeline.threads(voice, state, closed=True) or [Line(none)],
        lambda: {
            "day": state.today,
            "threads": data.threads(voice, state),
            "overlaps": data.overlaps(voice, state),
        },
    )


@command(
    "show",
    "calendar show",
    report=True,
    params=[option("--day", "N", "The month of that game day, or of that date.")],
)
def show_month(app: App, day: str | None) -> None:
    """Print the month, with the threads on it."""
    page = app.view.month(day)
    app.show(lambda: timeline.month(page), lambda: data.month(page))


COMMANDS = [
    group(
        "thread",
        "Forum threads, each at its own game day.",
        *(own(f"thread-{name}") for name in ("set", "join", "leave", "close")),
        list_threads,
    ),
    group("calendar", "Give the days their dates.", own("calendar-set"), show_month),
]
