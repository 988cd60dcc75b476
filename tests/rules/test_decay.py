from tests.rules.scenes import dawns, wounds

TWO = "wound Anna 1\nadvance\nwound Anna 3\n"  # a day apart, and the younger is the worse


def test_an_untreated_wound_opens_1_more_every_second_dawn(story):
    assert dawns(story("wound Anna 1"), "Anna", 4) == [19, 18, 18, 17]


def test_a_wound_counts_from_its_own_day(story):
    assert dawns(story("advance\nwound Anna 1"), "Anna", 2) == [19, 18]


def test_the_ruleset_sets_how_often_and_how_much(story):
    gm = story("wound Anna 1", "[healing]\ndecay_every_days = 3\ndecay_hp = 2")
    assert dawns(gm, "Anna", 6) == [19, 19, 17, 17, 17, 15]


def test_a_decay_of_0_hp_turns_it_off(story):
    assert story("wound Anna 1\nadvance 9", "[healing]\ndecay_hp = 0").hp("Anna") == 19


def test_only_the_oldest_untreated_wound_decays(story):
    gm = story(TWO)
    assert dawns(gm, "Anna", 3) == [15, 15, 14]
    assert wounds(gm, "Anna", "open") == [3, 3]


def test_each_wound_can_decay_on_its_own_count(story):
    gm = story(TWO, '[healing]\ndecay_per = "wound"')
    assert dawns(gm, "Anna", 3) == [15, 14, 13]
    assert wounds(gm, "Anna", "open") == [3, 4]


def test_younger_wounds_count_their_dawns_while_they_wait(story):
    gm = story(TWO + "advance\ntravel Anna")  # the counts are 2 and 1
    gm.play(f"treat Anna bandage --wound {wounds(gm, 'Anna', 'id')[0]}\nadvance")
    assert wounds(gm, "Anna", "open") == [2, 4]


def test_decay_leaves_the_severity(story):
    gm = story("wound Anna light --part arm\nadvance 22")
    anna = gm.character("Anna")
    assert wounds(gm, "Anna", "severity", "open") == [("light", 12)]
    assert (anna["dying"], anna["disabled"]) == (False, [])


def test_rest_makes_no_difference_to_decay(story):
    gm = story("wound Anna 1\nwound Bors 1\ntravel Anna\nadvance 4")
    assert gm.hp("Anna") == gm.hp("Bors") == 17


def test_a_wound_that_loses_its_care_counts_afresh(story):
    gm = story("wound Anna 1\nadvance\ntreat Anna bandage\ntreat Anna none")
    assert dawns(gm, "Anna", 2) == [19, 18]


def test_none_does_not_restart_a_wound_that_had_no_care(story):
    assert story("wound Anna 1\nadvance\ntreat Anna none\nadvance").hp("Anna") == 18


def test_regaining_hp_does_not_restart_the_count(story):
    assert story("wound Anna 3\nadvance\nheal Anna 1\nadvance").hp("Anna") == 17


def test_care_comes_before_decay_at_one_dawn(story):
    # At 1 HP, decay first would reach 0 and kill.
    gm = story(
        "wound Anna 11\ntreat Anna bandage\nwound Anna 8\nadvance",
        '[healing]\nzero_hp = "dead"\ndecay_every_days = 1',
    )
    assert (gm.character("Anna")["condition"], wounds(gm, "Anna", "open")) == ("ok", [10, 9])
