"""The Jorune game: pools of twenty-sided dice, from French house rules for Skyrealms of Jorune."""

from rules.jorune import pools, verbs, words
from rules.jorune.state import JoruneWorld
from rules.jorune.tables import GEAR_KEYS, LEAST_SHEET, JoruneRules
from rules.system import System, by_kind
from rules.verbs import SHARED, sheet_verbs

SYSTEM = System(
    name="jorune",
    rules=JoruneRules,
    world=JoruneWorld,
    verbs=by_kind(*SHARED, *sheet_verbs(verbs.read_sheet), *verbs.VERBS),
    words=words.WORDS,
    sheet_keys=verbs.sheet_keys,
    gear_keys=GEAR_KEYS,
    least_sheet=LEAST_SHEET,
    due=pools.due,
    attacks=pools.attacks,
)
