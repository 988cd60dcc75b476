"""Brings the catalogues up to the source: `python -m tests.reports.catalogues`.

The words of the rules are entries with a context. en.po lists them all, with their English labels.
"""

import ast
import io

import click
from babel.messages import Catalog, extract, pofile

import cli
from journal.campaign.actions import OWN
from journal.campaign.writing import dice
from journal.campaign.writing.circumstances import CIRCUMSTANCES
from journal.commands.help import template_of
from journal.reports.wording.languages import FOLDER
from rules import system
from rules.pairs import Pairs
from tests.gm import ROOT

TRANSLATED = ("hu", "fr")
MARKERS = {
    "_",
    "N_",
    "_n",
    "Refusal",
    "NoCampaign",
    "Advice",
    "Plural",
    "Notice",
    "Withheld",
    "Busy",
    "Missing",
    "__init__",
}


def marked(path):
    """The calls that take a template. Babel's own reader loses those inside other such calls."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        name = isinstance(node, ast.Call) and getattr(
            node.func, "id", getattr(node.func, "attr", "")
        )
        if name in MARKERS and node.args:
            yield node.lineno, node.args[: 2 if name in ("_n", "Plural") else 1]


def messages_in(path):
    if path.suffix == ".html":
        return [found[1] for found in extract.extract_from_file("jinja2.ext:babel_extract", path)]
    calls = (arguments for _, arguments in sorted(marked(path), key=lambda call: call[0]))
    texts = (
        tuple(a.value for a in arguments if isinstance(a, ast.Constant)) for arguments in calls
    )
    return [each if each[1:] else each[0] for each in texts if each]


def sources(suffix):
    return sorted(path for top in ("journal", "rules") for path in (ROOT / top).rglob(f"*{suffix}"))


def read(language):
    return pofile.read_po(io.BytesIO((FOLDER / f"{language}.po").read_bytes()))


def helps(command=cli.kronika):
    yield from (getattr(each, "help", None) for each in (command, *command.params))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from helps(command.get_command(context, name))


def labels():
    """Those of the declared actions' forms."""
    games = [system.load(name) for name in system.names()]
    for rules, actions in [(None, OWN), *((g.build(g.default()), g.verbs) for g in games)]:
        for action in actions.values():
            parameters = [*action.parameters, *action.shared, *CIRCUMSTANCES, *dice.PARAMETERS]
            parameters += [e for p in parameters if isinstance(p, Pairs) for e in p.entries(rules)]
            yield action.label
            yield from (text for each in parameters for text in (each.label, each.hint))


def wanted():
    found = Catalog()
    for path in (ROOT / "cli.py", *sources(".py"), *sources(".html")):
        for message in messages_in(path):
            found.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)])
    for text in helps():
        if template := template_of(text)[1]:
            found.add(template, locations=[("--help", None)])
    for label in filter(None, labels()):
        found.add(label, locations=[("forms", None)])
    for term in filter(lambda each: each.context, read("en")):
        found.add(term.id, context=term.context, auto_comments=[f"English: {term.string}"])
    for message in found:
        # Babel guesses printf from a % sign, and would then hold translations to it.
        message.flags.clear()
    return found


if __name__ == "__main__":
    for language in TRANSLATED:
        catalogue = read(language)
        catalogue.update(wanted(), no_fuzzy_matching=True, update_creation_date=False)
        with (FOLDER / f"{language}.po").open("wb") as file:
            pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
