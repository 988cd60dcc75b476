"""Finding characters in a line of a post, by their names as people bend and shorten them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from journal.drafting.lexicon import Mention, Token
from rules.typed import loosely
from rules.world import Character

_ENDING = re.compile(
    # Hungarian cases, without their accents. -val takes on the name's last consonant.
    r"[aeo]?t|r[ae]|n[ae]k|h[eo]z|[a-z]{1,2}[ae]l|[brt]ol|b[ae]n?|[eo]?n|ert|e|ek|ig|kent"
)
_PET = re.compile("(y|ie|i|ika|ike|ka|ke|o|ou)$")
_SHORTEST = 3


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+|[0-9]+", loosely(text)))


class Cast:
    def __init__(
        self, people: Iterable[Character], aliases: Mapping[int, Sequence[str]], bends: bool
    ) -> None:
        """`bends` where the thread's language puts endings on names."""
        self._bends = bends
        self._whole: dict[tuple[str, ...], set[int]] = defaultdict(set)
        self._parts: dict[str, set[int]] = defaultdict(set)
        self._known: dict[tuple[str, bool], tuple[frozenset[int], bool]] = {}
        self._epithets: set[str] = set()
        self._hints: dict[str, int] = {}
        self._accounts: dict[str, int] = {}
        calls: list[tuple[str, int]] = []
        for each in people:
            for name in (each.name, *aliases.get(each.id, ())):
                self._whole[_words(name)].add(each.id)
            for word in _words(each.name):
                self._parts[word].add(each.id)
            # Players are called by their accounts, too.
            if each.player and not each.npc:
                self._whole[_words(each.player)].add(each.id)
                calls += [(word, each.id) for word in _words(each.player)[:1] if word[3:]]
        for word, who in calls:
            if word not in self._parts:
                self._accounts[word] = who
        self._longest = max(map(len, self._whole), default=0)

    def call(self, who: int, word: str) -> None:
        """Learn what else the thread calls them, such as `the foreman`."""
        self._whole.setdefault((loosely(word),), {who})
        self._parts.setdefault(loosely(word), {who})
        self._epithets.add(loosely(word)[: _SHORTEST + 1])
        self._known.clear()

    def hint(self, who: int, word: str) -> None:
        self._hints.setdefault(loosely(word), who)

    def hints(self, tokens: Sequence[Token]) -> Iterator[Mention]:
        for token in tokens if self._hints else ():
            stems = self._stems(_plain(token.word)) if token.word[3:] else ()
            if who := next((self._hints[each] for each in stems if each in self._hints), None):
                yield Mention(
                    token.start, token.end, token.sentence, people=frozenset([who]), is_hint=True
                )

    def _stems(self, word: str) -> list[str]:
        cuts = range(len(word) - 1, _SHORTEST - 1, -1) if self._bends else ()
        return [word, *(word[:n] for n in cuts if _ENDING.fullmatch(word[n:]))]

    def _meant(self, word: str, may_be_short: bool) -> tuple[frozenset[int], bool]:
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
        at = 0
        while at < len(spoken):
            token, found = spoken[at], self._phrase(words, at)
            if not found and token.start not in common and not token.word.isdecimal():
                key = words[at], (is_terse or token.text[0].isupper()) and token.start not in cued
                if key not in self._known:
                    self._known[key] = self._meant(*key)
                found = 1, *self._known[key]
            size, people, is_bent = found or (1, frozenset(), False)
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
            at += size


def _plain(word: str) -> str:
    return word if word.isascii() else loosely(word)
