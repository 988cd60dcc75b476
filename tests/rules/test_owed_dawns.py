import pytest

from tests.rules.scenes import adopt, dawns

BANDAGED = "wound Anna 10\ntreat Anna bandage\n"


def test_a_fighter_takes_no_dawn_until_leaving(duel):
    gm = duel(BANDAGED + "wound Bors 1\nadvance 4")
    assert (gm.hp("Anna"), gm.hp("Bors")) == (10, 19)
    gm("fight leave Anna")
    assert (gm.hp("Anna"), gm.hp("Bors")) == (14, 19)
    gm("fight end")
    assert (gm.hp("Anna"), gm.hp("Bors")) == (14, 17)


def test_only_the_dawns_spent_in_the_fight_are_owed_and_only_once(story):
    gm = story(BANDAGED + "fight start Inn Bors\nadvance\nfight join Inn Anna\nadvance 2")
    gm.play("fight leave Anna\nadvance\nfight join Inn Anna\nadvance\nfight end")
    assert gm.hp("Anna") == 15  # five dawns in all


def test_a_late_wound_takes_all_the_dawns_owed(duel):
    assert duel("advance 4\nwound Anna 1\nfight end").hp("Anna") == 17


def test_owed_dawns_can_kill_and_ask_first(duel):
    gm = duel("wound Anna mortal\nadvance 3")
    assert gm.character("Anna")["condition"] == "ok"
    assert "--treat" in gm.refused("fight end")["error"]
    gm("fight end --yes")
    assert (gm.character("Anna")["condition"], gm.hp("Anna")) == ("dead", 8)


def test_treat_covers_everyone_leaving_before_the_dawns(duel):
    gm = duel("wound Anna mortal\nwound Bors 5\nadvance 2\nfight end --treat surgeon")
    assert (gm.hp("Anna"), gm.hp("Bors")) == (12, 19)  # each + 2 × 2


def test_treat_covers_no_one_else(duel):
    gm = duel("wound Anna 5\nwound Bors 5\nadvance\nfight leave Anna --treat bandage\nfight end")
    assert (gm.hp("Anna"), gm.hp("Bors")) == (16, 15)


def test_potion_ticks_come_before_the_dawns(duel):
    gm = duel("wound Anna mortal\ndrink Anna healing\nadvance 2\nfight end")
    assert (gm.character("Anna")["condition"], gm.hp("Anna")) == ("ok", 16)  # 8 + 9 − 1


def test_owed_dawns_run_under_the_rules_in_force_on_leaving(duel):
    gm = duel(BANDAGED + "advance 2")
    adopt(gm, "care.bandage = 3", "--from-now")
    gm("fight end")
    assert gm.hp("Anna") == 16


def test_owed_dawns_are_reported_at_the_leaving_event(duel):
    gm = duel(BANDAGED + "advance 2")
    leaving = gm("fight leave Anna")["seq"]
    changes = gm("explain Anna")["changes"][1:]
    assert [(each["seq"], each["day"], each["hp"]) for each in changes] == [(leaving, 3, 1)] * 2


@pytest.mark.parametrize("absence", ["pause", "retire"])
def test_no_dawn_touches_a_paused_or_retired_character(story, absence):
    gm = story(f"{BANDAGED}wound Anna mortal\ncharacter {absence} Anna\nadvance 4")
    assert (gm.character("Anna")["condition"], gm.hp("Anna")) == ("down", -2)


def test_a_resumed_character_goes_on_where_they_stopped(story):
    gm = story("wound Anna 1\nadvance\ncharacter pause Anna\nadvance 3\ncharacter resume Anna")
    assert dawns(gm, "Anna", 2) == [18, 18]


def test_a_paused_fighter_owes_no_dawns(duel):
    gm = duel(BANDAGED + "advance\ncharacter pause Anna\nadvance 5\ncharacter resume Anna")
    gm.play("advance\nfight end")
    assert gm.hp("Anna") == 12
