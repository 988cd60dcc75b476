"""The file of logins, after someone has opened it in an editor."""

import json

import pytest

from journal.web import guard
from tests.web.test_safety import client_of, envelope


def test_an_empty_file_takes_its_first_login(gm):
    (gm.folder / "gms.json").write_text("\n")
    gm("login Anna --logins gms.json", stdin="correct horse\n")
    assert list(json.loads((gm.folder / "gms.json").read_text())) == ["Anna"]


def test_a_damaged_file_is_left_alone(gm):
    (gm.folder / "gms.json").write_text('{"Anna": ')
    refused = gm("login Anna --logins gms.json", stdin="correct horse\n", code=1)
    assert "under another name" in refused["error"]
    assert (gm.folder / "gms.json").read_text() == '{"Anna": '


@pytest.mark.parametrize("typed", ["a typed password", "my pa$$word", "scrypt:1$a$b", ""])
def test_a_typed_password_admits_no_one_and_locks_no_one_else_out(gm, monkeypatch, typed):
    monkeypatch.setattr(guard, "_SECONDS_AFTER_A_MISS", 0)
    file = gm.folder / "gms.json"
    file.write_text(json.dumps({"Bence": typed}))
    gm("login Anna --logins gms.json", stdin="correct horse\n")
    client = client_of(gm, logins=file)

    def log_in(name, password):
        form = envelope(client, "/login") | {"name": name, "password": password}
        return client.post("/login", data=form)

    refused = log_in("Bence", typed)
    assert (refused.status_code, "Set it again" in refused.text) == (400, True)
    assert client.get("/").location.startswith("/login")
    assert log_in("Nobody", typed).status_code == 403
    assert log_in("Anna", "correct horse").status_code == 303


def test_a_desk_does_not_start_with_a_damaged_file(gm):
    (gm.folder / "gms.json").write_text('{"Anna": ')
    assert "under another name" in gm("serve --no-browser --logins gms.json", code=1)["error"]
