import pytest

from tests.rules.scenes import FORCE, dawns, wounds

SLOW = "[healing]\ndying_days = 3"
DOWN = "wound Anna 10\nwound Anna 10\n"  # two severe wounds: neither is deadly


def state(gm):
    anna = gm.character("Anna")
    return anna["condition"] + (", dying" if anna["dying"] else "")


def test_a_character_is_down_at_0_hp_and_up_again_at_1(story):
    gm = story(DOWN + "treat Anna bandage")
    assert state(gm) == "down"
    gm("advance")
    assert (state(gm), gm.hp("Anna")) == ("ok", 1)


def test_lowering_the_maximum_can_put_a_character_down(story):
    assert state(story("wound Anna 5\ncharacter set Anna hp=5")) == "down, dying"


def test_the_ruleset_can_make_0_hp_death(story):
    gm = story("wound Anna 10\nwound Anna 9", '[healing]\nzero_hp = "dead"')
    assert state(gm) == "ok"
    gm("advance 2 --yes")  # decay takes the last point
    assert state(gm) == "dead"


def test_an_untreated_mortal_wound_kills_at_the_next_dawn(story):
    gm = story("wound Anna mortal")
    assert state(gm) == "ok, dying"
    gm("advance --yes")
    assert (state(gm), gm.hp("Anna")) == ("dead", 8)


def test_a_dawn_that_kills_a_player_character_asks_first(story):
    error = story("wound Anna mortal").refused("advance")["error"]
    assert "--yes" in error
    assert "treat Anna" in error


@pytest.mark.parametrize(
    "help",
    [
        "treat Anna bandage",
        "treat Anna bandage\ntreat Anna none",
        "heal Anna 1",
        "drink Anna healing",
    ],
)
def test_a_mortal_wound_once_treated_or_part_healed_no_longer_kills(story, help):
    assert state(story(f"wound Anna mortal\n{help}\nadvance")) == "ok"


def test_a_mortal_wound_entered_as_part_healed_does_not_kill(story):
    assert state(story("wound Anna mortal --open 11")) == "ok"


def test_a_mortal_wound_entered_as_wholly_open_does(story):
    assert state(story("wound Anna mortal --open 12")) == "ok, dying"


def test_each_mortal_wound_needs_its_own_help(story):
    gm = story("character set Anna hp=30\nwound Anna mortal\nwound Anna mortal\nheal Anna 12")
    assert state(gm) == "ok, dying"
    gm("heal Anna 1")
    assert state(gm) == "ok"


def test_the_ruleset_says_which_wounds_are_deadly(story):
    gm = story("wound Anna mortal", "wounds.mortal.deadly = false\nwounds.light.deadly = true")
    assert state(gm) == "ok"
    gm("wound Anna light")
    assert state(gm) == "ok, dying"


def test_one_who_is_down_is_dying_while_any_wound_is_untreated(story):
    gm = story(DOWN + "treat Anna bandage\nwound Anna 2\nheal Anna 1")
    assert state(gm) == "down, dying"
    gm("treat Anna bandage")
    assert state(gm) == "down"


def test_death_comes_before_the_care_that_would_have_raised_them(story):
    gm = story("wound Anna 19\ntreat Anna surgeon\nwound Anna 1\nadvance --yes")
    assert (state(gm), gm.hp("Anna")) == ("dead", 0)


def test_one_whom_decay_puts_down_has_until_the_next_dawn(story):
    gm = story("wound Anna 10\nwound Anna 9\nadvance 2")
    assert state(gm) == "down, dying"
    gm("advance --yes")
    assert state(gm) == "dead"


def test_the_ruleset_sets_how_many_dawns_dying_takes(story):
    gm = story("wound Anna mortal\nadvance 2", SLOW)
    assert (state(gm), gm.hp("Anna")) == ("ok, dying", 7)  # the wound decays meanwhile
    gm("advance --yes")
    assert state(gm) == "dead"


def test_the_count_returns_to_0_whenever_they_stop_dying(story):
    gm = story(DOWN + "advance 2\ntreat Anna bandage\ntreat Anna none\nadvance 2", SLOW)
    assert state(gm) == "down, dying"
    gm("advance --yes")
    assert state(gm) == "dead"


def test_no_dawn_touches_the_dead(story):
    gm = story("wound Anna 3\ntreat Anna surgeon\nwound Anna mortal")
    assert dawns(gm, "Anna", 3) == [5, 5, 5]


def test_a_wound_treatment_or_potion_for_the_dead_flag_if_dead_and_does_nothing(story):
    gm = story("wound Anna mortal\nadvance --yes")
    for line in ("wound Anna 1", "treat Anna surgeon", "drink Anna magic", "heal Anna 5"):
        assert gm.objection(line) == ["target-dead"]
        gm(f"{line} {FORCE}")
    assert (state(gm), wounds(gm, "Anna", "open", "care")) == ("dead", [(12, None)])
