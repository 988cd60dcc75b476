"""`--help` in the reader's language. It opens no journal, so a campaign's own is not known here."""

import copy
import inspect
import re

import click

from journal.reports.wording import languages
from journal.reports.wording.words import _, catalogue


def template_of(text: str | None) -> tuple[str, str]:
    """The tag of a game, if there is one, and the rest: the key of its translations."""
    found = re.fullmatch(r"(\[[\w, ]+\] )?(.*)", inspect.cleandoc(text or ""), re.DOTALL)
    assert found is not None
    return found[1] or "", found[2]


def _translated(text: str | None) -> str:
    tag, template = template_of(text)
    return tag + (catalogue.get().gettext(template) if template else "")


def summary(command: click.Command) -> str:
    return " ".join(re.split(r"(?<=\.)\s", _translated(command.help), maxsplit=1)[0].split())


class Translated(click.Command):
    example = ""

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        languages.speak(ctx.find_root().params.get("lang") or languages.of_the_system())
        shown = copy.copy(self)
        shown.help = _translated(self.help)
        shown.params = [copy.copy(param) for param in self.params]
        for option in (param for param in shown.params if isinstance(param, click.Option)):
            option.help = _translated(option.help)
        if self.example:
            lines = "".join(f"\n  kronika {line}" for line in self.example.splitlines())
            shown.epilog = "\b\n" + _("Example:") + lines
        super(Translated, shown).format_help(ctx, formatter)


class Group(Translated, click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(_("Commands")):
            formatter.write_dl([(name, summary(each)) for name, each in self.commands.items()])
