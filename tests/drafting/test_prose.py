"""What the story round the dice says, and what it only seems to say."""

import pytest

from tests.drafting.inn import BORS, FIGHT, OPENING, PLAYED, deeds, post

BLOW = ("anna", "Attack 3d10: 9, 8, 7")


def drafted(gm, posts):
    post(gm, posts)
    return deeds(gm("draft"))


@pytest.mark.parametrize("text", ["24 in all, I lost the faces", "24 au total", "24 összesen"])
def test_a_total_may_be_named_after_its_number(table, text):
    post(table, [OPENING, ("anna", f"I swing at the Ogre.\n{text}"), ("gm", "Defence: 2, 3, 4")])
    assert [line["total"] for line in table("draft")["lines"] if line["who"] == "Ann"] == [24]


def test_an_apology_replaces_no_roll_that_the_gm_has_rolled_after(table):
    posts = [
        ("anna", "I sneak up on the Ogre: 9, 8, 7"),
        ("gm", "Ogre notices? 3d10: 1, 2, 2\nCombat!"),
        ("anna", "Oops, wrong ogre.\n3d10: 9, 8, 6"),
    ]
    assert drafted(table, posts)[-1] == "attack Ann Ogre 9,8,6"


def test_an_ambush_that_is_won_is_followed_by_a_blow(table):
    table.play("sneak Ann Ogre --dice 9\ndefend Ogre --dice 2")
    assert drafted(table, [("anna", "Ambush!\n3d10: 9, 8, 6")])[-1] == "attack Ann Ogre 9,8,6"


def test_a_feint_before_a_blow_is_no_sure_trick(table):
    post(table, [OPENING, ("anna", "I feint left and slash at the Ogre.\n3d10: 9, 8, 7")])
    line = table("draft")["lines"][-1]
    assert (line["action"], line["sure"]) == ("attack", False)


def test_against_the_trick_names_an_answer(table):
    posts = [("gm", "Combat! Ogre, trick on Ann 4d10: 5, 6, 2, 4")]
    posts += [("anna", "Against the trick 3d10: 6, 4, 3\n3d10: 9, 8, 7")]
    assert drafted(table, posts)[2:] == ["defend Ann 6,4,3", "attack Ann Ogre 9,8,7"]


def test_a_call_to_roll_one_thing_again_spares_the_other(table):
    posts = [
        ("gm", "Combat! Ogre attacks Ann 4d10: 5, 6, 2, 4"),
        ("anna", "Defence 3d10: 6, 4, 3\nAttack 3d10: 9, 8, 7"),
        ("gm", "One fell off the table. Roll the defence over, please."),
        ("anna", "3d10: 5, 5, 2"),
    ]
    assert sorted(drafted(table, posts)[2:]) == ["attack Ann Ogre 9,8,7", "defend Ann 5,5,2"]


def test_a_remark_on_the_dice_straight_after_a_roll_may_take_it_back(table):
    posts = [
        ("gm", "Combat! Ogre attacks Ann 4d10: 5, 6, 2, 4"),
        ("anna", "Defence 4d10: 6, 4, 3, 9"),
        ("gm", "That is one die too many."),
        ("anna", "Defence 3d10: 5, 5, 2"),
    ]
    assert drafted(table, posts)[2:] == ["defend Ann 5,5,2"]


def test_a_flight_may_be_told_before_the_dice_that_led_to_it(table):
    posts = [OPENING, BLOW, ("gm", "The Ogre flees.\nOgre defends 3d10: 2, 3, 4")]
    assert drafted(table, posts)[2:4] == ["defend Ogre 2,3,4", "fight-leave Ogre"]


def test_no_one_leaves_a_fight_that_is_over(table):
    assert drafted(table, [*FIGHT[:-1], ("gm", "The fight is over. The Ogre yields.")]) == PLAYED


def test_bandaging_tells_that_the_fight_has_ended(table):
    post(table, [*FIGHT[:-1], ("gm", "The Ogre sits down."), ("anna", "I bandage myself.")])
    *_, end, care = table("draft")["lines"]
    assert (end["action"], end["sure"], care["action"]) == ("fight-end", False, "treat")


@pytest.mark.parametrize(
    ("text", "patients"),
    [
        ("I bandage Bors, and then Cole.", ["Bors", "Cole"]),
        ("Je bande Bors, puis je fais un bandage à Cole.", ["Bors", "Cole"]),
        ("I bandage Bors, and Cole keeps watch.", ["Bors"]),
        ("I bandage Bors. Cole refuses a bandage.", ["Bors"]),
    ],
)
def test_care_goes_to_each_who_takes_it(table, text, patients):
    table.play(f"{BORS}\ncharacter add Cole hp=14 --player cy\nwound Bors 3\nwound Cole 3")
    assert drafted(table, [("anna", text)]) == [f"treat {name}" for name in patients]


@pytest.mark.parametrize(
    ("text", "alarms"),
    [
        ("Ann 11/14", 1),
        ("The next morning is bright. Ann 11/14", 0),
        ("The herb gives +1 HP. Ann 11/14", 0),
        ("The next morning is bright. Ann 9/14", 1),
    ],
)
def test_hp_that_may_have_come_back_raise_no_alarm(table, text, alarms):
    post(table, [*FIGHT, ("gm", text)])
    assert len(table("draft")["claims"]) == alarms


def test_two_targets_for_one_attribute_leave_the_check_unsure(table):
    asked = "The door is strength at 7. The grille is strength at 9."
    post(table, [("gm", asked), ("anna", "3d10: 9, 8, 7")])
    assert [line["sure"] for line in table("draft")["lines"]] == [False]


def _start_on_jorune(gm):
    gm.init(game="jorune")
    for who in ("Ogre --npc", "Wolf --npc", "Ann --player anna"):
        gm(f"character add {who} hp=10 wound_limit=2 protection=2 movement=2")


@pytest.fixture
def jorune(made_once):
    return made_once(_start_on_jorune)


@pytest.mark.parametrize(
    "text",
    [
        "Combat. Initiative, please. The Wolf gets a 4, the Ogre a 2.",
        "Combat. Here is their initiative, the Wolf first.\n1d4: 4\n1d4: 2",
    ],
)
def test_one_call_serves_a_row_of_rolls(jorune, text):
    lines = drafted(jorune, [("gm", text), ("anna", "Initiative 1d4: 3")])
    assert lines[1:] == ["initiative Wolf 4", "initiative Ogre 2", "initiative Ann 3"]
