from pathlib import Path

import pytest

from tests.rules.scenes import ANNA, BORS


@pytest.fixture(scope="session")
def beginnings():
    """The database that each ruleset starts from: copying one is far quicker than making it."""
    return {}


@pytest.fixture
def opening():
    """The game, and the lines that add its cast."""
    return "d10", f"{ANNA}\n{BORS}"


@pytest.fixture
def story(newcomer, beginnings, opening):
    """Start a campaign under a ruleset file's text, add the cast, and play some lines."""
    game, cast = opening

    def begin(lines="", rules=None):
        database, key = Path(newcomer.db), (game, rules)
        if key in beginnings:
            database.write_bytes(beginnings[key])
        else:
            newcomer.init(rules, game).play(cast)
            beginnings[key] = database.read_bytes()
        if lines:
            newcomer.play(lines)
        return newcomer

    return begin


@pytest.fixture
def duel(story):
    """As `story`, in round 1 of a fight between the two."""
    return lambda lines="", rules=None: story(f"fight start Inn Anna Bors\n{lines}", rules)
