import re
from fractions import Fraction

import pytest


@pytest.fixture
def week(gm):
    gm.play("""
        character add Ada hp=15
        wound Ada severe
        treat Ada bandage
        advance 3               # 5 to 7: day 4, 12 HP
    """)
    return gm


def rules(gm, verb, text, options):
    reason = "--reason vote" if verb == "adopt" else ""
    return f"rules {verb} {gm.file('change.toml', text)} {options} {reason}"


@pytest.mark.parametrize(
    ("scope", "hp"),
    [("--retroactive", 15), ("--from-day 3", 14), ("--from-day 4", 13), ("--from-now", 12)],
)
def test_each_scope_starts_where_it_says(week, scope, hp):
    tried = week(rules(week, "try", "[care]\nbandage = 2", scope))
    assert week.head == 7
    adopted = week(rules(week, "adopt", "[care]\nbandage = 2", scope))
    assert week.hp("Ada") == hp
    assert tried["characters"] == adopted["characters"]
    assert [each["after"]["hp"] for each in tried["characters"]] == [hp] * (hp != 12)


def test_a_new_row_that_looks_like_a_slip_is_pointed_out(week):
    assert "did you mean care.bandage?" in week.text(
        rules(week, "try", "[care]\nbandge = 2", "--from-now")
    )


def test_no_fact_can_follow_rules_that_start_before_a_dawn(week):
    seq = week(rules(week, "adopt", "[care]\nbandage = 2", "--from-day 3"))["seq"]
    assert "use --day" in week.refused(f"heal Ada 1 --after {seq}")["error"]


def test_a_scope_must_be_chosen(week):
    for scope in ("", "--retroactive --from-now"):
        assert "Say from when" in week.refused(rules(week, "try", "", scope))["error"]


def test_a_retroactive_adoption_is_in_force_throughout_and_keeps_the_earlier_files_keys(week):
    week(rules(week, "adopt", "[care]\nbandage = 0\nsurgeon = 5", "--from-day 2"))
    later = rules(week, "adopt", "[care]\nbandage = 2", "--retroactive")
    assert "does not name them: care.surgeon" in week.refused(later)["error"]
    keys = [(k["key"], k["before"], k["after"], k["named"]) for k in week(f"{later} --yes")["keys"]]
    assert keys == [
        ("care.bandage", 1, 2, True),
        ("care.surgeon", 2, 5, False),
        ("care.bandage", 0, 2, True),
    ]
    assert [week.hp("Ada", "--day", day) for day in (1, 2, 3, 4)] == [9, 11, 13, 15]
    assert week("rules show --day 1")["rules"]["care"] == {"bandage": 2, "surgeon": 5}
    assert [each["governs"] for each in week("rules history")["rulesets"]] == [False, False, True]


def test_voiding_an_adoption_brings_the_old_rules_back(week):
    week(rules(week, "adopt", "[care]\nbandage = 2", "--retroactive"))
    assert "care.bandage: 1 → 2" in week.text("rules history")
    week("undo")
    assert (week.hp("Ada"), week("rules show")["rules"]["care"]["bandage"]) == (12, 1)


def test_the_report_says_where_a_story_parts_and_who_would_die(week):
    harsher = '[wounds]\nsevere = { damage = 15 }\n[healing]\nzero_hp = "dead"'
    tried = week(rules(week, "try", harsher, "--retroactive"))
    assert tried["partings"] == [{"name": "Ada", "seq": 3, "day": 1}]
    assert tried["fates"] == [{"name": "Ada", "dies": True, "day": 1}]
    assert [(each["code"], each["seq"]) for each in tried["findings"]] == [("target-dead", 4)]
    assert (
        "Ada would die on day 1"
        in week.refused(rules(week, "adopt", harsher, "--retroactive"))["error"]
    )


@pytest.mark.parametrize("audience", ["gm", "players"])
def test_only_the_first_parting_is_kept(gm, audience):
    gm.play("""
        character add Ada hp=15
        character add Bea hp=15
        rest Bea --secret
        wound Ada severe
        treat Ada bandage
        advance 3               # 7 to 9
    """)
    tried = gm.campaign.view(audience).try_rules({"care": {"bandage": 2}}, retroactive=True)
    assert {who: each.seq for who, each in tried.comparison.partings.items()} == {2: 7}


def test_a_changed_pool_leaves_history_groups_its_findings_and_shows_the_odds(gm):
    gm.play("""
        character add Ada hp=15 melee=0 ranged=0
        character add Orc hp=99 defence=1
        equip Ada melee=improvised ranged=improvised
        fight start inn Ada Orc
    """ + "attack Ada Orc --dice 7\ndefend Orc --dice 5\nround\n" * 6
        + "attack Ada Orc --ranged --dice 2\ndefend Orc --dice 5\nround\n" * 2)  # fmt: skip
    sharper = "[melee]\nimprovised = { bonus = 2 }\n[ranged]\nimprovised = { bonus = 3 }"
    tried = gm(rules(gm, "try", sharper, "--retroactive"))
    assert tried["characters"] == []
    # One d10 beats another 45 times in 100. Two fail to beat one 165 times in 1000.
    misses = [
        Fraction(tried["odds"][0][side]["outcomes"][0]["fraction"]) for side in ("before", "after")
    ]
    assert misses == [Fraction(55, 100), Fraction(165, 1000)]

    text = gm.text(rules(gm, "adopt", sharper, "--retroactive"))
    assert "6 rolls (attack, improvised) were one die short" in text
    assert "2 rolls (attack, improvised) were 2 dice short" in text
    first, second = re.findall(r"kronika (accept .*)", text)
    gm(first)
    assert len(gm.findings()) == 2
    gm(second)
    assert gm.findings() == []


def test_a_proposal_does_not_work_out_what_rests_on_a_secret(gm):
    gm.play("""
        character add Ann hp=20
        character add Bo hp=20
        wound Ann severe
        wound Bo severe
        treat Ann bandage --secret
        treat Bo bandage
        advance 2
    """)
    file = gm.file("new.toml", "care.bandage = 2")
    told = gm.text(["rules", "try", file, "--retroactive", "--format", "plain"])
    assert "Bo: 16/20 HP → 18/20 HP" in told
    assert ("bear on them: Ann" in told, "Ann: 16" in told) == (True, False)
