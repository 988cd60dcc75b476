from tests.rules.scenes import wounds

HURT = "character set Anna hp=40\nwound Anna 10\nwound Anna 10\nwound Anna 10\n"  # 10 HP left


def rounds(gm, count):
    """Anna's HP at the end of each of the next rounds."""
    seen = []
    for _ in range(count):
        gm("round")
        seen.append(gm.hp("Anna"))
    return seen


def test_a_potion_heals_at_the_end_of_this_round_and_the_next_two(duel):
    gm = duel(HURT + "drink Anna healing")
    assert gm.hp("Anna") == 10
    assert rounds(gm, 4) == [13, 16, 19, 19]


def test_outside_a_fight_all_ticks_come_at_once(story):
    assert story(HURT + "drink Anna magic").hp("Anna") == 28  # 10 + 3 × 6


def test_the_remaining_ticks_come_on_leaving(duel):
    assert duel(HURT + "drink Anna healing\nround\nfight leave Anna").hp("Anna") == 19


def test_the_ruleset_sets_a_potions_hp_and_rounds(duel):
    gm = duel(HURT + "drink Anna healing", "potions.healing = { hp = 5, rounds = 2 }")
    assert rounds(gm, 3) == [15, 20, 20]


def test_the_ruleset_can_add_a_potion(story):
    assert story(HURT + "drink Anna tea", "potions.tea = { hp = 1, rounds = 4 }").hp("Anna") == 14


def test_the_ruleset_can_make_potions_wait_for_the_end_of_the_fight(duel):
    gm = duel(HURT + "drink Anna healing", "[healing]\npotions_in_fight = false")
    assert rounds(gm, 2) == [10, 10]
    gm("fight end")
    assert gm.hp("Anna") == 19


def test_a_potion_goes_to_any_wound_in_healing_order_and_treats_nothing(story):
    gm = story("wound Anna 3\ntreat Anna bandage\nwound Anna 11\ndrink Anna healing")
    assert wounds(gm, "Anna", "open", "care") == [(3, "bandage"), (2, None)]


def test_a_second_potion_replaces_the_first(duel):
    gm = duel(HURT + "drink Anna magic\nround\ndrink Anna healing")
    assert rounds(gm, 4) == [19, 22, 25, 25]  # 10 + 6, then 3 a round


def test_a_tick_with_no_wound_is_lost_and_the_next_heals_a_new_one(duel):
    assert rounds(duel("drink Anna healing\nround\nwound Anna 10"), 3) == [13, 16, 16]


def test_only_the_rounds_of_ones_own_fight_tick(story):
    gm = story(HURT + "fight start Inn Anna\nfight start Yard Bors\ndrink Anna magic\nround Yard")
    assert gm.hp("Anna") == 10


def test_a_potion_raises_one_who_is_down(duel):
    assert duel("wound Anna 21\ndrink Anna healing\nround").character("Anna")["condition"] == "ok"


def test_a_potion_stops_at_death(duel):
    gm = duel("drink Anna magic\nwound Anna 20\nround\nfight end", '[healing]\nzero_hp = "dead"')
    assert gm.hp("Anna") == 0
