"""Discord's and Discourse's rollers."""

import re

import pytest

from journal.forum.posts import Found
from tests.forum.grammars.lines import found_in, is_sound, numbers, roll_in, rolls_in

KEPT = (4, 6, (6, 5, 3), 0, 14)


@pytest.mark.parametrize("markdown", [True, False])
@pytest.mark.parametrize(
    ("grammar", "text", "expected"),
    [
        ("avrae", "**To Hit**: 1d20 (9) - 1 = `8`; Failure!", (1, 20, (9,), -1, 8)),
        ("avrae", "**Result**: 2d20kh1 (~~4~~, 15) + 3\n**Total**: 18", (2, 20, (15,), 3, 18)),
        ("avrae", "2d8 (3, **8**) [fire] + 2 [rage] = `13`", (2, 8, (3, 8), 2, 13)),
        ("avrae", "2d6mi2 (1 -> 2, 5) = `7`", (2, 6, (2, 5), 0, 7)),
        ("avrae", "1d6e6 (**6!**, 2) = `8`", (1, 6, (6, 2), 0, 8)),
        (
            "dice-maiden",
            "Ede Request: `[3d6 + 1]` Roll: `[6, 3, 1]` Result: `11` Reason: `d20: 3`",
            (3, 6, (6, 3, 1), 1, 11),
        ),
        ("dice-maiden", "🎲 **Ede** Request: `4d6 k3` Roll: `[6, 5, 3, 1]` ~~[1]~~ = **14**", KEPT),
        ("dice-maiden", "🎲 **Ede** Request: `s 3d6` = **10**", (3, 6, (), 0, 10)),
        ("dice-maiden", "Ede Request: `[nr 2d6]` Roll: `[6, 3]`", (2, 6, (6, 3), 0, None)),
        (
            "dice-maiden",
            "🎲 **Ede** Request: `3d10 t8` Roll: `[9, 8, 2]` = **2** successes",
            (3, 10, (9, 8, 2), 0, None),
        ),
        ("rollem", "'sneak', ` 14 ` ⟵ [**6**, 3, 3] 3d6 + 2", (3, 6, (6, 3, 3), 2, 14)),
        ("rollem", "` 14 ` ⟵ [**6**, 5, 3, ~~**1**~~] 4d6kh3", KEPT),
        ("dicelette", "**Succès** — `1d100` ⟶ `[29]` = `[29] ⩾ 10`", (1, 100, (29,), 0, 29)),
        ("dicelette", "`4d6kh3` ⟶ `[6, 5, 3, 1d]` = ` 14 `", KEPT),
        ("discobot", "> :game_die: 3, 6", (2, None, (3, 6), 0, None)),
        ("discobot", "🎲 3", (1, None, (3,), 0, None)),
        ("dorthu", "`2d6: 3 + 5 = 8`", (2, 6, (3, 5), 0, 8)),
        ("dorthu", "`d20: 14 `", (1, 20, (14,), 0, None)),
    ],
)
def test_a_bot_is_read_with_and_without_its_markdown(grammar, text, expected, markdown):
    roll = roll_in(text if markdown else re.sub("[*`~]", "", text), bot=True)
    assert (roll.grammar, numbers(roll)) == (grammar, expected)
    assert roll.native and roll.vouched and is_sound(roll)


@pytest.mark.parametrize(
    "text",
    [
        "**Damage**: (2d8 (3, **8**) [fire]) / 2 = `5`",
        "**Damage**: (1d8 (3) + 2 [cold]) * 0 = `0`",
        "1d20 (12) - 1d4 (3) + 5 = `14`",
        "10 - (1d4 (3) + 1) = `6`",
        "2d6ro1 (~~**1**~~, 4, 5) = `9`",
        "2d6ro1 (1, 4, 5) = 9",
        "1d4mi5 (2 -> 5) = `5`",
        "1d% (0) = `0`",
        "` 15 ` ⟵ [9, 6] 2d6!!",
        "` 2 ` ⟵ [9, 8, 2] 3d10 >> 8",
        "` 3.5 ` ⟵ [4, 3] 2d6 / 2",
        "Ede Request: `[2d6 * 2]` Roll: `[6, 3]` Result: `18`",
        "Ede Request: `[3d10 t8 f1]` Roll: `[9, 8, 1]` Result: `1`",
        "Ede Request: `[3wod8]` Roll: `[9, 8, 2]` Result: `2`",
        "Ede Request: `[1d8 - 1d4]` Roll: `[6][3]` Result: `3`",
    ],
)
def test_honest_results_that_are_no_plain_sum_are_sound(text):
    roll = roll_in(text)
    assert roll.native and roll.faces and is_sound(roll)


def test_anyone_can_type_a_bots_words():
    roll = roll_in("1d20 (14) + 2 = `19`")
    assert (roll.native, roll.vouched, is_sound(roll)) == (True, False, False)


def test_avrae_keeps_dropped_and_mixed_dice():
    roll = roll_in("2d20kl1 (4, ~~15~~) + 1d4 (3) = `7`")
    assert (roll.faces, roll.dropped, roll.mixed, roll.plain) == ((4, 3), (15,), (20, 4), False)


@pytest.mark.parametrize(
    ("first_line", "asker", "roller"),
    [
        ("@Ede Kis  :game_die:", None, "Ede Kis"),
        ("<@123>  🎲", "@ede", "ede"),
        ("<@123>  🎲", None, "123"),
    ],
)
def test_avrae_names_who_asked(first_line, asker, roller):
    assert roll_in(f"{first_line}\n**sneak**: 1d6 (2)\n**Total**: 2", asker=asker).roller == roller


def test_an_embed_names_the_actor_but_a_save_is_the_targets():
    rolls = rolls_in(
        "Ilka casts Ember!\nMeta\n**DC**: 13\nGrey Wolf\n**DEX Save**: 1d20 (5) + 2 = `7`\n"
        "**Damage**: 2d6 (3, 4) [fire] = `7`\n**THP**: 4 = `4`\nEffect\nIt takes 2d6 (7) damage."
    )
    assert [(roll.line, roll.character) for roll in rolls] == [(4, "Grey Wolf"), (5, "Ilka")]


@pytest.mark.parametrize(
    "text",
    [
        "Rolling 2 iterations...\n2d6 (3, 2) = `5`\n2d6 (6, 1) = `7`\n12 total.",
        "Ede Request: `[2 2d6]` Rolls:\n`[3, 2]` Result: `5`\n`[6, 1]` Result: `7`\n"
        "Results Total: `12`",
        "🎲 **Ede** Request: `2 2d6`\n**Set 1**: Roll: `[3, 2]` = **5**\n"
        "**Set 2**: Roll: `[6, 1]` = **7**\n**Total: 12**",
        "🎲 **Ede** Request: `2d6` Roll: `[3, 2]` = **5**\nRequest: `2d6` Roll: `[6, 1]` = **7**",
    ],
)
def test_each_of_a_set_is_a_roll_and_their_sum_is_none(text):
    rolls = rolls_in(text, asker="Ede")
    assert [(r.roller, r.faces, r.total) for r in rolls] == [("Ede", (3, 2), 5), ("Ede", (6, 1), 7)]


@pytest.mark.parametrize(
    ("asked", "dice"), [("@discobot roll 2d6", (2, 6)), ("@discobot lancer 2d500", (2, 120))]
)
def test_discobots_dice_come_from_the_request(asked, dice):
    roll = roll_in("🎲 3, 6", request=asked, asker="ede", bot=True)
    assert (roll.count, roll.sides, roll.roller) == (*dice, "ede")


@pytest.mark.parametrize(
    "text",
    [
        "**Result**: 90d6 (3, 4, 1, 2...",
        "Ede Request: `[4dF]` Roll: `[+, -, -, +]` Result: `0`",
        "` 1 ` ⟵ [+, -, +] 3dF",
        "`1d6` ⟶ `[pile]`",
    ],
)
def test_a_bots_line_that_cannot_be_read_is_reported(text):
    assert found_in(text, bot=True) == Found((), (0,))
