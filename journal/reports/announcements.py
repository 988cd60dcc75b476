"""A change of rules, as the players are told of it."""

from journal.campaign.reading.trials import Trial
from journal.replay.compare import Difference
from journal.reports import characters, odds, rule_words
from journal.reports.formats.document import Document, Heading, Line, Verbatim
from journal.reports.wording.voice import Voice, with_details
from journal.reports.wording.words import _, labelled, listing, term
from rules.phrases import N_
from rules.views import CharacterView

_WHEN = {
    "now": N_("from now on"),
    "dawn": N_("from the dawn of day {day}"),
    "beginning": N_("from the beginning"),
}


def rules_of(tried: Trial, *, supposed: bool) -> Document:
    when = _(_WHEN[tried.adoption.start], day=tried.day)
    title = N_("A proposed change of rules, {when}") if supposed else N_("The rules change, {when}")
    return [Heading(_(title, when=when)), *rule_words.changes(tried.keys, tried.day)]


def announcement(voice: Voice, tried: Trial, *, supposed: bool) -> Document:
    if not tried.keys:
        return [Line(_("No difference: these are the rules in force already."))]
    # What would become of them is not told anyway, and would give the secret away.
    untold = tried.unexplained if supposed else ()
    told = (each for each in tried.comparison.characters if each.who not in untold)
    with labelled(tried.labels):
        document = rules_of(tried, supposed=supposed)
        document += [Verbatim(tried.reason)] if tried.reason else []
        changed = [line for each in told if (line := _moved(voice, each))]
    document.append(
        Heading(_("What it would mean today") if supposed else _("What it means today"))
    )
    if untold:
        text = _(
            "Not worked out, as other causes bear on them: {names}", names=voice.listing(untold)
        )
        changed.append(Line(text, indent=True))
    document += changed or [Line(_("No player character's HP change."))]
    fates = [each for each in tried.comparison.fates if each.who not in untold]
    document += characters.fate_lines(voice, fates, supposed=supposed)
    return document + (odds.prospects(voice, tried.prospects) if supposed else [])


def _health(character: CharacterView) -> str:
    own = _("{number} HP", number=f"{character.hp}/{character.max_hp}") if character.max_hp else ""
    state = {"ok": "", "down": _("down"), "dead": _("dead")}[character.condition]
    return listing([own, state, _("dying") if character.dying else ""]) or _("alive")


def _moved(voice: Voice, each: Difference) -> Line | None:
    """A counter that is only new, or a wound that is only renamed, is no news."""
    if not (each.before and each.after):
        return None
    was, now = _health(each.before), _health(each.after)
    old, new = each.before.counters, each.after.counters
    counters = [f"{term('sheet', k)} {old[k]} → {n}" for k, n in new.items() if old.get(k, n) != n]
    text = with_details(f"{was} → {now}", *counters) if was != now else listing(counters)
    return (
        Line(_("{label}: {text}", label=voice.name(each.who), text=text), indent=True)
        if text
        else None
    )
