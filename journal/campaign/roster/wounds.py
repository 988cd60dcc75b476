"""Reading a cell of wounds, such as `severe 4 left arm; light`."""

import re

from attrs import define

from journal.campaign.roster.layout import value_of
from journal.campaign.roster.vocabulary import Vocabulary
from journal.errors import Refusal
from rules.tables import MOST_HP, Rules
from rules.typed import NOTHING, choose, loosely, maybe_label, nearest, whole

NO_CARE = "none"
NEGATIVE = NOTHING | {"no", "nem", "non", "false", "hamis", "faux", "0"}

_UNTREATED = NOTHING | {
    "untreated",
    "ellatatlan",
    "kezeletlen",
    "non soignee",
    "non traitee",
    "sans soins",
}
_FILLERS = frozenset({"wound", "seb", "serules", "blessure", "-", "–", "—"})
_NUMBER = r"[0-9]+(?:[.,][0-9]+)?"
_UNIT = r"(?:\s*(?:hp|[eé]p|pv)\b)"
_OPEN = r"(?:open|nyitva|nyitott|ouverts?|restants?)"
_SHARE = re.compile(rf"({_NUMBER})\s*/\s*({_NUMBER}){_UNIT}?(?:\s*{_OPEN}\b)?", re.I)
_STILL_OPEN = re.compile(
    rf"\b{_OPEN}[\s:=]*({_NUMBER}){_UNIT}?|({_NUMBER}){_UNIT}?\s*{_OPEN}\b", re.I
)
_AMOUNT = re.compile(rf"(?<!\w)[−-]?({_NUMBER})({_UNIT}|(?!\w))", re.I)
_TIMES = re.compile(r"[0-9]\s*[x×](?![^\W\d])|(?<![^\W\d])[x×]\s*[0-9]", re.I)
_COMMA = re.compile(r"(?<![0-9]),|,(?![0-9])")
_WORSENED = frozenset({"worsened", "romlott", "aggravee"})
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')
_LONGEST_TERM = 3


@define
class Wound:
    severity: str | None = None
    hp: int | None = None
    """What it cost when it was fresh."""
    open: int | None = None
    part: str | None = None
    care: str | None = None
    """None where the row's care holds; `NO_CARE` where it does not."""
    has_worsened: bool = False

    def cost(self, rules: Rules) -> int:
        return self.open or self.hp or rules.severities[self.severity or ""].damage

    def may_have_worsened(self, rules: Rules) -> bool:
        """A roster's wounds have had time to decay, but hardly by a whole severity."""
        own = rules.severities.get(self.severity or "")
        if own is None or self.has_worsened:
            return self.has_worsened
        return not any(
            own.damage < row.damage <= self.cost(rules) for row in rules.severities.values()
        )


def read_care(text: str, words: Vocabulary) -> str:
    if not text or loosely(text) in _UNTREATED | NEGATIVE:
        return NO_CARE
    return choose(text, words.choices("care"), words.aliases("care"))


def read_wounds(cell: str, words: Vocabulary) -> list[Wound]:
    if loosely(cell) in NEGATIVE:
        return []
    # A body part in quotes may hold anything, so a private letter stands for it meanwhile.
    parts = {chr(0xF0000 + n): text for n, text in enumerate(_QUOTED.findall(cell))}
    letters = iter(parts)
    cell = _QUOTED.sub(lambda _: next(letters), cell)
    listed = filter(None, (value_of(each.strip()) for each in re.split(r"[;|+\n]", cell)))
    found = [_read_wound(text, words) for each in listed for text in _at_commas(each, words)]
    for wound in found:
        wound.part = maybe_label(
            "".join(parts.get(c, c) for c in wound.part or "").replace('""', '"')
        )
    return found


def _unclear(text: str, words: Vocabulary) -> Refusal:
    severity = max(
        words.rules.severities, key=lambda k: words.rules.severities[k].damage, default=""
    )
    return Refusal(
        "“{text}” is no clear wound. Write its severity or HP, then the body part, and put a "
        "semicolon between wounds, like this: {example}",
        text=text[:100],
        example=f"{severity} 4 arm; 2 head".strip(),
    )


def _at_commas(text: str, words: Vocabulary) -> list[str]:
    """A comma parts two wounds only where both are written the same way."""
    texts: list[str] = []
    ways = []
    for piece in _COMMA.split(text):
        has_severity = bool(_take_terms(_words_of(piece), "wounds", words))
        is_wound = has_severity or bool(_AMOUNT.search(_STILL_OPEN.sub(" ", piece)))
        if is_wound:
            ways.append(has_severity)
        if is_wound or not texts:
            texts.append(piece.strip())
        else:
            texts[-1] += f",{piece}"
    if len(ways) <= 1:
        return [text]
    if len(set(ways)) > 1 or len(texts) > len(ways):
        raise _unclear(text, words)
    return texts


def _words_of(text: str) -> list[str]:
    parted = (word.strip(".") for word in re.split(r"[\s,:()\[\]•·]+", text))
    return [word for word in parted if word and loosely(word) not in _FILLERS]


def _take_terms(loose: list[str], table: str, words: Vocabulary) -> list[str]:
    """Remove the words that name a row of this table, and give those rows."""
    found = []
    for length in range(_LONGEST_TERM, 0, -1):
        for start in range(len(loose) - length, -1, -1):
            phrase = " ".join(loose[start : start + length])
            is_none = table == "care" and loosely(phrase) in _UNTREATED
            if term := NO_CARE if is_none else words.row(table, phrase):
                found.append(term)
                del loose[start : start + length]
    return found


def _read_wound(text: str, words: Vocabulary) -> Wound:
    shares, rest = _SHARE.findall(text), _SHARE.sub(" ", text)
    opens = [share[0] for share in shares] + [a or b for a, b in _STILL_OPEN.findall(rest)]
    rest = _STILL_OPEN.sub(" ", rest)
    sizes = [share[1] for share in shares] + [number for number, _ in _AMOUNT.findall(rest)]
    loose = _words_of(_AMOUNT.sub(" ", rest))
    severities, cares = _take_terms(loose, "wounds", words), _take_terms(loose, "care", words)
    has_worsened = bool(severities) and any(loosely(word) in _WORSENED for word in loose)
    part = maybe_label(" ".join(w for w in loose if not (has_worsened and loosely(w) in _WORSENED)))
    for table, terms in (("wounds", severities), ("care", cares)):
        if not terms:
            _refuse_misspelt(loose, table, words)
    # “2 light” may be two wounds, or one of 2 HP.
    first = _AMOUNT.match(rest)
    is_count = _TIMES.search(text) or (severities and first and not first[2])
    if (
        is_count
        or not (severities or sizes)
        or max(map(len, (opens, sizes, severities, cares))) > 1
    ):
        raise _unclear(text, words)
    hp, still_open = (
        whole(value_of(n[0]), "HP", 1, MOST_HP) if n else None for n in (sizes, opens)
    )
    if hp and still_open and still_open > hp:
        raise _unclear(text, words)
    care = next(iter(cares), None)
    if severities:
        return Wound(severities[0], None, still_open or hp, part, care, has_worsened)
    return Wound(None, hp, still_open, part, care)


def _refuse_misspelt(loose: list[str], table: str, words: Vocabulary) -> None:
    """Or the word would pass for a body part."""
    for word in loose:
        # The first letter tells “right” from “light”.
        known = (*words.choices(table), *words.aliases(table))
        alike = [each for each in known if loosely(each)[:1] == loosely(word)[:1]]
        if guess := nearest(word, alike, 0.8):
            raise Refusal(
                "“{word}” is not known here. Did you mean {nearest}?",
                word=word,
                nearest=words.row(table, guess) or guess,
            )


def made_up(hp: int, rules: Rules) -> Wound:
    """A wound for HP that are missing with no reason given. Never one of the deadly kind."""
    rows = sorted((r.damage, name) for name, r in rules.severities.items() if not r.deadly)
    if not rows:
        return Wound(hp=hp)
    return Wound(
        ([row for row in rows if row[0] <= hp] or rows[:1])[-1][1], open=hp, has_worsened=True
    )
