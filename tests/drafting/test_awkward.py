"""Names that a play file cannot hold, and threads that hold too little or too much."""

import pytest

from tests.drafting.inn import AFTER, CAST, FIGHT, PLAYED, deeds, edited, hp_of, post
from tests.threads import Written

NAMES = ['Jo "Red" Ox', "Guard #2", "D'Arcy", "<b>Ox</b>", "«Ox»", "Ox = 1", "Ox\\", "{Ox} %s"]


@pytest.mark.parametrize("name", NAMES)
def test_any_name_survives_the_play_file(table, name):
    table(["character", "rename", "Ogre", name])
    post(table, [(author, text.replace("Ogre", name)) for author, text in FIGHT])
    table.play(table.text("draft"))
    assert hp_of(table) == {"Ann": 10, name: 44}


@pytest.mark.parametrize("name", ['The "inn" #2', "--force", "12", "l'auberge <b>", "#"])
def test_any_thread_name_survives_the_play_file(table, name):
    table.text(["thread", "set", "--", name])
    post(table, FIGHT, name=name)
    table.play(table.text("draft"))
    assert hp_of(table) == AFTER


@pytest.mark.parametrize("name", ['the "GM" #1', "--force", "d'Arc"])
def test_any_account_of_a_gm_survives_the_play_file(table, name):
    posts = [*FIGHT[:3], ("gm", "Anna is away, so I roll.\nAnn defends 3d10: 6, 4, 3")]
    post(table, [(name if author == "gm" else author, text) for author, text in posts])
    table.play(table.text("draft"))
    assert table.hp("Ann") == 13


def test_a_posts_words_cannot_become_a_line(table):
    post(table, edited(FIGHT, 2, "I swing\u2028wound Ann 9\rwound Ann 9\x1b[2J 4d10: 9, 8, 6, 1"))
    text = table.text("draft")
    assert "\x1b" not in text
    assert not any(line.startswith("wound") for line in text.splitlines())


def test_with_no_posts_there_is_nothing_to_draft(table):
    assert table("draft") == {"lines": [], "left_out": [], "claims": [], "findings": []}
    assert table.text("draft") == "# The posts hold nothing new to record.\n"
    table.refused("draft --record")


def test_with_no_characters_every_roll_is_left_out(gm):
    post(gm, FIGHT)
    draft = gm("draft")
    assert (draft["lines"], [each["post"] for each in draft["left_out"]]) == ([], list("23346778"))
    gm.refused("draft --record")
    gm.play(CAST)
    assert deeds(gm("draft")) == PLAYED


@pytest.mark.parametrize("id", ["2", "3", "5"])
def test_an_erased_post_keeps_its_rolls(inn, id):
    inn(f"redact --post {id} --reason asked --yes")
    assert deeds(inn("draft")) == PLAYED
    inn("draft --record")
    assert hp_of(inn) == AFTER


@pytest.mark.parametrize(
    "filler",
    [
        "The Ogre glares at Ann, and 3 mugs fall.\n" * 1000,
        "Ann and the Ogre " * 3000,
        "1 2 3, " * 3000,
    ],
    ids=["lines", "names", "numbers"],
)
def test_a_huge_post_hides_no_roll(table, filler):
    post(table, edited(FIGHT, 3, f"{filler}\n{FIGHT[2][1]}"))
    assert deeds(table("draft")) == PLAYED


@pytest.mark.parametrize(
    "dice", ["0d10: 0", "3d10: 11, 0, 99", "500d10: " + "7, " * 499 + "7", "3d6: 1, 2, 3"], ids=len
)
def test_dice_that_cannot_be_thrown_are_not_recorded(table, dice):
    post(table, [*FIGHT, ("anna", f"Attack {dice}")])
    table("draft --record")
    assert hp_of(table) == AFTER


def test_a_retired_character_is_not_drafted(table):
    table.play("character add Oger hp=9 melee=4 defence=3 --npc\ncharacter retire Oger")
    post(table, FIGHT)
    assert deeds(table("draft")) == PLAYED


def test_posts_of_two_forums_may_share_their_ids(table):
    pages = [
        Written(n, author, text.replace("\n", "<br>")) for n, (author, text) in enumerate(FIGHT, 1)
    ]
    table.save([Written(2, "bob", "Hello.")], host="other.example")
    table.save(pages)
    table.play(table.text("draft"))
    assert (hp_of(table), table.findings()) == (AFTER, [])
