import pytest

from tests.rules.scenes import FORCE, asked, due, extras

# Anna has a defence of 5, and Bors's attack waits for it.
ATTACKED = extras("Cili", "Dani") + "attack Bors Anna --total 5\n"
PAIR = ATTACKED + "fight face Anna Cili\n"
FOUR = extras("Cili", "Dani", "Ede", "Feri") + "fight face Anna Cili Dani Ede Feri\n"


def test_one_opponent_is_no_crowd(duel):
    assert asked(duel(ATTACKED), "defend Anna") == "5d10"


def test_a_crowd_costs_a_die_for_each_who_faces_the_defender_at_the_answer(duel):
    gm = duel(ATTACKED + "attack Cili Anna --dice 1")
    assert due(gm) == [("Anna", "defend", 3)] * 2  # 5 − 2, for the earlier attack too
    gm("fight face Anna Dani")
    assert due(gm) == [("Anna", "defend", 2)] * 2


def test_a_crowd_leaves_at_least_no_dice(duel):
    gm = duel(FOUR + "character set Anna defence=1\nattack Cili Anna --dice 4")
    assert gm("defend Anna")["outcome"]["margin"] == 4


def test_facing_lasts_from_round_to_round(duel):
    gm = duel(ATTACKED + "defend Anna --total 9\nround\nround\nattack Cili Anna --dice 1")
    assert asked(gm, "defend Anna") == "3d10"


@pytest.mark.parametrize(
    "parting",
    [
        "attack Cili Dani --dice 1",
        "fight face Dani Cili",
        "equip Cili ranged=bow\nattack Cili Anna --ranged --total 4",
        "fight leave Cili",
        "wound Cili 20",
        "wound Cili 20\nheal Cili 20",
        "fight leave Cili\nwound Cili 20\nheal Cili 20\nfight join Inn Cili",
    ],
)
def test_facing_ends_with_another_target_a_shot_leaving_or_falling(duel, parting):
    assert asked(duel(PAIR + parting), "defend Anna") == "5d10"


def test_the_dead_face_no_one(duel):
    gm = duel(PAIR + "wound Cili 20", '[healing]\nzero_hp = "dead"')
    assert asked(gm, "defend Anna") == "5d10"


def test_one_who_rejoins_faces_whom_they_faced(duel):
    assert asked(duel(PAIR + "fight leave Cili\nfight join Inn Cili"), "defend Anna") == "3d10"


def test_facing_ends_with_the_fight(duel):
    gm = duel(FOUR + "fight end\nfight start Yard Anna Bors Cili Dani\nattack Bors Anna --total 5")
    assert asked(gm, "defend Anna") == "5d10"


def test_a_trick_neither_starts_nor_ends_facing(duel):
    gm = duel(PAIR + "trick Cili Bors --dice 1\ntrick Dani Anna --dice 1")
    assert asked(gm, "defend Anna") == "3d10"  # Bors and Cili


def test_a_crowd_hampers_the_answer_to_a_shot_but_not_to_a_trick(duel):
    gm = duel(FOUR + "equip Bors ranged=bow\nattack Bors Anna --ranged --total 4")
    gm("trick Cili Anna --dice 1")
    assert due(gm) == [("Anna", "defend", 1), ("Anna", "defend", 4)]  # defence 5 − 4; melee 4


def test_the_gm_can_state_the_number_of_opponents(duel):
    gm = duel(PAIR)
    pools = [asked(gm, f"defend Anna --opponents {count}") for count in (0, 1, 2, 4)]
    assert pools == ["5d10", "5d10", "3d10", "1d10"]


def test_a_fifth_attacker_in_melee_is_crowded(duel):
    gm = duel(FOUR + "equip Bors ranged=bow")
    assert gm.objection("attack Bors Anna --total 5") == ["crowded"]
    assert gm("attack Feri Anna --dice 1")["findings"] == []
    assert gm("attack Bors Anna --ranged --total 4")["findings"] == []


def test_only_the_attack_that_swells_the_crowd_is_crowded(duel):
    gm = duel(FOUR + f"attack Bors Anna --total 5 {FORCE}")
    assert gm("attack Cili Anna --dice 1")["findings"] == []


def test_the_ruleset_sets_how_many_can_attack_one_target(duel):
    gm = duel(PAIR, "[combat]\nmost_attackers = 2")
    assert gm.objection("attack Dani Anna --dice 1") == ["crowded"]


def test_the_sheet_of_a_dragon_overrides_the_most_attackers(duel):
    gm = duel(FOUR + "character set Anna most_attackers=5")
    assert gm("attack Bors Anna --total 5")["findings"] == []


def test_facing_needs_a_shared_fight(duel):
    assert duel("character add Cili hp=9").objection("fight face Anna Cili") == ["no-fight"]
