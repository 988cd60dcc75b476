"""The words for the facts, changes and findings that every game shares."""

from typing import Any

import attrs

from journal.replay import records
from journal.reports.wording import forum_phrases
from journal.reports.wording.voice import (
    Phrase,
    Phrases,
    Values,
    Voice,
    fields,
    pairs,
    with_details,
)
from journal.reports.wording.words import N_, _, _n, listing, term
from rules import facts
from rules.dice import Pool


def _joining(voice: Voice, fact: facts.AddCharacter) -> str:
    return with_details(
        _("{name} joins the campaign", name=fact.name),
        pairs(fact.sheet),
        fact.player and _("player {name}", name=fact.player),
        fact.npc and _("NPC"),
    )


def _sheet(voice: Voice, fact: facts.SetSheet) -> str:
    return with_details(
        _("The sheet of {name} changes", name=voice.name(fact.who)),
        pairs(fact.sheet),
        fact.player and _("player {name}", name=fact.player),
        fact.player == "" and _("no player"),
        fact.npc and _("NPC"),
        fact.npc is False and _("player character"),
    )


def _equip(voice: Voice, fact: Any) -> str:
    text = voice.say(N_("{who} changes gear"), fields(fact))
    return with_details(text, pairs(fact.gear))


def _leaving(voice: Voice, fact: facts.LeaveFight | facts.EndFight) -> str:
    is_end = isinstance(fact, facts.EndFight)
    template = N_("The fight {fight} ends") if is_end else N_("{who} leaves the fight {fight}")
    care = fact.treat and _("care: {care}", care=term("care", fact.treat))
    return with_details(voice.say(template, fields(fact)), care)


def _wound(voice: Voice, fact: facts.DeclareWound) -> str:
    text = _("{name} is wounded", name=voice.name(fact.who))
    if not fact.size:
        return text
    size = term("wounds", fact.size) if isinstance(fact.size, str) else hp(fact.size)
    return with_details(text, size, fact.part, fact.open and _("{hp} open", hp=hp(fact.open)))


def _treat(voice: Voice, fact: facts.Treat) -> str:
    template = N_("{who} is treated: {care}") if fact.care else N_("{who} is left without care")
    return with_details(voice.say(template, fields(fact)), fact.wound and _wound_id(fact.wound))


def _heal(voice: Voice, fact: facts.Heal) -> str:
    text = _("{name} is healed", name=voice.name(fact.who))
    return with_details(text, fact.hp and hp(fact.hp))


def _told(voice: Voice, told: records.Told) -> str:
    text = voice.say(N_("Told: {who} is wounded by #{cause}"), fields(told))
    return with_details(
        text, told.severity and term("wounds", told.severity), told.damage and hp(told.damage)
    )


def _thread(voice: Voice, thread: records.Thread) -> str:
    if thread.closed:
        return _("The thread {name} is closed", name=thread.name)
    return _("The thread {name} stands at day {day}", name=thread.name, day=thread.day)


def _accept(voice: Voice, ruling: records.Acceptance) -> str:
    place = f"#{ruling.seq}" if ruling.seq else ruling.post
    return _("Accepted as played: {code} at {place}", code=ruling.code, place=place)


def _adoption(voice: Voice, adoption: records.Adoption) -> str:
    return {
        "now": _("New rules, from here on"),
        "dawn": _("New rules, from the dawn of this day"),
        "beginning": _("New rules, from the beginning"),
    }[adoption.start]


def hp(number: int) -> str:
    return _("{number} HP", number=number)


def _wound_id(seq: int) -> str:
    return _("wound #{seq}", seq=seq)


def wound_name(values: Values) -> str:
    severity = values.get("severity")
    return _("{severity} wound", severity=term("wounds", severity)) if severity else _("wound")


def _roll(voice: Voice, values: Values) -> str:
    pool: Pool = values["pool"]
    if values["total"] is None and len(values["faces"]) != pool.count:
        pool = attrs.evolve(pool, count=len(values["faces"]), terms=())
    if pool.counting != "sum":
        dice = voice.pool(pool)
        return _n(
            "{dice}: {count} success", "{dice}: {count} successes", values["score"], dice=dice
        )
    parts = [*(values["faces"] or [values["total"] or 0]), *([pool.bonus] if pool.bonus else [])]
    sum_of = " + ".join(map(str, parts)).replace("+ -", "- ")
    total = f"{sum_of} = {values['score']}" if parts[1:] else values["score"]
    return _("{label}: {text}", label=voice.pool(pool), text=total)


def _wrong_pool(voice: Voice, values: Values) -> str:
    due = f"{values['due']}d{values['sides']}"
    if "thrown_sides" in values:
        return voice.say(N_("{who} threw d{thrown_sides}s where {due} were due."), values, due=due)
    if values["thrown"] is None:
        return voice.say(
            N_("{who} gave a total of {total}, which {due} cannot make."), values, due=due
        )
    return _n(
        "{who} threw {count} die where {due} were due.",
        "{who} threw {count} dice where {due} were due.",
        values["thrown"],
        **voice.worded({**values, "due": due}),
    )


def _missing_dice(voice: Voice, values: Values) -> str:
    option = "--dice" if values["die"] == "faces" else "--" + values["die"].replace("_", "-")
    template = N_("A roll of {due}d{sides} by {who} is missing here ({option}).")
    return voice.say(template, values, option=option)


def _dangling(voice: Voice, values: Values) -> str:
    template = {
        "character": N_("It names {name}, who is not in the story at that point."),
        "fight": N_("It belongs to a fight (#{number}) that is not going on at that point."),
        "wound": N_("It names wound #{number}, which is not open at that point."),
        "row": N_("It names “{number}”, which the rules then in force do not have."),
    }[values["what"]]
    name = voice.name(values["name"]) if values["what"] == "character" else ""
    return _(template, name=name, number=values["name"])


_FACTS: dict[str, Phrase] = {
    "init": N_("The campaign {name} begins"),
    "rules": _adoption,
    "language": lambda voice, chosen: _(
        "The campaign's language: {language}",
        language=term("language", chosen.language or "system"),
    ),
    "told": _told,
    "accept": _accept,
    "thread": _thread,
    "day": N_("A new day dawns"),
    "character-add": _joining,
    "character-set": _sheet,
    "character-rename": lambda voice, fact: _(
        "Character #{seq} is now called {name}", seq=fact.who, name=fact.name
    ),
    "character-pause": N_("{who} is paused: days pass them by"),
    "character-resume": N_("{who} is back in play"),
    "character-retire": N_("{who} retires"),
    "equip": _equip,
    "rest": N_("Resting: {members}"),
    "travel": N_("Travelling: {members}"),
    "fight-start": N_("The fight {name} starts: {members}"),
    "fight-join": N_("Joining the fight {fight}: {members}"),
    "fight-leave": _leaving,
    "fight-end": _leaving,
    "round": N_("A round ends in the fight {fight}"),
    "wound": _wound,
    "treat": _treat,
    "drink": N_("{who} drinks a potion: {potion}"),
    "heal": _heal,
}

_CHANGES: dict[str, Phrase] = {
    "roll": _roll,
    "attack-wins": N_("{opening} beats {answer}: a hit, by a margin of {margin}"),
    "answer-holds": N_("{opening} does not beat {answer}: the defence holds"),
    "wound": lambda voice, v: with_details(
        _("{wound}, declared by the GM", wound=wound_name(v)), v["part"]
    ),
    "decay": lambda voice, v: _n(
        "wound #{wound} worsens after {count} dawn untreated",
        "wound #{wound} worsens after {count} dawns untreated",
        v["dawns"],
        wound=v["wound"],
    ),
    "blow": lambda voice, v: with_details(wound_name(v), v["part"]),
    "maximum": N_("the maximum goes from {old} to {new}"),
    "unexplained": N_("other causes"),
    "care": N_("rest under care: {care}"),
    "potion": N_("potion: {potion}"),
    "heal": N_("healed by the GM"),
    "died": N_("{who} dies for want of care"),
    "died-at-zero": N_("{who} dies at 0 HP"),
    "closed": N_("wound #{wound} closes"),
    "limb-works": N_("works again: {part}"),
    "care-given": lambda voice, v: _n(
        "{who}: {count} wound under care ({care}), {rate} HP a day",
        "{who}: {count} wounds under care ({care}), {rate} HP a day in all",
        v["count"],
        **voice.worded(v),
    ),
    "care-removed": lambda voice, v: _n(
        "{count} wound is untreated again", "{count} wounds are untreated again", v["count"]
    ),
    "care-unchanged": N_("{who} has no open wound whose care this changes"),
    "potion-ticks": lambda voice, v: _n(
        "it gives {gain} HP at the end of this round",
        "it gives {gain} HP at the end of each of {count} rounds, from this one on",
        v["count"],
        gain=v["gain"],
    ),
    "unhurt": N_("{who} has no open wound, so nothing changes"),
    "potion-waits": N_("it takes effect after the fight"),
    "owed": lambda voice, v: _n(
        "{who} takes the {count} dawn that passed during the fight",
        "{who} takes the {count} dawns that passed during the fight",
        v["count"],
        **voice.worded(v),
    ),
    "round": N_("round {round} begins"),
    "assumed": lambda voice, v: _(
        "not given, so taken as {value}: {keys}",
        value=v["value"],
        keys=listing(term("sheet", key) for key in v["keys"]),
    ),
}

_FINDINGS: dict[str, Phrase] = {
    "wrong-pool": _wrong_pool,
    "missing-dice": _missing_dice,
    "dangling": _dangling,
    "acts-while-out": lambda voice, v: voice.say(
        N_("{who} rolls while dead.") if v["dead"] else N_("{who} rolls while down."), v
    ),
    "target-dead": N_("{who} is dead already."),
    "open-too-high": N_("{who} is given a wound of {damage} HP with {open} HP still open."),
    "orphan": N_("{who} answers #{against}, but no such roll is waiting for them."),
    "unanswered": N_("{other} has not answered this roll by {who}, and it lapses."),
    "already-fighting": N_("{who} is in the fight {fight} already."),
    "no-fight": N_("{who} and {other} are not in a fight together."),
    "second-action": N_("{who} has no action left in this round."),
    "no-weapon": N_("{who} has no ranged weapon."),
    "out-of-range": N_("{who} aims at {distance} m, but the weapon reaches {reach} m."),
}

PHRASES = Phrases(
    facts=_FACTS | forum_phrases.FACTS,
    changes=_CHANGES,
    findings=_FINDINGS | forum_phrases.FINDINGS,
    due={
        "melee": N_("{who} may attack with {dice}."),
        "ranged": N_("{who} may shoot with {dice}."),
        "defend": N_("{who} must defend with {dice}. The roll to answer: #{against}, by {other}."),
    },
    outcomes={
        "success": N_("at least one success"),
        "miss": N_("no hit"),
        "any-wound": N_("any wound"),
    },
)
