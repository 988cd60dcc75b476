from pathlib import Path

import pytest

from tests.rules.scenes import ANNA, BORS


@pytest.fixture(scope="session")
def beginnings():
    """The database that each ruleset starts from: copying one is far quicker than making it."""
    return {}


@pytest.fixture
def story(newcomer, beginnings):
    """Start a campaign under a ruleset file's text, add Anna and Bors, and play some lines."""

    def begin(lines="", rules=None):
        database = Path(newcomer.db)
        if rules in beginnings:
            database.write_bytes(beginnings[rules])
        else:
            newcomer.init(rules).play(f"{ANNA}\n{BORS}")
            beginnings[rules] = database.read_bytes()
        if lines:
            newcomer.play(lines)
        return newcomer

    return begin


@pytest.fixture
def duel(story):
    """As `story`, in round 1 of a fight between the two."""
    return lambda lines="", rules=None: story(f"fight start Inn Anna Bors\n{lines}", rules)
