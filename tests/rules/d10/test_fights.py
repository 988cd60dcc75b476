from tests.rules.scenes import FORCE, blow, due

DOWN = "wound Bors 20\n"


def fights(gm):
    return [
        (fight["name"], fight["round"], [each["name"] for each in fight["fighters"]])
        for fight in gm("status")["fights"]
    ]


def test_a_fight_starts_in_round_1_and_counts_its_own_rounds(story):
    gm = story("fight start Inn Anna\nround\nfight start Yard Bors")
    assert fights(gm) == [("Inn", 2, ["Anna"]), ("Yard", 1, ["Bors"])]
    assert "Inn, Yard" in gm.refused("round")["error"]


def test_being_in_two_fights_is_already_fighting(story):
    gm = story("fight start Inn Anna\nfight start Yard Bors")
    assert gm.objection("fight join Yard Anna") == ["already-fighting"]
    assert gm.objection("fight start Roof Anna") == ["already-fighting"]
    gm.play("fight leave Anna\nfight join Yard Anna")
    assert fights(gm) == [("Inn", 1, []), ("Yard", 1, ["Bors", "Anna"])]


def test_an_attack_or_trick_needs_both_in_one_fight(story):
    gm = story()
    for change in ("advance", "fight start Inn Anna", "fight start Yard Bors"):
        gm(change)
        assert gm.objection("attack Anna Bors --total 9") == ["no-fight"]
        assert gm.objection("trick Anna Bors --total 9") == ["no-fight"]


def test_one_who_has_left_is_out_of_reach(duel):
    assert duel("fight leave Bors").objection("attack Anna Bors --total 9") == ["no-fight"]


def test_a_blow_forced_outside_a_fight_lands(story):
    assert story(blow(6, FORCE)).hp("Bors") == 17


def test_an_attack_or_trick_is_the_one_action_of_a_round(duel):
    gm = duel("trick Anna Bors --total 4\ndefend Bors --total 9")
    assert gm.objection("attack Anna Bors --total 9") == ["second-action"]
    gm.play("round\n" + blow(0))
    assert gm.objection("trick Anna Bors --total 9") == ["second-action"]


def test_the_ruleset_sets_the_actions_of_a_round(duel):
    gm = duel(blow(0) + blow(0), "[combat]\nactions_per_round = 2")
    assert gm.objection("attack Anna Bors --total 9") == ["second-action"]


def test_nothing_else_is_an_action(duel):
    gm = duel(
        """
        attack Bors Anna --total 5
        defend Anna --total 9
        check Anna dexterity --dice 5
        sneak Anna Bors --dice 1
        drink Anna healing
        equip Anna melee=small shield=medium
        """
    )
    assert gm("attack Anna Bors --total 9")["findings"] == []


def test_leaving_and_rejoining_gives_no_new_action(duel):
    gm = duel(blow(0) + "fight leave Anna\nfight join Inn Anna")
    assert gm.objection("attack Anna Bors --total 9") == ["second-action"]


def test_dice_thrown_while_down_are_acts_while_out_and_nothing_else(duel):
    gm = duel(DOWN + "attack Anna Bors --total 9")
    # Each is also the wrong pool, and the shot lacks both a weapon and willpower.
    for roll in ("attack Bors Anna --ranged", "trick Bors Anna", "sneak Bors Anna", "defend Bors"):
        assert gm.objection(f"{roll} --dice 9,9,9,9,9,9") == ["acts-while-out"]
    for roll in ("check Bors stamina", "willpower Bors"):
        assert gm.objection(f"{roll} --dice 9,9") == ["acts-while-out"]


def test_dice_thrown_while_down_count(duel):
    gm = duel(f"{DOWN}attack Bors Anna --total 11 {FORCE}\ndefend Anna --total 5")
    gm.play(f"attack Anna Bors --total 9\ndefend Bors --total 9 {FORCE}")
    assert (gm.hp("Anna"), gm.hp("Bors")) == (17, 0)


def test_the_blow_of_the_dead_lands(duel):
    gm = duel(DOWN, '[healing]\nzero_hp = "dead"')
    assert gm.objection("attack Bors Anna --total 11") == ["acts-while-out"]
    gm.play(f"attack Bors Anna --total 11 {FORCE}\ndefend Anna --total 5")
    assert gm.hp("Anna") == 17


def test_one_who_is_down_answers_with_no_dice(duel):
    gm = duel(DOWN + "equip Bors shield=small armour=light\nattack Anna Bors --total 6")
    assert due(gm) == [("Bors", "defend", 0)]
    answer = gm("defend Bors")
    assert (answer["findings"], answer["outcome"]["margin"], gm.hp("Bors")) == ([], 6, -2)


def test_a_total_of_0_is_no_dice(duel):
    assert duel(DOWN + "attack Anna Bors --total 6")("defend Bors --total 0")["findings"] == []


def test_an_attack_on_the_dead_flag_if_dead_and_changes_nothing(duel):
    gm = duel(DOWN, '[healing]\nzero_hp = "dead"')
    assert gm.objection("attack Anna Bors --total 40") == ["target-dead"]
    gm.play(f"attack Anna Bors --total 40 {FORCE}\ndefend Bors")
    assert gm.hp("Bors") == 0


def test_a_fact_whose_character_or_fight_is_gone_is_dangling(story):
    gm = story()
    cili = gm("character add Cili hp=9")["seq"]
    wound = gm("wound Cili 1")["seq"]
    fight = gm("fight start Inn Anna Bors")["seq"]
    later = [gm(line)["seq"] for line in ("round", "fight leave Anna", "fight end")]
    gm.play(f"void {cili} --reason slip\nvoid {fight} --reason slip")
    assert gm.findings() == [("dangling", seq) for seq in (wound, *later)]
