"""What every command shares: the campaign, the output, refusals and questions."""

import contextlib
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from journal import files
from journal.campaign import Campaign, NeedsConsent
from journal.campaign.reading.view import Audience, View
from journal.campaign.writing.receipt import Receipt
from journal.commands.help import Group, Translated
from journal.commands.progress import progress_bar
from journal.commands.spooling import print_json
from journal.errors import Refusal
from journal.replay.public.journal import Withheld
from journal.reports import receipts, refusals
from journal.reports.formats import markup, terminal
from journal.reports.formats.document import Document, Line
from journal.reports.json import data
from journal.reports.wording import dates, languages
from journal.reports.wording.voice import Voice
from journal.reports.wording.words import _, at_terminal, labels
from rules.phrases import N_

Result = TypeVar("Result")


class App:
    def __init__(self, db: str, name: str | None, language: str | None) -> None:
        self.db = db
        self.name = name
        self.chosen_language = language
        self.language = language or languages.of_the_system()
        self.as_json = False
        self.form: str | None = None
        self.everything = False
        self.end_progress: Callable[[], None] = lambda: None
        self._campaign: Campaign | None = None

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            self._campaign = Campaign.open(self.db, self.name)
            # A damaged journal is for the command itself to report.
            with contextlib.suppress(Refusal):
                self._speak_as(self._campaign)
                dates.count_by(self._campaign.dating)
                labels.set(self._campaign.labels)
        return self._campaign

    def _speak_as(self, campaign: Campaign) -> None:
        self.language = self.chosen_language or campaign.language or languages.of_the_system()
        languages.speak(self.language)

    @property
    def audience(self) -> Audience:
        """A forum format is for the players, unless the GM asks for all."""
        return "players" if self.form and not self.everything else "gm"

    @property
    def view(self) -> View:
        return self.campaign.view(self.audience)

    def show(self, document: Callable[[], Document], answer: Callable[[], data.Json]) -> None:
        self.end_progress()
        if self.as_json:
            print_json(answer())
        elif self.form:
            sys.stdout.write(terminal.encodable(markup.render(document(), self.form), sys.stdout))
        else:
            terminal.show(document(), sys.stdout)

    def warn(self, document: Document) -> None:
        self.end_progress()
        terminal.show(document, sys.stderr)

    def record(self, action: str, /, **arguments: Any) -> Receipt:
        dry_run = bool(arguments.pop("dry_run", False))
        arguments = self.campaign.prepared(action, arguments)

        def attempt(expect: int | None = None, **answer: Any) -> Receipt:
            with self.campaign.command(dry_run=dry_run, expect=expect) as command:
                command.audience = self.audience
                command.record(action, **arguments | answer)
            return command.receipt

        done = self.asking(attempt)
        self.show_receipt(done)
        return done

    def read_text(self, file: str, limit: int, encoding: str | None) -> str:
        name = _("standard input") if file == "-" else file
        raw = (
            files.read_stream(sys.stdin.buffer, limit, name)
            if file == "-"
            else files.read_bytes(file, limit)
        )
        text = files.decode(raw, name, self.language, encoding)
        if text.code_page:
            doubt = N_("{file} was read as {page}. If letters look wrong, choose another encoding.")
            self.warn([Line(_(doubt, file=name, page=text.code_page) + " (--encoding)", "warn")])
        return text.text

    def show_receipt(self, done: Receipt) -> None:
        if isinstance(done.result, Withheld):
            raise done.result
        with contextlib.suppress(Refusal):
            self._speak_as(self.campaign)  # the command may have changed the language
        voice = Voice(done.names)
        report = receipts.to_post if self.form else receipts.receipt
        self.show(lambda: report(voice, done), lambda: receipts.answer(voice, done))

    def asking(self, attempt: Callable[..., Result]) -> Result:
        """Where the command needs consent and there is someone to ask, ask and try again."""
        try:
            return attempt()
        except Refusal as refusal:
            asked = refusals.innermost(refusal)
            if not isinstance(asked, NeedsConsent) or self.as_json or not sys.stdin.isatty():
                raise
        self.warn(refusals.question(asked))
        answer = click.prompt(_("Go ahead? (yes/no)"), default="", show_default=False, err=True)
        if answer.strip().casefold() not in ("y", "yes", "i", "igen", "o", "oui"):
            raise Refusal("Nothing was recorded.")
        # The answer was about the journal as it stood when the question was put.
        return attempt(yes=True, expect=asked.head)


class Command(Translated, click.Command):
    """Its callback gets the `App` first. Each takes --json, and a report takes --format too."""

    def __init__(self, *args: Any, example: str, report: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.example = example
        if report:
            self.params += [
                click.Option(
                    ["--format", "form"],
                    type=click.Choice(markup.FORMATS),
                    help="Ready to paste for players: no secrets, notes or NPCs' numbers.",
                ),
                flag("--all", "With --format, leave nothing out.", "everything"),
            ]
        self.params.append(flag("--json", "Print JSON, for programs.", "as_json"))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            if terminal.printable(message := error.format_message()) == message:
                raise
            raise click.UsageError(terminal.printable(message), ctx) from None

    def invoke(self, ctx: click.Context) -> None:
        app: App = ctx.obj
        languages.speak(app.language)
        dates.count_by(None)
        labels.set({})
        given = dict(ctx.params)
        app.as_json, app.form = bool(given.pop("as_json")), given.pop("form", None)
        at_terminal.set(not app.form)
        app.everything = bool(given.pop("everything", False))
        if app.as_json and app.form and not app.everything:
            raise click.UsageError(
                _("JSON holds the GM's secrets: give only one of --json and --format.")
            )
        assert self.callback is not None
        try:
            with progress_bar() as app.end_progress:
                self.callback(app, **given)
        except Withheld as withheld:
            told = Line(refusals.message(withheld))
            app.show(lambda: [told], dict)
        except Refusal as refusal:
            if app.as_json:
                print_json(data.refusal(refusal))
            app.warn(refusals.explained(refusal))
            ctx.exit(1)


def command(name: str, example: str, **settings: Any) -> Callable[[Callable[..., None]], Command]:
    return click.command(name, cls=Command, example=example, **settings)


def group(name: str, help: str, *commands: click.Command) -> click.Group:
    return Group(name, list(commands), help=help)


def flag(name: str, help: str, key: str | None = None) -> click.Option:
    return click.Option([name, *([key] if key else [])], is_flag=True, default=None, help=help)


def option(name: str, metavar: str, help: str, key: str | None = None, **more: Any) -> click.Option:
    return click.Option([name, *([key] if key else [])], metavar=metavar, help=help, **more)


def argument(key: str, metavar: str) -> click.Argument:
    """`NAME` is one word, `NAME...` several, and square brackets make either optional."""
    nargs = -1 if "..." in metavar else 1
    return click.Argument([key], metavar=metavar, nargs=nargs, required="[" not in metavar)


def when(*, known_at: bool = True) -> list[click.Parameter]:
    """The options of a read that can look at the past."""
    known = option("--known-at", "SEQ|TIME", "As the journal knew it at that event or time.")
    return [
        option("--day", "N", "At the end of that game day, or that date."),
        option("--thread", "NAME", "On the day that this thread has reached."),
        *([known] if known_at else []),
    ]
