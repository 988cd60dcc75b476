import pytest
from freezegun import freeze_time

WHY = "--reason mistake"


@pytest.fixture
def duel(gm):
    gm.play("""
        character add Ada hp=15 melee=4 ranged=1 defence=1     # 2
        character add Bea hp=5 melee=4 defence=1               # 3
        character add Cid hp=15 melee=4 defence=1              # 4
        fight start inn Ada Bea Cid                            # 5
    """)
    return gm


@pytest.fixture
def week(gm):
    gm.play("""
        character add Ada hp=15      # 2
        wound Ada severe             # 3
        advance 6                    # 4 to 9: day 7, and 3 HP lost to decay
    """)
    return gm


def test_voiding_an_overkill_hit_gives_back_exactly_what_was_lost(duel):
    duel.play("wound Bea 1\nattack Ada Bea --dice 10,10,10,10\ndefend Bea --dice 1")
    assert duel.hp("Bea") == -8
    assert [each["after"]["hp"] for each in duel(f"void 8 {WHY}")["characters"]] == [4]
    assert [e["kind"] for e in duel("log")["events"] if e["voided"]] == ["defend", "told"]


def test_correcting_a_target_keeps_the_faces(duel):
    duel("attack Ada Bea --roll")
    faces = duel("log --limit 1")["events"][0]["content"]["faces"]
    amended = duel(f"amend 6 --target Cid {WHY}")
    assert (amended["faces"], amended["source"]) == (faces, "rolled")
    assert [(due["name"], due["against"]) for due in amended["due"] if due["against"]] == [
        ("Cid", 6)
    ]


def test_correcting_gear_keeps_the_faces_and_flags_the_pool(duel):
    duel.play("equip Ada melee=small\nattack Ada Cid --dice 5,5,5,5,5,5\ndefend Cid --dice 3")
    answer = duel(f"amend 6 melee=one-handed {WHY}")
    assert [(each["code"], each["seq"]) for each in answer["findings"]] == [("wrong-pool", 7)]
    assert duel.hp("Cid") == 9  # 30 against 3 is still severe


def test_lowering_the_maximum_never_leaves_hp_above_it_and_healing_never_passes_it(gm):
    gm.play("character add Ada hp=15\nwound Ada 2\ncharacter set Ada hp=10")
    assert gm.hp("Ada") == 8
    gm.play("heal Ada 50\ndrink Ada magic\ncharacter set Ada hp=7")
    assert gm.hp("Ada") == 7


def test_a_hundred_days_never_close_an_untreated_wound(gm):
    gm.play("character add Ada hp=200\nwound Ada light\nadvance 100")
    assert [wound["open"] for wound in gm.character("Ada")["wounds"]] == [51]


def test_voiding_the_first_of_two_attacks_leaves_the_second_its_own_defence(duel):
    duel.play("""
        attack Ada Cid --dice 1,1,1,1      # 6
        attack Bea Cid --dice 5,5,5,5 --force --reason brave     # 7
        defend Cid --dice 9 --opponents 1
        defend Cid --dice 1 --opponents 1  # margin 19
    """)
    duel(f"void 6 {WHY}")
    assert [(w["id"], w["severity"]) for w in duel.character("Cid")["wounds"]] == [(7, "moderate")]
    assert duel.findings() == [("orphan", 9)]


def test_a_misfire_that_becomes_a_shot_takes_no_one_elses_defence(duel):
    duel.play("""
        equip Ada ranged=firearm
        attack Ada Cid --ranged --mishap-die 4 --dice 9,9,9,9,9,9     # 7
        attack Bea Cid --dice 2,2,2,2 --force --reason brave          # 8
        defend Cid --dice 6                                           # margin 2
        round
    """)
    rules = duel.file("dry.toml", "[powder]\nmisfires_up_to = 3")
    duel(["rules", "adopt", rules, "--retroactive", "--reason", "dry powder"])
    assert [(w["id"], w["severity"]) for w in duel.character("Cid")["wounds"]] == [(8, "light")]
    assert duel.findings() == [("unanswered", 7)]


def test_a_backdated_death_flags_the_later_deeds_and_drops_none(gm):
    gm.play("""
        character add Ada hp=15 melee=2
        character add Orc hp=15 --npc
        advance 3
        fight start inn Ada Orc
        attack Ada Orc --dice 9,9     # 8
        defend Orc --dice 1
    """)
    assert "    treat Ada bandage --day 1" in gm.refused("wound Ada mortal --day 1")["error"]
    assert gm.play("wound Ada mortal\ntreat Ada bandage", "--day", 1, "--dry-run")["fates"] == []
    answer = gm("wound Ada mortal --day 1 --yes")
    assert answer["fates"] == [{"name": "Ada", "dies": True, "day": 2}]
    assert (gm.findings(), gm.hp("Orc")) == ([("acts-while-out", 8)], 12)
    assert "would live" in gm.refused("treat Ada bandage --day 1")["error"]


def test_a_forgotten_bandage_recomputes_the_days_after(week):
    answer = week("treat Ada bandage --day 3")
    # Day 3: 15 - 6 - 1. Then four dawns give 1 each.
    assert [(each["before"]["hp"], each["after"]["hp"]) for each in answer["characters"]] == [
        (6, 12)
    ]
    assert (answer["day"], week.hp("Ada", "--day", 3), week.hp("Ada", "--known-at", 9)) == (3, 8, 6)
    assert "What this changes for today" in week.text("heal Ada 1 --day 2")


def test_several_after_one_anchor_go_as_recorded_each_followed_by_its_own(gm):
    gm.play("""
        character add Ada hp=99
        wound Ada 1               # 3
        wound Ada 1               # 4
        wound Ada 1 --after 3     # 5
        wound Ada 1 --after 3     # 6
        wound Ada 1 --after 5     # 7
        void 3 --reason mistake
    """)
    assert [wound["id"] for wound in gm.character("Ada")["wounds"]] == [5, 7, 6, 4]


def test_a_fights_facts_stay_in_the_order_played(duel):
    duel.play("advance\nround")
    assert "--after 5" in duel.refused("attack Ada Cid --dice 1,1,1,1 --day 1")["error"]
    assert duel("attack Ada Cid --dice 1,1,1,1 --after 5")["day"] == 1
    assert duel("wound Ada 1 --day 1")["day"] == 1


def test_an_amendment_keeps_its_number_and_the_latest_live_one_wins(week):
    week.play(f"amend 3 --size moderate {WHY}\namend 3 --size light --part toe {WHY}")
    assert [(w["id"], w["severity"], w["part"]) for w in week.character("Ada")["wounds"]] == [
        (3, "light", "toe")
    ]
    week(f"void 11 {WHY}")
    assert week.character("Ada")["wounds"][0]["severity"] == "moderate"


def test_an_amendment_is_judged_only_by_what_it_newly_breaks(duel):
    duel("attack Ada Cid --dice 1,1,1 --force --reason short")
    assert duel(f"amend 6 --part nose {WHY}")["findings"] == []
    assert duel.objection(f"amend 6 --dice 1,1 {WHY}") == ["wrong-pool"]


def test_explain_and_audit_show_what_was_told_beside_what_is(duel):
    duel.play(f"attack Ada Cid --dice 5,5,5,5\ndefend Cid --dice 1\namend 6 --dice 9,9,9,9 {WHY}")
    note = {
        "seq": 7,
        "told": {"severity": "moderate", "damage": 3},
        "now": {"severity": "severe", "damage": 6},
        "because": 9,
    }
    assert duel("explain Cid")["notes"] == duel("audit 6")["notes"] == [note]
    assert "told: moderate wound, 3 HP. Today: severe wound, 6 HP" in duel.text("explain Cid")
    assert duel.findings() == []


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("void 1", "cannot be corrected"),
        ("void 8", "missing from the calendar"),
        ("void 99", "no event #99"),
        ("amend 9 --size 1", "nothing to amend"),
        ("amend 3 --size severe", "as it is"),
        ("amend 3 --dice 4", "takes no --dice"),
        ("amend 3 --size 1 --day 2", "cannot be moved"),
        ("accept 3", "No open finding"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(week, line, says):
    assert says in week.refused(f"{line} {WHY}")["error"]


def test_only_the_latest_day_is_voided_and_only_while_it_is_empty(week):
    week("heal Ada 1")
    assert "#10 would lie on day 7" in week.refused(f"void 9 {WHY}")["error"]
    week.play(f"void 10 {WHY}\nvoid 9 {WHY}")
    assert week("status")["day"] == 6
    assert "#10 would lie on day 7" in week.refused(f"void 11 {WHY}")["error"]
    week("advance")
    assert "cannot pass twice" in week.refused(f"void 12 {WHY}")["error"]
    assert "voided already" in week.refused(f"void 9 {WHY}")["error"]


def test_undo_walks_backwards_a_whole_command_at_a_time(week):
    week("treat Ada bandage")
    week("advance 2")
    week(f"void 3 {WHY}")
    seen = []
    for _ in range(3):
        week("undo")
        seen.append(
            (week("status")["day"], week.hp("Ada"), week.character("Ada")["wounds"][0]["care"])
        )
    assert seen == [(9, 8, "bandage"), (7, 6, "bandage"), (7, 6, None)]
    week("undo")
    assert week("status")["characters"] == []
    assert "nothing left" in week.refused("undo")["error"]


def test_undo_asks_before_taking_back_another_gms_command(week):
    week("heal Ada 1 --by Anna")
    assert "recorded by Anna" in week.refused("undo --by Bence")["error"]
    week("undo --by anna")
    assert week.hp("Ada") == 6


def test_the_log_shows_what_was_struck_or_replaced_by_whom_and_why(week):
    week.play('amend 2 hp=16 --reason typo --by Anna\nvoid 3 --reason "only a dream" --by Bence')
    text = week.text("log")
    assert "replaced by #10 (Anna, typo)" in text
    assert "voided by #11 (Bence, only a dream)" in text


def test_a_voided_roll_of_kronikas_stays_visible_to_players(duel):
    duel.play(
        "check Ada strength --roll\ncheck Ada stamina --dice 3\n"
        f"void 6 {WHY} --secret\nvoid 7 {WHY}"
    )
    text = duel.text("log --format plain")
    assert "strength" in text
    assert "voided" in text
    assert "stamina" not in text


def test_an_accepted_finding_opens_again_when_its_values_change(duel):
    duel.play(f"attack Ada Cid --dice 1,1,1,1\namend 2 melee=5 {WHY}\naccept 6 {WHY}")
    assert duel.findings() == []
    duel(f"amend 2 melee=6 {WHY}")
    assert duel.findings() == [("wrong-pool", 6)]


def test_a_rename_breaks_nothing_and_the_new_name_reaches_into_the_past(week):
    week("character rename Ada Adél")
    assert week("treat adel bandage --day 6")["characters"][0]["after"]["hp"] == 8
    assert week.character("Adél", "--day", 2)["name"] == "Ada"


def test_days_pass_a_paused_or_retired_character_by(week):
    week.play("character pause Ada\nadvance 10\ncharacter resume Ada\nadvance 2")
    assert week.hp("Ada") == 5
    week.play("character retire Ada\nadvance 30")
    assert week.hp("Ada") == 5


def test_a_thread_puts_facts_on_its_own_day(week):
    week("thread set Kikötő --day 3 --url https://forum.example/t7")
    assert week("treat Ada bandage --thread kikoto")["day"] == 3
    assert (week.hp("Ada", "--thread", "kikoto"), week.hp("Ada")) == (8, 12)
    week("advance 2 --thread kikoto")
    assert (week("thread list")["threads"][0]["day"], week("status")["day"]) == (5, 7)
    week("advance 3 --thread kikoto")
    assert (week("thread list")["threads"][0]["day"], week("status")["day"]) == (8, 8)
    assert "Did you mean Kikötő" in week.refused("heal Ada 1 --thread kikot")["error"]
    week("thread close kikoto")
    assert "closed" in week.refused("heal Ada 1 --thread kikoto")["error"]


def test_carrying_a_threads_fight_on_without_the_thread_is_warned_of(week):
    week.play("thread set inn --day 3\nfight start brawl Ada --thread inn")
    assert "slip" not in week.text("round --thread inn") + week.text("heal Ada 1")
    assert "in the thread inn, on day 3" in week.text("round")


def test_known_at_takes_a_time(newcomer):
    with freeze_time("2026-03-01 12:00"):
        newcomer.init().play("character add Ada hp=15")
    with freeze_time("2026-03-08 12:00"):
        newcomer("wound Ada 4")
    assert newcomer.hp("Ada", "--known-at", "2026-03-08T11:59:59+00:00") == 15
    assert newcomer.hp("Ada", "--known-at", "2026-03-08T13:00+01:00") == 11
    assert newcomer.hp("Ada", "--known-at", "2026-03-04") == 15
    assert "had not begun" in newcomer.refused("status --known-at 2025-01-01")["error"]
    assert "or a time like" in newcomer.refused("status --known-at yesterday")["error"]


def test_restoring_a_character_into_a_story_that_kills_them_asks(gm):
    gm.play(f"character add Ada hp=15\nwound Ada mortal\nvoid 2 {WHY}\nadvance")
    assert "Ada would die on day 2" in gm.refused(f"void 4 {WHY}")["error"]


def test_after_what_was_told_means_after_its_cause(duel):
    duel.play("""
        attack Ada Cid --dice 9,9,9,9          # 6
        wound Cid 1                            # 7
        defend Cid --dice 10 --after 6         # 8, told as 9
        heal Cid 9 --after 9
    """)
    assert [wound["id"] for wound in duel.character("Cid")["wounds"]] == [7]


def test_a_play_reports_only_the_findings_that_it_leaves(week):
    assert week.play(f"void 2 {WHY}\nvoid 10 {WHY}")["findings"] == []


def test_a_void_says_what_it_takes_away(week):
    week(f"amend 3 --size 5 {WHY}")
    assert "Voids #3: Ada is wounded (5 HP)" in week.text(f"void 3 {WHY} --dry-run")
    assert "Takes back #10, which amended #3" in week.text("undo")


def test_a_voided_wound_is_no_longer_said_to_be_told(duel):
    duel.play(f"attack Ada Cid --dice 5,5,5,5\ndefend Cid --dice 1\nvoid 6 {WHY}")
    assert "Told" not in duel.text("audit 7", code=1)


def test_undo_says_that_it_goes_back_past_saved_posts(gm):
    gm("character add Ann hp=20")
    gm.paste("1", "Hello.")
    assert [(each["code"], each["seq"]) for each in gm("undo")["remarks"]] == [("passed-over", 3)]
