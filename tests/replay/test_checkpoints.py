"""A cache never lies."""

import attrs
import pytest

from journal.replay import checkpoints
from journal.replay.fold import Replay
from journal.replay.journal import Journal
from journal.store.database import Database


@pytest.fixture
def cached(anywhere, monkeypatch):
    """Ann has 20 HP throughout, and there is one checkpoint, of day 9."""
    monkeypatch.setattr(checkpoints, "EVERY", 9)
    anywhere.play("character add Ann hp=20\nadvance 11")
    assert anywhere.sql("SELECT day FROM checkpoints") == [(9,)]
    return anywhere


def forge(gm):
    """What a fault in the code could save: a wrong world under a right hash."""
    database = Database(gm.db)
    with database.write(database.campaigns()[0]) as writer:
        journal = Journal(writer)
        world = checkpoints.load(journal, None)
        world.characters[2].hp = 7
        checkpoints.save(writer, journal.system, world)


@pytest.mark.parametrize(
    "change",
    [
        """state = replace(state, '"hp":20', '"hp":7')""",
        """state = replace(state, '"day":9', '"day":3'), day = 3""",
        "state = substr(state, 1, 99)",
        "day = 3",
        "day = 99",
        "seq = 2",
        "seq = 999",
        "hash = ''",
        "engine = 'other'",
    ],
)
def test_an_edited_checkpoint_is_ignored(cached, change):
    cached.sql(f"UPDATE checkpoints SET {change}")
    assert (cached.hp("Ann"), cached("status")["day"]) == (20, 12)
    assert cached("status --day 5")["day"] == 5
    assert cached("verify")["ok"]
    assert cached("advance")["day"] == 13


@pytest.mark.parametrize("column", ["day", "seq", "hash", "engine", "state"])
def test_a_checkpoint_that_is_no_longer_text_is_ignored(gm, column):
    gm.play("character add Ann hp=20\nadvance 450")
    gm.sql(f"UPDATE checkpoints SET {column} = CAST(x'ff00fe' AS TEXT)")
    assert gm.hp("Ann") == 20
    assert gm("verify")["ok"]
    assert gm("advance")["day"] == 452


def test_a_checkpoint_that_was_put_back_after_a_correction_is_ignored(cached):
    cached.sql("CREATE TABLE kept AS SELECT * FROM checkpoints")
    cached("character set Ann hp=30 --day 2")
    cached.sql("DELETE FROM checkpoints", "INSERT INTO checkpoints SELECT * FROM kept")
    assert cached.hp("Ann") == 30


def test_verify_holds_checkpoints_against_a_fresh_replay(cached):
    assert cached("verify")["ok"]
    forge(cached)
    assert cached.hp("Ann") == 7
    answer = cached("verify", code=1)
    assert (answer["fault"], answer["first_bad"]) == ("checkpoint", None)
    assert cached.hp("Ann") == 20
    assert cached("verify")["ok"]


def test_a_journal_can_be_told_to_trust_none(cached):
    forge(cached)
    database = Database(cached.db)
    with database.read(database.campaigns()[0]) as reader:
        wary = Journal(reader, trusts_checkpoints=False).at(reader.head)
        assert Replay(wary).run().characters[2].hp == 20


@pytest.mark.parametrize(
    ("line", "old", "new"),
    [("players", '"hp":20', '"hp":7'), ("secrets", "[3]", "[]")],
)
def test_verify_holds_the_players_part_too(anywhere, monkeypatch, line, old, new):
    monkeypatch.setattr(checkpoints, "EVERY", 9)
    anywhere.play("character add Ann hp=20\nequip Ann melee=small --secret\nadvance 11")
    assert anywhere("verify")["ok"]
    database = Database(anywhere.db)
    with database.write(database.campaigns()[0]) as writer:
        journal = Journal(writer)
        (kept,) = checkpoints.stored(journal, None)
        assert old in getattr(kept, line)
        forged = attrs.evolve(kept, **{line: getattr(kept, line).replace(old, new)})
        checkpoints.replace(writer, journal.system, forged)
    assert anywhere("verify", code=1)["fault"] == "checkpoint"
    assert anywhere("verify")["ok"]
