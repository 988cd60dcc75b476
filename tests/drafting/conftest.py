import shutil

import pytest

from tests.drafting.inn import CAST, FIGHT, post


@pytest.fixture(scope="session")
def _journals(tmp_path_factory):
    return tmp_path_factory.mktemp("journals")


@pytest.fixture
def made_once(newcomer, _journals):
    """Gives a GM the journal that a function makes. Every test after the first gets a copy."""

    def made(make):
        kept = _journals / f"{make.__module__}.{make.__name__}.db"
        if kept.exists():
            shutil.copy(kept, newcomer.db)
        else:
            make(newcomer)
            shutil.copy(newcomer.db, kept)
        return newcomer

    return made


def _seat(gm):
    gm.init().play(CAST)


def _post_the_fight(gm):
    _seat(gm)
    post(gm, FIGHT)


@pytest.fixture
def table(made_once):
    """Ann and the Ogre, with no posts yet."""
    return made_once(_seat)


@pytest.fixture
def inn(made_once):
    """Their fight is saved, and not recorded."""
    return made_once(_post_the_fight)
