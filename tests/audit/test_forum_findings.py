import json
import random

import pytest

from journal import Campaign
from tests import threads
from tests.threads import DICE_ACCOUNT, Written, dice_post

CHECK = "check Ada strength --post"


def found(gm):
    listed = json.loads(gm.run("audit --json").stdout)["findings"]
    return [(each["code"], each["seq"], each["post"]) for each in listed if not each["accepted"]]


def test_dice_that_differ_from_the_post_are_printed_and_refuse_nothing(table):
    table.paste("7", "3d10: 3, 9, 5")
    answer = table(f"{CHECK} 7 --dice 3,9,6")
    assert [each["message"] for each in answer["findings"]] == [
        "The journal has 3, 9, 6, and the post as first saved has 3, 9, 5."
    ]
    table("amend 6 --dice 5,3,9 --reason typo")
    assert found(table) == []


def test_a_post_imported_after_the_event_is_held_against_it(table):
    table(f"{CHECK} 7 --dice 3,9,6")
    assert [each["code"] for each in table.paste("7", "3d10: 3, 9, 5")["findings"]] == [
        "post-mismatch"
    ]


def test_a_changed_roll_shows_both_versions_and_the_link(table):
    table.save([Written(7, "anna", "3d10: 3, 9, 5")])
    table(f"{CHECK} 7")
    table.save([Written(7, "anna", "3d10: 8, 9, 5", edited=True)])
    assert found(table) == [("roll-changed", 7, "7")]
    text = table.text("audit", code=1)
    assert "saved as 3, 9, 5, and later (#8) as 8, 9, 5" in text
    assert "https://forum.example/viewtopic.php?p=7#p7" in text


def test_a_roll_put_in_front_does_not_make_the_others_look_changed(table):
    table.paste("7", "3d10: 3, 9, 5")
    table.paste("7", "2d10: 1, 1\n3d10: 5, 9, 3")
    assert found(table) == []


def test_a_roll_can_vanish_from_its_post(table):
    table.paste("7", "3d10: 1, 1, 2\n3d10: 3, 9, 5")
    table.paste("7", "3d10: 3, 9, 5")
    assert found(table) == [("roll-vanished", None, "7")]
    table("accept --post 7 --reason typo")
    assert found(table) == []


def test_a_post_has_vanished_only_where_both_its_neighbours_are_there(table):
    posts = [dice_post(number, "anna", [number]) for number in range(1, 6)]
    table.save(posts)
    table.save(posts[:2])
    table.save(posts[3:])
    assert found(table) == []
    table.save([posts[0], posts[3], posts[4]])
    table.save([posts[0], posts[3]])
    assert found(table) == [("roll-vanished", None, "2"), ("roll-vanished", None, "3")]


def test_an_edited_post_counts_only_for_a_self_reported_roll_in_use(table):
    trusted = Written(8, DICE_ACCOUNT, dice_post(8, "anna", [1, 2, 3]).body, edited=True)
    table.save(
        [Written(7, "anna", "3d10: 3, 9, 5", edited=True), trusted], "--dice-account", DICE_ACCOUNT
    )
    assert found(table) == []
    seq = table(f"{CHECK} 7")["seq"]
    table(f"{CHECK} 8")
    assert found(table) == [("edited-post", seq, "7")]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("3d10: 3, 9, 5 = 19", "the sum is 17"),
        ("3d10: 3, 11, 5", "a d10 has no face 11"),
        ("Ada dobása 3d10-zel 31", "3d10 cannot make"),
    ],
)
def test_bad_arithmetic(table, text, says):
    (finding,) = table.paste("7", text)["findings"]
    assert finding["code"] == "bad-arithmetic"
    assert says in finding["message"]


def test_only_two_live_events_reuse_a_roll(table):
    table.paste("7", "3d10: 3, 9, 5")
    table.play(f"{CHECK} 7\n{CHECK} 7")
    assert found(table) == [("roll-reused", 7, "7")]
    table("void 6 --reason twice")
    assert found(table) == []


@pytest.mark.parametrize(
    ("earlier", "options", "author", "is_extra"),
    [
        ("3d10: 2, 3, 4", [], "anna", True),
        ("3d10: 9, 9, 9", [], "anna", False),
        ("3d10: 4, 4, 5", [], "anna", False),  # one success each, though its sum is lower
        ("2d10: 2, 3", [], "anna", False),
        ("3d10: 2, 3, 4", [], "bob", False),
        ("3d10: 2, 3, 4", ["--thread", "harbour"], "anna", False),
    ],
)
def test_an_extra_roll_is_a_worse_unused_one_just_before(table, earlier, options, author, is_extra):
    table.paste("6", earlier, *options, author=author)
    table.paste("7", "3d10: 3, 10, 4")
    assert [each["code"] for each in table(f"{CHECK} 7")["findings"]] == ["extra-roll"] * is_extra


def test_the_previous_roll_is_the_threads_whichever_page_came_first(table):
    table.save([Written(20, "anna", "3d10: 9, 9, 9")])
    table.save([Written(10, "anna", "3d10: 2, 2, 2")])
    seq = table(f"{CHECK} 20")["seq"]
    assert found(table) == [("extra-roll", seq, "20")]
    table(f"{CHECK} 10")
    assert found(table) == []


@pytest.mark.parametrize(("author", "is_wrong"), [("Anna", False), ("gergo", False), ("bob", True)])
def test_the_roller_is_the_player_or_a_gm(table, author, is_wrong):
    table.paste("7", "3d10: 3, 9, 5", author=author)
    table(f"{CHECK} 7")
    assert found(table) == [("wrong-roller", 6, "7")] * is_wrong


def test_a_character_who_changes_hands_keeps_the_old_players_rolls(table):
    table.paste("7", "3d10: 3, 9, 5")
    table.play(f"{CHECK} 7\ncharacter set Ada --player bob")
    assert found(table) == []


def test_a_pasted_rpol_roll_is_held_against_the_log(table):
    line = "18:33, Fri 05 June: Ada rolled {} using 3d10 with rolls of {}. – [roll=1780702404.1.2]"
    table(["import", table.file("log.txt", line.format(17, "3,9,5"))])
    table.paste("7", line.format(17, "3,9,5"))
    assert (found(table), len(table("inbox")["rolls"])) == ([], 1)
    table.paste("8", line.format(23, "9,9,5"))
    assert found(table) == [("roll-changed", None, "8")]


CHEATS = [
    "post-mismatch", "roll-changed", "roll-vanished", "deleted-post", "edited-post",
    "bad-arithmetic", "roll-reused", "extra-roll", "wrong-roller",
]  # fmt: skip


def turn(chance, number, player, cheat):
    """Posts as first saved, posts as saved later, and the checks that the GM records."""
    faces = [chance.randint(5, 9), chance.randint(2, 9), chance.randint(5, 9)]

    def typed(dice=faces, extra=0, **more):
        body = "At 3 o'clock, 12 guards pass.<br>3d10: {}, {}, {}".format(*dice)
        body += f" = {sum(dice) + extra}"
        return Written(number, player, body + more.pop("tail", ""), **more)

    honest = chance.choice([typed(), dice_post(number, player, faces)])
    check = {"who": player, "attribute": "strength", "post": str(number)}
    quote = f"<blockquote><div><cite>X wrote:</cite>3d10: 1, 1, 1 = {number}</div></blockquote>"
    return {
        None: ([honest], [honest], [check]),
        "reworded": ([typed()], [typed(tail=f"<br>Sorry!{quote}", edited=True)], [check]),
        "post-mismatch": ([honest], [honest], [{**check, "dice": [10, *faces[1:]]}]),
        "roll-changed": ([typed()], [typed([10, *faces[1:]])], [check]),
        "roll-vanished": ([typed()], [Written(number, player, "Nothing.")], [check]),
        "deleted-post": ([honest], [], [check]),
        "edited-post": ([typed(edited=True)], [typed(edited=True)], [check]),
        "bad-arithmetic": ([typed(extra=2)], [typed(extra=2)], [check]),
        "roll-reused": ([honest], [honest], [check, check]),
        "extra-roll": (*[[dice_post(number - 1, player, [2, 3, 4]), honest]] * 2, [check]),
        "wrong-roller": (*[[dice_post(number, "stranger", faces)]] * 2, [check]),
    }[cheat]


@pytest.mark.parametrize("cheats", [[], CHEATS], ids=["honest", "cheating"])
@pytest.mark.parametrize("seed", range(4))
def test_every_planted_cheat_is_found_and_nothing_else(tmp_path, seed, cheats):
    chance, players = random.Random(seed), ["Ana", "Béla", "Cléo", "Dani"]
    plan = [*cheats, *cheats, *[None] * 30, *["reworded"] * 6]
    chance.shuffle(plan)
    turns = [
        turn(chance, 10 * n, chance.choice(players), c)
        for n, c in enumerate([None, *plan, None], 1)
    ]
    campaign = Campaign.create(tmp_path / "k.db", "Planted")
    for save in (0, 1):
        posts = [post for each in turns for post in each[save]]
        pages = [
            threads.page(posts[start : start + 15]).encode() for start in range(0, len(posts), 10)
        ]
        campaign.record(
            "import", threads=[("p.html", each) for each in pages], dice_accounts=[DICE_ACCOUNT]
        )
    with campaign.command() as command:
        for name in players:
            command.record("character-add", name=name, sheet={"hp": 9, "strength": 3}, player=name)
        for check in (check for each in turns for check in each[2]):
            command.record("check", **check)
    planted = [
        (c.replace("deleted-post", "roll-vanished"), str(10 * n))
        for n, c in enumerate(plan, 2)
        if c in CHEATS
    ]
    assert sorted((each.code, each.post) for each in campaign.audit().findings) == sorted(planted)


def test_a_first_post_that_is_repeated_on_each_page_makes_nothing_vanish(table):
    posts = [dice_post(number, "anna", [number]) for number in range(1, 7)]
    table.save(posts[:3])
    table.save([posts[0], *posts[3:5]])
    table.save([posts[0], *posts[3:]])
    assert found(table) == []


def test_a_second_forum_with_the_same_id_takes_no_finding_away(table):
    table(f"{CHECK} 5 --dice 1,2,9")
    table.save([Written(5, "anna", "3d10: 1, 2, 3")], host="one.example")
    table.save([Written(5, "bob", "Hello")], host="two.example")
    assert found(table) == [("post-mismatch", 5, "5")]
