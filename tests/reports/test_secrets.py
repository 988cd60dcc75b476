"""A secret may change the HP that players see. Its cause never shows."""

import re

import pytest

FIGHT = "fight start f Ann Bo\n"
CRYPT = "advance 3\nthread set Crypt --day 2 --secret\nadvance --thread Crypt\n"
BLOW = f"{FIGHT}attack Ann Bo --dice 9,9,9\ndefend Bo --dice 1,1\n"


@pytest.fixture
def table(gm):
    gm.play("""
        character add Ann hp=20 melee=3 defence=2 strength=2 --player anna
        character add Bo hp=20 melee=3 defence=2
    """)
    return gm


def told(gm, line):
    return " ".join(gm.run(f"{line} --format plain").stdout.split())


def everything(gm):
    """Each report and each page of the site but the rules, with every event disputed."""
    events = range(2, gm.head + 1)
    ids = [gm(f"dispute open {seq} --from x --claim y")["id"] for seq in events]
    lines = ["status", "due", "forecast", "log", "audit", "explain Ann", "explain Bo"]
    lines += [*(f"audit {seq}" for seq in events), *(f"dispute show {id}" for id in ids)]
    texts = [told(gm, line) for line in lines]
    texts += [told(gm, f"dispute resolve {id} rejected --reason z") for id in ids]
    gm("publish site")
    pages = (page for page in (gm.folder / "site").glob("*.html") if page.name != "rules.html")
    return " ".join([*texts, *(page.read_text("utf-8") for page in pages)])


@pytest.mark.parametrize(
    ("story", "cause"),
    [
        ("wound Ann severe\ntreat Ann surgeon --secret\nadvance", "surgeon|whole on"),
        (f"wound Ann severe\n{FIGHT}drink Ann magic --secret\nround", "magic|potion"),
        ("wound Ann 2\ntravel Ann --secret", "travelling"),
        (f"equip Bo armour=light --secret\n{BLOW}", "armour|absorb"),
        (f"character set Ann melee=4 --secret\n{FIGHT}attack Ann Bo --total 20", "melee 4|wrong"),
        (f"equip Ann melee=small --secret\n{FIGHT}attack Ann Bo --dice 1,2,3,4,5", "weapon|due:"),
        ("character add Orc hp=30 --npc\nwound Orc mortal --secret", "dying|wounded"),
        (CRYPT, "crypt"),
        (f"{CRYPT}dispute open 2 --from x --claim y --thread CRÝPT", "cr.pt"),
        ("wound Ann 2\nwound Ann 3 --secret\ntreat Ann bandage", "2 wounds"),
        ("character add Spy hp=9 --secret\nfight start f Ann Spy\nrest Bo Spy", "spy|someone"),
    ],
)
def test_no_cause_shows(table, story, cause):
    table.play(story)
    assert re.findall(cause, everything(table), re.IGNORECASE) == []


def test_secret_care_is_one_unexplained_change_and_ends_the_forecast(table):
    table.play("wound Ann severe\ntreat Ann surgeon --secret\nadvance 2")
    text = told(table, "explain Ann")
    assert "18 of 20 HP" in text
    assert (text.count("other causes"), "+4 · HP: 18 · other causes" in text) == (1, True)
    assert "worsens" not in text
    assert "not known" in told(table, "forecast Ann")


def test_someone_who_was_saved_in_secret_is_not_told_to_be_dead(table):
    table.play("wound Ann mortal\ntreat Ann surgeon --secret\nadvance 6\nwound Ann 2")
    assert not re.search("dead|dies|dying", told(table, "explain Ann") + told(table, "status"))
    assert "worsens on day 9" in told(table, "forecast Ann")


def test_a_blow_through_secret_armour_is_told_as_it_fell(table):
    table.play(f"equip Bo armour=light --secret\n{BLOW}")
    text = told(table, "explain Bo")
    assert "-2 · HP: 18 · moderate wound" in text
    assert "other causes" not in text


def test_an_npc_who_was_thought_dead_lives_once_they_act(table):
    table.play("""
        character add Orc hp=30 strength=1 --npc
        wound Orc mortal
        treat Orc surgeon --secret
        advance
    """)
    assert "dead" in told(table, "status Orc")
    table("check Orc strength --dice 7")
    assert "dead" not in told(table, "status Orc")
    assert "No open findings" in told(table, "audit")


def test_a_roll_that_was_used_in_secret_makes_no_one_look_like_a_cheat(table):
    table.paste("1", "2d10: 1, 2\n2d10: 9, 9")
    table.play("check Ann strength --post 1:1 --secret\ncheck Ann strength --post 1:2")
    assert "No open findings" in told(table, "audit")


def test_a_private_passage_runs_to_its_closing_bracket(table):
    table.paste("1", "2d10: 7, 8\n[Private to GM: I steal the ring\nand hide it]\nI leave.")
    table("check Ann strength --post 1")
    text = everything(table)
    assert (re.findall("steal|hide it", text), "I leave." in text) == ([], True)


def test_a_secret_finding_does_not_fail_the_players_audit(table):
    table.play("check Ann strength --dice 4,4 --secret\namend 2 strength=3 --reason slip")
    assert [table.run(f"audit {form}").exit_code for form in ("", "--format plain")] == [1, 0]


def test_a_ruling_on_a_secret_is_recorded_and_tells_nothing(table):
    table.play("wound Ann 3 --secret\ndispute open 4 --from x --claim y")
    assert told(table, "dispute resolve 5 upheld --void --reason z") == (
        "This event is the GM's secret."
    )
    assert table.hp("Ann") == 20


@pytest.mark.parametrize("options", ["", "--format plain"])
def test_a_new_maximum_counts_from_its_own_day(table, options):
    table.play("wound Ann 3\nadvance\ncharacter set Ann hp=30")
    rows = [re.findall(r"\d+", row) for row in table.text(f"explain Ann {options}").splitlines()]
    assert ["1", "4", "3", "17"] in rows
    assert ["2", "6", "10", "27", "20", "30"] in rows
    assert sum(change["hp"] for change in table("explain Ann")["changes"]) == 27 - 30


def test_the_victim_of_a_secret_character_knows_their_wound(table):
    table.play("""
        character add Ghost hp=9 melee=4 --npc --secret
        fight start f Ann Ghost
        attack Ghost Ann --dice 9,9,9,9 --part arm
        defend Ann --dice 3,4
    """)
    assert "severe 6 HP (arm: out of use" in told(table, "status")
    assert re.findall("Ghost|other causes|were told", everything(table)) == []


def test_someone_who_became_an_npc_in_secret_stays_a_player_character(table):
    table.play("character set Ann --npc --secret\nwound Ann 2")
    assert re.findall("NPC|18/20", told(table, "status")) == ["18/20"]
