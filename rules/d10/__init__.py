"""The d10 game: pools of ten-sided dice, from a Hungarian forum's rulebook."""

from rules.d10 import pools, verbs, words
from rules.d10.state import D10World
from rules.d10.tables import LEAST_SHEET, SHEET_KEYS, SLOTS, D10Rules
from rules.system import System, by_kind
from rules.verbs import SHARED, sheet_verbs

SYSTEM = System(
    name="d10",
    rules=D10Rules,
    world=D10World,
    verbs=by_kind(*SHARED, *sheet_verbs(verbs.read_sheet), *verbs.VERBS),
    words=words.WORDS,
    sheet_keys=lambda rules: SHEET_KEYS,
    gear_keys=SLOTS,
    least_sheet=LEAST_SHEET,
    due=pools.due,
    attacks=pools.attacks,
)
