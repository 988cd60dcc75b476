import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.threads import DICE_ACCOUNT, Written, dice_post, page

POSTS = [
    Written(1, "anna", "Ada swings."),
    dice_post(2, "anna", [3, 9, 5]),
    Written(3, "bob", "Ouch"),
]


def rolls(answer):
    return [
        (r["roller"], r["faces"], r["trust"]) for post in answer["posts"] for r in post["rolls"]
    ]


def test_a_paste_gives_its_post_and_its_rolls(table):
    answer = table.paste("12", "Ada lesújt.\ndobott: 3,9,5", "--at", "2026-03-02T20:30+01:00")
    assert answer["new_posts"] == 1
    post = answer["posts"][0]
    assert (post["id"], post["author"], post["edited"]) == ("12", "anna", False)
    assert post["posted_at"] == "2026-03-02T20:30:00+01:00"
    assert rolls(answer) == [("anna", [3, 9, 5], "self-reported")]


def test_pasting_again_keeps_both_versions_and_shows_the_difference(table):
    table.paste("12", "Ada swings.\n3d10: 3, 9, 5")
    text = table.text("paste --post 12 --author anna", stdin="Ada swings hard.\n3d10: 3, 9, 5")
    assert "New: 0. Changed: 1." in text
    assert "- Ada swings.\n+ Ada swings hard." in text
    assert len(table("audit --post 12")["posts"][0]["versions"]) == 2
    assert table.findings() == []


def test_importing_again_or_overlapping_pages_adds_nothing_twice(table):
    assert table.save(POSTS[:2])["new_posts"] == 2
    assert table.save(POSTS[1:])["new_posts"] == 1
    head = table.head
    assert len(table.save(POSTS[:2])["posts"]) == 2
    assert (table.head, len(table("inbox")["rolls"])) == (head, 1)


def test_two_identical_rolls_with_different_ids_are_two_rolls(table):
    table.save([dice_post(2, "anna", [4]), dice_post(3, "anna", [4])])
    assert [roll["ref"] for roll in table("inbox")["rolls"]] == ["2", "3"]


def test_post_ids_of_two_forums_do_not_collide(table):
    table.save([dice_post(2, "anna", [1, 2, 3])], host="one.example")
    assert table.save([dice_post(2, "anna", [7, 8, 9])], host="two.example")["new_posts"] == 1
    assert "one.example/2, two.example/2" in table.refused("check Ada strength --post 2")["error"]
    assert table("check Ada strength --post two.example/2")["faces"] == [7, 8, 9]
    assert table("check Ada strength --post https://one.example/viewtopic.php?p=2#p2")["faces"] == [
        1,
        2,
        3,
    ]


def test_a_pasted_post_and_its_later_import_are_one_post(table):
    table.paste("1", "3d10: 3, 9, 5")
    assert table.save([Written(1, "anna", "3d10: 3, 9, 5")])["new_posts"] == 0
    assert len(table("inbox")["rolls"]) == 1


def test_naming_a_dice_account_later_corrects_earlier_imports(table):
    assert rolls(table.save(POSTS)) == [(DICE_ACCOUNT, [3, 9, 5], "self-reported")]
    table(["import", "--dice-account", "dice master"])
    assert [(r["roller"], r["trust"], r["characters"]) for r in table("inbox")["rolls"]] == [
        ("anna", "dice-account", ["Ada"])
    ]


def test_a_player_who_types_the_dice_accounts_words_is_self_reported(table):
    forged = Written(5, "anna", dice_post(5, "anna", [10, 10, 10]).body)
    typed = Written(6, DICE_ACCOUNT, "dobott: 1,2,3")
    assert rolls(table.save([forged, typed], "--dice-account", DICE_ACCOUNT)) == [
        ("anna", [10, 10, 10], "self-reported"),
        (DICE_ACCOUNT, [1, 2, 3], "self-reported"),
    ]


def test_a_dice_accounts_post_with_no_roll_is_warned_of(table):
    saved = table.file(
        "page.html", page([Written(2, DICE_ACCOUNT, "<div class='card'>Bravo</div>")])
    )
    assert "HTML only" in table.text(["import", saved, "--dice-account", DICE_ACCOUNT])


def test_a_mapping_given_later_reads_image_dice_and_is_no_change(table):
    body = dice_post(2, "anna", []).body + '<br><img src="https://img.example/six.png">'
    assert table.save([Written(2, DICE_ACCOUNT, body)])["posts"][0]["unread"]
    forum = table.file("forum.toml", '[images]\n"six.png" = 6')
    table(["import", "--forum", forum])
    assert rolls(table.save([Written(2, DICE_ACCOUNT, body)]))[0][1] == [6]
    assert (table.findings(), table("inbox")["unread"]) == ([], [])


def test_a_bad_file_among_ten_is_named_and_nothing_is_recorded(table):
    folder = table.folder / "saved"
    (folder / "page1_files").mkdir(parents=True)
    (folder / "page1_files" / "advert.html").write_text("<p>Buy</p>")
    for number in range(9):
        (folder / f"page{number}.html").write_text(
            page([dice_post(number + 1, "anna", [4])]), "utf-8"
        )
    (folder / "page9.html").write_text("<html><body>Nothing here</body></html>")
    assert "page9.html" in table.refused(["import", folder])["error"]
    (folder / "page9.html").unlink()
    assert table(["import", folder, "--dry-run"])["new_posts"] == 9
    assert table.head == 4


def test_undo_passes_over_evidence(table):
    table("wound Ada 1")
    table.save(POSTS)
    table(["import", "--dice-account", DICE_ACCOUNT])
    table("undo")
    assert (table.hp("Ada"), table("inbox")["rolls"][0]["trust"]) == (15, "dice-account")


def test_a_bare_reference_means_the_first_unused_roll_that_fits(table):
    table.paste("7", "2d10: 1, 2\n3d10: 3, 4, 5\n3d10: 6, 7, 8")
    assert table("check Ada strength --post 7")["faces"] == [3, 4, 5]
    answer = table("check Ada strength --post 7")
    assert (answer["faces"], answer["source"]) == ([6, 7, 8], "post")
    assert table.objection("check Ada strength --post 7") == ["wrong-pool"]
    assert [roll["ref"] for roll in table("inbox")["rolls"]] == ["7:1"]
    assert "has no roll 4" in table.refused("check Ada strength --post 7:4")["error"]


def test_typed_dice_cite_the_roll_that_they_match(table):
    table.paste("7", "3d10: 9, 9, 9\n3d10: 6, 7, 8")
    assert table("check Ada strength --dice 8,7,6 --post 7")["findings"] == []
    assert [roll["ref"] for roll in table("inbox")["rolls"]] == ["7:1"]


def test_a_bare_total_serves_a_summed_roll_only(table):
    table.paste("7", "Ada dobása 3d10-zel 15")
    assert "each face counts" in table.refused("check Ada strength --post 7")["error"]
    assert table("attack Ada Orc --post 7")["total"] == 15


def test_a_shot_takes_its_mishap_die_from_the_post_too(table):
    table("equip Ada ranged=firearm")
    table.paste("7", "1d10: 8\n6d10: 1, 2, 3, 4, 5, 6")
    table("attack Ada Orc --ranged --post 7")
    shot = table("log --limit 1")["events"][0]["content"]
    assert (shot["mishap_die"], sum(shot["faces"]), table("inbox")["rolls"]) == (8, 21, [])


@pytest.mark.parametrize(
    ("text", "says"), [("Ada waits.", "No roll was found"), ("3d6: 1, 2, 3", "not of d10s")]
)
def test_a_post_without_the_dice_says_so(table, text, says):
    table.paste("7", text)
    assert says in table.refused("check Ada strength --post 7")["error"]
    assert "not been imported" in table.refused("check Ada strength --post 8")["error"]


def test_redacting_erases_the_text_from_the_file_and_keeps_the_dice(table):
    saved = [Written(7, "anna", "My address is Zebra Street.<br>3d10: 3, 9, 5")]
    table.save(saved)
    seq = table('check Ada strength --dice 3,9 --force --reason "Quokka said" --note "Walrus"')[
        "seq"
    ]
    table("redact --post 7 --reason asked")
    table(f"redact {seq} --reason asked")
    table.save(saved)
    stored = Path(table.db).read_bytes()
    assert [word for word in (b"Zebra", b"Quokka", b"Walrus") if word in stored] == []
    assert table("inbox")["rolls"][0]["faces"] == [3, 9, 5]
    assert "(erased)" in table.text("audit --post 7")
    assert "no text there" in table.refused("redact --post 7 --reason again")["error"]
    with closing(sqlite3.connect(table.db)) as connection:
        assert connection.execute("SELECT body FROM texts").fetchall() == [("asked",)] * 2


def test_a_paste_under_another_posts_id_is_refused_unless_it_corrects_that_post(table):
    table.paste("1", "3d10: 1, 2, 3", author="ana")
    again = "paste --post 1 --author anna"
    assert "choose another id" in table.refused(again, stdin="3d10: 7, 8, 9")["error"]
    table(f"{again} --force --reason typo", stdin="3d10: 1, 2, 3")
    assert ([roll["roller"] for roll in table("inbox")["rolls"]], table.findings()) == (
        ["anna"],
        [],
    )


def test_redacting_one_event_leaves_an_equal_text_of_another(table):
    table.save([Written(1, "anna", "Hello"), Written(2, "bob", "Hello")])
    table("heal Ada 1 --note same")
    table("heal Ada 1 --note same")
    table("redact 5 --reason asked")
    table("redact 8 --reason asked")
    assert table.sql("SELECT seq FROM texts WHERE field != 'reason' ORDER BY seq") == [(6,), (9,)]


def test_one_file_may_be_given_in_place_of_a_list(table):
    file = Path(table.file("page.html", page(POSTS)))
    table.campaign.record("import", threads=file)
    assert [event["content"]["id"] for event in table("log --kind post")["events"]] == [
        "1",
        "2",
        "3",
    ]


def table(gm, name, *ids):
    rows = "".join(f"{n};anna;2d10: {n}, 9\n" for n in ids)
    return gm(["import", gm.file(name, f"id;author;text\n{rows}")])["new_posts"]


def thread_names(gm):
    return [each.name for each in gm.campaign.draft().threads]


def test_a_table_with_no_thread_is_named_by_its_file_and_known_by_its_posts(gm):
    assert (table(gm, "ford.csv", 1, 2), table(gm, "The inn.csv", 3)) == (2, 1)
    head = gm.head
    assert (table(gm, "ford.csv", 1, 2), table(gm, "ford (1).csv", 1, 2), gm.head) == (0, 0, head)
    assert table(gm, "ford (2).csv", 1, 2, 4) == 1
    assert thread_names(gm) == ["ford", "The inn"]


def test_a_table_that_was_kept_under_no_name_stays_one_thread(gm):
    table(gm, " .csv", 1, 2)  # as earlier releases kept any table
    head = gm.head
    assert (table(gm, "ford.csv", 1, 2), gm.head) == (0, head)
    assert (table(gm, "ford.csv", 1, 2, 3), thread_names(gm)) == (1, ["1"])


@pytest.mark.parametrize("name", [None, " "])
def test_a_post_with_no_author_is_kept_with_a_warning_and_a_way_out(gm, name):
    posts = [
        {"id": 55, "username": name, "cooked": "<p>2d10: 1, 2</p>"},
        {"id": 56, "username": "bob", "cooked": "<p>Ouch</p>"},
    ]
    file = gm.file("topic.json", json.dumps({"id": 9, "post_stream": {"posts": posts}}))
    text = gm.text(["import", file])
    assert "name no author: 55." in text and "kronika post author 55 ACCOUNT" in text
    gm("post author 55 anna")
    assert "no author" not in gm.text(["import", file])
    assert gm("inbox")["rolls"][0]["roller"] == "anna"


def counted(gm, name, *texts):
    rows = "".join(f"{n};{'gm' if n == 1 else name};{t}\n" for n, t in enumerate(texts, 1))
    answer = gm(["import", gm.file(f"{name}.csv", f"id;author;text\n{rows}")])
    return answer["new_posts"], answer["new_versions"]


def test_tables_that_each_count_from_one_hold_different_posts(gm):
    inn, ford = ("The innkeeper stares.", "I wait."), ("A troll steps out.", "3d10: 1, 2, 3")
    assert [counted(gm, "inn", *inn), counted(gm, "ford", *ford)] == [(2, 0), (2, 0)]
    assert [counted(gm, "inn", *inn), counted(gm, "ford", *ford, "Ouch.")] == [(0, 0), (1, 0)]
    assert counted(gm, "ford", ford[0], "3d10: 9, 2, 3", "Ouch.") == (0, 1)
    assert gm.findings() == [("roll-changed", None)]


def test_a_table_that_lacks_the_mark_of_an_edit_changes_no_post(gm):
    gm.save([Written(11, "anna", "Hello.", edited=True)])
    answer = gm(["import", gm.file("posts.csv", "id;author;text\n11;anna;Hello.\n")])
    assert (answer["new_posts"], answer["new_versions"]) == (0, 0)
