import gc
import os
import shutil
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import flask
import jinja2
import pytest
from hypothesis import HealthCheck, settings

from journal.reports.wording import dates, languages, words
from journal.store.database import Database
from tests.gm import GM

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """As in the program: searching the libraries for garbage would be a fifth of the run."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _no_settings_of_the_user(monkeypatch):
    for name in ("KRONIKA_DB", "KRONIKA_GM", "KRONIKA_WAIT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANGUAGE", "en")
    languages.speak("en")
    dates.count_by(None)
    words.labels.set({})


@pytest.fixture(scope="session", autouse=True)
def _templates_compiled_once(tmp_path_factory):
    """Each test has a desk of its own."""
    cache = jinja2.FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    flask.Flask.jinja_options = {"bytecode_cache": cache}


@pytest.fixture
def newcomer(tmp_path, monkeypatch):
    """A GM in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return GM(tmp_path)


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    """A journal with no campaign. Making its tables anew for each test would take a minute."""
    return Database(str(tmp_path_factory.mktemp("migrated") / "kronika.db"), create=True).file


@pytest.fixture
def gm(newcomer, _migrated):
    """A GM with an empty campaign under the default d10 rules."""
    shutil.copy(_migrated, newcomer.db)
    return newcomer.init()


@pytest.fixture
def reference():
    """The folder with `plays/` and `samples/`: other people's files, which are not kept here."""
    folder = os.environ.get("KRONIKA_REFERENCE")
    if not folder:
        pytest.skip("KRONIKA_REFERENCE does not name a folder of reference files")
    return Path(folder)


@pytest.fixture
def postgresql():
    """The address of an empty database, on the server that KRONIKA_TEST_POSTGRESQL names."""
    server = os.environ.get("KRONIKA_TEST_POSTGRESQL")
    if not server:
        pytest.skip("no PostgreSQL server: set KRONIKA_TEST_POSTGRESQL, or use .ci/run")
    import psycopg

    name = f"kronika_test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """An empty database of each kind."""
    is_file = request.param == "sqlite"
    return str(tmp_path / "kronika.db") if is_file else request.getfixturevalue("postgresql")


@pytest.fixture
def anywhere(newcomer, location):
    """As `gm`, on each kind of database."""
    return GM(newcomer.folder, location).init()
