"""The slow and obvious replay: read everything, sort everything, fold it.

It shares the rules' steps with the real one, and nothing of its ordering or its checkpoints.
"""

import json
import sqlite3
from contextlib import closing

import msgspec

from rules import facts, steps, system
from rules.views import character_view


def read(db):
    with closing(sqlite3.connect(db)) as connection:
        connection.row_factory = sqlite3.Row
        return {row["seq"]: dict(row) for row in connection.execute("SELECT * FROM events")}


def is_live(events, seq):
    voids = (e for e in events.values() if e["kind"] == "void" and e["target"] == seq)
    return not any(is_live(events, void["seq"]) for void in voids)


def place(events, event):
    """A key that sorts into story order."""
    if event["after"] is not None:
        return (*place(events, events[event["after"]]), event["seq"])
    if event["kind"] == "rules" and json.loads(event["payload"])["start"] != "now":
        return event["day"], 0, event["seq"]
    if event["kind"] == "day" and is_live(events, event["seq"]):
        return event["day"], 1, 0
    return event["day"], 2, event["seq"]


def as_with_no_casts(world, kind, leaving):
    """A leaving, written as `fight leave` and `treat`."""
    care, fights = leaving.get("treat"), leaving.get("fights", [])
    for who in (who for who in leaving["members"] if who in world.characters):
        own = [key for key in fights if key in world.characters[who].fights]
        yield from (facts.LeaveFight(who, key, care) for key in own)
        if care and not own and who in world.wounded:
            yield facts.Treat(who, care)
    for key in fights if kind == "thread-close" else ():
        if key in world.fights and not world.order_of(world.fights[key]):
            yield facts.EndFight(key)


def fold(db, until=None):
    """The day, the characters and the findings. It knows nothing of casts."""
    events = read(db)
    start = json.loads(events[1]["payload"])["rules"]
    game = system.load(start["system"])
    world = game.world(rules=game.build(start), rules_seq=1, day=events[1]["day"])
    live = [event for event in events.values() if is_live(events, event["seq"])]
    adoptions = [event for event in live if event["kind"] == "rules"]
    for event in sorted(live, key=lambda each: place(events, each)):
        seq, kind = event["seq"], event["kind"]
        if until is not None and event["day"] > until:
            break
        if kind == "rules":
            begun = (a for a in adoptions if place(events, a)[:2] <= (event["day"], 0))
            if not any(later["seq"] > seq for later in begun):
                rules = game.build(json.loads(event["payload"])["rules"])
                system.take_step(world, seq, steps.adopt, rules)
        elif kind in ("thread-leave", "thread-close"):
            for fact in as_with_no_casts(world, kind, json.loads(event["payload"])):
                system.take_step(world, seq, game.verbs[fact.KIND].do, fact)
        elif kind in game.verbs:
            amendments = [e for e in live if e["kind"] == "amend" and e["target"] == seq]
            payload = max([event, *amendments], key=lambda each: each["seq"])["payload"]
            verb = game.verbs[kind]
            system.take_step(world, seq, verb.do, msgspec.json.decode(payload, type=verb.fact))
    characters = tuple(character_view(world, each) for each in world.characters.values())
    return world.day, characters, sorted(finding.key for finding in world.account.findings)
