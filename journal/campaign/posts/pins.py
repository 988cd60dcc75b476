"""The GM's corrections to a draft, as they are typed: `1204:2 attack Győző Troll`."""

import csv
import io
import re
from collections.abc import Iterable

from journal.drafting.script import NOTHING, Meaning, Posting
from journal.errors import Advice, Refusal
from rules import typed
from rules.scene import Scene
from rules.system import System

_OPEN = "-"
_MOST_PINS = 500


def read_pins(system: System, scene: Scene, pins: Iterable[str]) -> dict[str, Meaning]:
    """A later one for the same line holds."""
    lines = [line.strip() for each in pins for line in each.splitlines() if line.strip()]
    found = {}
    for line in lines[:_MOST_PINS]:
        words = next(csv.reader([line[:1000]], delimiter=" ", skipinitialspace=True))
        if not 2 <= len(words) <= 5:
            advice = Advice("Type it like this: 1204:2 attack NAME TARGET, or 1204:2 none.")
            raise Refusal("“{pin}” is no correction to a draft.", advice, pin=line[:100])
        key, action, *rest = words
        who, other, way = (None if word == _OPEN else word for word in [*rest, *[_OPEN] * 3][:3])
        found[key] = NOTHING
        if typed.loosely(action) not in typed.NOTHING:
            people = [None if name is None else scene.character(name) for name in (who, other)]
            found[key] = Meaning(
                typed.choose(action, system.verbs, {}), people[0], people[1], way or ""
            )
    return found


def check_pins(keys: Iterable[str], posts: Iterable[Posting]) -> None:
    """A correction that names no line would be lost without a word."""
    known = {key for post in posts for key in (f"{post.ref}:w", *(t.key for t in post.throws))}
    for key in keys:
        if re.sub("(?<=:w)[0-9]+$", "", key) not in known:
            advice = Advice("Name it as the draft does, such as 1204:2.")
            raise Refusal("The draft has no line {key}.", advice, key=key)


def pin_of(key: str, meaning: Meaning) -> str:
    people = (f"#{who}" if who else _OPEN for who in (meaning.who, meaning.other))
    words = [meaning.action, *people, meaning.way or _OPEN] if meaning.action else ["none"]
    line = io.StringIO()
    csv.writer(line, delimiter=" ", lineterminator="").writerow([key, *words])
    return line.getvalue()
