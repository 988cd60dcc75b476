"""What `duel` gets with no edit outside its folder. Run by `test_third_game.py`."""

import pytest

from journal import Refusal
from tests.released.surface import client_of, forms_of


@pytest.fixture
def duel(newcomer):
    gm = newcomer.init(game="duel")
    gm.play("""
        character add Ann hp=9 sword=2 --player anna
        character add Bo hp=9
        fight start yard Ann Bo
        lunge Ann Bo sword --bold 1 --dice 1,6,3      # 5
    """)
    return gm


def test_commands(duel):
    assert duel.hp("Bo") == 7
    assert "Ann lunges at Bo (Boldness: 1): 1, 6, 3" in duel.text("log")
    assert "--bold N" in duel.text("lunge --help")
    assert "d6 has no face 7" in duel.refused("lunge Bo Ann sword --dice 7")["error"]
    duel("amend 5 --bold 0 --dice 1,2 --reason slip")
    assert duel.hp("Bo") == 9


def test_the_api_checks_its_arguments(duel):
    with pytest.raises(Refusal, match="from 0 to 2"):
        duel.campaign.record("lunge", who="Ann", target="Bo", skill="sword", bold=3, roll=True)


def test_audit(duel):
    duel.paste("1", "2d6: 2, 2")
    seq = duel("lunge Ann Bo sword --post 1 --dice 6,6")["seq"]
    duel("amend 2 sword=1 --reason slip")
    assert duel.findings() == [("wrong-pool", 5), ("wrong-pool", seq), ("post-mismatch", seq)]
    assert duel("luck")["rollers"][0]["sides"] == 6


def test_a_draft_needs_no_words_of_the_games_own(duel):
    duel.paste("1", "Ann goes for Bo again. 2d6: 6, 2")
    duel.paste("2", "Bo strikes back at Ann. 1d6: 6\nBo 4/9 HP", author="gm")
    draft = duel("draft")
    assert [line["text"] for line in draft["lines"]] == [
        "lunge Ann Bo sword --post 1",
        "lunge Bo Ann sword --post 2",
    ]
    assert draft["claims"] == [{"post": "2", "name": "Bo", "said": 4, "true": 5}]
    duel("draft --record")
    assert (duel.hp("Ann"), duel.hp("Bo"), duel.findings()) == (7, 5, [])


def test_a_rule_change_recomputes_and_declares_new_keys(duel):
    duel.refused("character set Bo dagger=3")
    duel.file("new.toml", "[blows]\ndamage = 4\n[skills]\ndagger = 1")
    duel("rules adopt new.toml --retroactive --reason vote")
    duel.play("character set Bo dagger=3\nlunge Bo Ann dagger --dice 6,1,1")
    assert (duel.hp("Bo"), duel.hp("Ann")) == (5, 5)
    assert (
        "sheet.dagger" in forms_of(client_of(duel), "/characters/2")["POST /record/character-set"]
    )


def test_the_desk_and_the_site(duel):
    client = client_of(duel)
    assert {"who", "skill", "bold", "dice"} <= forms_of(client, "/fights/4")["POST /record/lunge"]
    pages = "/ /start /draft /inbox /journal /audit /luck /rules /events/5 /characters/3 /site.zip"
    assert {client.get(page).status_code for page in pages.split()} == {200}
