import pytest

from journal import Objection, Refusal


@pytest.fixture
def duel(gm):
    gm.play("""
        character add Győző hp=15 melee=3 ranged=1
        character add Réka hp=12 defence=2
        fight start inn Győző Réka
    """)
    return gm


def test_an_attack_says_what_is_due_next(duel):
    assert "Réka must defend with 2d10" in duel.text("attack Győző Réka --dice 9,9,9")
    assert [(d["name"], d["dice"], d["against"]) for d in duel("due")["due"]] == [("Réka", 2, 5)]


def test_a_wound_is_also_recorded_as_told(duel):
    duel("attack Győző Réka --dice 9,9,9")
    answer = duel("defend Réka --dice 8,9")
    assert answer["seq"] == 6
    assert answer["outcome"] == {
        "won": True,
        "margin": 10,
        "wound": {"severity": "moderate", "damage": 3},
    }
    told = duel("log")["events"][-1]
    assert (told["seq"], told["kind"]) == (7, "told")
    assert told["content"] == {
        "cause": 6,
        "who": 3,
        "wound": 5,
        "damage": 3,
        "severity": "moderate",
    }


def test_a_forced_finding_is_accepted_with_its_reason(duel):
    answer = duel('attack Győző Réka --dice 9,9 --force --reason "one fell off the table"')
    assert [(f["code"], f["seq"], f["accepted"]) for f in answer["findings"]] == [
        ("wrong-pool", 5, True)
    ]
    assert duel("audit")["findings"][0]["accepted"]
    assert duel("log")["events"][-1]["reason"] == "one fell off the table"


def test_an_unanswered_roll_refuses_the_round_and_carries_its_own_number(duel):
    duel("attack Győző Réka --dice 9,9,9")
    assert [(f["code"], f["seq"]) for f in duel.refused("round")["findings"]] == [("unanswered", 5)]


def test_kronika_rolls_the_dice_due_and_says_that_it_did(duel):
    answer = duel("attack Győző Réka --roll")
    assert (len(answer["faces"]), answer["source"]) == (3, "rolled")
    assert "rolled by Krónika" in duel.text("log")


def test_kronika_rolls_the_mishap_die_and_whatever_it_calls_for(duel):
    for _ in range(30):
        duel.play("equip Győző ranged=firearm\nattack Győző Réka --ranged --roll")
        shot = duel("log --kind attack --limit 1")["events"][0]["content"]
        assert len(shot["faces"]) == (6 if shot["mishap_die"] > 4 else 0)
        assert (shot["blast_die"] is not None) == (shot["mishap_die"] == 1)
        duel("undo")


def test_a_dry_run_shows_the_outcome_and_records_nothing(duel):
    duel("attack Győző Réka --dice 9,9,9")
    assert duel("defend Réka --dice 1,1 --dry-run")["outcome"]["margin"] == 25
    assert (duel.head, duel.hp("Réka")) == (5, 12)


def test_the_circumstances_of_an_event_are_kept(duel):
    duel('heal Réka 1 --post https://forum.example/t1#p7 --note "for the ring" --by Anna --secret')
    event = duel("log")["events"][-1]
    assert (event["post"], event["note"]) == ("https://forum.example/t1#p7", "for the ring")
    assert (event["by"], event["secret"]) == ("Anna", True)


def test_advance_says_what_changed_and_who_is_about_to_worsen(gm):
    gm.play("character add A hp=15\ncharacter add B hp=9\nwound A 4\nwound B 2\ntreat A surgeon")
    text = " ".join(gm.text("advance 3").split())
    assert "15/15 +4 HP (surgeon)" in text
    assert "6/9 -1 HP (untreated)" in text
    assert "B worsens on day 5 unless treated" in text


def test_only_a_player_character_is_asked_about(gm):
    gm.play("character add Orc hp=15 --npc\ncharacter add Ida hp=15\nwound Orc mortal")
    assert gm("advance")["fates"] == [{"name": "Orc", "dies": True, "day": 2}]
    assert "Ida dies at the dawn of day 3" in gm.text("wound Ida mortal")
    assert "kronika treat Ida bandage" in gm.refused("advance")["error"]
    assert gm("advance --dry-run")["fates"][0]["name"] == "Ida"
    gm("advance --yes")
    assert gm.character("Ida")["condition"] == "dead"


def test_an_owed_dawn_that_would_kill_asks_and_offers_treatment(duel):
    duel.play("wound Réka mortal\nadvance 2")
    assert "--treat bandage" in duel.refused("fight end")["error"]
    assert duel("fight end --treat bandage")["fates"] == []


def test_a_command_that_swallows_a_refusal_records_nothing(duel):
    with pytest.raises(Refusal, match="none of it"), duel.campaign.command() as command:
        command.record("wound", who="Réka", size=1)
        with pytest.raises(Objection):
            command.record("attack", who="Győző", target="Réka", dice=[1])
    assert duel.head == 4


def test_a_stale_command_is_refused(duel):
    with pytest.raises(Refusal, match="moved on"):
        duel.campaign.record("advance", expect=3)
    assert duel.campaign.record("advance", expect=4).today == 2


def test_one_event_given_in_place_of_a_list_is_not_taken_digit_by_digit(duel):
    duel("advance 7")
    assert duel("check Győző strength --dice 9")["seq"] == 12
    duel('amend 2 strength=2 --reason "wrong sheet"')
    assert duel.findings() == [("wrong-pool", 12)]
    duel.campaign.record("accept", seqs="12", reason="as played")
    assert duel.findings() == []


def test_one_dice_account_given_in_place_of_a_list_is_not_taken_letter_by_letter(duel):
    duel.campaign.record("import", dice_accounts="Bot")
    duel.campaign.record("paste", post="7", author="anna", text="Hello", dice_accounts="Dicer")
    accounts = duel("log --kind dice-account")["events"]
    assert [event["content"]["name"] for event in accounts] == ["Bot", "Dicer"]
