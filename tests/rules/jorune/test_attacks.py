import pytest

from tests.rules.jorune.cast import AIMED, ATTACK, BOW, SHOT, marks, owed, roll
from tests.rules.scenes import FORCE

MISSES = "attack Anne Bruno --ranged --dice 20,20\ndefend Bruno --with none\nround\n"


def test_a_die_at_or_under_the_difficulty_is_a_success(duel):
    outcome = duel()("attack Anne Bruno --dice 1,13,14")["outcome"]
    assert outcome == {"successes": 2, "difficulty": 13}


def test_no_face_always_succeeds_or_always_fails(duel):
    gm = duel()
    assert gm("attack Anne Bruno --level 19 --dice 20,20,20 --dry-run")["outcome"]["successes"] == 3
    assert gm("attack Anne Bruno --level 4 --called --dice 1,1,1")["outcome"]["successes"] == 0


@pytest.mark.parametrize(
    ("options", "keys", "expected"),
    [
        ("", None, (3, 13)),  # 12 + agility 1
        ("--level 7", None, (3, 8)),
        ("--wrong-distance", None, (3, 9)),
        ("--called", None, (3, 8)),
        ("--level 16 --wrong-distance --called", None, (3, 8)),  # 16 + 1 − 4 − 5
        ("--grab", None, (1, 13)),
        ("", "level = 10", (3, 11)),
        ("--wrong-distance", "wrong_distance = 1", (3, 12)),
        ("--called", "called = 2", (3, 11)),
    ],
)
def test_melee_is_the_weapon_dots_at_the_level_and_agility(duel, options, keys, expected):
    gm = duel(rules=keys and f"[attack]\n{keys}")
    assert roll(gm, f"attack Anne Bruno {options}") == expected


def test_with_no_weapon_an_attack_is_unarmed(duel):
    gm = duel("equip Anne weapon=none\nattack Anne Bruno --dice 1\ndefend Bruno --with none")
    assert owed(gm) == [("Anne", "damage", 2)]  # 1 + 1 + 0


def test_a_grab_does_no_damage(duel):
    gm = duel("attack Anne Bruno --grab --dice 1")
    assert "the GM names its effect" in gm.text("defend Bruno --dice 20,20")
    assert (owed(gm), gm.hp("Bruno")) == ([], 20)
    assert "no shot" in gm.refused("attack Bruno Anne --grab --ranged --dice 1")["error"]


def test_a_shot_is_the_weapon_dots_by_range_and_senses(duel):
    # Anne's senses add 4, Bruno's size is 1, and the bow's range is 40 m.
    difficulties = {
        "--ranged": 13,
        "--range point-blank": 12,  # 8 + 4, with no size
        "--range short": 17,  # 12 + 1 + 4
        "--range normal": 13,  # 8 + 1 + 4
        "--range long": 11,  # 6 + 1 + 4
        "--range extreme": 7,  # 2 + 1 + 4
        "--distance 0": 12,
        "--distance 1": 17,
        "--distance 20": 17,
        "--distance 21": 13,
        "--distance 40": 13,
        "--distance 41": 11,
        "--distance 80": 11,
        "--distance 81": 7,
        "--distance 120": 7,
        "--distance 1 --range point-blank": 12,
        "--ranged --running": 9,
        "--ranged --unaware": 19,
        "--ranged --cover 2": 11,
        "--ranged --cover -8": 5,
        "--ranged --called": 8,  # with senses still
        "--range long --running --cover 3 --called": -1,  # 11 − 4 − 3 − 5
    }
    gm = duel(AIMED)
    shots = {key: gm(f"attack Anne Bruno {key} --dice 1,1 --dry-run") for key in difficulties}
    assert {key: shot["outcome"]["difficulty"] for key, shot in shots.items()} == difficulties


@pytest.mark.parametrize(
    ("rules", "options", "difficulty"),
    [
        ("[attack]\nrunning = 1", "--ranged --running", 12),
        ("[attack]\nunaware = 2", "--ranged --unaware", 15),
        ("[attack]\nleast_cover = 1", "--ranged --cover 1", 12),
        ("[attack]\nmost_cover = 10", "--ranged --cover 10", 3),
        ("[ranges]\nnormal = { difficulty = 10 }", "--ranged", 15),
        ("[ranges]\nlong = { adds_size = false }", "--range long", 10),
        ("[ranges]\npoint-blank = { reach_percent = 5, adds_size = true }", "--distance 2", 13),
        ("[ranges]\nextreme = { reach_percent = 400 }", "--distance 160", 7),
    ],
)
def test_the_numbers_of_a_shot_are_keys(duel, rules, options, difficulty):
    assert roll(duel(AIMED, rules), f"attack Anne Bruno {options}") == (2, difficulty)


@pytest.mark.parametrize("cover", [1, 9])
def test_cover_is_from_2_to_8(duel, cover):
    refusal = duel(BOW).refused(f"attack Anne Bruno --ranged --cover {cover} --dice 1,1")
    assert "from 2 to 8" in refusal["error"]


def test_beyond_three_times_the_range_is_out_of_range(duel):
    gm, line = duel(AIMED), "attack Anne Bruno --distance 121 --dice 1,1"
    assert gm.objection(line) == ["out-of-range"]
    assert gm(f"{line} {FORCE}")["outcome"]["difficulty"] == 7


def test_a_throw_adds_agility(duel):
    gm = duel("equip Anne weapon=knife dots=1 damage=1 range=10 thrown=yes\naim Anne\nround")
    assert roll(gm, "attack Anne Bruno --distance 5") == (1, 14)  # 12 + 1 + 1


@pytest.mark.parametrize(("rules", "difficulty"), [(None, 7), ("[attack]\nunaimed = 2", 11)])
def test_a_shot_that_is_not_aimed_is_at_minus_6(duel, rules, difficulty):
    assert roll(duel(BOW, rules), "attack Anne Bruno --ranged") == (2, difficulty)  # 8 + 1 + 4 − 6


def test_an_aim_waits_for_one_shot_and_lasts_for_no_more(duel):
    gm = duel(AIMED + "round")
    assert (marks(gm, "Anne"), roll(gm, "attack Anne Bruno --ranged")) == (["aiming"], (2, 13))
    gm.play(MISSES)
    assert (marks(gm, "Anne"), roll(gm, "attack Anne Bruno --ranged")) == ([], (2, 7))


def test_an_aim_is_lost_with_a_change_of_weapon(duel):
    gm = duel(AIMED + "equip Anne weapon=sword\nequip Anne weapon=bow")
    assert roll(gm, "attack Anne Bruno --ranged") == (2, 7)


def test_a_weapon_needs_no_reloading_by_default(duel):
    assert duel(BOW + MISSES)("attack Anne Bruno --ranged --dice 1,1")["findings"] == []


def test_a_shot_before_its_reload_actions_is_reloading(duel):
    gm = duel(f"{BOW}equip Anne reload=2\n{MISSES}round\nround")
    for _ in range(2):
        assert gm.objection("attack Anne Bruno --ranged --dice 1,1") == ["reloading"]
        gm.play("reload Anne\nround")
    gm.play(MISSES)


def test_each_weapon_is_reloaded_for_itself(duel):
    gm = duel(f"{BOW}equip Anne reload=1\n{MISSES}equip Anne weapon=sling dots=2 range=9\n{MISSES}")
    gm.play("reload Anne\nround\nequip Anne weapon=bow")
    assert gm.objection("attack Anne Bruno --ranged --dice 1,1") == ["reloading"]


@pytest.mark.parametrize("line", ["attack Anne Bruno --ranged --dice 1,1,1", "aim Anne"])
def test_a_sword_does_not_shoot(duel, line):
    assert duel().objection(line) == ["no-weapon"]


def test_an_option_that_does_not_count_is_pointed_out(duel):
    gm = duel(AIMED)
    melee = gm.text("attack Anne Bruno --unaware --dice 1,1 --dry-run")
    assert "difficulty 13" in melee and "only for a shot" in melee
    shot = gm.text("attack Anne Bruno --ranged --level 5 --wrong-distance --dice 1,1")
    assert "difficulty 13" in shot and "only in melee" in shot


def test_another_number_of_dice_is_wrong_pool(duel):
    gm = duel()
    assert gm.objection("attack Anne Bruno --dice 1,1") == ["wrong-pool"]
    assert "no face 21" in gm.refused(f"attack Anne Bruno --dice 1,1,21 {FORCE}")["error"]
    assert "total is not enough" in gm.refused("attack Anne Bruno --total 9")["error"]


@pytest.mark.parametrize("lines", [ATTACK, SHOT])
def test_an_attack_needs_a_fight(story, lines):
    *gear, attack = lines.splitlines()
    assert story("".join(gear)).objection(attack) == ["no-fight"]
