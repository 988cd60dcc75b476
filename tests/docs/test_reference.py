import click
import pytest

from journal.commands.plays import words_of
from tests.docs import reference

LEAVES = dict(reference.leaves())


def test_the_command_reference_is_up_to_date():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), (
        "run: python -m tests.docs.reference"
    )


@pytest.mark.parametrize("path", LEAVES, ids=" ".join)
def test_the_example_in_each_help_is_a_valid_command(path):
    command = LEAVES[path]
    for line in command.example.splitlines():
        words = words_of(line.partition(" < ")[0].partition(" > ")[0])
        assert tuple(words[: len(path)]) == path
        assert isinstance(command.make_context(path[-1], words[len(path) :]), click.Context)
