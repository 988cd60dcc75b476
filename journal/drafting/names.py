"""Finding characters in a line of a post, by their names as people bend and shorten them."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from journal.drafting.lexicon import Mention, Token
from rules.typed import loosely

_ENDING = re.compile(
    # Hungarian cases, without their accents. -val takes on the name's last consonant.
    r"[aeo]?t|r[ae]|n[ae]k|h[eo]z|[a-z]{1,2}[ae]l|[brt]ol|b[ae]n?|[eo]?n|ert|e|ek|ig|kent"
)
_PET = re.compile("(y|ie|i|ika|ike|ka|ke|o|ou)$")
_SHORTEST = 3
_WORDS_KEPT = 8192

Calls = tuple[tuple[int, str], ...]
"""Characters, each with a word for them."""


class Person(NamedTuple):
    id: int
    name: str
    aliases: tuple[str, ...]
    account: str | None


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+|[0-9]+", loosely(text)))


class Cast:
    def __init__(
        self, people: Iterable[Person], bends: bool, epithets: Calls, hints: Calls
    ) -> None:
        """`bends` where the thread's language puts endings on names.

        `epithets` are what else the thread calls them, such as `the foreman`.
        """
        self._bends = bends
        self._whole: dict[tuple[str, ...], set[int]] = defaultdict(set)
        self._parts: dict[str, set[int]] = defaultdict(set)
        calls: list[tuple[str, int]] = []
        for each in people:
            for name in (each.name, *each.aliases):
                self._whole[_words(name)].add(each.id)
            for word in _words(each.name):
                self._parts[word].add(each.id)
            # Players are called by their accounts, too.
            if each.account:
                self._whole[_words(each.account)].add(each.id)
                calls += [(word, each.id) for word in _words(each.account)[:1] if word[3:]]
        self._accounts = {word: who for word, who in calls if word not in self._parts}
        self._longest = max(map(len, self._whole), default=0)
        self._leads = {words[0] for words in self._whole if words[1:]}
        for who, word in epithets:
            self._whole.setdefault((loosely(word),), {who})
            self._parts.setdefault(loosely(word), {who})
        self._epithets = {loosely(word)[: _SHORTEST + 1] for _, word in epithets}
        self._hints = {loosely(word): who for who, word in hints[::-1]}
        self._meant = functools.lru_cache(_WORDS_KEPT)(self._meaning_of)
        self._owner = functools.lru_cache(_WORDS_KEPT)(self._owner_of)

    def _owner_of(self, word: str) -> int | None:
        stems = self._stems(_plain(word)) if word[3:] else ()
        return next((self._hints[each] for each in stems if each in self._hints), None)

    def hints(self, tokens: Sequence[Token]) -> Iterator[Mention]:
        for token in tokens if self._hints else ():
            if who := self._owner(token.word):
                yield Mention(
                    token.start, token.end, token.sentence, people=frozenset([who]), is_hint=True
                )

    def _stems(self, word: str) -> list[str]:
        cuts = range(len(word) - 1, _SHORTEST - 1, -1) if self._bends else ()
        return [word, *(word[:n] for n in cuts if _ENDING.fullmatch(word[n:]))]

    def _meaning_of(self, word: str, may_be_short: bool) -> tuple[frozenset[int], bool]:
        """Whom one word may mean, and whether it has an ending."""
        stems = self._stems(word)
        for stem in stems if len(word) >= _SHORTEST or may_be_short else ():
            if found := self._whole.get((stem,)) or (stem[2:] and self._parts.get(stem)):
                return frozenset(found), stem != word
        if may_be_short and word in self._accounts:
            return frozenset([self._accounts[word]]), False
        for stem in stems:
            # A long word is no name by chance, so it needs no capital.
            if len(stem) >= (_SHORTEST if may_be_short else 7):
                roots = [stem, *([_PET.sub("", stem)] if may_be_short else [])]
                for root in (each for each in roots if len(each) >= _SHORTEST):
                    if named := [self._parts[p] for p in self._parts if p.startswith(root)]:
                        return frozenset().union(*named), stem != word
        return frozenset(), False

    def _phrase(self, words: Sequence[str], at: int) -> tuple[int, frozenset[int], bool] | None:
        for size in range(min(self._longest, len(words) - at), 1, -1):
            last = words[at + size - 1]
            for stem in self._stems(last):
                if found := self._whole.get((*words[at : at + size - 1], stem)):
                    return size, frozenset(found), stem != last
        return None

    def names(
        self, tokens: Sequence[Token], cues: Sequence[Mention], is_terse: bool
    ) -> Iterator[Mention]:
        """In a terse line, such as a roll's reason, even a shortened name may lack its capital."""
        spoken = [each for each in tokens if each.word[0].isalnum()]
        words = [_plain(each.word) for each in spoken]
        common = {each.start for each in cues if each.cue in ("common", "ordinal")}
        cued = {each.start for each in cues}
        befores = {each.end for each in cues if each.cue == "towards"}
        afters = {each.start for each in cues if each.cue == "towards-after"}
        end = 0
        for at, token in enumerate(spoken):
            if token.start < end:
                continue
            found = self._phrase(words, at) if words[at] in self._leads else None
            if found:
                size, people, is_bent = found
            elif token.start in common or token.word.isdecimal():
                continue
            else:
                may_be_short = (is_terse or token.text[0].isupper()) and token.start not in cued
                size, (people, is_bent) = 1, self._meant(words[at], may_be_short)
            if people:
                end = spoken[at + size - 1].end
                is_led = any(0 <= token.start - each <= 5 for each in befores)
                is_object = is_bent or is_led or end + 1 in afters
                yield Mention(
                    token.start,
                    end,
                    token.sentence,
                    people=people,
                    is_object=is_object,
                    is_epithet=words[at][: _SHORTEST + 1] in self._epithets
                    and token.text.islower(),
                )


cast_of = functools.lru_cache(maxsize=16)(Cast)
"""The same object for the same names, so that what it has read need not be read again."""


def _plain(word: str) -> str:
    return word if word.isascii() else loosely(word)
