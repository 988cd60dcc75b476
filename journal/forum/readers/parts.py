"""Given elements that may be posts: which part of each is its author, date, id and text."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from attrs import frozen

from journal.forum import addresses, stamps
from journal.forum.readers import layouts, themes
from journal.forum.readers.documents import attribute
from journal.forum.readers.outline import DATE, Element, selectors

Column = Sequence[Element]
"""One element from each post."""

_AUTHOR = re.compile(
    r"author|user(?!s)|poster|name|nick|pseudo|auteur|membre|member|szerzo|felhasznalo|\bnev|creator"
)
_NO_AUTHOR = re.compile(
    r"title|rank|rang|count|locat|status|group|badge|date|time|level|role|like|thank|edit|subject"
    r"|repl(?:y|ies)-?to|mention|initial|letter|forum-?name|content$"
)
_CARD = re.compile(r"profil|author|auteur|poster|user|szerzo")
_STRONG = {"b", "strong", "h2", "h3", "h4", "h5", "dt"}
_DATE = re.compile(r"date|time|posted|created|published|sent|datum|idopont")
_NO_DATE = re.compile(
    r"join|regist|regisz|since|inscri|csatlakoz|tagság|depuis|arrivée|\bseit\b|(?<!cr)[eé]dit|modif|szerkeszt"
    r"|\blast|birth|naissance|szület",
    re.IGNORECASE,
)
_BODY = re.compile(r"content|contenu|body|text|message|msg|szoveg|tartalom|comment|post|entry")
_NO_BODY = re.compile(r"profil|user-?(?:info|detail)|author|footer|poll|notice")
_HEADING = re.compile(r"title|heading|subject")
_INLINE = {"p", "a", "b", "i", "u", "em", "strong", "li", "ul", "ol", "h1", "h2", "h3", "h4", "h5"}
# The ids of members, and those that a script deals out anew for each visit.
_NO_ID = re.compile(r"user|member|avatar|author|ember|yui|ext-|react|uid")
_ACTION = re.compile(r"quote|reply|report|edit|delete|like|react|share|posting")
_FEWEST_POSTS_OF_A_FORUM = 1000


@frozen
class Parts:
    posts: Column
    authors: Column
    dates: Column
    bodies: Column
    selectors: Mapping[str, str]
    text: int
    """How much of the page's writing the bodies account for."""


def find(posts: Column, elements: Sequence[Element]) -> Parts | None:
    inside = _own_elements(posts, elements)
    columns = _columns(posts, inside)
    author, date = _best(columns, _as_author), _best(columns, _as_date)
    if author is None or date is None:
        return None
    heads = (columns[author], columns[date])
    body = _body(columns, heads, inside)
    if body is None or not _in_one_place(columns[author], columns[body]):
        return None
    outside = {
        name: column
        for name, column in columns.items()
        if not any(map(Element.holds, columns[body], column))
    }
    found = {"author": author, "date": date, "body": body} | _identity(outside)
    written = (each for part in columns[body] for each in elements[part.at : part.end])
    text = sum(len(piece) for each in written if not each.linked for piece in each.texts)
    return Parts(posts, *heads, columns[body], found, text)


def _own_elements(posts: Column, elements: Sequence[Element]) -> list[list[Element]]:
    """A reply that is nested in a post is no part of it."""
    starts = {post.at for post in posts}
    inside = []
    for post in posts:
        own, at = [post], post.at + 1
        while at < post.end:
            if at in starts:
                at = elements[at].end
            else:
                own.append(elements[at])
                at += 1
        inside.append(own)
    return inside


def _columns(posts: Column, inside: Sequence[Column]) -> dict[str, Column]:
    """What each selector finds first in each post, if it finds something in all of them."""
    found: defaultdict[str, list[Element]] = defaultdict(list)
    for number, (post, own) in enumerate(zip(posts, inside, strict=True)):
        for element in own:
            for name in selectors(element, post):
                column = found[name]
                if len(column) == number:
                    column.append(element)
                elif len(column) > number and _is_blank(column[-1]) and element.line:
                    column[-1] = element  # an avatar's link comes before the name's
    return {name: tuple(column) for name, column in found.items() if len(column) == len(posts)}


def _is_blank(element: Element) -> bool:
    return element.line == "" and bool(element.profile or _AUTHOR.search(element.words))


def _best(columns: Mapping[str, Column], score: Callable[[Column], float]) -> str | None:
    """Of equals, the one that the theme names, and then the first on the page."""
    scores = {column: score(column) for column in set(columns.values())}
    ranked = [name for name in columns if scores[columns[name]] > 0]
    return max(
        ranked,
        key=lambda name: (scores[columns[name]], name[0] in ".[", not name.isalnum()),
        default=None,
    )


def _near(element: Element) -> list[Element]:
    """It, and the wrappers that hold nothing else."""
    above = (each for _, each in zip(range(3), element.ancestors(), strict=False))
    return [element, *(each for each in above if each.line == element.line)]


def _as_author(column: Column) -> float:
    names = [each.line or "" for each in column]
    if any(each.quoted or each.pieces != 1 for each in column) or not all(map(_is_name, names)):
        return 0
    # "Posted by Anna" is a sentence, of which no selector can take the name alone.
    if len(set(names)) > 1 and len({name.split()[0] for name in names}) == 1:
        return 0
    if not set.intersection(*map(_place, column)):
        return 0
    around = [_near(each) for each in column]
    profiles = [next((e.profile for e in near if e.profile), "") for near in around]
    # A button has one label for many members.
    linked = {(name, link) for name, link in zip(names, profiles, strict=True) if link}
    if len(linked) > len({name for name, _ in linked}):
        return 0
    words = [" ".join(each.words for each in near) for near in around]
    named = fmean(bool(_AUTHOR.search(each)) for each in words) or 0.9 * all(
        map(_heads_card, column)
    )
    if fmean(bool(_NO_AUTHOR.search(each.words)) for each in column) > 0.5:
        return 0
    evidence = 2 * fmean(map(bool, profiles)) + named
    varies = len(set(names)) > 1
    if evidence < 0.9 or (not varies and (names[0].endswith(":") or not any(profiles))):
        return 0.5 if named == 1 and "name" in words[0] and ":" not in names[0] else 0
    # A selector that needs no link also finds a guest.
    is_wrapper = all(each.tag != "a" for each in column)
    return evidence + 2 * varies + 0.1 * is_wrapper + 0.2 * bool(_AUTHOR.search(column[0].words))


def _place(element: Element) -> set[str]:
    """Where a guest has no link, the first link is another member's, and stands somewhere else."""
    above = (each for _, each in zip(range(6), element.ancestors(), strict=False))
    named = ({name for name in each.names if "href" not in name} for each in (element, *above))
    return next(filter(None, named), {""})


def _heads_card(element: Element) -> bool:
    """It is the first thing in the box about the poster, and stands out."""
    card = element.parent
    is_first = card is not None and (card.line or "").startswith(element.line or "")
    return is_first and element.tag in _STRONG and bool(card and _CARD.search(card.words))


def _in_one_place(authors: Column, bodies: Column) -> bool:
    """A name after the text, where the others stand before it, is of one who edited or liked."""
    return len({author.at < body.at for author, body in zip(authors, bodies, strict=True)}) == 1


def _is_name(text: str) -> bool:
    return 0 < len(text) <= 60 and not re.fullmatch(r"[\W\d]+", text) and not DATE.search(text)


def _as_date(column: Column) -> float:
    if not all(each.dated for each in column):
        return 0
    lines = [each.line or "" for each in column]
    labelled = fmean(bool(_NO_DATE.search(_label(each))) for each in column)
    if labelled > 0.8:
        return 0
    said = [stamps.parse(themes.printed_date(each.node)) for each in column[:30]]
    days = [(s.year, s.month, s.day) for s in said if s and s.year and not s.swappable]
    in_order = days in (sorted(days), sorted(days, reverse=True))
    return (
        2
        + fmean(stamp is not None for stamp in said)
        + 2 * fmean(stamp is not None and stamp.clock is not None for stamp in said)
        + 1.5 * in_order
        + fmean(bool(_DATE.search(f"{each.tag} {each.words}")) for each in column)
        - fmean(map(len, lines)) / 100
    )


def _label(element: Element) -> str:
    """What stands before a date, and what its element is called."""
    around = next((e.line for e in element.ancestors() if e.line != element.line), None) or ""
    since_number = re.split(r"\d", around.partition(element.line or " ")[0])[-1]
    before = " ".join(since_number.split()[-3:])
    date = DATE.search(element.line or "")
    own = (element.line or "")[: date.start()][-25:] if date else ""
    return f"{'' if element.tag == 'time' else element.words} {own or before}"


def _body(
    columns: Mapping[str, Column], heads: Sequence[Column], inside: Sequence[Column]
) -> str | None:
    """The tightest part that holds nearly all the writing which is new in each post."""
    repeats = Counter(text for own in inside for text in {t for e in own for t in e.texts})
    sums = [_writing(own, repeats) for own in inside]
    alike = Counter(_kind(each) for own in inside for each in own if each.line != "")
    shares: dict[str, float] = {}
    totals: dict[str, int] = {}
    for name, column in columns.items():
        if _may_be_body(name, column, heads) and not _is_piece(column, heads, alike):
            sizes = [each[part] for each, part in zip(sums, column, strict=True)]
            whole = [each[own[0]] for each, own in zip(sums, inside, strict=True)]
            shares[name] = fmean(size / (all_ + 1) for size, all_ in zip(sizes, whole, strict=True))
            totals[name] = sum(sizes)
    most = max(shares.values(), default=0)
    if most < 0.1:
        return None

    def fit(name: str) -> tuple[bool, bool, int, bool]:
        first = columns[name][0]
        return bool(_BODY.search(first.words)), bool(first.names), first.at, " " not in name

    near = [name for name in shares if shares[name] >= most * 0.75]
    enough = 0.8 * max(totals[name] for name in near)
    best = max((name for name in near if totals[name] >= enough), key=fit)
    # Where posts are a word or a picture, only the theme's own name for it shows the body.
    return best if most >= 0.3 or fit(best)[0] else None


def _may_be_body(name: str, column: Column, heads: Sequence[Column]) -> bool:
    if name.isalnum() and name not in ("article", "dd", "blockquote"):
        return False
    if any(any(map(Element.holds, column, head)) for head in heads):
        return False
    if any(each.tag == "h1" or _HEADING.search(each.words) for each in column):
        return False
    if any((e.tag in _INLINE and not _BODY.search(e.words)) or e.linked for e in column):
        return False
    return not _NO_BODY.search(column[0].words)


def _kind(element: Element) -> tuple[object, ...]:
    return element.parent, element.tag, *element.names


def _is_piece(column: Column, heads: Sequence[Column], alike: Counter[tuple[object, ...]]) -> bool:
    """Loose text or a twin beside it shows that the poster wrote more than this."""
    for each, *labels in zip(column, *heads, strict=True):
        if each.parent is None:
            continue
        longest_label = 60 if any(map(each.parent.holds, labels)) else 0
        loose = (text for text in each.parent.texts if re.search(r"\w", text))
        if alike[_kind(each)] > 1 or any(len(text) > longest_label for text in loose):
            return True
    return False


def _writing(own: Column, repeats: Counter[str]) -> dict[Element, int]:
    """For each element, the length of its text that no other post has, without the links."""
    sizes = dict.fromkeys(own, 0)
    for each in reversed(own):
        if not each.linked and not each.signed:
            sizes[each] += sum(len(text) for text in each.texts if repeats[text] == 1)
        if each is not own[0] and each.tag != "h1" and not _NO_BODY.search(each.words):
            sizes[each.parent if each.parent and each.parent in sizes else own[0]] += sizes[each]
    return sizes


def _identity(columns: Mapping[str, Column]) -> dict[str, str]:
    """The number that most marks of a post agree on, and the link that has it."""
    numbers = {}
    for name, column in columns.items():
        ids = tuple(layouts.number_of(each.node) for each in column)
        if not name.isalnum() and _are_ids(ids, column):
            numbers[name] = ids
    votes = Counter(ids for ids, _ in {(ids, columns[n][0]) for n, ids in numbers.items()})
    if not votes:
        return {}
    best = max(votes, key=lambda ids: (list(ids) == sorted(ids, key=int), votes[ids]))
    holders = [name for name in numbers if numbers[name] == best]
    found = {"id": min(holders, key=lambda name: (columns[name][0].at, "^=" not in name))}
    for name, column in columns.items():
        is_permalink = not name.isalnum() and not _ACTION.search(column[0].href)
        if is_permalink and tuple(addresses.any_post_in(each.href) for each in column) == best:
            return found | {"link": name}
    return found


def _are_ids(ids: Sequence[str], column: Column) -> bool:
    if len(set(ids)) < len(ids) or not all(ids):
        return False
    if _NO_ID.search(attribute(column[0].node, "id", "name", "class").lower()):
        return False
    # A mere count starts again in each thread, and shifts when a post is deleted.
    numbers = sorted(map(int, ids))
    steps = [b - a == 1 for a, b in pairwise(numbers)]
    return not (numbers[0] < _FEWEST_POSTS_OF_A_FORUM and sum(steps) >= 0.8 * len(steps))
