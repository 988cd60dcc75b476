"""A draft tells what a thread gets wrong, and raises no alarm on an honest one."""

import pytest

from tests import threads
from tests.drafting.inn import AFTER, FIGHT, OPENING, PLAYED, deeds, edited, hp_of, post
from tests.threads import Written

ONE_TOO_MANY = edited(FIGHT, 2, "Ann swings at the Ogre.\nAttack 4d10: 9, 8, 6, 1 = 24")


def codes(draft):
    return [(each["code"], each["post"]) for each in draft["findings"]]


def test_a_wrong_pool_is_drafted_with_its_finding(table):
    post(table, ONE_TOO_MANY)
    draft = table("draft")
    assert deeds(draft)[1] == "attack Ann Ogre 9,8,6,1"
    assert codes(draft["lines"][1]) == codes(draft) == [("wrong-pool", "2")]


def test_only_the_gm_forces_a_line(table):
    post(table, ONE_TOO_MANY)
    table("draft --out inn.play")
    assert table.objection("run inn.play") == table.objection("draft --record") == ["wrong-pool"]
    table.refused("draft --record --force")
    table("draft --record --force --reason agreed")
    found = table("audit")["findings"]
    assert [(each["code"], each["accepted"]) for each in found] == [("wrong-pool", True)]
    assert hp_of(table) == AFTER


def test_a_bad_sum_is_told_and_the_faces_count(table):
    post(table, edited(FIGHT, 4, "Defence 3d10: 6, 4, 3 = 18"))
    draft = table("draft")
    assert (deeds(draft), codes(draft)) == (PLAYED, [("bad-arithmetic", "4")])
    table("draft --record")
    assert hp_of(table) == AFTER


@pytest.mark.parametrize(
    "text", ["Ann 11/14 HP", "Ann: 11 HP", "Ann is down to 11 HP.", "Ann 11, Ogre 44"]
)
def test_a_wrong_hp_is_told_with_its_post(table, text):
    post(table, edited(FIGHT, 5, f"Round 2.\n{text}"))
    assert table("draft")["claims"] == [{"post": "5", "name": "Ann", "said": 11, "true": 13}]


@pytest.mark.parametrize(
    "text", ["Ann -1 HP", "Ann loses 1 HP.", "If Ann is down to 6 HP, she runs.", "Ann 13/14"]
)
def test_a_blow_or_a_supposition_is_no_wrong_hp(table, text):
    post(table, edited(FIGHT, 5, f"Round 2.\n{text}"))
    assert table("draft")["claims"] == []


@pytest.mark.parametrize("way", ["--record", "run"])
def test_a_roll_that_the_gm_had_made_again_raises_no_alarm(table, way):
    again = [("anna", "Attack 3d10: 1, 1, 2 = 4"), ("gm", "Ann, that doesn't count, roll again.")]
    post(table, [OPENING, *again, *FIGHT[1:]])
    draft = table("draft")
    assert (deeds(draft), codes(draft)) == (PLAYED, [])
    assert [each["post"] for each in draft["left_out"]] == ["2"]
    table("draft --record") if way == "--record" else table.play(table.text("draft"))
    assert (hp_of(table), table.findings()) == (AFTER, [])


def test_a_roll_made_again_unasked_is_not_dismissed(table):
    post(
        table,
        [
            OPENING,
            ("anna", "Attack 3d10: 1, 1, 2"),
            ("anna", "oops, again\nAttack 3d10: 9, 8, 7"),
            FIGHT[2],
        ],
    )
    table("draft --record")
    assert [code for code, _ in table.findings()] == ["extra-roll"]


def test_a_dismissed_roll_is_neither_drafted_nor_held_against_anyone(table):
    post(table, [OPENING, ("anna", "Attack 3d10: 1, 1, 2 = 4"), *FIGHT[1:]])
    table("post dismiss 2 --reason test")
    draft = table("draft")
    assert (deeds(draft), draft["left_out"]) == (PLAYED, [])
    table("draft --record")
    assert table.findings() == []


@pytest.mark.parametrize("quote", ["[quote=anna]{}[/quote]", "> {}"])
def test_a_quoted_roll_is_no_roll(table, quote):
    post(table, edited(FIGHT, 3, quote.format("Attack 3d10: 9, 8, 7 = 24") + "\n" + FIGHT[2][1]))
    draft = table("draft")
    assert (deeds(draft), draft["left_out"]) == (PLAYED, [])
    table("draft --record")
    assert table.findings() == []


def test_a_gm_may_roll_for_a_player_who_is_away(table):
    post(table, [*FIGHT[:3], ("gm", "Anna is away, so I roll.\nAnn defends 3d10: 6, 4, 3")])
    assert codes(table("draft")) == []
    table("draft --record")
    assert (table.hp("Ann"), table.findings()) == (13, [])


def test_a_player_who_rolls_for_another_is_not_made_a_gm(table):
    table.play("character add Bors hp=14 melee=5 defence=2 --player bob")
    post(table, [*FIGHT[:3], ("bob", "Ann defends 3d10: 6, 4, 3")])
    table(["draft", "--record", "--pin", "4:1 defend Ann"])
    assert [code for code, _ in table.findings()] == ["wrong-roller"]


def test_a_dice_accounts_post_belongs_to_whom_it_names(table):
    posts = [
        Written(1, *OPENING),
        Written(2, "anna", "Ann swings at the Ogre."),
        threads.dice_post(3, "anna", [9, 8, 7]),
        threads.dice_post(4, "gm", [2, 3, 4]),
    ]
    table.save(posts, "--dice-account", threads.DICE_ACCOUNT)
    assert deeds(table("draft")) == PLAYED[:3]
    table("draft --record")
    assert table.findings() == []


def test_dice_that_the_draft_found_are_held_against_a_later_edit(table):
    text = "Ann takes a breath and swings at the Ogre with {} on the dice, hoping."
    saved = post(table, edited(FIGHT, 2, text.format("9 8 7")))
    assert saved["posts"][1]["rolls"] == []
    table("draft --record")
    assert (hp_of(table), table.findings()) == (AFTER, [])
    post(table, edited(FIGHT, 2, text.format("9 8 10")))
    assert [code for code, _ in table.findings()] == ["roll-changed"]
    assert table("draft")["lines"] == []


@pytest.mark.parametrize("between", ["\n", " "], ids=["two lines", "one line"])
def test_two_equal_numbers_in_one_post_are_two_rolls(gm, between):
    gm.play("""
        character add Ann hp=14 melee=3 --player anna
        character add Bors hp=14 melee=3 --player bob
        character add Rat hp=20 defence=1 --npc
        character add Bat hp=20 defence=1 --npc
    """)
    posts = [
        ("gm", "A Rat and a Bat. Combat!"),
        ("anna", "Attack on the Rat 3d10: 9, 8, 7"),
        ("bob", "Attack on the Bat 3d10: 1, 2, 6"),
        ("gm", f"The Rat defends with a 7.{between}The Bat defends with a 7."),
    ]
    assert post(gm, posts)["posts"][3]["rolls"] == []
    draft = gm("draft")
    assert (deeds(draft)[3:], codes(draft)) == (["defend Rat 7", "defend Bat 7"], [])
    gm("draft --record")
    assert (gm.hp("Rat"), gm.hp("Bat"), gm.findings(), gm("draft")["lines"]) == (17, 19, [], [])


def test_the_check_tells_of_gear_that_only_the_dice_speak_for(table):
    post(
        table, edited(FIGHT, 7, "Ogre defends 3d10: 8, 6, 5\nOgre attacks Ann 5d10: 9, 9, 3, 6, 1")
    )
    assert [e["sure"] for e in table("draft")["lines"] if e["action"] == "equip"] == [False]
    assert "The dice of post 7 fit only if" in table.text("draft --format plain --all")
    assert "post 7" not in table.text("draft --format plain")


def test_too_few_dice_for_a_blow_do_not_make_it_a_shot(inn):
    inn("character set Ann melee=5")
    assert codes(inn("draft")) == [("wrong-pool", "2"), ("wrong-pool", "6")]


def test_defences_that_forget_the_crowd_stay_defences(gm):
    """Two against a defence of 2 leave it no dice."""
    gm.play("""
        character add Ann hp=14 melee=3 --player anna
        character add Bors hp=14 melee=3 --player bob
        character add Ogre hp=47 melee=5 defence=2 --npc
    """)
    blows = [("anna", "Ann attacks the Ogre: 3, 5, 7"), ("bob", "Bors attacks the Ogre: 2, 9, 4")]
    post(gm, [OPENING, *blows, ("gm", "The Ogre defends: 5, 1\nThe Ogre defends: 2, 4")])
    draft = gm("draft")
    assert deeds(draft)[1:] == [
        "attack Ann Ogre 3,5,7",
        "attack Bors Ogre 2,9,4",
        "defend Ogre 5,1",
        "defend Ogre 2,4",
    ]
    assert codes(draft) == [("wrong-pool", "4")] * 2
    assert "the rules give no dice (defence 2, crowd -2)" in gm.text("draft")


def test_a_draft_that_casts_and_wounds_does_not_say_that_no_one_is_different(table):
    table("thread set inn")
    post(table, FIGHT)
    assert "any different" not in table.text("draft --record")
    assert hp_of(table) == AFTER
