import pytest

from journal.forum.grammars import find_rolls
from journal.forum.posts import ForumSettings, Found, Passage, Post
from tests.forum.grammars.lines import found_in, is_sound, numbers, roll_in, rolls_in

POOL = (8, 2, 6, 4, 9)
# Each with its count, sides, faces, modifier and total.
READ = {
    (None, None, POOL, 0, None): [
        "dobott: 8,2,6,4,9",
        "Villő dobott: 8,2,6,4,9. 3 kockával megvan.",
        "dobtam: 8,2,6,4,9, 3 siker",
        "Dobásaim: 8; 2; 6; 4; 9",
        "Támadás: 8,2,6,4,9",
        "Lopakodás: 8,2,6,4,9 (2 siker)",
        "Ügyességpróba: 8, 2, 6, 4, 9",
        "8-at, 2-t, 6-ot, 4-et és 9-et dobtam",
        "I rolled 8, 2, 6, 4 and 9",
        "J’ai obtenu 8, 2, 6, 4 et 9.",
        "Dés : 8 2 6 4 9",
        "A dobásom eredménye: 8, 2, 6, 4, 9",
    ],
    (5, 10, POOL, 0, None): [
        "5k10: 8 2 6 4 9 (2 siker)",
        "5k10: 8 2 6 4 9 2 siker",
        "5k10: 8,2,6,4,9 siker",
        "5K10 ügyességre: 8 2 6 4 9",
        "5 db k10: 8 2 6 4 9",
        "5d10-zel dobtam: 8,2,6,4,9 7-es célszámra",
        "Dobás (5k10, célszám 7): 8 2 6 4 9",
        "5k10, célszám: 7, dobás: 8 2 6 4 9",
        "5d10: 8,2,6,4,9 = 3 siker",
        "5d10 (8,2,6,4,9)",
        "5d10 - 8, 2, 6, 4, 9",
        "5d10: 8-2-6-4-9",
        "5d10: 8/2/6/4/9",
        "5d10: [8][2][6][4][9]",
        "[b]5d10[/b]: [color=red]8[/color], **2**, _6_, 4, 9",
        "5k10:\n\n8 2 6 4 9",
        "5k10:\n8\n2\n6\n4\n9",
        "Dobok 5k10-et a zárra, hátha sikerül.\n8,2,6,4,9",
        "Je lance 5d10 et j'obtiens 8, 2, 6, 4 et 9",
        "5 dés à 10 faces\xa0: 8, 2, 6, 4, 9",
    ],
    (5, None, POOL, 0, None): ["5 kockával dobtam: 8,2,6,4,9", "Rolled 5 dice and got 8 2 6 4 9"],
    (None, 10, POOL, 0, None): ["d10: 8, 2, 6, 4, 9"],
    (3, 10, (4, 5, 6), 0, 15): [
        "3d10: 4, 5, 6 = 15",
        "3d10 = 4+5+6 = 15 sebzés",
        "3d10 = 15 (4, 5, 6)",
        "3d10 → 4 + 5 + 6 → 15",
        "3d10: 4, 5, 6, összesen 15",
        "3d10 : 4, 5 et 6, soit 15",
        "3d10: 4, 5, 6 for a total of 15",
        "3d10:\n4, 5, 6\nÖsszesen: 15",
    ],
    (3, 10, (4, 5, 6), 2, 17): [
        "3d10+2: 4+5+6+2 = 17",
        "3d10+2: (4+5+6)+2 = 17",
        "3d10 = 4+5+6 = 15 + 2 = 17",
        "3d10+2: 4, 5, 6 = 17",
    ],
    (3, 10, (), 0, 15): [
        "Villő dobása 3d10-zel 15",
        "3d10-zel (íjjal) 15, így talált",
        "3 d10 = 15",
        "dobtam: 15 (3d10)",
        "15-öt dobtam 3k10-zel",
        "3d10\n15",
    ],
    (1, 100, (45,), 0, 45): [
        "Jet de Discrétion : 1d100 = 45",
        "1d100 Discrétion : 45/60",
        "1d100: 45 (60)",
        "1d100 -> 45 réussite",
        "J'ai obtenu 45 sur 1d100",
        "Je lance 1d100 pour voir.\nRésultat : 45",
        "k100-zal 45-öt dobtam",
        "K100-al dobtam: 45",
        "Dobtam egy k100-zal, 45 lett.",
        "1d100 = 45 pièces",
        "d%: 45, 3 orcs fall",
    ],
    (1, 20, (14,), 5, 19): [
        "1d20+5: 14+5 = 19",
        "1d20+5 = 19 (14+5)",
        "1d20+5: 19 (14)",
        "1d20: 14 (+5) = 19",
        "1d20+5: 14 (19)",
        "1d20: 14 + 3 (Dex) + 2 prof = 19",
        "I rolled 14 on a d20 + 5 = 19",
    ],
    (1, 20, (), 5, 19): ["Rolling 1d20+5 for Stealth: 19", "1d20+5 vs DC 15: 19"],
    (1, 10, (7,), -1, 6): ["1k10−1: 7−1 = 6", "1k10–1: 7 – 1 = 6"],
    (1, None, (5,), 0, 5): ["J'ai lancé le dé : 5", "Je lance le dé... 5 !"],
    (1, 20, (14,), 0, 14): ["Dobtam egy k20-szal, 14 lett."],
    (2, 6, (), 3, 10): ["2d6+3: 7+3 = 10"],
    (2, 6, (4, 3), 3, 10): ["2d6+3: 4+3 = 10"],
    (None, None, (), 0, 12): [
        "dobtam: 12",
        "12-t dobtam",
        "Dobtam egy 12-est a zárra",
        "Dobásom 12 lett",
        "Támadódobás: 12",
        "j'ai fait 12",
        "j'ai fait un 12 en discrétion",
        "Jet d'attaque : 12",
        "Jet de dés : 12 sous 15",
        "Test de Perception : 12",
        "Mon jet donne 12.",
        "My roll was 12.",
        "🎲 Stealth: 12",
        "*I rolled a 12*",
        "I rolled a 12, 3 more than I needed",
        "I got a 12 on my Stealth check",
        "Perception check: 12",
        "Villő rolls a natural 12.",
        "The trap deals 1d6. I rolled a 12.",
    ],
}
PROSE = """\
I rolled over 2 times
I rolled 2 times
I rolled 3 barrels down the ramp
I rolled one of the barrels
The wagon rolled 30 feet.
dobott egy követ 3 méterre
dobott 3 követ
dobott egy 5-ös kulcsot
j'ai fait 12 km
j'ai fait 12,5 km
j'ai fait 2 ou 3 erreurs
j'ai fait un 100 mètres
J'ai obtenu 15 pièces d'or
Hier, il a fait 30.
Jet d'eau : 3 mètres
dobtam: 3d10
Jet de dégâts : 2d6
Dobj 5d10-et, célszám: 7
Dobj 5k10-zel 7-es célszámra!
Roll 3d6 6 times
Hit: 7 (2d6) slashing damage
Hit Dice: 3d8+6 (19 hp)
Damage 1d8, Range: 30
Dégâts 1d8 Portée : 30
Attack: +5, Damage: 1d8+3
Init: 2, Attack: 3
Erő: 3, Ügyesség: 4
Fireball: 8d6 – 20 ft radius
It takes 1d6 damage per level: 10 at most
1d6: 1-2 goblins, 3-4 orcs
1d4: 1 = north, 2 = east
2d6 = 7 on average
1d10 = 5.5
2d6: 2-12
If you rolled a 1, you fumble.
When a creature rolls a 20, it hits
Ha 1-et dobott, baj van.
Si 1d6 = 6, il pleut
Nikon D90: 12 shots
Dobás: 2024.05.03.
Dobás: 12:30-kor
version 1.2.3 costs 3,99 €
Chapters: 1, 2, 3
Feature Request: 2d6 support
https://example.invalid/1d20=15""".splitlines()


@pytest.mark.parametrize(
    ("text", "expected"), [(text, key) for key, texts in READ.items() for text in texts]
)
def test_a_typed_roll_is_read(text, expected):
    roll = roll_in(text)
    assert numbers(roll) == expected
    assert (roll.native, roll.vouched, roll.summed) == (False, False, True)


@pytest.mark.parametrize("text", [*PROSE, "1d6:\n1. Goblins\n2. Orcs", "d6\n1\nRain\n2\nFog"])
def test_prose_and_rules_are_neither_rolls_nor_reported(text):
    assert found_in(text) == Found((), ())


@pytest.mark.parametrize(
    "text",
    [
        "5d10: 3 siker",
        "3d10: 4, x, 6",
        "dobtam: hét",
        "hatost dobtam",
        "I rolled a six.",
        "dobtam: 8.2.6.4.9",
        "dobtam: [img]https://example.invalid/d6.png[/img]",
        "Lopakodás: 8,2,6,4,9",
        "4dF: +, -, 0, +",
        "(2d6+1)*2 = 14",
        "1d20+5: 24, 17",
        "Támadás: 4d10 - 23",
        "1d20: 1234567",
        "1d20: " + "9" * 5000,
        "dobtam: " + "1, " * 1000 + "1",
    ],
    ids=lambda text: text[:30],
)
def test_what_looks_like_a_result_and_cannot_be_read_is_reported(text):
    assert found_in(f"Belép a terembe.\n{text}") == Found((), (1,))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3d10 = 4+5+6 = 16", (3, 10, (4, 5, 6), 0, 16)),
        ("3d10: 4, 11, 6", (3, 10, (4, 11, 6), 0, None)),
        ("1d6 = 7", (1, 6, (7,), 0, 7)),
        ("1d20+5: 14+5 = 20", (1, 20, (14,), 5, 20)),
    ],
)
def test_mistakes_are_kept_for_the_audit(text, expected):
    roll = roll_in(text)
    assert numbers(roll) == expected
    assert not is_sound(roll)


def test_one_die_too_many_is_kept():
    assert numbers(roll_in("2d10: 4+5+6 = 15")) == (2, 10, (4, 5, 6), 0, 15)


@pytest.mark.parametrize(
    "text",
    [
        "2d6*2: (3+4)*2 = 14",
        "2d20+5: 4, 15 = 20",
        "5d10: 8,2,6,4,9 = 3",
        "1d20+DEX = 23",
        "1d8-1d4: 6, 2 = 4",
        "3d6, keep the best two: 6, 5, 1 = 11",
        "1d6! = 9",
        "4d6kh3: 6,5,3,1 = 14",
    ],
)
def test_an_honest_roll_that_is_no_plain_sum_is_sound(text):
    assert is_sound(roll_in(text))


def test_several_rolls_come_in_the_order_in_which_they_stand():
    rolls = rolls_in(
        "1d20: 14, 2d6: 3+4 = 7; 1d8 ⇒ 5\nHe waits.\nI rolled 17 to hit and 6 for damage"
    )
    assert [(roll.line, roll.total) for roll in rolls] == [(0, 14), (0, 7), (0, 5), (2, 17), (2, 6)]


def test_dice_of_several_kinds_keep_their_sides():
    roll = roll_in("1d20+1d4+2: 14+3+2 = 19")
    assert (roll.faces, roll.sides, roll.mixed, roll.modifier) == ((14, 3), None, (20, 4), 2)


def test_k_may_mean_keep():
    keep = ForumSettings(k="keep")
    roll = roll_in("5k2: 8, 2, 6, 4, 9 = 17", keep)
    assert (roll.count, roll.sides, roll.faces, roll.dropped) == (5, 10, (8, 9), (2, 6, 4))
    assert is_sound(roll_in("3k2: 14, 2, 6 = 20", keep))
    assert roll_in("k100: 45", keep).sides == 100


def test_a_roll_is_private_if_its_result_is():
    post = Post(id="1", author="Réka", passages=(Passage("1d20:"), Passage("14", private=True)))
    assert [roll.private for roll in find_rolls(post, ForumSettings()).rolls] == [True]


def test_a_typed_roll_is_not_vouched_for_even_by_a_bot():
    assert not roll_in("I rolled a 14", bot=True).vouched
