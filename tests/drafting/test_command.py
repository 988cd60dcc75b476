"""What `draft` prints, writes and records."""

import json
import os

import pytest

from tests.drafting.inn import (
    AFTER,
    BORS,
    FIGHT,
    OPENING,
    PLAYED,
    deeds,
    edited,
    hp_of,
    kinds,
    post,
)


def test_a_draft_reads_the_fight_and_records_nothing(inn):
    head = inn.head
    draft = inn("draft")
    assert deeds(draft) == PLAYED
    assert all(line["sure"] and line["why"] for line in draft["lines"])
    assert (draft["left_out"], draft["claims"], inn.head) == ([], [], head)


def test_the_json_has_the_promised_keys(table):
    posts = edited(FIGHT, 5, "Round 2. Ann 12/14 HP")
    post(table, [*posts, ("anna", "just for fun, 1d20: 17")])
    draft = table("draft")
    keys = "text", "action", "who", "target", "dice", "total", "post", "sure", "findings"
    assert [[draft["lines"][n][key] for key in keys] for n in (3, 4, 5)] == [
        ["attack Ogre Ann --post 3:2", "attack", "Ogre", "Ann", [5, 6, 2, 4], None, "3", True, []],
        ["defend Ann --post 4", "defend", "Ann", None, [6, 4, 3], None, "4", True, []],
        [draft["lines"][5]["text"], "round", None, None, None, None, "5", True, []],
    ]
    assert [(each["post"], bool(each["why"])) for each in draft["left_out"]] == [("10", True)]
    assert draft["claims"] == [{"post": "5", "name": "Ann", "said": 12, "true": 13}]


def test_a_bare_total_is_a_total_and_no_dice(table):
    post(table, edited(FIGHT, 2, "Ann swings at the Ogre.\nAttack: 24"))
    line = table("draft")["lines"][1]
    assert (line["action"], line["dice"], line["total"]) == ("attack", None, 24)


def test_the_arguments_of_each_line_suit_the_python_api(inn):
    campaign = inn.campaign
    for line in inn("draft")["lines"]:
        campaign.record(line["action"], **line["arguments"])
    assert hp_of(inn) == AFTER


def test_run_takes_the_file_as_it_is(inn):
    assert "kronika run inn.play" in inn.text("draft --out inn.play")
    inn("run inn.play")
    assert (hp_of(inn), inn.findings(), inn("draft")["lines"]) == (AFTER, [], [])


def test_out_replaces_a_draft_only_while_nobody_has_edited_it(inn):
    file = inn.folder / "inn.play"
    inn("draft --to 4 --out inn.play")
    inn("draft --out inn.play")
    whole = file.read_text()
    assert "fight end" in whole
    for own in (whole.replace("attack", "trick", 1), whole + "advance\n", "my notes\n"):
        file.write_text(own)
        inn.refused("draft --out inn.play")
        assert file.read_text() == own


@pytest.mark.parametrize("out", ["kronika.db", ".", "nowhere/inn.play"])
def test_out_refuses_a_place_that_is_no_draft(inn, out):
    assert inn.refused(["draft", "--out", out])


def test_one_undo_takes_back_a_recorded_draft(inn):
    before = inn("draft")
    inn("draft --record")
    assert (hp_of(inn), inn.findings()) == (AFTER, [])
    inn("undo")
    assert (hp_of(inn), kinds(inn)) == ({"Ann": 14, "Ogre": 47}, [])
    assert inn("draft") == before


def test_a_draft_is_recorded_once(inn):
    inn("draft --record")
    assert "nothing new" in inn.refused("draft --record")["error"]


@pytest.mark.parametrize("option", ["--unhurt", "--out inn.play"])
def test_record_goes_only_from_the_journal_as_it_is(inn, option):
    assert "--record" in inn.refused(f"draft --record {option}")["error"]


def test_from_and_to_choose_the_posts(inn):
    assert deeds(inn("draft --to 4")) == PLAYED[:5]
    assert deeds(inn("draft --from 6 --to 8")) == ["fight-start", *PLAYED[6:10]]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--from 6 --to 2", "Swap"),
        ("--to 99", "99"),
        ("--thread nowhere", "nowhere"),
        ("--pin 2:1", "no correction"),
        ('--pin "2:1 atack Ann"', "attack"),
        ('--pin "2:1 attack Nobody"', "Nobody"),
        ('--pin "99:1 none"', "99:1"),
        ('--pin "2:7 none"', "2:7"),
    ],
)
def test_a_choice_that_names_nothing_is_refused(inn, options, said):
    assert said in inn.refused(f"draft {options}")["error"]


def test_the_rest_is_read_again_round_a_pin(table):
    table.play("character add Wolf hp=20 defence=3 --npc")
    post(table, [OPENING, ("anna", "Attack 3d10: 9, 8, 7"), ("gm", "Defence 3d10: 2, 3, 4")])
    for foe in ("Wolf", "Ogre"):
        draft = table(["draft", "--pin", f"2:1 attack Ann {foe}"])
        assert deeds(draft)[1:] == [f"attack Ann {foe} 9,8,7", f"defend {foe} 2,3,4"]
        assert draft["lines"][1]["sure"]


def test_a_roll_pinned_to_none_is_dismissed_with_the_draft(table):
    post(table, [*FIGHT, ("anna", "Strength check 3d10: 5, 5, 9")])
    table(["draft", "--record", "--pin", "10:1 none"])
    again = table("draft")
    assert (again["lines"], again["left_out"], table.findings()) == ([], [], [])


def test_a_pin_that_the_rules_cannot_bear_is_left_out_and_unsure(inn):
    draft = inn(["draft", "--to", "2", "--pin", "2:1 defend Ann"])
    assert [(e["post"], e["sure"]) for e in draft["left_out"]] == [("2", False)]


def test_unhurt_checks_a_thread_from_full_hp(inn):
    inn("wound Ann 3")
    assert inn("draft")["claims"] == [{"post": "5", "name": "Ann", "said": 13, "true": 10}]
    assert (inn("draft --unhurt")["claims"], inn.hp("Ann")) == ([], 11)


def test_each_thread_lands_on_its_own_day(table):
    table.play(f"{BORS}\ncharacter add Wolf hp=20 defence=2 --npc\nthread set inn\nthread set road")
    table("advance 1 --thread road")
    road = [
        ("gm", "A Wolf blocks the road. Combat!"),
        ("bob", "Bors attacks the Wolf 5d10: 1, 2, 3, 4, 5"),
        ("gm", "Wolf defends 2d10: 6, 7"),
    ]
    post(table, road, first=101, name="road")
    post(table, FIGHT)
    assert deeds(table("draft --thread inn")) == ["thread-join", *PLAYED]
    table("draft --record")
    days = {(e["post"], e["day"]) for e in table("log")["events"] if e["kind"] == "attack"}
    assert days == {("2", 1), ("3", 1), ("6", 1), ("7", 1), ("102", 2)}
    assert hp_of(table) == AFTER | {"Bors": 14, "Wolf": 19}
    assert (table.findings(), table("draft")["lines"]) == ([], [])


@pytest.mark.parametrize("lagging", ["inn", "yard"])
def test_an_earlier_days_thread_is_read_before_a_later_ones(table, lagging):
    leading = "yard" if lagging == "inn" else "inn"
    table.play(f"thread set inn\nthread set yard\nadvance 1 --thread {leading}")
    threads = {lagging: FIGHT, leading: [("gm", "The morning after. Ann 10/14 HP")]}
    for first, name in ((1, "inn"), (101, "yard")):
        post(table, threads[name], first=first, name=name)
    assert table("draft")["claims"] == []


def test_the_same_posts_give_the_same_draft_in_any_process(table):
    table.play(f"{BORS}\ncharacter add Wolf hp=20 melee=4 defence=3 --npc")
    vague = [("anna", "3d10: 9, 8, 7"), ("bob", "5d10: 1, 2, 3, 4, 5"), ("gm", "3d10: 2, 3, 4")]
    post(table, [("gm", "Combat!"), *vague, ("gm", "4d10: 5, 5, 6, 1")])
    with table.spawn("draft", "--json", env=os.environ | {"PYTHONHASHSEED": "1"}) as other:
        assert json.loads(other.communicate()[0]) == (own := table("draft"))
    assert any(line["alternatives"] for line in own["lines"])


@pytest.mark.parametrize("language", ["hu", "fr"])
def test_a_draft_in_another_language_still_runs(inn, language):
    inn.play(inn.text(f"--lang {language} draft"))
    assert hp_of(inn) == AFTER
