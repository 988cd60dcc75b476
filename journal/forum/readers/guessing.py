"""The selectors for a page of any forum, guessed from what repeats in it.

A post is an element that comes again and again, each time with an author, a date and writing of
its own. Where the evidence is thin there is no guess: a wrong reading is worse than none.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from journal.forum import addresses
from journal.forum.posts import Post
from journal.forum.readers import layouts, parts
from journal.forum.readers.documents import Document, attribute
from journal.forum.readers.outline import MOST, Element, outline
from journal.forum.readers.parts import Column, Parts
from journal.forum.readers.source import tidy

# How many elements may be looked at, over all the candidates.
_EFFORT = 300_000
_HEADING = re.compile(r"\bh[1-4]\b|title|subject|titre")
_SIDE = re.compile(r"(?:^| )(?:sidebar|related|similar|recent|latest)")


@frozen
class Guess:
    layout: dict[str, str]
    authors: Counter[str]
    """How many posts of each were seen."""

    def is_borne_out(self, posts: Sequence[Post]) -> bool:
        """A selector can find other things than those from which it was made."""
        has_text = sum(bool(post.passages) for post in posts) > len(posts) / 2
        # A page may print a post twice: for phones, or as the best answer.
        said = {(post.author, post.time, post.passages) for post in posts}
        return (
            has_text
            and len(said) == len(posts)
            and self.authors <= _tally(post.author for post in posts)
        )


def _tally(names: Iterable[str]) -> Counter[str]:
    return Counter(map(tidy, names))


def guess(document: Document) -> Guess | None:
    elements = outline(document.body) if document.body is not None else []
    if not (reading := _likeliest(elements)):
        return None
    name, best = reading
    layout = {
        part: _exact(each, elements) for part, each in {"post": name, **best.selectors}.items()
    }
    covered = [*best.posts, *(each for each in elements if name in each.names)]
    is_first_page = document.css_first('[rel~="prev"]') is None
    above = _above(min(each.at for each in covered), elements) if is_first_page else []
    if opening := _opening(above, best, elements):
        layout = _joined(layout, *opening)
        covered += opening[1].posts
    elif _has_opening(above, best, elements):
        return None
    authors = [*best.authors, *(opening[1].authors if opening else ())]
    made = Guess(layout, _tally(each.line or "" for each in authors))
    return None if _leaves_out(best, covered, elements) else made


def _likeliest(elements: Sequence[Element]) -> tuple[str, Parts] | None:
    readings = []
    effort = _EFFORT
    for name, posts in _repeated(elements):
        if (effort := effort - 2 * _size(posts)) < 0:
            break
        found = parts.find(posts, elements) or parts.find(
            _with_rows(posts, elements, len(elements)), elements
        )
        if found and not (_lists_threads(found, elements) or _is_aside(found.posts[0])):
            readings.append((name, found))
    if not readings:
        return None
    most = max(found.text for _, found in readings)
    return max(
        (reading for reading in readings if reading[1].text >= 0.7 * most),
        key=lambda reading: (len(reading[1].posts), "id" in reading[1].selectors),
    )


def _size(posts: Column) -> int:
    return min(sum(post.end - post.at for post in posts), posts[-1].end - posts[0].at + len(posts))


def _with_rows(headings: Column, elements: Sequence[Element], last: int) -> Column:
    """Each with the elements that follow it, up to the next."""
    posts = []
    for heading, limit in zip(headings, [*(h.at for h in headings[1:]), last], strict=True):
        end = heading.end
        for _ in range(layouts.MOST_ROWS):
            if (
                end < limit
                and elements[end].parent is heading.parent
                and elements[end].end <= limit
            ):
                end = elements[end].end
        posts.append(evolve(heading, end=end))
    return posts


def _exact(name: str, elements: Sequence[Element]) -> str:
    """`[id^="p"]` is meant for p345, and would also find page-body."""
    found = re.fullmatch(r'(\w+)\[id\^="(.+)"\]', name)
    if not found or all(
        name in each.names
        for each in elements
        if each.tag == found[1] and attribute(each.node, "id").startswith(found[2])
    ):
        return name
    return f"""{found[1]}:is({", ".join(f'[id^="{found[2]}{n}"]' for n in range(10))})"""


def _names(element: Element, elements: Sequence[Element]) -> list[str]:
    if element.names:
        return element.names
    # A bare row is known by its cells, or by its list.
    cells: list[str] = []
    at = element.at + 1
    while at < element.end and len(cells) < 4:
        cells += elements[at].names[:2]
        at = elements[at].end
    above = element.parent.names if element.parent else []
    return [
        *([element.tag] if element.tag == "article" else []),
        *(f"{element.tag}:has(> {name})" for name in dict.fromkeys(cells)),
        *(f"{name} > {element.tag}" for name in above[:2]),
    ]


def _repeated(elements: Sequence[Element]) -> list[tuple[str, Column]]:
    """Each set of like elements that hold a date, those that cover most of the page first."""
    groups: defaultdict[str, list[Element]] = defaultdict(list)
    for element in elements:
        if element.end < MOST and element.holds_date and element.pieces >= 2 and not element.quoted:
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
            if not link.href or link.profile or body.holds(link) or link.holds(author):
                continue
            called = " ".join(f"{each.tag} {each.words}" for each in (link, link.parent) if each)
            topic = addresses.any_topic_in(link.href)
            if len(link.line or "") > 3 and not link.dated and (topic or _HEADING.search(called)):
                targets.append(topic or re.sub(r"^\w{2,3} ?: ?|\d", "", link.line or ""))
                break
    return len(set(targets)) > max(1, 0.7 * len(found.posts))


def _above(first: int, elements: Sequence[Element]) -> list[Element]:
    """The boxes with a date that end between the page's title and its first reply."""
    before = elements[:first]
    title = next((each for each in reversed(before) if each.tag == "h1"), None)
    boxes = [
        each
        for each in before
        if title and each.holds_date and title.at < each.end <= len(before) and not _is_aside(each)
    ]
    smallest = sorted(boxes, key=lambda each: each.end - each.at)[:15]
    return smallest + [_with_rows([box], elements, len(before))[0] for box in smallest]


def _opening(
    above: Column, replies: Parts, elements: Sequence[Element]
) -> tuple[str, Parts] | None:
    """The first post of a thread often has markup of its own."""
    for box in above:
        found = parts.find([box], elements)
        if found and _is_another_post(found, replies) and (name := _alone(box, elements)):
            return name, found
    return None


def _has_opening(above: Column, replies: Parts, elements: Sequence[Element]) -> bool:
    """Whether another member's name and a date stand there with prose, though unread."""
    for box in above:
        inside = elements[box.at : box.end]
        names = {each.line for each in inside if each.profile and each.line}
        has_prose = any(len(text) > 150 for each in inside for text in each.texts)
        if has_prose and names and replies.authors[0].line not in names:
            return True
    return False


def _is_aside(element: Element) -> bool:
    around = (each for _, each in zip(range(3), element.ancestors(), strict=False))
    return any(e.tag == "aside" or _SIDE.search(e.words) for e in (element, *around) if e.parent)


def _is_another_post(found: Parts, replies: Parts) -> bool:
    """A heading may say who started the thread and when, and that is no post."""
    if set(found.bodies[0].names) & set(replies.bodies[0].names):
        return True
    own, following = (attribute(each.dates[0].node, "datetime") for each in (found, replies))
    is_earlier = bool(own) and own[:16] < following[:16]
    return found.text >= 30 and (is_earlier or found.authors[0].line != replies.authors[0].line)


def _alone(box: Element, elements: Sequence[Element]) -> str | None:
    """A selector that finds nothing else."""
    others = {name for each in elements if each.at != box.at for name in each.names}
    return next((name for name in box.names if name not in others), None)


def _joined(layout: dict[str, str], name: str, opening: Parts) -> dict[str, str]:
    joined = layout | {"post": f"{layout['post']}, {name}"}
    for part in ("author", "date", "body"):
        if (own := opening.selectors[part]) != layout[part]:
            joined[part] += f", {own}" if own.split()[0] == name else f", {name} {own}"
    return joined


def _leaves_out(found: Parts, covered: Column, elements: Sequence[Element]) -> bool:
    """Whether something like the posts stands before or among them, and was not taken."""
    taken = bytearray(len(elements))
    for post in covered:
        taken[post.at : post.end] = b"\1" * (post.end - post.at)
    last = found.posts[-1]
    rest = [
        each
        for each in elements[: (last.parent or last).end]
        if not taken[each.at] and each.line != "" and 1 not in taken[each.at : each.end]
    ]

    def recurs(part: Column) -> bool:
        like = set(map(_shape, part))
        return any(_shape(each) in like for each in rest)

    return recurs(found.bodies) and (recurs(found.authors) or recurs(found.dates))


def _shape(element: Element) -> tuple[str, ...]:
    above = element.parent.names if element.parent else []
    return element.tag, *(element.names or above)
