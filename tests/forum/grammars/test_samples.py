"""Real messages and pages, which are not kept in this project."""

import json

from selectolax.lexbor import LexborHTMLParser

from journal.forum.posts import Found
from tests.forum.grammars.lines import found_in, is_sound


def text_of(message):
    parts = [message["content"]]
    for embed in message["embeds"]:
        parts += [embed.get("title"), embed.get("description")]
        parts += [field[key] for field in embed.get("fields", []) for key in ("name", "value")]
        parts.append(embed.get("footer", {}).get("text"))
    return "\n".join(filter(None, parts))


def test_a_real_avrae_combat_has_45_sound_rolls_in_35_messages(reference):
    path = reference / "samples" / "discord_avrae_fireball_messages.jsonl"
    messages = [json.loads(line) for line in path.read_bytes().splitlines()]
    found = [found_in(text_of(message), bot=message["author_bot"]) for message in messages]
    rolls = [roll for each in found for roll in each.rolls]
    assert (len(rolls), sum(bool(each.rolls) for each in found)) == (45, 35)
    assert not any(each.unread for each in found)
    for roll in rolls:
        assert roll.vouched and roll.summed and roll.character and is_sound(roll)
        assert sum(roll.faces) + roll.modifier == roll.total


def test_real_threads_about_other_things_have_no_roll(reference):
    pages = [path.read_bytes() for path in (reference / "samples").glob("*.html")]
    for path in (reference / "samples").glob("discourse_*.json"):
        pages += [post["cooked"] for post in json.loads(path.read_bytes())["post_stream"]["posts"]]
    assert len(pages) == 9
    for page in pages:
        for separator in ("", "\n"):
            assert found_in(LexborHTMLParser(page).text(separator=separator)) == Found((), ())
