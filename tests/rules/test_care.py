from tests.rules.scenes import dawns, wounds

BANDAGED = "wound Anna 5\ntreat Anna bandage\n"


def test_treat_covers_every_open_wound_and_later_wounds_start_untreated(story):
    gm = story("wound Anna 1\n" + BANDAGED + "wound Anna 1")
    assert wounds(gm, "Anna", "care") == ["bandage", "bandage", None]


def test_treat_can_name_one_wound(story):
    gm = story("wound Anna 1")
    wound = gm("wound Anna 2")["seq"]
    gm(f"treat Anna surgeon --wound {wound}")
    assert wounds(gm, "Anna", "care") == [None, "surgeon"]
    assert gm.objection(f"treat Bors surgeon --wound {wound}") == ["dangling"]


def test_treat_raises_care_and_never_lowers_it(story):
    gm = story(BANDAGED + "treat Anna surgeon\nwound Anna 1\ntreat Anna bandage")
    assert wounds(gm, "Anna", "care") == ["surgeon", "bandage"]


def test_none_takes_care_away(story):
    assert wounds(story(BANDAGED + "treat Anna none"), "Anna", "care") == [None]


def test_a_bandage_heals_1_a_day(story):
    assert dawns(story(BANDAGED), "Anna", 3) == [16, 17, 18]


def test_a_surgeon_heals_2_a_day_up_to_the_maximum(story):
    assert dawns(story("wound Anna 5\ntreat Anna surgeon"), "Anna", 4) == [17, 19, 20, 20]


def test_the_ruleset_sets_the_rates_and_so_which_care_is_better(story):
    gm = story(BANDAGED + "treat Anna surgeon", "[care]\nbandage = 4\nsurgeon = 3")
    gm.play("wound Bors 5\ntreat Bors surgeon\nadvance")
    assert (gm.hp("Anna"), gm.hp("Bors")) == (19, 18)


def test_a_new_kind_of_care_that_heals_nothing_still_stops_decay(story):
    assert dawns(story("wound Anna 5\ntreat Anna rag", "care.rag = 0"), "Anna", 2) == [15, 15]


def test_the_best_care_among_the_open_wounds_sets_the_rate(story):
    gm = story("wound Anna severe --open 3\ntreat Anna surgeon\n" + BANDAGED)
    assert dawns(gm, "Anna", 3) == [14, 16, 17]  # the surgeon's wound closes at the second


def test_the_best_care_goes_to_the_worst_treated_wound(story):
    gm = story("wound Anna 1\ntreat Anna surgeon\n" + BANDAGED + "advance")
    assert wounds(gm, "Anna", "open", "care") == [(1, "surgeon"), (3, "bandage")]


def test_care_heals_treated_wounds_only(story):
    gm = story("wound Anna 1\ntreat Anna surgeon\nwound Anna severe\nadvance")
    assert wounds(gm, "Anna", "severity", "open") == [("severe", 6)]


def test_the_rulebooks_meredith_moves_her_arm_after_six_days(story):
    gm = story("wound Anna moderate\nwound Anna severe --part arm\nwound Anna light")
    gm.play("treat Anna bandage\nadvance 5")
    assert gm.character("Anna")["disabled"] == ["arm"]
    gm("advance")
    assert (gm.character("Anna")["disabled"], gm.hp("Anna")) == ([], 16)


def test_a_traveller_neither_heals_nor_decays_under_care_until_resting(story):
    gm = story(BANDAGED + "travel Anna")
    assert dawns(gm, "Anna", 2) == [15, 15]
    gm("rest Anna")
    assert dawns(gm, "Anna", 1) == [16]


def test_the_ruleset_can_let_travellers_heal(story):
    gm = story(BANDAGED + "travel Anna", "[healing]\nneeds_rest = false")
    assert dawns(gm, "Anna", 2) == [16, 17]


def test_care_whose_row_is_gone_is_dangling_and_does_nothing(story):
    gm = story("wound Anna 5")
    rules = gm.file("herbs.toml", "care.herbs = 3")
    adoption = gm(["rules", "adopt", rules, "--from-now", "--reason", "vote"])["seq"]
    treatment = gm("treat Anna herbs")["seq"]
    gm(f"void {adoption} --reason recount")
    assert (gm.findings(), wounds(gm, "Anna", "care")) == ([("dangling", treatment)], [None])
