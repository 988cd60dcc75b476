"""The reader's language. An English template is the key of its translations."""

import contextlib
import functools
import gettext
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from fractions import Fraction
from types import MappingProxyType

from rules.refusals import suggesting

catalogue: ContextVar[gettext.NullTranslations] = ContextVar("catalogue")
date_of: ContextVar[Callable[[int], str] | None] = ContextVar("date_of", default=None)
"""Words a game day's date, where the campaign has a calendar."""
labels: ContextVar[Mapping[tuple[str, str], str]] = ContextVar(
    "labels", default=MappingProxyType({})
)
"""The GM's own words for keys of the rules, by table and key."""
at_terminal: ContextVar[bool] = ContextVar("at_terminal", default=True)
"""Whether the reader types commands, and so has a use for codes, keys and options."""
_ENGLISH = gettext.NullTranslations()
# In Hungarian, the word for a day follows its number.
_DAY = re.compile(r"\{(day|today|earlier)}(?:\. nap\w*)?")


def _(template: str, /, **values: object) -> str:
    return _filled(catalogue.get(_ENGLISH).gettext(template), values)


def _n(one: str, many: str, count: int, /, **values: object) -> str:
    return _filled(catalogue.get(_ENGLISH).ngettext(one, many, count), {**values, "count": count})


def _filled(template: str, values: Mapping[str, object]) -> str:
    """Wherever a sentence names a game day, its date follows."""
    template = suggesting(template, values)
    if worded := date_of.get():
        template, days = _dated(template)
        values = {**values, **{f"{key}_date": worded(int(str(values[key]))) for key in days}}
    return template.format(**values)


@functools.cache
def _dated(template: str) -> tuple[str, list[str]]:
    return _DAY.sub(r"\g<0> ({\1_date})", template), _DAY.findall(template)


def day_cell(day: int) -> str:
    worded = date_of.get()
    return f"{day} ({worded(day)})" if worded else str(day)


@contextlib.contextmanager
def labelled(further: Mapping[tuple[str, str], str]) -> Iterator[None]:
    """For rules that are not in force."""
    token = labels.set({**labels.get(), **further})
    try:
        yield
    finally:
        labels.reset(token)


def term(table: str, key: str) -> str:
    """A word of the rules, such as a severity. One that the GM made up stays as it is."""
    own = labels.get().get((table, key))
    return own or catalogue.get(_ENGLISH).pgettext(table, key).replace("_", " ")


def finding_name(code: str) -> str:
    """A code is English, and says nothing in another language. The hint for `accept` has it."""
    is_english = catalogue.get(_ENGLISH).info().get("language", "en") == "en"
    return code if is_english and at_terminal.get() else term("finding", code)


def slot(key: str) -> str:
    """Where gear is worn, which may share its key with a value of the sheet."""
    return _own_term("slot", key, otherwise="sheet")


def item(table: str, key: str) -> str:
    """A piece of gear. French needs its own word in a slot whose noun has another gender."""
    return _own_term(table, key, otherwise="gear")


def _own_term(table: str, key: str, otherwise: str) -> str:
    if label := labels.get().get((table, key)):
        return label
    own = catalogue.get(_ENGLISH).pgettext(table, key)
    return term(otherwise, key) if own == key else own


def listing(items: Iterable[object]) -> str:
    return ", ".join(str(item) for item in items if item != "")


def percent(chance: Fraction | float) -> str:
    """Never rounds what can happen to 0%, or what can fail to 100%."""
    if chance in (0, 1):
        return _("{number}%", number=int(chance) * 100)
    clamped = min(max(float(chance) * 100, 0.1), 99.9)
    sign = "<" if chance < 0.0005 else ">" if chance > 0.9995 else ""
    return sign + _("{number}%", number=decimal(clamped))


def decimal(number: float, places: int = 1) -> str:
    whole, tenths = f"{number:.{places}f}".split(".")
    return _("{whole}.{tenths}", whole=whole, tenths=tenths)
