"""Nothing is stored that cannot be read back, and what the first release stored so is read."""

import pytest

from journal import Campaign, Refusal
from journal.replay import codec
from journal.store.database import Database
from rules.facts import SetSheet
from rules.jorune.facts import Attack


def slip_in(gm, kind, payload, **envelope):
    database = Database(gm.db)
    with database.write(database.campaigns()[0]) as writer:
        return writer.append(kind, 1, payload, **envelope)


@pytest.fixture
def campaign(gm):
    gm.play("character add Ann hp=20\ncharacter add Bo hp=20\nfight start f Ann Bo")
    return Campaign.open(gm.db)


@pytest.mark.parametrize(
    ("action", "given"),
    [
        ("character-add", {"name": "Orc", "sheet": {"hp": 9}, "npc": 1}),
        ("character-add", {"name": "Orc", "sheet": {"hp": 9}, "npc": object()}),
        ("character-set", {"who": "Ann", "npc": float("nan")}),
        ("character-set", {"who": "Ann", "player": 0}),
        ("attack", {"who": "Ann", "target": "Bo", "dice": [5], "ranged": "yes"}),
        ("heal", {"who": True, "hp": 1}),
        ("language", {"language": "hu", "thread": 5}),
        ("language", {"language": "hu", "thread": "\ud800"}),
    ],
)
def test_an_odd_value_is_refused_or_reads_back(campaign, action, given):
    try:
        campaign.record(action, **given, force=True, reason="why not")
    except Refusal:
        assert campaign.head == 4
    for entry in campaign.log().entries:
        assert codec.decoder(type(entry.content))(entry.event.payload) == entry.content
    assert campaign.verify().fault is None


def test_the_refusal_names_the_value():
    with pytest.raises(Refusal, match="npc cannot be recorded as 1"):
        codec.storable(SetSheet(2, npc=1))


def test_lists_and_a_zero_for_no_are_still_taken(campaign):
    campaign.record("character-add", name="Cy", sheet={"hp": 9}, npc=0)
    campaign.record("fight-join", fight="f", members=["Cy"])
    campaign.record("attack", who="Cy", target="Bo", dice=[5], ranged=0)
    assert campaign.status("Cy").characters[0].npc is False


def test_a_flag_that_was_stored_as_two_still_counts_twice():
    attack = codec.decode(Attack, 9, '{"who":2,"target":3,"called":2,"grab":2,"running":null}')
    assert (attack.called, attack.grab, attack.running) == (2, True, False)


def test_a_thread_that_was_stored_as_a_number_is_read_and_exported(gm):
    slip_in(gm, "language", "{}", meta='{"thread":5}')
    assert gm("log")["events"][-1]["thread"] == "5"
    assert gm("verify")["ok"]
    gm("export out.jsonl")


def test_an_event_with_a_wrong_type_can_be_amended_and_undone(gm):
    slip_in(gm, "character-add", '{"name":"Orc","sheet":{"hp":9},"npc":1}')
    gm("amend 2 hp=7 --reason slip")
    assert (gm.hp("Orc"), gm.character("Orc")["npc"]) == (7, True)
    gm("undo")
    gm("undo")
    assert gm("status")["characters"] == []


@pytest.mark.parametrize(
    ("kind", "payload"),
    [
        ("heal", '{"who":"Ann","hp":1}'),
        ("told", "[]"),
        ("rules", '{"rules":{"system":"d10"},"start":"now"}'),
        ("unheard-of", "{}"),
    ],
)
def test_verify_names_an_event_that_is_well_chained_but_unreadable(gm, kind, payload):
    slip_in(gm, kind, payload)
    answer = gm("verify", code=1)
    assert (answer["first_bad"], answer["fault"]) == (2, "unreadable")
    assert "#2 cannot be read" in gm.text("verify", code=1)
