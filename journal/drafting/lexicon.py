"""Finding a game's cue words in a line of a post."""

import functools
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

import rules as package
from rules.system import System
from rules.typed import loosely

_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+|[^\s_]")
_PART = re.compile(r"[0-9]+|\*?[^\W\d_]+\*?|[^\s_]")
_MARKUP = re.compile(r"\[/?[a-zA-Z]+(?:=[^\]]{0,80})?\]|[*~`]+")
_LONGEST_LINE = 5000
_SHARED = Path(package.__file__).parent
_GAP = 3
"""The words that a ~ may stand for."""
_LONG_ENOUGH = 4
"""A shorter word without its accents is too often another word."""
_WORDS_KEPT = 16384


# Structs, as a thread has tens of thousands, and they are made many times as fast.
class Token(Struct, frozen=True, gc=False):
    text: str
    word: str
    """In lower case."""
    start: int
    end: int
    sentence: int
    is_plain: bool
    """Its whole line has no accent, so it may have lost its own."""


class Mention(Struct, frozen=True, gc=False):
    """A cue, or else a name."""

    start: int
    end: int
    sentence: int
    cue: str = ""
    figure: int | None = None
    people: frozenset[int] = frozenset()
    """Whom the name may mean."""
    lemma: str = ""
    """The cue's word, without its ending."""
    is_object: bool = False
    is_epithet: bool = False
    """The thread seems to call them so."""
    is_hint: bool = False
    """No name, but a word that has gone with them, such as their weapon."""


def unmarked(line: str) -> str:
    """With blanks for its BBCode and Markdown, so that its words keep their places."""
    return _MARKUP.sub(lambda tag: " " * len(tag[0]), line)


def tokens_of(line: str) -> list[Token]:
    tokens: list[Token] = []
    sentence, is_plain, is_stopped = 0, line.isascii(), False
    plain = unmarked(line[:_LONGEST_LINE].replace("’", "'"))
    for found in _TOKEN.finditer(plain):
        text, (start, end) = found[0], found.span()
        if is_stopped and text not in ".!?…":
            # A Hungarian ordinal ends in a full stop.
            is_ordinal = tokens[1:] and tokens[-2].text.isdecimal() and text.islower()
            sentence += not (is_ordinal and text.startswith(("kör", "kat", "szint")))
        is_stopped = text in ".!?…"
        tokens.append(Token(text, text.lower(), start, end, sentence, is_plain))
    return tokens


@functools.cache
def _tables(folder: Path) -> list[tuple[str, str, list[str]]]:
    file = folder / "cues.toml"
    table = tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    return [
        (cue, language, words.split())
        for cue, languages in table.items()
        for language, words in languages.items()
    ]


@functools.cache
def action_cues(system: System) -> frozenset[str]:
    """Those that say what a roll is for."""
    own = (cue for cue, _, _ in _tables(system.folder) if not cue.startswith("gear-"))
    return frozenset({"shot", *system.verbs, *own}) - {"round", "wound", "roll"}


def languages_of(lines: Iterable[str]) -> frozenset[str]:
    """By their commonest words. Where nothing tells, all of them."""
    words = Counter(" ".join(lines).lower().split())
    common = {language: own for cue, language, own in _tables(_SHARED) if cue == "common"}
    counts = {language: sum(words[each] for each in own) for language, own in common.items()}
    most = max(counts.values())
    return frozenset(name for name, count in counts.items() if most < 12 or count * 2 >= most)


@functools.lru_cache(maxsize=65536)
def _fits(part: str, word: str, is_plain: bool) -> bool:
    if part == "#":
        return word.isdecimal() and len(word) < 7
    stem = part.strip("*")
    if word.isascii() and len(stem) >= _LONG_ENOUGH - is_plain:
        stem = loosely(stem)
    if part.startswith("*"):
        return stem in word if part.endswith("*") else word.endswith(stem)
    return word.startswith(stem) if part.endswith("*") else word == stem


def _matched(
    parts: Sequence[str], tokens: Sequence[Token], at: int
) -> tuple[int, int | None] | None:
    """Where the match ends, and its number."""
    if not parts:
        return at, None
    if parts[0] == "~":
        ends = (_matched(parts[1:], tokens, at + gap) for gap in range(_GAP + 1))
        return next(filter(None, ends), None)
    if at >= len(tokens) or not _fits(parts[0], tokens[at].word, tokens[at].is_plain):
        return None
    rest = _matched(parts[1:], tokens, at + 1)
    return (rest[0], int(tokens[at].word)) if rest and parts[0] == "#" else rest


class _Pattern(Struct, frozen=True):
    cue: str
    first: str
    rest: tuple[str, ...]
    lemma: str


class Lexicon:
    def __init__(self, tables: Iterable[tuple[str, Iterable[str]]]) -> None:
        self._by_start: dict[str, list[_Pattern]] = defaultdict(list)
        for cue, words in tables:
            for word in words:
                first, *rest = parts = _PART.findall(word)
                start = "" if first[0] in "*#" else loosely(first.rstrip("*"))[:2]
                lemma = " ".join(parts).strip("*")
                self._by_start[start].append(_Pattern(cue, first, tuple(rest), lemma))
        self._starting = functools.lru_cache(_WORDS_KEPT)(self._patterns_of)

    def _patterns_of(self, word: str, is_plain: bool) -> list[_Pattern]:
        near = (*self._by_start.get(loosely(word)[:2] or word, ()), *self._by_start[""])
        return [each for each in near if _fits(each.first, word, is_plain)]

    def cues(self, tokens: Sequence[Token]) -> Iterator[Mention]:
        for at, token in enumerate(tokens):
            for each in self._starting(token.word, token.is_plain):
                if found := _matched(each.rest, tokens, at + 1):
                    end = tokens[found[0] - 1].end
                    figure = int(token.word) if each.first == "#" else found[1]
                    yield Mention(
                        token.start, end, token.sentence, each.cue, figure, lemma=each.lemma
                    )


@functools.cache
def lexicon_of(system: System, languages: frozenset[str], has_own_rolls: bool) -> Lexicon:
    return Lexicon(
        (cue, words)
        for cue, language, words in (*_tables(_SHARED), *_tables(system.folder))
        if language in ("any", *languages) and (has_own_rolls or not cue.startswith("own-"))
    )
