"""A GM at the command line, for tests. Lines are typed as in a play file."""

import json
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

import cli
from journal.campaign import Campaign
from journal.commands.plays import words_of
from journal.store import engines
from tests import threads

ROOT = Path(__file__).parent.parent


class GM:
    def __init__(self, folder, db=None):
        self.folder = folder
        self.db = str(db or folder / "kronika.db")

    def run(self, line, stdin=None):
        """Click's result, whatever the exit code. A traceback fails the test."""
        words = words_of(line) if isinstance(line, str) else [str(word) for word in line]
        return CliRunner().invoke(
            cli.kronika, ["--db", self.db, *words], input=stdin, catch_exceptions=False
        )

    def text(self, line, stdin=None, code=0):
        result = self.run(line, stdin)
        assert result.exit_code == code, result.output
        return result.stdout

    def __call__(self, line, stdin=None, code=0):
        """The JSON of a command."""
        words = words_of(line) if isinstance(line, str) else line
        return json.loads(self.text([*words, "--json"], stdin, code))

    def init(self, rules=None, game="d10"):
        """Start a campaign. `rules` is the text of a ruleset file."""
        source = self.file("init.toml", f'system = "{game}"\n{rules}') if rules else game
        self(["init", "Test", "--rules", source])
        return self

    def play(self, text, *options):
        return self(["run", "-", *options], stdin=text)

    def refused(self, line, stdin=None):
        """The JSON of a refusal, having checked that it recorded nothing."""
        before = self.head
        answer = self(line, stdin, code=1)
        assert self.head == before
        assert answer["error"]
        return answer

    def objection(self, line):
        """The codes of the findings that refuse a command."""
        return [finding["code"] for finding in self.refused(line)["findings"]]

    def findings(self):
        """(code, seq) of each open finding."""
        found = json.loads(self.run("audit --json").stdout)["findings"]
        return [(each["code"], each["seq"]) for each in found if not each["accepted"]]

    def character(self, name, *options):
        return self(["status", name, *options])["characters"][0]

    def hp(self, name, *options):
        return self.character(name, *options)["hp"]

    def file(self, name, text):
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return str(path)

    @property
    def campaign(self):
        return Campaign.open(self.db)

    @property
    def head(self):
        return self.campaign.log(limit=1).entries[-1].event.seq

    def spawn(self, *words, **settings):
        """The real program, in a process of its own."""
        command = [sys.executable, str(ROOT / "cli.py"), "--db", self.db, *map(str, words)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(command, **{"encoding": "utf-8", **pipes, **settings})

    def paste(self, post, text, *options, author="anna"):
        return self(["paste", "--post", post, "--author", author, *options], stdin=text)

    def save(self, posts, *options, **where):
        """Import a page that holds these posts."""
        return self(["import", self.file("page.html", threads.page(posts, **where)), *options])

    def sql(self, *statements):
        """Go behind the program's back. Gives the rows of the last statement."""
        with engines.open_engine(engines.locate(self.db)).connect() as connection:
            results = [connection.exec_driver_sql(statement) for statement in statements]
            return results[-1].all() if results[-1].returns_rows else None

    def drop_guards(self):
        if "://" in self.db:
            self.sql("DROP TRIGGER events_no_change ON events")
        else:
            self.sql("DROP TRIGGER events_no_update", "DROP TRIGGER events_no_delete")
