"""What a program or a browser sees of Krónika, with nothing known of its insides."""

import json
import re
from urllib.parse import urljoin, urlsplit

import click
from selectolax.lexbor import LexborHTMLParser

from journal.web.app import create_app
from journal.web.desk import Desk
from tests.docs import reference
from tests.gm import GM

SHEETS = {"d10": "hp=15", "jorune": "hp=15 wound_limit=2 protection=1"}
STORY = """
    character add Ada {sheet} --player anna     # 2
    character add Orc {sheet} --npc
    thread set inn
    wound Ada 3
    fight start brawl Ada Orc                   # 6
    attack Ada Orc --dice 9,9 --force --reason twice
"""


def played(folder, game):
    """A campaign with something on every page."""
    gm = GM(folder, folder / f"{game}.db").init(game=game)
    gm.play(STORY.format(sheet=SHEETS[game]))
    gm.paste("1", "1d10: 4\n1d20: 4")
    gm("dispute open 7 --from bob --claim twice")
    gm.paste("1", "1d10: 5\n1d20: 4")
    return gm


def client_of(gm, **settings):
    return create_app(Desk(db=gm.db, make_demo=None, **settings)).test_client()


def forms_of(client, page):
    """The names that a page's forms can send, by method and path."""
    answer = client.get(page)
    assert answer.status_code == 200, page
    tree, found = LexborHTMLParser(answer.text), {}
    for form in tree.css("form"):
        controls = form.css("input, select, textarea, button")
        controls += tree.css(f'[form="{form.id}"]') if form.id else []
        names = {name for each in controls if (name := each.attributes.get("name"))}
        others = filter(None, (each.attributes.get("formaction") for each in controls))
        for action in (form.attributes.get("action") or "", *others):
            method = (form.attributes.get("method") or "get").upper()
            key = f"{method} {urlsplit(urljoin(page, action)).path}"
            found[key] = found.get(key, set()) | names
    return found


def methods_of(client, path):
    allowed = client.options(path).headers.get("Allow", "")
    return set(re.findall("[A-Z]+", allowed)) - {"HEAD", "OPTIONS"}


def arguments():
    """Each command's positional arguments in order: how many words each takes, and if it must."""
    return {
        " ".join(path): [
            ("many" if each.nargs < 0 else "one") + ("" if each.required else "?")
            for each in command.params
            if isinstance(each, click.Argument)
        ]
        for path, command in reference.leaves()
    }


def keys_of(answer, path=""):
    """The path of every key in some JSON."""
    if isinstance(answer, list):
        return {key for each in answer for key in keys_of(each, path)}
    if not isinstance(answer, dict):
        return set()
    inner = (keys_of(value, f"{path}{key}.") for key, value in answer.items())
    return {path + key for key in answer}.union(*inner)


def answer_to(gm, line):
    """The JSON keys of a command, whatever its exit code."""
    gm.file("new.toml", "[care]\nsalve = 2")
    gm.file(
        "roster.csv",
        "name,hp,wound_limit,protection\nEve,9,1,1\n" if "jorune" in gm.db else "name,hp\nEve,9\n",
    )
    return keys_of(json.loads(gm.run(f"{line} --json", stdin="heal Ada 1\n").stdout))
