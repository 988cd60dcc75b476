import pytest

from tests.rules.jorune.cast import CAST


@pytest.fixture
def opening():
    return "jorune", CAST


@pytest.fixture
def duel(story):
    """As `story`, in round 1 of a fight between the two. The next event is #7."""
    return lambda lines="", rules=None: story(f"fight start Pass Anne Bruno\n{lines}", rules)
