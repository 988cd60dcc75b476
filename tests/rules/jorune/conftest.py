from pathlib import Path

import pytest

from tests.rules.jorune.cast import CAST


@pytest.fixture
def story(newcomer, beginnings):
    """Start a Jorune campaign under a ruleset file's text, add the cast, and play some lines."""

    def begin(lines="", rules=None):
        database, key = Path(newcomer.db), ("jorune", rules)
        if key in beginnings:
            database.write_bytes(beginnings[key])
        else:
            newcomer.init(rules, game="jorune").play(CAST)
            beginnings[key] = database.read_bytes()
        if lines:
            newcomer.play(lines)
        return newcomer

    return begin


@pytest.fixture
def duel(story):
    """As `story`, in round 1 of a fight between the two. The next event is #7."""
    return lambda lines="", rules=None: story(f"fight start Pass Anne Bruno\n{lines}", rules)
