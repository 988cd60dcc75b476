"""The selectors for a page of any forum, guessed from what repeats in it.

A post is an element that comes again and again, each time with an author, a date and writing of
its own. Where the evidence is thin there is no guess: a wrong reading is worse than none.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from journal.forum import addresses
from journal.forum.readers import parts
from journal.forum.readers.documents import Document
from journal.forum.readers.outline import Element, outline
from journal.forum.readers.parts import Column, Parts

# How many elements may be looked at, over all the candidates.
_EFFORT = 150_000
_HEADING = re.compile(r"\bh[1-4]\b|title|subject|titre")
_SIDE = re.compile(r"sidebar|widget|related|similar|recent|latest")


def guess(document: Document) -> dict[str, str] | None:
    elements = outline(document.body) if document.body is not None else []
    readings = []
    effort = _EFFORT
    for name, posts in _repeated(elements):
        if (effort := effort - _size(posts)) < 0:
            break
        if (found := parts.find(posts, elements)) and not _lists_threads(found, elements):
            readings.append((name, found))
    if not readings:
        return None
    most = max(found.text for _, found in readings)
    name, best = max(
        (reading for reading in readings if reading[1].text >= 0.7 * most),
        key=lambda reading: (len(reading[1].posts), "id" in reading[1].selectors),
    )
    layout = {"post": name, **best.selectors}
    if opening := _opening(best, elements):
        layout = _joined(layout, *opening)
    covered = [*best.posts, *(opening[1].posts if opening else ())]
    return None if _leaves_out(best, covered, elements) else layout


def _size(posts: Column) -> int:
    return min(sum(post.end - post.at for post in posts), posts[-1].end - posts[0].at + len(posts))


def _names(element: Element, elements: Sequence[Element]) -> list[str]:
    if element.names:
        return element.names
    # A bare row is known by its first cell, or by its list.
    cell = elements[element.at + 1].names if element.at + 1 < element.end else []
    above = element.parent.names if element.parent else []
    return [
        *([element.tag] if element.tag == "article" else []),
        *(f"{element.tag}:has(> {name})" for name in cell[:2]),
        *(f"{name} > {element.tag}" for name in above[:2]),
    ]


def _repeated(elements: Sequence[Element]) -> list[tuple[str, Column]]:
    """Each set of like elements that hold a date, those that cover most of the page first."""
    groups: defaultdict[str, list[Element]] = defaultdict(list)
    for element in elements:
        if element.holds_date and element.pieces >= 3 and not element.quoted:
            for name in _names(element, elements):
                groups[name].append(element)
    distinct: dict[tuple[Element, ...], str] = {}
    for name in sorted(groups, key=lambda name: ("^=" not in name, " " in name)):
        if len(groups[name]) > 1:
            distinct.setdefault(tuple(groups[name]), name)
    return sorted(((name, posts) for posts, name in distinct.items()), key=lambda g: -_size(g[1]))


def _lists_threads(found: Parts, elements: Sequence[Element]) -> bool:
    """Each entry of an index or a search is headed by a link to somewhere else."""
    targets = []
    for post, body, author in zip(found.posts, found.bodies, found.authors, strict=True):
        for link in elements[post.at : post.end]:
            if not link.href or link.links_to_profile or body.holds(link) or link.holds(author):
                continue
            called = " ".join(f"{each.tag} {each.words}" for each in (link, link.parent) if each)
            topic = addresses.any_topic_in(link.href)
            if len(link.line or "") > 3 and not link.dated and (topic or _HEADING.search(called)):
                targets.append(topic or re.sub(r"^\w{2,3} ?: ?|\d", "", link.line or ""))
                break
    return len(set(targets)) > max(1, 0.7 * len(found.posts))


def _opening(replies: Parts, elements: Sequence[Element]) -> tuple[str, Parts] | None:
    """The first post of a thread often has markup of its own, between the title and the replies."""
    first = replies.posts[0]
    title = next((each for each in reversed(elements[: first.at]) if each.tag == "h1"), None)
    if title is None:
        return None
    boxes = [
        each
        for each in elements[: first.at]
        if each.holds_date and title.at < each.end <= first.at and not _is_aside(each)
    ]
    for box in sorted(boxes, key=lambda each: each.end - each.at)[:30]:
        found = parts.find([box], elements)
        if found and _is_another_post(found, replies) and (name := _alone(box, elements)):
            return name, found
    return None


def _is_aside(element: Element) -> bool:
    around = (each for _, each in zip(range(4), element.ancestors(), strict=False))
    return _SIDE.search(element.words) is not None or "aside" in (e.tag for e in (element, *around))


def _is_another_post(found: Parts, replies: Parts) -> bool:
    """A heading may say who started the thread and when, and that is no post."""
    body = found.bodies[0]
    is_like_the_rest = bool(set(body.names) & set(replies.bodies[0].names))
    return is_like_the_rest or (
        found.text >= 60 and found.authors[0].line != replies.authors[0].line
    )


def _alone(box: Element, elements: Sequence[Element]) -> str | None:
    """A selector that finds nothing else."""
    others = {name for each in elements if each is not box for name in each.names}
    return next((name for name in box.names if name not in others), None)


def _joined(layout: dict[str, str], name: str, opening: Parts) -> dict[str, str]:
    own = {
        part: f"{layout[part]}, {name} {opening.selectors[part]}"
        for part in ("author", "date", "body")
        if opening.selectors[part] != layout[part] and not opening.selectors[part].startswith(name)
    }
    return layout | own | {"post": f"{layout['post']}, {name}"}


def _leaves_out(found: Parts, covered: Column, elements: Sequence[Element]) -> bool:
    """Whether something like the posts stands before or among them, and was not taken."""
    taken = bytearray(len(elements))
    for post in covered:
        taken[post.at : post.end] = b"\1" * (post.end - post.at)
    rest = [each for each in elements[: found.posts[-1].at] if not taken[each.at]]

    def recurs(part: Column) -> bool:
        like = {(each.tag, *each.names) for each in part if each.names}
        return any(
            (e.tag, *e.names) in like and e.line != "" and e.end <= found.posts[-1].at for e in rest
        )

    return recurs(found.bodies) and (recurs(found.authors) or recurs(found.dates))
