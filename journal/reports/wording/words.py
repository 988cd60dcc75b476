"""The reader's language. An English template is the key of its translations."""

import gettext
from collections.abc import Iterable
from contextvars import ContextVar
from fractions import Fraction

catalogue: ContextVar[gettext.NullTranslations] = ContextVar("catalogue")
_ENGLISH = gettext.NullTranslations()


def _(template: str, /, **values: object) -> str:
    return catalogue.get(_ENGLISH).gettext(template).format(**values)


def _n(one: str, many: str, count: int, /, **values: object) -> str:
    return catalogue.get(_ENGLISH).ngettext(one, many, count).format(**{**values, "count": count})


def term(table: str, key: str) -> str:
    """A word of the rules, such as a severity. One that the GM made up stays as it is."""
    return catalogue.get(_ENGLISH).pgettext(table, key).replace("_", " ")


def slot(key: str) -> str:
    """Where gear is worn, which may share its key with a value of the sheet."""
    return _own_term("slot", key, otherwise="sheet")


def item(table: str, key: str) -> str:
    """A piece of gear. French needs its own word in a slot whose noun has another gender."""
    return _own_term(table, key, otherwise="gear")


def _own_term(table: str, key: str, otherwise: str) -> str:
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


def decimal(number: float) -> str:
    whole, tenths = f"{number:.1f}".split(".")
    return _("{whole}.{tenths}", whole=whole, tenths=tenths)
