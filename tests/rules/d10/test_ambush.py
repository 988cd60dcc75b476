from tests.rules.scenes import asked, due, extras

SNEAK = "sneak Anna Bors --dice 9\ndefend Bors --total 4\n"
FIGHT = "fight start Yard Anna Bors\n"
ATTACK = "attack Anna Bors --total 10\n"
AMBUSHED = [("Bors", "defend", 2)]  # his dexterity
ALERT = [("Bors", "defend", 3)]  # his defence


def test_a_sneak_is_dexterity_against_mentality_and_needs_no_fight(story):
    gm = story("equip Anna melee=small\nequip Bors shield=small")
    assert asked(gm, "sneak Anna Bors") == "1d10"
    gm("sneak Anna Bors --dice 10")
    assert due(gm) == [("Bors", "defend", 4)]
    assert gm("defend Bors --total 4")["outcome"] == {"won": True, "margin": 6, "wound": None}


def test_an_ambush_is_answered_with_dexterity_alone(duel):
    gm = duel(extras("Cili") + "fight face Bors Cili\nequip Bors shield=medium\n" + SNEAK + ATTACK)
    assert due(gm) == AMBUSHED


def test_an_ambush_rolls_as_the_attack_and_armour_still_counts(duel):
    gm = duel("equip Anna ranged=bow\nequip Bors armour=medium\n" + SNEAK)
    gm("attack Anna Bors --ranged --dice 2,2,2,2,2")
    # A margin of 10 − 2 = 8 costs 3, less 2.
    assert gm("defend Bors --dice 1,1")["outcome"]["wound"] == {"severity": "moderate", "damage": 1}


def test_a_sneak_that_ties_gives_no_ambush(duel):
    assert due(duel("sneak Anna Bors --dice 9\ndefend Bors --total 9\n" + ATTACK)) == ALERT


def test_only_the_next_attack_is_an_ambush(duel):
    assert due(duel(SNEAK + SNEAK + ATTACK + "defend Bors --total 20\nround\n" + ATTACK)) == ALERT


def test_sneaks_in_and_out_of_a_fight_do_not_add_up(duel):
    gm = duel(f"{SNEAK}fight leave Anna\n{SNEAK}fight join Inn Anna\n{ATTACK}")
    gm.play("defend Bors --total 20\nround\n" + ATTACK)
    assert due(gm) == ALERT


def test_an_ambush_is_the_sneaks_own_and_waits_for_its_victim(duel):
    gm = duel(extras("Cili") + SNEAK + "character set Cili dexterity=7\nattack Anna Cili --total 4")
    gm("attack Cili Bors --dice 1")
    assert due(gm) == [("Cili", "defend", 1), *ALERT]
    gm.play("defend Cili --dice 9\ndefend Bors --total 9\nround\n" + ATTACK)
    assert due(gm) == AMBUSHED


def test_a_trick_does_not_spend_an_ambush(duel):
    gm = duel(SNEAK + "trick Anna Bors --total 4\ndefend Bors --dice 1,1,1,1,1\nround\n" + ATTACK)
    assert due(gm) == AMBUSHED


def test_an_ambush_carries_into_a_fight_begun_that_day_and_lasts_there(story):
    assert due(story(SNEAK + FIGHT + "advance\n" + ATTACK)) == AMBUSHED


def test_an_ambush_carries_into_a_fight_joined_that_day(story):
    gm = story(f"fight start Yard Bors\nadvance\n{SNEAK}fight join Yard Anna\n{ATTACK}")
    assert due(gm) == AMBUSHED


def test_outside_a_fight_an_ambush_is_lost_at_dawn(story):
    assert due(story(SNEAK + "advance\n" + FIGHT + ATTACK)) == ALERT


def test_an_ambush_ends_with_its_fight(story):
    assert due(story(SNEAK + FIGHT + "fight end\n" + FIGHT + ATTACK)) == ALERT


def test_one_who_rejoins_has_their_ambush_back(duel):
    assert due(duel(f"{SNEAK}fight leave Anna\nadvance\nfight join Inn Anna\n{ATTACK}")) == AMBUSHED
