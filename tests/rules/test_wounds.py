from tests.rules.scenes import wounds


def test_a_declared_wound_costs_its_row_and_ignores_armour(story):
    gm = story("equip Anna armour=heavy\nwound Anna light\nwound Anna severe\nwound Anna 2")
    assert wounds(gm, "Anna", "open") == [1, 6, 2]


def test_a_wound_given_as_hp_takes_the_row_with_the_greatest_damage_not_above_it(story):
    gm = story("".join(f"wound Anna {hp}\n" for hp in (2, 3, 5, 6, 11, 12, 50)))
    expected = ["light", "moderate", "moderate", "severe", "severe", "mortal", "mortal"]
    assert wounds(gm, "Anna", "severity") == expected


def test_a_wound_below_every_row_is_the_mildest(story):
    gm = story("wound Anna 1", "wounds.light.damage = 4")  # mildest by margin, as in healing
    assert wounds(gm, "Anna", "severity", "open") == [("light", 1)]


def test_open_enters_a_wound_that_is_part_healed(story):
    gm = story("wound Anna severe --open 2 --part arm")
    assert wounds(gm, "Anna", "severity", "open", "care") == [("severe", 2, None)]
    assert (gm.hp("Anna"), gm.character("Anna")["disabled"]) == (18, ["arm"])


def test_a_wound_or_a_healing_of_nothing_is_refused(story):
    gm = story()
    for line in ("wound Anna 0", "wound Anna severe --open 0", "heal Anna 0"):
        assert "whole number from 1" in gm.refused(line)["error"]


def test_a_part_is_out_of_use_until_its_wound_closes(story):
    gm = story('wound Anna severe --part "bal kar"\nheal Anna 5')
    assert gm.character("Anna")["disabled"] == ["bal kar"]
    gm("heal Anna 1")
    assert gm.character("Anna")["disabled"] == []


def test_a_part_with_two_wounds_waits_for_both(story):
    gm = story("wound Anna severe --part arm\nwound Anna severe --part arm")
    assert gm.character("Anna")["disabled"] == ["arm"]
    gm("heal Anna 6")
    assert gm.character("Anna")["disabled"] == ["arm"]


def test_the_ruleset_says_which_wounds_disable(story):
    gm = story(
        "wound Anna light --part eye\nwound Anna severe --part arm",
        "wounds.light.disables = true\nwounds.severe.disables = false",
    )
    assert gm.character("Anna")["disabled"] == ["eye"]


def test_healing_goes_to_the_worst_then_the_oldest_and_the_rest_goes_on(story):
    gm = story(
        """
        wound Anna moderate --part first
        wound Anna moderate --part second
        wound Anna severe --open 1
        heal Anna 3
        """
    )
    assert wounds(gm, "Anna", "part", "open") == [("first", 1), ("second", 3)]


def test_the_worst_wound_is_the_one_with_the_greatest_margin(story):
    gm = story(
        "wound Anna moderate\nwound Anna sting\nheal Anna 1",
        "wounds.sting = { margin = 20, damage = 1 }",
    )
    assert wounds(gm, "Anna", "severity", "open") == [("moderate", 3)]


def test_heal_treats_nothing_and_stops_at_the_maximum(story):
    gm = story("wound Anna 5\nheal Anna 2")
    assert wounds(gm, "Anna", "open", "care") == [(3, None)]
    gm.play("heal Anna 50\nwound Anna 1")
    assert gm.hp("Anna") == 19


def test_no_more_of_a_wound_is_open_than_it_cost(story):
    gm = story("wound Anna severe --open 6")
    for wound in ("light --open 40", "severe --open 7", "3 --open 4"):
        assert gm.objection(f"wound Bors {wound}") == ["open-too-high"]
    gm("wound Bors light --open 4 --force --reason festered")
    assert gm.hp("Bors") == 16


def test_a_rosters_wound_may_have_worsened_but_not_by_a_whole_severity(story):
    gm = story()
    gm.file("bad.csv", "name,hp,wounds\nCili,50,light 40\n")
    assert gm.objection("character import bad.csv") == ["open-too-high"]
    gm.file("good.csv", "name,hp,wounds\nCili,50,light 2\nDani,10/50,\n")
    gm("character import good.csv")
    assert (gm.hp("Cili"), gm.hp("Dani"), gm.findings()) == (48, 10, [])
