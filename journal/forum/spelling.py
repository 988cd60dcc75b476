"""Comparing words however they were typed."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_ACCENTS = re.compile("[\u0300-\u036f]")


def loosely(text: str) -> str:
    """In lower case, with no accents and one kind of apostrophe."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).replace("’", "'")


def nearest(word: str, known: Iterable[str]) -> str:
    spellings = {loosely(each): each for each in sorted(known)}
    return spellings[difflib.get_close_matches(loosely(word[:100]), spellings, n=1, cutoff=0)[0]]
