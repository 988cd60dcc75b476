import json

import pytest

from tests.rules.jorune.cast import ATTACK, BOW, HEALING, HIT, fighters, marks, owed, points, roll
from tests.rules.scenes import FORCE, adopt, codes

MELEE = """
    initiative Anne --dice 2                 # 7
    move Anne charge --dice 1,20             # 8
    attack Anne Bruno --dice 1,13,20         # 9: 2 successes at 13
    defend Bruno --dice 14,20                # 10: 1 success at 14
    damage Anne --dice 8,4,3,1,1,1           # 11: 1 + 1 + 2 + 2 dice, 2 HP
    critical Bruno --hp 3                    # 13
    special Bruno --spend 1                  # 15
"""
RANGED = """
    equip Anne weapon=bow dots=2 damage=3 range=40 reload=1    # 7
    aim Anne                                                   # 8
    round
    attack Anne Bruno --distance 10 --cover 2 --dice 20,20     # 10
    defend Bruno --with none
    round
    reload Anne                                                # 13
    round
    attack Anne Bruno --ranged --dice 20,20                    # 15
"""


def step(gm, seq):
    steps = json.loads(gm.run(f"audit {seq} --json").stdout)["steps"]
    return next(each for each in steps if each["seq"] == seq)


def fact(gm, seq):
    """What an event says, as amended."""
    return step(gm, seq)["content"]


def difficulty(gm, seq):
    return step(gm, seq)["due"]["faces"]["target"]


@pytest.mark.parametrize(
    ("seq", "hp", "findings"),
    [
        (4, 15, [("wrong-pool", 9), ("wrong-pool", 11)]),
        (7, 15, []),
        (8, 15, [("wrong-pool", 11)]),
        (9, 20, [("orphan", 10), ("orphan", 11), ("orphan", 13)]),
        (10, 20, [("orphan", 11), ("orphan", 13)]),
        (11, 20, [("orphan", 13)]),
        (13, 18, []),
        (15, 15, []),
    ],
)
def test_a_void_in_a_melee_and_its_undoing(duel, seq, hp, findings):
    gm = duel(MELEE)
    before = gm("status")
    gm(f"void {seq} --reason slip")
    assert (gm.hp("Bruno"), gm.findings()) == (hp, findings)
    gm("undo")
    assert (gm("status") | {"seq": 0}, gm.findings()) == (before | {"seq": 0}, [])


def test_a_void_takes_back_initiative_and_gives_back_points(duel):
    gm = duel(MELEE + "void 7 --reason slip\nvoid 15 --reason slip")
    assert (fighters(gm, "initiative")["Anne"], points(gm, "Bruno")) == (None, 2)


def test_each_orphan_says_what_it_has_lost(duel):
    text = duel(MELEE + "void 9 --reason slip").text("audit", code=1)
    for said in ("Bruno answers #9", "Anne rolls damage for #9", "Bruno takes a critical from #9"):
        assert f"{said}, but" in text


def test_a_void_of_an_aim_or_a_reload(duel):
    gm = duel(RANGED)
    assert difficulty(gm, 10) == 15  # 12 + 1 + 4 − 2
    gm.play("void 8 --reason slip\nvoid 13 --reason slip")
    assert (difficulty(gm, 10), gm.findings()) == (9, [("reloading", 15)])


@pytest.mark.parametrize(
    ("seq", "options", "changed"),
    [
        (7, "--spend 1 --dice 2,3", {"spend": 1, "faces": [2, 3]}),
        (7, "--who Bruno --total 4", {"who": 3, "faces": [], "total": 4}),
        (8, "--move pas-du-boxeur", {"move": "boxer-step"}),
        (8, "--spend 1 --dice 1,2,3", {"spend": 1, "faces": [1, 2, 3]}),
        (9, "--level 9 --called --part arm", {"level": 9, "called": True, "part": "arm"}),
        (9, "--wrong-distance", {"wrong_distance": True}),
        (9, "--grab --dice 1", {"grab": True, "faces": [1]}),
        (9, "--who Bruno --target Anne --spend 1", {"who": 3, "target": 2, "spend": 1}),
        (10, "--with esquive --dice 1,2,3,4", {"using": "dodge", "faces": [1, 2, 3, 4]}),
        (10, "--with receive", {"using": "receive"}),
        (10, "--spend 1 --dice 1,2,3", {"spend": 1, "faces": [1, 2, 3]}),
        (10, f"--against 8 {FORCE}", {"against": 8}),
        (11, "--spend 1 --dice 8,8,8,8,8,8,8", {"spend": 1, "faces": [8] * 7}),
        (13, "--hp 1", {"hp": 1}),
        (13, "--hp none", {"hp": None}),
        (15, "--spend 2", {"spend": 2}),
    ],
)
def test_an_amendment_changes_the_fields_that_it_names_and_no_others(duel, seq, options, changed):
    gm = duel(MELEE)
    before = fact(gm, seq)
    gm(f"amend {seq} {options} --reason slip")
    assert fact(gm, seq) == before | changed


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--distance 50", 9),  # 6 + 1 + 4 − 2
        ("--distance none", 11),  # a shot still, at 8
        ("--range extreme", 5),
        ("--cover 5 --running --unaware", 14),  # 17 − 5 − 4 + 6
        ("--cover none", 17),
        ("--no-ranged", 13),  # 12 + 1
    ],
)
def test_an_amendment_of_a_shot(duel, options, expected):
    gm = duel(RANGED)
    gm(f"amend 10 {options} --reason slip")
    assert difficulty(gm, 10) == expected


def test_an_amendment_makes_a_blow_a_shot_and_takes_back_what_was_stated(duel):
    gm = duel(BOW + "attack Anne Bruno --dice 1,1")
    plain = fact(gm, 8)
    gm("amend 8 --range short --level 5 --called --part arm --reason slip")
    assert difficulty(gm, 8) == 6  # 12 + 1 + 4 − 6 − 5
    gm("amend 8 --range none --no-ranged --level none --no-called --part none --reason slip")
    assert fact(gm, 8) == plain


def test_an_amendment_to_no_defence(duel):
    gm = duel(ATTACK + "defend Bruno --spend 1 --dice 1,1,1")
    assert "--spend 0" in gm.refused("amend 8 --with none --reason slip")["error"]
    gm(f"amend 8 --with none --spend 0 {FORCE}")
    assert (owed(gm), points(gm, "Bruno")) == ([("Anne", "damage", 5)], 2)


def test_an_amendment_of_an_aim_a_reload_and_gear(duel):
    gm = duel(f"{BOW}equip Bruno weapon=bow dots=1 range=9\naim Anne\nround\nreload Anne")
    gm.play("amend 9 --who Bruno --reason slip\namend 11 --who Bruno --reason slip")
    assert (marks(gm, "Anne"), marks(gm, "Bruno"), fact(gm, 11)) == ([], ["aiming"], {"who": 3})
    gm("amend 7 dots=5 --reason slip")
    assert roll(gm, "attack Anne Bruno --ranged") == (5, 7)
    gm("amend 7 weapon=none --reason slip")
    assert gm.character("Anne")["gear"] == {}


def test_an_amendment_of_a_result_on_the_critical_table(duel):
    rules = '[criticals]\n1 = { text = "cut", hp = 1 }\n5 = { text = "gash", hp = 4 }'
    gm = duel(HIT + "damage Anne --dice 8,1,1,1\ncritical Bruno --result 2", rules)
    assert gm.hp("Bruno") == 18
    gm("amend 11 --result 5 --reason slip")
    assert gm.hp("Bruno") == 15


def test_replay_invents_no_dice_for_an_attack_that_had_none(duel):
    gm = duel("equip Anne dots=0\nattack Anne Bruno")
    gm("void 7 --reason slip")
    assert (gm.findings(), owed(gm)) == ([("missing-dice", 8)], [])


def test_a_move_put_in_after_an_event_changes_the_rolls_that_follow(duel):
    gm = duel(MELEE)
    gm("move Bruno boxer-step --dice 1,20,20,20 --after 8")
    # At 12 Anne's 13 fails, so the parry holds.
    assert (gm.hp("Bruno"), codes(gm)) == (20, ["orphan", "orphan"])


def test_wounds_put_on_an_earlier_day_hamper_a_later_attack(story):
    gm = story("advance\nfight start Pass Anne Bruno\nattack Anne Bruno --dice 12,13,20")
    gm.play("wound Anne 1 --day 1\nwound Anne 1 --day 1")
    assert gm("defend Bruno --with none")["outcome"]["won"] is False  # at 11


def test_a_fight_is_played_on_an_earlier_day(story):
    gm = story("advance 3", HEALING)
    fight = f"fight start Pass Anne Bruno\n{HIT}damage Anne --dice 4,4,4,1\nfight end"
    gm.play("".join(f"{line} --day 1\n" for line in fight.splitlines()))
    assert [gm.hp("Bruno", "--day", day) for day in (1, 3, 4)] == [17, 16, 16]


def test_rules_are_tried_and_adopted(duel):
    gm = duel(MELEE)
    # At 11 + 1 Anne has one success, and Bruno has none at 11 + 2: the margin is the same.
    same = gm(["rules", "try", gm.file("a.toml", "[attack]\nlevel = 11"), "--retroactive"])
    assert (same["characters"], same["findings"]) == ([], [])
    rules = "[attack]\nlevel = 19"  # 3 successes against 2, so again by 1
    assert adopt(gm, rules)["characters"] == []
    rules = "[attack]\nlevel = 18"  # 2 against 2
    tried = gm(["rules", "try", gm.file("a.toml", rules), "--retroactive"])
    assert [(c["before"]["hp"], c["after"]["hp"]) for c in tried["characters"]] == [(15, 20)]
    assert gm.hp("Bruno") == 15
    adopt(gm, rules)
    assert (gm.hp("Bruno"), codes(gm)) == (20, ["orphan", "orphan"])


def test_rules_adopted_from_now_leave_the_past(duel):
    gm = duel(MELEE + "round")
    adopt(gm, "[attack]\nlevel = 18", "--from-now")
    assert (gm.hp("Bruno"), roll(gm, "attack Anne Bruno")) == (15, (3, 19))


def test_a_dispute_is_settled_with_other_dice(duel):
    gm = duel(MELEE + 'dispute open 11 --from bruno --claim "the 4 was a 3"')
    case = gm.text("dispute show 16")
    assert "6d8 (margin 1, damage bonus +1, weapon +2, charge +2) against protection 3" in case
    gm("dispute resolve 16 upheld --dice 8,3,3,1,1,1 --reason post")
    assert (gm.hp("Bruno"), fighters(gm, "initiative")["Anne"]) == (16, 5)
