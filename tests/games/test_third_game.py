"""The commands know their games from the start, so a third is played in a process of its own."""

import subprocess
import sys

from tests.gm import ROOT

RUN = """
import os, sys, pytest, rules
rules.__path__.append(os.path.abspath("tests/games"))
sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", "tests/games/playing.py"]))
"""


def test_a_game_is_one_folder():
    done = subprocess.run([sys.executable, "-c", RUN], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, "6 passed" in done.stdout) == (0, True), done.stdout
