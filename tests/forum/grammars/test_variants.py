"""What each roller prints beyond a plain sum."""

import re

import pytest

from tests.forum.grammars.lines import found_in, is_sound, roll_in, rolls_in

MAIDEN = "🎲 **Ilka** Request: "
VARIANTS = {
    "dice-maiden": [
        (MAIDEN + "`-d20` Roll: `[12, 5]` ~~[12]~~ = **5**", (5,), 5),
        (MAIDEN + "`+d20 + 2` Roll: `[8, 8]` ~~[8]~~ = **10**", (8,), 10),
        (MAIDEN + "`dndstats` Roll: `[5, 4, 2, 2]` ~~[2]~~ = **11**", (5, 4, 2), 11),
        (MAIDEN + "`3d6 k2 + 2d4` Roll: `[5, 4, 1]` + `[3, 1]` ~~[1]~~ = **13**", (5, 4, 3, 1), 13),
        (MAIDEN + "`1d4 + 2d6 k1` Roll: `[2]` + `[6, 2]` ~~[2]~~ = **8**", (2, 6), 8),
        (MAIDEN + "`3d6 e6 d1` Roll: `[6, 4, 3, 2]` ~~[2]~~ = **13**", (6, 4, 3), 13),
        (MAIDEN + "`sw6` Roll: `[6, 2]` `[2]` = **8**", (6, 2, 2), 8),
        (MAIDEN + "`cs 2` Roll: `[3]` = **3**\n*Note: rolled 3 vs 6*\n*Note: d6: 1*", (3,), 3),
        ("🎲 **Private Roll** `p 2d6` Roll: `[4, 1]` = **5**", (4, 1), 5),
        ("Ilka Roll: `[9, 2]` Result: `9` Reason: `d4: 1` Request: `[2d10 k1]`", (9,), 9),
        ("Ilka Roll: `[9, 2]` Rerolls: `1` Result: `14`", (9, 2), 14),
        ("Ilka Roll Result: `7` Request: `[s 2d6]`", (), 7),
    ],
    "rollem": [
        ("` 22 ` ⟵ [**10**, 9, 2, 1] 2d10!9", (10, 9, 2, 1), 22),
        ("` 9 ` ⟵ [9, ~~4~~, ~~2~~] 2d10!9kh1", (9,), 9),
        ("` 21 ` ⟵ [**19**] 1d20c18 + 2", (19,), 21),
        ("'climb', **Failure!** ⟵ 9 > 12 ⟵ [4, 3] 2d6 + 2 > 12", (4, 3), 9),
        ("**Success!** ⟵ 60 >= 18 ⟵ 60 >= [18] 1d100", (18,), 18),
        ("**Success!** ⟵ 2 == 2 ⟵ [9, 8, 1] 3d10 >> 8 == 2", (9, 8, 1), None),
        ("` 13 ` ⟵ [7, 6] ⟵ [5, 4] 2d6 ++ 2", (5, 4), 13),
    ],
    "sidekick": [
        ("@Ilka: `4d6k3+1` my stat = (5+~~1~~+4+3)+1 = 13", (5, 4, 3), 13),
        ("@Ilka: `3d8k1!` = (8+~~5~~+~~2~~+1) = 9", (8, 1), 9),
        ("@Ilka: `2d8k1!` = (8+*1*+~~5~~) = 9", (8, 1), 9),
        ("@Ilka: `2d8!k1` = (8+~~5~~+~~3~~) = 8", (8,), 8),
        ("@Ilka: `1d8 + 2d4` = (7) + (1+3) = 11", (7, 1, 3), 11),
        ("@Ilka: `3d10>=8` = (9 ~~2~~ 8, 2 successes) = 2", (9, 2, 8), None),
        ("@Ilka: `2d6>5f1` = (~~3~~ **1**, -1 success) = -1", (3, 1), None),
    ],
    "rpbot": [
        ("@Ilka rolled **9**. (2\xa0+\xa07\xa0=\xa09)", (2, 7), 9),
        ("@Ilka rolled **15**. (2 + 7 = 9,   6)", (2, 7, 6), 15),
        ("@Ilka rolled **3**. (2 + 7 = 9,   6)", (2, 7, 6), 3),
        ("<@55> rolled **17**.", (), 17),
        ("@Ilka has **failed**. (Rolled 9, not greater than 10;   2 + 7 = 9)", (2, 7), 9),
        ("@Ilka has **succeeded**. (Rolled 4, less than 10)", (), 4),
        ("@Ilka has **succeeded 1 time**. (6,   2,   1)", (6, 2, 1), None),
    ],
    "avrae": [
        ("1d20 (3) == 14 = `0`", (3,), 0),
        ("**Result**: 1d6 (3) + 1 != 1d4 (2)\n**Total**: 1", (3, 2), 1),
        ("1d20 (3) + +2 = `5`", (3,), 5),
    ],
    "typed": [
        ("Climbing: 3 (skill) + 8 (roll) - 1 (armour) = 10", (8,), 10),
        ("Dobás: 6 (kocka) + 2 (úszás) = 8", (6,), 8),
        ("Nage : 2, 5 (dés) + 3 = 10", (2, 5), 10),
        ("7 [d8] + 2 [d4] + 3 str = 12", (7, 2), 12),
        ("9 (2d6) + 3 (str) = 12", (), 12),
        ("@GM: 1d20+5 = (14+5) = 19", (14,), 19),
    ],
}


@pytest.mark.parametrize("markdown", [True, False])
@pytest.mark.parametrize(
    ("grammar", "text", "faces", "total"),
    [(grammar, *each) for grammar, variants in VARIANTS.items() for each in variants],
)
def test_an_honest_roll_is_read_and_is_sound(grammar, text, faces, total, markdown):
    roll = roll_in(text if markdown else re.sub("[*`~]", "", text))
    assert (roll.grammar, roll.faces, roll.total) == (grammar, faces, total)
    assert is_sound(roll)


@pytest.mark.parametrize(
    "text",
    [
        MAIDEN + "`+d20` Roll: `[12, 5]` ~~[5]~~ = **17**",
        "Ilka Roll: [9, 2] Result: 12 Request: [2d10]",
        "` 25 ` ⟵ [10, 9, 2, 1] 2d10!9",
        "Success! ⟵ 12 <= 45 ⟵ [62] 1d100 <= 45",
        "@Ilka: `2d6k1!` = (~~2~~+6+1) = 9",
        "@Ilka rolled **11**. (2 + 7 = 11)",
        "5 (die) + 2 (skill) = 8",
        "11 (d10) + 2 (skill) = 13",
    ],
)
def test_a_wrong_sum_is_left_for_the_audit(text):
    assert not is_sound(roll_in(text))


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("Ilka Rolls:\n[3, 2] Result: 5\n[6, 1] Result: 7\nReason: 1d4: 2", [5, 7]),
        ("Ilka Rolls:\nResult: 5\nResult: 7", [5, 7]),
        (
            MAIDEN + "2 cs 1\nSet 1: Roll: [5] = 5\n*Note: rolled 5*\n"
            "Set 2: Roll: [7] = 7\n*Note: rolled 7*\nTotal: 12",
            [5, 7],
        ),
        ("Failure! ⟵ 5 > 7 ⟵ [5] 1d20 > [6] 1d20 + 1", [5, 7]),
    ],
)
def test_one_answer_may_hold_several_rolls(text, totals):
    assert [roll.total for roll in rolls_in(text)] == totals


@pytest.mark.parametrize(
    "text",
    [
        "Defence: 3 (base) + 2 (shield) = 5",
        "3 (dice) + 2 (bonus) = 5 dice",
        "The wolf bites for 7 (2d6) + 2 cold.",
    ],
)
def test_a_sum_with_no_thrown_die_is_prose(text):
    assert found_in(text).rolls == ()
