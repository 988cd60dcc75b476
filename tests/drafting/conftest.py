import pytest

from tests.drafting.inn import CAST, FIGHT, post


@pytest.fixture
def table(gm):
    """Ann and the Ogre, with no posts yet."""
    gm.play(CAST)
    return gm


@pytest.fixture
def inn(table):
    """Their fight is saved, and not recorded."""
    post(table, FIGHT)
    return table
