import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.gm import GM

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_settings_of_the_user(monkeypatch):
    for name in ("KRONIKA_DB", "KRONIKA_GM", "KRONIKA_WAIT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def newcomer(tmp_path, monkeypatch):
    """A GM in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return GM(tmp_path)


@pytest.fixture
def gm(newcomer):
    """A GM with an empty campaign under the default d10 rules."""
    return newcomer.init()


@pytest.fixture
def reference():
    """The folder with `plays/` and `samples/`: other people's files, which are not kept here."""
    folder = os.environ.get("KRONIKA_REFERENCE")
    if not folder:
        pytest.skip("KRONIKA_REFERENCE does not name a folder of reference files")
    return Path(folder)


@pytest.fixture
def location(tmp_path):
    """An empty database."""
    return str(tmp_path / "kronika.db")
