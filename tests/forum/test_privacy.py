import pytest

from journal.forum.pasted import passages_of, private_lines
from journal.forum.posts import Passage
from tests.threads import Written


@pytest.mark.parametrize(
    ("text", "private"),
    [
        ("a|[Private to GM: b|c]|d", {1, 2}),
        ("a|[Private to GM: b|c|d", {1, 2, 3}),
        ("[Private to GM: b [1]|c]|d|[private to Bo: e]|f", {0, 1, 3}),
        ("a|Private to GM: b|c", {1}),
        ("a|[hide]b|[hide]c[/hide]|d[/hide]|e", {1, 2, 3}),
        ("a|[private=Bo]b|c", {1, 2}),
        ("[GM] a|b", set()),
        ("", set()),
    ],
)
def test_a_block_is_private_up_to_where_it_closes(text, private):
    assert private_lines(text.split("|")) == private


def test_what_is_pasted_beside_a_block_stays_public():
    assert passages_of("a [Private to GM: b\nc] d") == (
        Passage("a"),
        Passage("[Private to GM: b", private=True),
        Passage("c]", private=True),
        Passage("d"),
    )


@pytest.mark.parametrize("way", ["paste", "import"])
@pytest.mark.parametrize("end", ["]", ""])
def test_players_see_no_line_of_a_block(gm, way, end):
    lines = ["2d10: 7, 8", "[Private to GM: I steal the ring", f"and bury it{end}"]
    if way == "paste":
        gm.paste("1", "\n".join(lines))
    else:
        gm.save([Written(1, "anna", "<br>".join(lines))])
    gm("character add Ann hp=9 strength=2")
    text = gm.text(f"audit {gm('check Ann strength --post 1')['seq']} --format plain")
    assert [words in text for words in ("7, 8", "steal", "bury")] == [True, False, False]
