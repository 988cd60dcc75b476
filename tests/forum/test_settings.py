import pytest

from journal.errors import Refusal
from journal.forum.posts import ForumSettings
from journal.forum.settings import read_settings


def test_a_settings_file():
    text = 'k = "keep"\n[selectors]\npost = ".a > b"\n[dice]\n"Dé 10" = 10\n[images]\n"2.png" = 2'
    assert read_settings(text, "f") == ForumSettings(
        selectors={"post": ".a > b"}, dice={"Dé 10": 10}, images={"2.png": 2}, k="keep"
    )
    assert read_settings("", "f") == ForumSettings()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[selector]", "Did you mean selectors"),
        ('[selectors]\nautor = "b"', "Did you mean author"),
        ('post = "b"', "below a line"),
        ('[selectors]\npost = "div["', "no CSS selector"),
        ("[selectors]\npost = 3", "no CSS selector"),
        ("[selectors]\npost = .a", "not valid TOML"),
        ("[dice]\na = 6\na = 8", "each setting once"),
        ("dice = 6", "must be a section"),
        ("[dice]\nd = 1", "whole number from 2"),
        ("[images]\nface.png = 1", "Put it in quotes"),
        ('[dice]\nk = "keep"', "first line"),
        ('k = "kocka"', '"die" or "keep"'),
    ],
)
def test_a_mistake_is_refused_with_the_way_out(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_settings(text, "f")
