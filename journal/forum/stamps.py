"""The shapes in which forums print a date, in Hungarian, French and English.

A stamp holds only what the text says. `dates` supplies the rest.
"""

import contextlib
import datetime
import re

from attrs import evolve, frozen

from rules.typed import loosely

_LONGEST = 80


def _numbered(*spellings: str) -> dict[str, int]:
    return {word: n for n, words in enumerate(spellings) for word in words.split()}


_MONTHS = _numbered(
    "",
    "jan january janv janvier januar",
    "feb february fev fevr fevrier febr februar",
    "mar march mars marc marcius",
    "apr april avr avril aprilis",
    "may mai maj majus",
    "jun june juin junius",
    "jul july juil juill juillet julius",
    "aug august aou aout augusztus",
    "sep sept september septembre szep szept szeptember",
    "oct october octobre okt oktober",
    "nov november novembre",
    "dec december decembre",
)
_WEEKDAYS = _numbered(
    "mon monday lun lundi het hetf hetfo",
    "tue tues tuesday mar mardi kedd",
    "wed wednesday mer mercredi sze szer szerda",
    "thu thur thurs thursday jeu jeudi csut csutortok",
    "fri friday ven vendredi pen pent pentek",
    "sat saturday sam samedi szo szom szomb szombat",
    "sun sunday dim dimanche vas vasarnap",
)
_DAYS_AGO = _numbered("today aujourd'hui ma", "yesterday hier tegnap", "tegnapelott")
_FILLERS = {"at", "on", "of", "the", "a", "le", "kor", "an", "en"}
_FILLERS |= {"st", "nd", "rd", "th", "er"}
# Weekday, day, month and year, in each order that a forum prints them.
_SHAPES = re.compile(r"W?(?:DM|MD)Y?|YMDW?|MDW|WYMD|W")

_CLOCK = re.compile(
    r"(?:\b(de|du)\. ?)?(?<![\d:])(\d\d?) ?(?::|h ?)(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?!\d)"
    r"(?: ?([ap])\.?m\b\.?| (de|du)\b\.?)?"
    r"(?: ?\(?(z\b|(?:utc|gmt)(?: ?[+-] ?\d\d?(?::?\d\d)?)?|[+-]\d\d:?\d\d$)\)?)?"
)
_OFFSET = re.compile(r"(?:z|utc|gmt)? ?(?:([+-]) ?(\d\d?)(?::?([0-5]\d))?)?")
_NUMERIC = re.compile(r"(?<!\d)(\d{4}|\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?!\d)t?")
_DASHED = re.compile(r"(?<![\d-])(\d\d?-[a-z]{3,4})-(\d\d)(?!\d)")
_TOKEN = re.compile(r"'\d\d\b|\d+|[^\W\d_]+(?:'hui)?|[^\s.,:|@/()»•·–—-]")
_JUST_NOW = re.compile(
    r"less than a minute ago|a moment ago|just now|il y a moins d'une minute|a l'instant"
    r"|il y a un instant|kevesebb,? mint egy perce|epp most"
)
_AGO = re.compile(
    r"(?P<before>il y a )?(?P<count>\d{1,4}|an?|one|une?|egy) (?P<unit>[a-z]+)"
    r"(?(before)|(?: ago| ezelott|(?<=perce)|(?<=ja)))"
)
_SECONDS = {
    1: "second seconds seconde secondes masodperce masodperccel",
    60: "minute minutes min perce perccel",
    3600: "hour hours heure heures oraja oraval",
    86400: "day days jour jours napja nappal",
}
_UNITS = {word: seconds for seconds, words in _SECONDS.items() for word in words.split()}


@frozen(kw_only=True)
class Stamp:
    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    clock: datetime.time | None = None
    zone: datetime.tzinfo | None = None
    days_ago: int | None = None
    ago: datetime.timedelta | None = None
    swappable: bool = False
    """Day and month are both numbers, in the order printed, and may be the other way round."""
    twelve_hours: bool = False


def parse(raw: str) -> Stamp | None:
    text = " ".join(raw.split())
    if not text or len(text) > _LONGEST:
        return None
    with contextlib.suppress(ValueError):  # the 25th hour, or the 31st of June
        text = loosely(text).replace("−", "-")
        return _iso(text) or _counted(text) or _ago(text) or _written(text)
    return None


def ending(text: str) -> str:
    """The date with which a line such as `by Anna » Today, 9:15` ends. Empty if there is none."""
    words = text[-_LONGEST:].split()
    for start, word in enumerate(words):
        if word[0].isalnum() and (loosely(word) not in _FILLERS or words[-1] == "ago"):
            tail = " ".join(words[start:])
            stamp = None if tail.isdecimal() else parse(tail)
            if stamp and (stamp.day or stamp.days_ago is not None or stamp.ago is not None):
                return tail
    return ""


def within(text: str) -> str:
    """The longest date in a line such as `Posted: 4 Jan 2025 18:20 Subject: The ford`."""
    words = text[: 3 * _LONGEST].split()[:30]
    ends = (at for at, word in enumerate(words, 1) if re.search(r"\d|^(?:[ap]m|ago)\b", word, re.I))
    return max((ending(" ".join(words[:end][-9:])) for end in ends), key=len, default="")


def offset(text: str) -> datetime.timezone | None:
    """From `UTC+1`, `GMT - 5`, `+01:00` or `Z`."""
    found = _OFFSET.fullmatch(text.strip().lower().replace("−", "-"))
    if not found or not found[0] or int(found[2] or 0) > 14:
        return None
    size = datetime.timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
    return datetime.timezone(-size if found[1] == "-" else size)


def _iso(text: str) -> Stamp | None:
    if not re.match(r"\d{4}-\d\d-\d\d[t ]\d\d:", text):
        return None
    try:
        return _stamp(datetime.datetime.fromisoformat(text.upper()))
    except ValueError:
        return None


def _counted(text: str) -> Stamp | None:
    """A spreadsheet's count of days, or a database's count of seconds."""
    if re.fullmatch(r"[345]\d{4}(?:[.,]\d+)?", text):
        seconds = round(float(text.replace(",", ".")) * 86400)
        return _stamp(datetime.datetime(1899, 12, 30) + datetime.timedelta(seconds=seconds))
    if re.fullmatch(r"[12]\d{9}", text):
        return _stamp(datetime.datetime.fromtimestamp(int(text), datetime.UTC))
    return None


def _stamp(moment: datetime.datetime) -> Stamp:
    year, month, day = moment.timetuple()[:3]
    return Stamp(year=year, month=month, day=day, clock=moment.time(), zone=moment.tzinfo)


def _ago(text: str) -> Stamp | None:
    if _JUST_NOW.fullmatch(text):
        return Stamp(ago=datetime.timedelta())
    found = _AGO.fullmatch(text)
    if not found or found["unit"] not in _UNITS:
        return None
    count = int(found["count"]) if found["count"].isdigit() else 1
    return Stamp(ago=datetime.timedelta(seconds=count * _UNITS[found["unit"]]))


def _written(text: str) -> Stamp | None:
    stamp = Stamp()
    if found := _CLOCK.search(text):
        hour, half = int(found[2]), found[1] or found[5] or found[6]
        if half and hour <= 12:
            hour = hour % 12 + (12 if half in ("p", "du") else 0)
        stamp = Stamp(
            clock=datetime.time(hour, int(found[3]), int(found[4] or 0)),
            zone=offset(found[7] or ""),
            twelve_hours=bool(found[5]),
        )
        text = f"{text[: found.start()]} {text[found.end() :]}"
    text = _DASHED.sub(r"\1 '\2", text)
    numeric = _NUMERIC.search(text)
    words = [word for word in _TOKEN.findall(_NUMERIC.sub(" ", text, 1)) if word not in _FILLERS]
    if numeric:
        only_weekday = len(words) < 2 and all(word in _WEEKDAYS for word in words)
        return _in_numbers(stamp, numeric) if only_weekday else None
    if not words:
        return stamp if stamp.clock is not None else None
    if len(words) == 1 and words[0] in _DAYS_AGO:
        return evolve(stamp, days_ago=_DAYS_AGO[words[0]])
    return _in_words(stamp, words)


def _in_numbers(stamp: Stamp, found: re.Match[str]) -> Stamp:
    first, second, last = int(found[1]), int(found[3]), int(found[4])
    if len(found[1]) == 4:
        return evolve(stamp, year=first, month=second, day=last)
    year = last if len(found[4]) == 4 else 2000 + last
    # Nobody who writes dots puts the month first.
    return evolve(stamp, year=year, month=second, day=first, swappable=found[2] != ".")


def _in_words(stamp: Stamp, words: list[str]) -> Stamp | None:
    # `Mar` is Tuesday in French wherever a month follows it.
    month_at = max((at for at, word in enumerate(words) if word in _MONTHS), default=None)
    parts = []
    for at, word in enumerate(words):
        if at == month_at:
            parts.append(("M", _MONTHS[word]))
        elif word in _WEEKDAYS:
            parts.append(("W", _WEEKDAYS[word]))
        elif re.fullmatch(r"'\d\d", word):
            parts.append(("Y", (1900 if word >= "'70" else 2000) + int(word[1:])))
        elif word.isdecimal() and len(word) in (1, 2, 4):
            parts.append(("Y" if len(word) == 4 else "D", int(word)))
        else:
            return None
    if not _SHAPES.fullmatch("".join(kind for kind, _ in parts)):
        return None
    said = dict(parts).get
    return evolve(stamp, year=said("Y"), month=said("M"), day=said("D"), weekday=said("W"))
