"""The first release's routes, forms, arguments and JSON keys, as `surface-1.json` keeps them.

A later release may add to each, and take nothing away. That file is never edited.
"""

import json
from pathlib import Path

import pytest

from tests.released import surface

KEPT = json.loads((Path(__file__).parent / "surface-1.json").read_text("utf-8"))
each_game = pytest.mark.parametrize("game", KEPT["forms"])


def test_the_desk_keeps_its_routes(newcomer):
    client = surface.client_of(surface.played(newcomer.folder, "d10"))
    for path, methods in KEPT["routes"].items():
        assert set(methods.split()) <= surface.methods_of(client, path), path


@each_game
def test_each_page_keeps_its_forms_and_their_fields(newcomer, game):
    client = surface.client_of(surface.played(newcomer.folder, game))
    for page, forms in KEPT["forms"][game].items():
        offered = surface.forms_of(client, page)
        for form, fields in forms.items():
            assert form in offered, page
            assert set(fields.split()) - offered[form] == set(), (page, form)


def test_the_login_keeps_its_fields(gm):
    gm("login Anna --logins gms.json", stdin="a long enough password\n")
    offered = surface.forms_of(surface.client_of(gm, logins=Path("gms.json")), "/login")
    assert set(KEPT["login"].split()) <= offered["POST /login"]


def test_the_commands_keep_their_arguments():
    offered = surface.arguments()
    for name, kept in KEPT["arguments"].items():
        then, now = kept.split(), offered[name]
        assert len(now) >= len(then), name
        # An argument may become optional, or the one that takes many. A new one must be optional.
        pairs = zip(then, now, strict=False)
        assert all(new in (old, f"{old}?", "many?") for old, new in pairs), name
        assert sum(new.startswith("many") for new in now) <= 1, name
        assert all(new.endswith("?") for new in now[len(then) :]), name


@each_game
def test_the_json_of_a_whole_session_keeps_its_keys(newcomer, game):
    gm = surface.played(newcomer.folder, game)
    for line, keys in KEPT["json"][game]:
        assert set(keys.split()) - surface.answer_to(gm, line) == set(), line
