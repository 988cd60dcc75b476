"""Dice that a forum's extension draws in markup of its own, each turned into one line."""

import re
from collections.abc import Iterator

from journal.forum.posts import Passage
from journal.forum.readers.documents import Node, attribute, detach, outermost, text_of
from journal.forum.readers.source import tidy

BESIDE_THE_BODY = "dl.dice-box > dd, div.roll"
_WHOLE = 'div.dicebox, div.roll, .d-wrap[data-wrap="dice"]'


def find(body: Node) -> dict[int, Passage]:
    """The passage that takes the place of each element."""
    if body.css_first(f"{_WHOLE}, .dice-display") is None:
        return {}
    found: dict[int, Passage] = {}
    parents = [die.parent for die in body.css(".dice-display")]
    for parent in {each.mem_id: each for each in parents if each is not None}.values():
        found |= dict(_studio(parent))
    for node in [body] if _is_roll(body) else outermost(body, _WHOLE):
        if passage := _whole(node):
            found[node.mem_id] = passage
    return found


def _is_roll(node: Node) -> bool:
    return node.tag == "div" and "roll" in attribute(node, "class").split()


def _whole(node: Node) -> Passage | None:
    if attribute(node, "data-wrap"):
        return Passage(f"[wrap=dice]{text_of(node)}[/wrap]", markup=True)
    if not _is_roll(node):
        text = tidy(node.text(separator=" "))
        return Passage(text, markup="invalid" not in text.lower())
    if node.css_first(".rollString") is None:
        return None
    text = " ".join(map(text_of, node.iter(include_text=True)))
    # Gamers' Plane shows a GM what it hides from the players.
    return Passage(tidy(text), private=node.css_first(".hidden") is not None, markup=True)


def _studio(parent: Node) -> Iterator[tuple[int, Passage]]:
    """phpBB Studio Dice: a summary, then `<strong>2d6:</strong> [ dice ] <strong>= 8</strong>`."""
    nodes = [n for n in parent.iter(include_text=True) if n.tag != "-text" or text_of(n)]
    start = None
    for at, node in enumerate(nodes):
        if node.tag != "strong":
            continue
        if not text_of(node).startswith("="):
            start = at
        elif start is not None:
            text = tidy(" ".join(map(_studio_part, nodes[start : at + 1])))
            text = re.sub(r"(?<=\[) |, (?=\])| (?=:)", "", text)
            before = [each.tag for each in nodes[max(start - 2, 0) : start]]
            summary = 2 if before == ["em", "br"] else int(before[-1:] == ["em"])
            for each in nodes[start - summary : at]:
                detach(each)
            yield node.mem_id, Passage(text, markup=True)
            start = None


def _studio_part(node: Node) -> str:
    if node.tag == "-text" or "dice-display" not in attribute(node, "class"):
        return text_of(node)
    return f"{text_of(node) or attribute(node.css_first('img'), 'alt')},"
