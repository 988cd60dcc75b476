"""The GM corrects how a post was read."""

import pytest

from journal import Refusal
from tests.gm import GM
from tests.threads import Written, dice_post

CHECK = "check Ada strength --post"
UNREADABLE = "I roll 3d10 and get nine, three and five"


def waiting(gm, options=""):
    return {roll["ref"]: roll["faces"] for roll in gm(f"inbox {options}")["rolls"]}


def codes(gm):
    return [code for code, _ in gm.findings()]


def test_a_dismissed_roll_leaves_the_inbox_until_that_is_undone(table):
    table.paste("1", "2d10: 1, 2\n3d10: 3, 4, 5")
    table("post dismiss 1:1 --reason price")
    assert waiting(table) == {"1:2": [3, 4, 5]}
    (post,) = table("audit --post 1")["posts"]
    assert [roll["dismissed"] for roll in post["rolls"]] == [True, False]
    assert "dismissed" in table.refused(f"{CHECK} 1:1")["error"]
    table("undo")
    assert list(waiting(table)) == ["1:1", "1:2"]


def test_a_bare_post_stands_for_what_waits_in_it(table):
    table.paste("1", f"3d10: 3, 4, 5\n{UNREADABLE}")
    seq = table(f"{CHECK} 1")["seq"]
    assert table("inbox")["unread"]
    table("post dismiss 1 --reason chat")
    assert table("inbox") == {"rolls": [], "unread": []}
    assert f"#{seq} uses" in table.refused("post dismiss 1 --reason chat")["error"]


def test_a_dismissal_outlasts_an_edit_and_hides_no_new_roll(table):
    table.paste("1", f"2d10: 1, 2\n{UNREADABLE}")
    table("post dismiss 1 --reason price")
    table.paste("1", f"Hello\n2d10: 1, 2\n{UNREADABLE}")
    assert table("inbox") == {"rolls": [], "unread": []}
    table.paste("1", "Hello\n3d10: 7, 8, 9")
    assert (waiting(table), codes(table)) == ({"1:2": [7, 8, 9]}, [])


def test_a_dismissed_roll_is_no_finding_and_no_luck(table):
    table.paste("1", "3d10: 1, 2, 3 = 9")
    table.paste("2", "3d10: 8, 9, 9")
    table(f"{CHECK} 2")
    assert sorted(codes(table)) == ["bad-arithmetic", "extra-roll"]
    table("post dismiss 1 --reason example")
    assert (codes(table), table("luck")["rollers"][0]["dice"]) == ([], 3)


def test_the_parts_of_a_split_roll_are_used_one_by_one(table):
    table.paste("1", "5d10: 1, 2, 3, 8, 9")
    table("post split 1 3")
    assert waiting(table) == {"1:2": [1, 2, 3], "1:3": [8, 9]}
    assert table(f"{CHECK} 1")["faces"] == [1, 2, 3]
    assert (waiting(table), codes(table)) == ({"1:3": [8, 9]}, [])
    assert table("luck")["rollers"][0]["dice"] == 5


def test_a_later_version_renumbers_no_roll(table):
    table.paste("1", "5d10: 1, 2, 3, 8, 9")
    table("post split 1 3,2")
    table.paste("1", "5d10: 1, 2, 3, 8, 9\n1d10: 4")
    assert waiting(table) == {"1:2": [1, 2, 3], "1:3": [8, 9], "1:4": [4]}


def test_a_part_is_held_against_an_edit(table):
    table.paste("1", "5d10: 1, 2, 3, 8, 9")
    table("post split 1 3,2")
    seq = table(f"{CHECK} 1:2")["seq"]
    table.paste("1", "5d10: 7, 2, 3, 8, 9")
    assert table.findings() == [("roll-changed", seq)]


def test_voiding_a_reading_holds_its_event_against_the_post_as_first_read(table):
    table.paste("1", "5d10: 1, 2, 3, 8, 9")
    split = table("post split 1 3,2")["seq"]
    seq = table(f"{CHECK} 1:2")["seq"]
    void = table(f"void {split} --reason slip")["seq"]
    assert ("post-mismatch", seq) in table.findings()
    table(f"void {void} --reason right")
    assert codes(table) == []


def test_rolls_of_several_posts_are_joined_and_undone_together(table):
    table.save([dice_post(n, "anna", [n]) for n in (1, 2, 3)], "--dice-account", "Dice Master")
    table("post join 1 2 3")
    (roll,) = table("inbox")["rolls"]
    assert (roll["faces"], roll["roller"], roll["trust"]) == ([1, 2, 3], "anna", "dice-account")
    table("undo")
    assert list(waiting(table)) == ["1", "2", "3"]


def test_a_joined_die_is_without_its_modifier(table):
    table.paste("1", "1d10+2 = 9\n2d10: 3, 4")
    table("post join 1")
    assert waiting(table) == {"1:3": [7, 3, 4]}


def test_given_dice_settle_an_unread_line(table):
    table.paste("1", UNREADABLE)
    table("post dice 1 --dice 9,3,5")
    assert table("inbox")["unread"] == []
    assert table(f"{CHECK} 1")["faces"] == [9, 3, 5]
    table.paste("1", f"Well.\n{UNREADABLE}")
    assert (codes(table), table("inbox")["unread"]) == ([], [])
    table.paste("1", "Well.")
    assert codes(table) == ["roll-vanished"]


def test_given_dice_replace_a_misread_roll(table):
    table.paste("1", "3d10: 1, 2, 3 = 9")
    table("post dice 1:1 --dice 1,2,6")
    assert (waiting(table), codes(table)) == ({"1:2": [1, 2, 6]}, [])


def test_mendings_outlast_the_text(table):
    table.paste("1", f"5d10: 1, 2, 3, 8, 9\n{UNREADABLE}")
    table.play("post split 1 3\npost dice 1 --dice 9,3,5")
    table("redact --post 1 --reason asked")
    assert list(waiting(table).values()) == [[1, 2, 3], [8, 9], [9, 3, 5]]
    table("post dice 1 --total 12")
    table("post dismiss --inbox --reason old")
    table.refused("post dismiss --inbox --reason old")


@pytest.mark.parametrize("mending", ["post author 1 anna", 'post nickname "ada THE bold" anna'])
def test_the_right_name_settles_a_wrong_roller(table, mending):
    page = [Written(1, "Ada the Bold", "3d10: 1, 2, 3")]
    table.save(page)
    table(f"{CHECK} 1")
    assert codes(table) == ["wrong-roller"]
    seq = table(mending)["seq"]
    assert table.save(page)["new_versions"] == 0
    assert (codes(table), table("luck")["rollers"][0]["name"]) == ([], "anna")
    table(f"void {seq} --reason slip")
    assert codes(table) == ["wrong-roller"]


def test_the_latest_word_on_the_author_holds(table):
    table.paste("1", "1d10: 4", author="bob")
    table("post author 1 cili")
    assert "cili" in table.text("audit --post 1")
    table.paste("1", "1d10: 4", "--force", "--reason", "slip", author="anna")
    assert table("inbox")["rolls"][0]["roller"] == "anna"


def test_the_inbox_is_filtered_and_emptied_by_thread_and_player(table):
    table.play("thread set inn\nthread set road\npost nickname Annie anna")
    for post, author, thread in [(1, "anna", "inn"), (2, "bob", "inn"), (3, "Annie", "road")]:
        table.paste(post, "1d10: 4", "--thread", thread, author=author)
    assert list(waiting(table)) == ["1", "2", "3"]
    assert list(waiting(table, "--limit 1")) == ["3"]
    assert list(waiting(table, "--thread INN")) == ["1", "2"]
    for name in ("anna", "Ada", "Annie"):
        assert list(waiting(table, f"--player {name}")) == ["1", "3"]
    assert "Did you mean inn" in table.refused("inbox --thread in")["error"]
    assert "Did you mean bob" in table.refused("inbox --player bop")["error"]
    table("post dismiss --inbox --thread inn --player anna --reason old")
    assert list(waiting(table)) == ["2", "3"]


def test_threads_keep_their_order_and_names_where_nothing_waits(table):
    """All three have one title, so each goes by its number."""
    for post, topic, body in [(5, 1, "Hm"), (9, 2, "1d10: 4"), (1, 1, "1d10: 5"), (7, 1, "Hm")]:
        table.save([Written(post, "anna", body)], topic=topic)
    table.save([Written(20, "anna", "Hm")], topic=3)
    assert list(waiting(table)) == ["1", "9"]
    names = table.campaign.view("gm").inbox(slice(None)).threads
    assert names == ("forum.example/1", "forum.example/2", "forum.example/3")
    table("post dismiss 1 --reason old")
    assert list(waiting(table, "--thread forum.example/2")) == ["9"]
    assert table.refused("post dismiss --inbox --thread 'The inn' --reason old")


def test_a_play_file_mends_and_uses_in_one_command(table):
    table.paste("1", "6d10: 1, 2, 3, 7, 8, 9")
    table.play(f"post split 1 3\n{CHECK} 1:3\npost dismiss 1:2 --reason test")
    assert (waiting(table), codes(table)) == ({}, [])
    table("undo")
    assert waiting(table) == {"1": [1, 2, 3, 7, 8, 9]}


def test_a_program_mends_and_an_export_keeps_it(table, tmp_path):
    table.paste("1", "4d10: 1, 2, 3, 4\n1d10: 5", author="bob")
    with table.campaign.command() as command:
        command.record("post-split", ref="1:1", sizes="2,2")
        command.record("post-join", rolls=["1:2", "1:4"])
        command.record("post-dismiss", posts=["1:3"], reason="price")
        command.record("post-dice", ref=1, dice=[6, 7])
        command.record("post-author", ref="1", author="Annie")
        command.record("post-nickname", nickname="Annie", account="anna")
    assert waiting(table, "--player anna") == {"1:5": [5, 3, 4], "1:6": [6, 7]}
    table("export all.jsonl")
    other = GM(tmp_path, tmp_path / "other.db")
    other("restore all.jsonl")
    assert (other("inbox"), other("verify")["ok"]) == (table("inbox"), True)


@pytest.mark.parametrize(
    "line",
    [
        *(f"dismiss {w} --reason r" for w in ("", '""', "9", "1:9", "1 --inbox", "1 --player bob")),
        *(f"split {w}" for w in ("1 1", "1:1 3", "1:1 2,2", "1:1 0,3", "1:1 x", '1:1 ""', '"" 1')),
        *(f"join {w}" for w in ("1:1", "1:1 1:1", "1:1 2", "1:1 1:2", '""')),
        *(f"dice {w}" for w in ("1", "1 --dice 1 --total 1", "1 --dice x", '1 --dice ""')),
        *("split 1:2 1,1", 'dice "" --dice 1', 'author 1 ""', "author 9 a", 'nickname "" a'),
    ],
)
def test_a_mending_that_makes_no_sense_is_refused(table, line):
    table.paste("1", "3d10: 1, 2, 3\ndobása 5d10-zel 21")
    table.paste("2", "1d10: 4", author="bob")
    table.refused(f"post {line}")


@pytest.mark.parametrize("given", [{"ref": 1.5, "dice": [1]}, {"ref": "1", "dice": [None]}])
def test_a_program_is_refused_too(table, given):
    table.paste("1", "1d10: 4")
    with pytest.raises(Refusal):
        table.campaign.record("post-dice", **given)


def told(gm):
    lines = ["log", "audit", "audit --post 1", *(f"audit {n}" for n in range(2, gm.head + 1))]
    return " ".join(gm.run(f"{line} --format plain").stdout for line in lines)


@pytest.mark.parametrize("secret", [["--secret"], []])
@pytest.mark.parametrize(
    "mending",
    [
        f"post split 1 3\n{CHECK} 1:2",
        f"post dice 1:1 --dice 7,8,9\n{CHECK} 1",
        "post dismiss 1 --reason whispered",
    ],
)
def test_players_learn_nothing_of_a_mended_private_roll(table, mending, secret):
    text = f"4d10: 7, 8, 9, 4\n{UNREADABLE}"
    table.paste("1", text if secret else f"Hello\n[private]{text}[/private]", *secret)
    table.play(mending)
    text = told(table)
    assert [word for word in ("7, 8", "whispered", "ismissed", "read as") if word in text] == []


def test_players_see_an_open_mending_below_a_private_line(table):
    table.paste("1", "[private]1d10: 6[/private]\n5d10: 1, 2, 3, 8, 9")
    table.play(f"post split 1:2 3\n{CHECK} 1:3")
    assert "1, 2, 3 | 8, 9" in told(table)
    assert table.run("audit --format plain").exit_code == 0


def test_the_log_links_an_event_to_the_post_of_its_mended_roll(table):
    table.save([Written(1, "anna", "5d10: 1, 2, 3, 8, 9")])
    table.play(f"post split 1 3\n{CHECK} 1")
    for options in ("", "--format markdown"):
        assert "forum.example" in table.text(f"log {options}")
