from tests.rules.scenes import FORCE, adopt, asked, due, extras


def test_the_higher_total_wins_and_ones_are_ordinary(duel):
    gm = duel("attack Anna Bors --dice 1,1,1,4")
    outcome = gm("defend Bors --dice 1,1,4")["outcome"]
    assert (outcome["won"], outcome["margin"]) == (True, 1)  # 7 − 6


def test_a_tie_goes_to_the_defence(duel):
    gm = duel("attack Anna Bors --total 12")
    assert gm("defend Bors --total 12")["outcome"] == {"won": False, "margin": 0, "wound": None}


def test_a_defence_that_wins_hurts_no_one(duel):
    gm = duel("attack Anna Bors --total 4\ndefend Bors --total 30")
    assert (gm.hp("Anna"), gm.hp("Bors")) == (20, 20)


def test_melee_and_weapon_meet_defence_and_shield(duel):
    gm = duel("equip Anna melee=one-handed ranged=thrown\nequip Bors shield=small melee=improvised")
    assert asked(gm, "attack Anna Bors") == "7d10"  # 4 + 3
    gm("attack Anna Bors --total 7")
    assert due(gm) == [("Bors", "defend", 5)]  # 3 + 2


def test_a_shot_meets_the_same_defence(duel):
    gm = duel("equip Anna melee=one-handed ranged=thrown\nequip Bors shield=small")
    assert asked(gm, "attack Anna Bors --ranged") == "4d10"  # 2 + 2
    gm("attack Anna Bors --ranged --total 7")
    assert due(gm) == [("Bors", "defend", 5)]


def test_a_trick_is_melee_against_melee_and_does_no_damage(duel):
    gm = duel("equip Anna melee=small\nequip Bors melee=one-handed shield=improvised")
    assert asked(gm, "trick Anna Bors") == "6d10"  # 4 + 2
    gm("trick Anna Bors --total 60")
    assert due(gm) == [("Bors", "defend", 8)]  # 5 + 3
    assert gm("defend Bors --total 8")["outcome"] == {"won": True, "margin": 52, "wound": None}
    assert gm.hp("Bors") == 20


def test_each_pool_is_taken_at_its_own_roll(duel):
    gm = duel("attack Anna Bors --total 9\nequip Anna melee=small\nequip Bors shield=small")
    assert gm("defend Bors --dice 1,1,1,1,1")["outcome"]["margin"] == 4
    assert gm.findings() == []


def test_another_number_of_dice_is_wrong_pool(duel):
    gm = duel()
    assert gm.objection("attack Anna Bors --dice 5,5,5") == ["wrong-pool"]
    assert gm.objection("attack Anna Bors --dice 5,5,5,5,5") == ["wrong-pool"]
    gm("attack Anna Bors --dice 5,5,5,5")
    assert gm.objection("defend Bors --dice 5,5") == ["wrong-pool"]


def test_a_total_that_the_pool_cannot_make_is_wrong_pool(duel):
    gm = duel()
    for total in (3, 41):  # 4d10 makes 4 to 40
        assert gm.objection(f"attack Anna Bors --total {total}") == ["wrong-pool"]
    for total in (4, 40):
        assert gm(f"attack Anna Bors --total {total} --dry-run")["findings"] == []


def test_the_dice_of_a_wrong_pool_count_as_thrown(duel):
    gm = duel(f"attack Anna Bors --dice 5,5,5,5,5 {FORCE}")
    assert gm("defend Bors --total 3")["outcome"]["margin"] == 22


def test_an_answer_with_no_dice_where_some_are_due_is_wrong_pool(duel):
    gm = duel()
    helpless = gm("character set Bors defence=0")["seq"]
    gm("attack Anna Bors --total 4")
    answer = gm("defend Bors")["seq"]
    gm(f"void {helpless} --reason slip")
    assert (gm.findings(), gm.hp("Bors")) == ([("wrong-pool", answer)], 19)


def test_an_attack_with_no_dice_where_some_are_due_opens_nothing(duel):
    gm = duel("character set Anna melee=0\nequip Anna melee=fist", "[melee]\nfist = { bonus = 0 }")
    attack = gm("attack Anna Bors")["seq"]
    adopt(gm, "[melee]\nfist = { bonus = 1 }")
    assert (gm.findings(), due(gm)) == ([("missing-dice", attack)], [])


def test_defend_answers_the_oldest_open_roll_unless_told_which(duel):
    gm = duel(extras("Cili", "Dani") + "trick Anna Bors --total 20\ntrick Cili Bors --total 9")
    last = gm("trick Dani Bors --total 7")["seq"]
    assert gm(f"defend Bors --against {last} --total 5")["outcome"]["margin"] == 2
    assert gm("defend Bors --total 5")["outcome"]["margin"] == 15
    assert gm("defend Bors --total 5")["outcome"]["margin"] == 4
    assert "No roll is waiting" in gm.refused("defend Bors --total 5")["error"]


def test_no_one_answers_a_roll_aimed_at_another_or_answered_already(duel):
    gm = duel()
    attack = gm("attack Anna Bors --total 9")["seq"]
    assert gm.objection(f"defend Anna --against {attack} --total 9") == ["orphan"]
    gm("defend Bors --total 9")
    assert gm.objection(f"defend Bors --against {attack} --total 3") == ["orphan"]


def test_an_orphan_does_nothing_and_never_answers_another_roll(duel):
    gm = duel(extras("Cili"))
    first = gm("trick Cili Bors --total 9")["seq"]
    gm("attack Anna Bors --total 30")
    answer = gm("defend Bors --total 5")["seq"]
    gm(f"void {first} --reason slip")
    assert (gm.findings(), gm.hp("Bors")) == ([("orphan", answer)], 20)
    assert due(gm) == [("Bors", "defend", 3)]


def test_an_open_roll_is_unanswered_when_its_round_or_fight_ends_or_a_side_leaves(duel):
    gm = duel()
    attack = gm("attack Anna Bors --total 9")["seq"]
    for line in ("round", "fight end", "fight leave Anna", "fight leave Bors"):
        found = gm.refused(line)["findings"]
        assert [(each["code"], each["seq"]) for each in found] == [("unanswered", attack)]


def test_an_unanswered_roll_lapses(duel):
    gm = duel(f"attack Anna Bors --total 40\nround {FORCE}")
    assert (due(gm), gm.hp("Bors")) == ([], 20)


def test_an_open_roll_outlasts_dawns_bystanders_and_other_fights(duel):
    gm = duel(extras("Cili", "Dani") + "attack Anna Bors --total 9\nadvance 2")
    gm.play("fight leave Cili\nfight start Yard Cili\nround Yard\nfight end Yard")
    assert due(gm) == [("Bors", "defend", 3)]


def test_outside_a_fight_an_open_roll_lapses_at_dawn(story):
    assert story("sneak Anna Bors --dice 9").objection("advance") == ["unanswered"]


def test_a_roll_against_one_who_has_died_lapses_silently(duel):
    gm = duel("attack Anna Bors --total 9\nwound Bors 20", '[healing]\nzero_hp = "dead"')
    assert due(gm) == []
    assert gm("round")["findings"] == []


def test_a_roll_stands_though_its_maker_has_fallen(duel):
    gm = duel("attack Anna Bors --total 9\nwound Anna 20\ndefend Bors --total 3")
    assert (gm.hp("Bors"), gm.findings()) == (17, [])  # a margin of 6


def test_no_one_is_their_own_opponent(duel):
    assert "own opponent" in duel().refused("attack Anna anna --total 9")["error"]
