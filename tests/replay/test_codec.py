import msgspec
import pytest

from journal.errors import Refusal
from journal.replay import codec
from journal.replay.records import Meta
from rules import system

ATTACK = system.load("d10").verbs["attack"].fact


@pytest.mark.parametrize(
    ("payload", "stated"),
    [
        ('{"who":2,"target":3}', {}),
        (' { "who": 2, "target": 3, "bonus": -1, "ranged": true }', {"bonus": -1, "ranged": True}),
        ('{"part":"{arm}","who":2,"target":3,"faces":[4]}', {"part": "{arm}", "faces": (4,)}),
        (b'{"who":2,"target":3,"total":9}', {"total": 9}),
    ],
)
def test_what_a_payload_states_overrides_the_defaults(payload, stated):
    assert codec.decode(ATTACK, 5, payload) == ATTACK(2, target=3, **stated)


def test_an_empty_payload_is_all_defaults():
    assert codec.decode(Meta, 5, "{}") == Meta()


@pytest.mark.parametrize(
    "payload",
    ["", "{}", '"who":2,"target":3}', 'x"who":2,"target":3}', '{,"who":2,"target":3}', b"\xff"],
)
def test_filling_in_defaults_mends_no_damage(payload):
    with pytest.raises(Refusal, match="#5 is damaged"):
        codec.decode(ATTACK, 5, payload)


def test_a_fault_is_placed_in_the_payload_as_it_is_stored():
    with pytest.raises(msgspec.DecodeError, match="byte 7"):
        codec.decoder(ATTACK)('{"who":?}')
