"""A character who has joined a thread lives at its pace. In d10, a wound worsens by 1 HP at every
second dawn untreated, and a bandage gives back 1 HP a dawn."""

import pytest


@pytest.fixture
def table(gm):
    """The campaign is on day 40, and the harbour on day 4."""
    gm.play("""
        character add Ann hp=15 melee=4 defence=3
        character add Bo hp=15 melee=4 defence=3
        character add Troll hp=20 melee=2 defence=1 --npc
        advance 39
        thread set harbour --day 4
        thread set feast
    """)
    return gm


def stands(gm, name, *options):
    character = gm.character(name, *options)
    return character["hp"], character["day"]


def casts(gm, *options):
    return {each["name"]: each["cast"] for each in gm(["status", *options])["threads"]}


def test_a_scratch_in_a_slow_thread_waits_for_it(table):
    table.play("thread join harbour Ann\nwound Ann light --thread harbour")
    assert (stands(table, "Ann"), stands(table, "Bo")) == ((14, 4), (15, 40))
    assert casts(table) == {"harbour": ["Ann"], "feast": []}
    table("advance 2 --thread harbour")
    assert stands(table, "Ann") == (13, 6)
    table("thread close harbour --treat bandage")
    assert (stands(table, "Ann"), casts(table)["harbour"]) == ((15, 40), [])
    table("undo")
    assert (stands(table, "Ann"), casts(table)["harbour"]) == ((13, 6), ["Ann"])


def test_other_threads_and_the_campaign_go_on_without_them(table):
    table.play("thread join harbour Ann\nwound Ann mortal --thread harbour")
    was = table.character("Ann")
    table.play("advance 30 --thread feast\nadvance 30")
    assert table.character("Ann") == was
    assert (was["day"], was["dying"], was["condition"] == "dead") == (4, True, False)


def test_a_thread_that_overtakes_today_takes_everyone_along(table):
    table.play("thread join harbour Ann\nwound Bo light\nadvance 38 --thread harbour")
    assert (stands(table, "Ann"), stands(table, "Bo")) == ((15, 42), (13, 42))


def test_setting_a_thread_back_unplays_its_dawns_down_to_the_joining(table):
    table.play("""
        wound Ann light --day 1
        thread join harbour Ann
        advance 4 --thread harbour
    """)
    assert stands(table, "Ann") == (11, 8)
    table("thread set harbour --day 6")
    assert stands(table, "Ann") == (12, 6)
    table("thread set harbour --day 1")
    assert stands(table, "Ann") == (13, 4)


def test_a_read_of_the_past_gives_the_lesser_day(table):
    table("thread join harbour Ann")
    joined = table.head
    assert [stands(table, "Ann", "--day", day)[1] for day in (2, 20)] == [2, 4]
    table("thread leave harbour Ann")
    assert stands(table, "Ann", "--day", 20)[1] == 20
    assert casts(table, "--known-at", joined)["harbour"] == ["Ann"]


def test_a_threads_wound_waits_while_another_thread_goes_on(table):
    table.play("""
        thread join harbour Ann
        wound Ann moderate --thread harbour
        thread join feast Ann
        wound Ann light --thread feast
        advance 2 --thread feast
    """)
    ann = table.character("Ann")
    assert [each["open"] for each in ann["wounds"]] == [3, 2]
    assert ann["waiting"] == [{"wound": ann["wounds"][0]["id"], "thread": "harbour"}]
    assert [(e["from"], e["to"], e["why"]) for e in table("explain Ann")["idle"]] == [
        (5, 42, "waiting")
    ]
    table("treat Ann bandage --thread harbour")
    assert stands(table, "Ann") == (13, 42)


def test_care_given_today_takes_someone_on_to_today_and_says_so(table):
    table.play("thread join harbour Ann\nwound Ann light --thread harbour")
    assert [each["code"] for each in table("treat Ann bandage")["remarks"]] == ["own-day"]
    assert stands(table, "Ann") == (14, 40)


def test_nobody_is_hurried_to_their_death(table):
    table.play("thread join harbour Ann\nwound Ann light --day 3")
    assert "would not see day 40" in table.refused("treat Ann bandage")["error"]


FIGHT = """
    thread join harbour Ann Troll
    fight start dock Ann Troll --thread harbour
    attack Troll Ann --dice 9,9
"""


def test_a_fight_waits_in_its_thread_and_goes_on_there(table):
    table.play(FIGHT)
    assert [(due["name"], due["action"]) for due in table("due")["due"]] == [("Ann", "defend")]
    assert table("defend Ann --dice 5,5,6")["day"] == 4
    assert (table("round")["day"], stands(table, "Ann")) == (4, (14, 4))
    assert table("status")["fights"][0]["round"] == 2
    assert table.findings() == []


def test_a_fighter_heals_and_fights_in_a_later_thread(table):
    table.play(FIGHT + "defend Ann --dice 5,5,6\ntreat Ann bandage --thread harbour")
    table("thread join feast Ann")
    assert (table.hp("Ann"), table.character("Ann")["fight"]) == (15, None)
    table.play("fight start hall Ann Bo --thread feast\nattack Bo Ann --dice 1,1,1,1")
    assert table("attack Ann Troll --dice 1,1,1,1")["day"] == 4
    assert {(d["name"], d["fight"]) for d in table("due")["due"]} == {
        ("Ann", "hall"),
        ("Troll", "dock"),
    }
    assert table.findings() == []


def test_a_fighter_outside_the_cast_stays_in_the_fight(table):
    table.play("thread join harbour Ann\nfight start dock Ann Bo --thread harbour")
    assert (table.character("Bo")["fight"], table.character("Bo")["owed_dawns"]) == ("dock", 36)
    assert table.character("Ann")["owed_dawns"] == 0


def test_leaving_a_thread_leaves_its_fight(table):
    table.play(FIGHT + "defend Ann --dice 5,5,6\nthread leave harbour Ann --treat bandage")
    assert (stands(table, "Ann"), table.character("Ann")["fight"]) == ((15, 40), None)
    assert [f["name"] for f in table("status")["fights"][0]["fighters"]] == ["Troll"]
    table("thread close harbour")
    assert table("status")["fights"] == []


def test_leaving_asks_before_the_dawns_that_waited_kill(table):
    table.play("thread join harbour Ann\nwound Ann light --thread harbour")
    for line in ("thread leave harbour Ann", "thread close harbour"):
        refusal = table.refused(line)
        assert refusal["fates"] == [{"name": "Ann", "dies": True, "day": 33}]
        assert "--treat bandage" in refusal["error"]
    assert (
        "treat Ann bandage --thread harbour"
        in table.refused("advance 30 --thread harbour")["error"]
    )


def test_a_death_by_dawns_that_a_thread_has_not_played_suggests_joining(table):
    assert "thread join harbour Ann" in table.refused("wound Ann light --thread harbour")["error"]
    assert "thread join harbour Troll" in table.text("wound Troll severe --thread harbour")
    table("thread join harbour Troll")
    assert stands(table, "Troll") == (14, 4)
    table.play("wound Bo mortal --thread feast")
    assert "thread join feast Bo" in table.refused("advance 9")["error"]


def test_a_thread_that_is_opened_again_has_no_cast(table):
    table.play("thread join harbour Ann\nthread close harbour\nthread set harbour")
    assert (casts(table)["harbour"], stands(table, "Ann")) == ([], (15, 40))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("thread join harbour Late", "not in the story yet"),
        ("thread join harbor Ann", "Did you mean harbour"),
        ("thread join harbour Ann", "already"),
        ("thread leave harbour Bo", "Bo is not in the thread"),
        ("thread leave harbour Ann --treat magic", "not known here"),
        ("thread join harbour Bo --day 2", "cannot be put earlier"),
        ("treat bandage --cast", "needs its thread"),
        ("treat Ann bandage --cast --thread harbour", "in place of names"),
        ("treat bandage --cast --thread harbour", "Nobody in the thread harbour needs that"),
        ("advance 2 --to 50", "either"),
        ("advance --to 40", "Choose a later one"),
        ("character add X --like Nobody", "No character is called"),
        ("character add X --like Ann --count 101", "from 1 to 100"),
    ],
)
def test_what_makes_no_sense_is_refused(table, line, cause):
    table.play("character add Late hp=9\nthread join harbour Ann")
    assert cause in table.refused(line)["error"]


def test_a_post_of_a_thread_with_a_cast_puts_any_fact_there(table):
    table("thread join harbour Ann")
    table.paste("7", "Ann slips on the quay.", "--thread", "harbour")
    assert (table("wound Ann light --post 7")["day"], stands(table, "Ann")) == (4, (14, 4))


def test_the_weekly_round_takes_one_command(table):
    table.play("""
        thread join harbour Ann Bo Troll
        wound Ann moderate --thread harbour
        wound Bo light --thread harbour
        travel --cast --thread harbour
        treat bandage --cast --thread harbour
        advance 1 --thread harbour
    """)
    assert [each["why"] for each in table("explain Ann")["idle"]] == ["travelling"]
    table.play("rest --cast --thread harbour\nadvance 1 --thread harbour")
    assert (table.hp("Ann"), table.hp("Bo")) == (13, 15)
    table("treat Ann Troll none --thread harbour")
    assert table.character("Ann")["wounds"][0]["care"] is None
    table("drink healing --cast --thread harbour")
    assert table.hp("Ann") == 15
    assert [table.run(line).exit_code for line in ("treat Ann", "rest")] == [2, 2]


@pytest.mark.parametrize(
    ("game", "gear"), [("d10", "melee=one-handed"), ("jorune", "weapon=sword dots=3 damage=2")]
)
def test_five_bandits_come_in_one_step(newcomer, game, gear):
    gm = newcomer.init(game=game)
    sheet = "hp=9 melee=3" if game == "d10" else "hp=9 wound_limit=2 protection=3"
    gm.play(f"character add Chief {sheet} --npc\nequip Chief {gear}\nwound Chief 2")
    last = gm("character add Bandit hp=7 --like Chief --count 5")["seq"]
    chief, *bandits = gm("status")["characters"]
    assert [each["name"] for each in bandits] == [f"Bandit {n}" for n in (1, 2, 3, 4, 5)]
    assert last == bandits[-1]["id"]
    for each in bandits:
        assert (each["hp"], each["npc"], each["gear"]) == (7, True, chief["gear"])
        assert each["sheet"] == chief["sheet"] | {"hp": 7}
    gm("undo")
    assert len(gm("status")["characters"]) == 1


def test_explain_says_why_nothing_healed(gm):
    gm.play("""
        character add Ann hp=15
        character add Bo hp=15
        wound Ann severe
        treat Ann bandage
        fight start pit Ann Bo
        advance 2
        fight end
        travel Ann
        advance 3
        character pause Ann
        advance 1
    """)
    idle = [(each["from"], each["to"], each["why"]) for each in gm("explain Ann")["idle"]]
    assert idle == [(2, 3, "fighting"), (4, 6, "travelling"), (7, 7, "paused")]
    assert "nothing heals while travelling" in gm.text("explain Ann --format plain")


def test_someone_whole_in_a_later_thread_is_warned_of(table):
    table.play("thread join harbour Ann Bo\nthread join feast Ann Bo\nwound Bo 1 --thread harbour")
    assert table("thread list")["overlaps"] == [
        {"name": "Ann", "earlier": "harbour", "later": "feast"}
    ]
    assert "Ann: whole in the thread feast on day 40, while harbour" in table.text("status")


def test_players_are_told_days_and_places_from_open_joins_alone(table):
    table.play("""
        thread set ZZlair --day 9 --secret
        thread join ZZlair Bo
        thread join harbour Ann
        thread join harbour Troll --secret
        rest --cast --thread harbour
    """)
    assert stands(table, "Bo") == (15, 9)
    seen = table.campaign.view("players").status()
    assert [(each.day, each.thread) for each in seen.characters] == [
        (4, "harbour"),
        (40, None),
        (40, None),
    ]
    table.play("thread close harbour\nthread close ZZlair")
    told = table.text("log --format plain")
    assert "ZZ" not in told
    assert told.count("Troll") == 1


def test_what_is_recorded_past_someones_own_day_says_so(table):
    table("thread join harbour Ann")
    for line in ("equip Ann melee=small", "travel Ann", "character pause Ann"):
        assert [each["code"] for each in table(line)["remarks"]] == ["not-yet"]
    assert table("equip Ann melee=small --thread harbour")["remarks"] == []


def test_an_earlier_day_names_the_thread_that_stands_there(table):
    table.play("thread join harbour Ann\nthread join feast Ann")
    named = [table.character("Ann", "--day", day)["thread"] for day in (2, 4, 5, 40)]
    assert named == ["harbour", "harbour", "feast", "feast"]


def test_a_round_must_name_one_of_two_waiting_fights(table):
    table.play("""
        thread set feast --day 9
        thread join harbour Ann Troll
        thread join feast Ann Bo
        fight start dock Ann Troll --thread harbour
        fight start hall Ann Bo --thread feast
    """)
    assert "Name one of the fights" in table.refused("round")["error"]
    assert (table("round hall")["day"], table("round dock")["day"]) == (9, 4)
    assert "(dock)" in table.text("due")


def test_a_thread_closes_after_one_who_joined_in_secret_is_voided(table):
    table.play("thread join harbour Ann\nthread join harbour Troll --secret\nvoid 4 --reason slip")
    table("thread close harbour")
    assert stands(table, "Ann") == (15, 40)
