"""A dispute as a text to post: the claim, the evidence, the decision and what it changed."""

import difflib
import itertools
from collections.abc import Iterator
from fractions import Fraction

from attrs import evolve

from journal.audit.luck import Luck
from journal.campaign.reading.dockets import Docket
from journal.campaign.reading.dossiers import Dossier, Version
from journal.campaign.reading.inquiry import Examined
from journal.campaign.reading.judgements import Deed, Judgement
from journal.campaign.reading.logbook import Entry
from journal.forum.posts import is_given_id
from journal.replay.compare import Difference
from journal.replay.records import Record
from journal.reports import characters, luck, summaries
from journal.reports.formats.document import Document, Heading, Line, Verbatim
from journal.reports.wording.voice import Voice, fields, hp, pairs, with_details, wound_name
from journal.reports.wording.words import _, decimal, listing, percent, term
from rules import system
from rules.facts import Answer, Fact
from rules.views import CharacterView, WoundView


def verdict(docket: Docket) -> str:
    return {None: _("open"), "upheld": _("upheld"), "rejected": _("rejected")}[docket.verdict]


def ruling(voice: Voice, case: Judgement, *, supposed: bool = False) -> Document:
    docket = case.docket
    values = {"name": docket.dispute.claimant, "state": verdict(docket)}
    return [
        Heading(_("The claim from {name}: {state}", **values)),
        Verbatim(docket.entry.texts.get("claim") or _("(erased)")),
        Heading(_("The evidence")),
        *_evidence(voice, case),
        *odds(case),
        *decision(voice, case, supposed=supposed),
    ]


def _told(voice: Voice, fact: Fact | Record) -> str:
    """Readers of the forum do not know the number of the roll that it answers."""
    text = voice.fact(fact)
    if not isinstance(fact, Answer):
        return text
    verb, roll = system.load(voice.names.game).verbs[fact.KIND], getattr(fact, "roll_name", None)
    name = voice.name(fact.who)
    if roll or fact.KIND != "defend":
        what = term("rolls", roll) if roll else _(verb.label)
        head = _("{name} rolls ({roll})", name=name, roll=what)
    else:
        head = _("{name} defends", name=name)
    return text.replace(voice.say(verb.told, fields(fact)), head, 1)


def _evidence(voice: Voice, case: Judgement) -> Document:
    """A post was written before its roll was recorded, whenever it was saved."""
    timed = [((e.event.seq, 1), _entry(voice, e, case)) for e in case.entries]
    for post in case.posts:
        cited = ((e.event.seq, e.citation) for e in case.entries)
        users = [seq for seq, c in cited if c and (c.post == post.key or c.ref == post.ref)]
        timed.append(((min(users, default=0), 0), _post(post)))
        for old, new in itertools.pairwise(post.versions):
            timed.append(((new.seq, 0), _edit(post, old, new)))
        # Its first version stays ahead of the others.
        if post.versions[1:] and post.versions[1].seq < min(users, default=0):
            timed[-len(post.versions)] = (post.versions[0].seq, 0), _post(post)
    return [block for _time, blocks in sorted(timed, key=lambda e: e[0]) for block in blocks]


def _saved(version: Version) -> str:
    return version.recorded_at[:16].replace("T", " ") + " UTC"


def _post(post: Dossier) -> Document:
    first = post.versions[0]
    saved = first.saved
    written = saved.posted_at[:16].replace("T", " ") if saved.posted_at else saved.date
    name = post.versions[-1].saved.author
    numbered = _("Post {post} by {name}", post=post.ref, name=name)
    title = _("A post by {name}", name=name) if is_given_id(post.ref) else numbered
    return [
        Line(with_details(title, written, saved.edited and _("marked as edited")), url=post.url),
        Line(_("When it was saved, on {time}, it read:", time=_saved(first))),
        Verbatim(_("(erased)") if first.lines is None else "\n".join(first.lines)),
    ]


def _edit(post: Dossier, old: Version, new: Version) -> Document:
    if new.saved.reread and new.saved.edited == old.saved.edited:
        return []
    ref = _("by {author}", author=new.saved.author) if is_given_id(post.ref) else post.ref
    values = {"post": ref, "earlier": _saved(old), "time": _saved(new)}
    if old.lines is None or new.lines is None or old.lines == new.lines:
        same = _("(erased)") if None in (old.lines, new.lines) else _("The text is the same.")
        marked = new.saved.edited and _("marked as edited")
        text = _("Post {post} was saved again on {time}.", post=ref, time=_saved(new))
        return [Line(with_details(f"{text} {same}", marked))]
    codes = difflib.SequenceMatcher(None, old.lines, new.lines).get_opcodes()
    changed = [code for code in codes if code[0] != "equal"]
    gone = [line for _what, a, b, _c, _d in changed for line in old.lines[a:b]]
    come = [line for _what, _a, _b, c, d in changed for line in new.lines[c:d]]
    document: Document = [Line(_("Post {post} was edited between {earlier} and {time}.", **values))]
    for title, lines in ((_("Taken out:"), gone), (_("Put in:"), come)):
        document += [Line(title), Verbatim("\n".join(lines))] if lines else []
    return document


def _entry(voice: Voice, entry: Entry, case: Judgement) -> Document:
    examined = case.played.get(entry.event.seq)
    if examined is None:
        text = _told(voice, (entry.amended or entry).content)
        return [_dated(entry.event.day, with_details(text, entry.voided and _("voided")))]
    document = _played(voice, examined)
    if examined.chance is not None:
        document.append(Line(_chance(examined.chance), indent=True))
    return document


def _dated(day: int, text: str) -> Line:
    return Line(_("Day {day}: {text}", day=day, text=text), "strong")


def _played(voice: Voice, examined: Examined) -> Document:
    step = examined.step
    lines = [
        voice.change(change)
        if change.rule == "roll" or (change.hp and change.rule != "critical")
        else summaries.result(voice, step.content, change).text
        for change in step.changes
    ]
    for who, (now, most) in step.hp.items():
        was = now - sum(change.hp for change in step.changes if change.who == who)
        values = {"name": voice.name(who), "before": was, "after": now, "most": most}
        lines.append(_("{name}: {before} → {after} HP, of {most}", **values))
    head = _dated(step.day, _told(voice, step.content))
    return [head, *(Line(line, indent=True) for line in lines)]


def _chance(chance: Fraction) -> str:
    if not 0 < chance * 3 <= 1:
        return _("Chance of a result this good or better: {chance}", chance=percent(chance))
    return _(
        "Fair dice do this well or better about once in {number} rolls ({chance}).",
        number=round(float(f"{float(1 / chance):.2g}")),
        chance=percent(chance),
    )


def odds(case: Judgement) -> Document:
    if not case.docket.dispute.luck:
        return []
    lines = [Line(text) for each in case.luck for text in _record(each)]
    return [Heading(_("Luck, against fair dice")), *(lines or [Line(_("No dice to judge by."))])]


def _record(record: Luck) -> Iterator[str]:
    average = record.tests[0]
    yield _(
        "The dice of {name} so far: {dice}, with an average of {seen}. Fair dice average {fair}.",
        name=luck.roller(record),
        dice=f"{record.dice}d{record.sides}",
        seen=decimal(average.seen),
        fair=decimal(average.expected),
    )
    rarity = with_details(luck.rarity(record), luck.oddest(record))
    yield _("{label}: {text}", label=_("How rare"), text=rarity)
    if record.flagged:
        yield _("That is hard to put down to chance. It says nothing of why.")
    else:
        yield _("Among all the dice of this campaign, that is to be expected from fair dice.")


def decision(voice: Voice, case: Judgement, *, supposed: bool = False) -> Document:
    given = case.docket.ruling
    if given is None:
        return []
    by, is_upheld = given.event.recorded_by, case.docket.verdict == "upheld"
    document: Document = [
        Heading(with_details(_("The ruling"), by)),
        Line(_("The claim is upheld.") if is_upheld else _("The claim is rejected."), "strong"),
        Verbatim(given.texts.get("reason") or _("(erased)")),
        *(line for deed in case.deeds for line in _deed(voice, deed)),
    ]
    if not case.deeds:
        document.append(Line(_("Everything stands as it was played.")))
    if case.settled:
        document.append(Line(_("This settles all doubts about these events and their posts.")))
    return document + (_outcome(voice, case, supposed) if case.deeds else [])


def _deed(voice: Voice, deed: Deed) -> Iterator[Line]:
    old, new = (_told(voice, each) if each else "" for each in (deed.old, deed.new))
    if not old:
        yield Line(_("Added, on day {day}: {text}", day=deed.day, text=new))
    elif not new:
        yield Line(_("This no longer counts: {text}", text=old))
    elif old != new or deed.moved_from is None:
        yield Line(_("In place of: {text}", text=old))
        yield Line(_("This now counts: {text}", text=new))
    if deed.moved_from is not None:
        values = {"earlier": deed.moved_from, "day": deed.day, "text": new}
        yield Line(_("Moved from day {earlier} to day {day}: {text}", **values))


def _outcome(voice: Voice, case: Judgement, supposed: bool) -> Document:
    telling = [each for each in case.replayed.values() if each.step.changes]
    document: Document = [Heading(_("How it now plays out"))] if telling else []
    document += [block for each in telling for block in _played(voice, each)]
    document.append(Heading(_("Before and after the ruling, on day {day}", day=case.day)))
    lines = [line for each in case.differences for line in _difference(voice, each)]
    document += lines or [Line(_("No player character is any different."))]
    return document + characters.fate_lines(voice, case.fates, supposed=supposed)


def _difference(voice: Voice, each: Difference) -> Document:
    before, after = _state(each.before, each.after), _state(each.after, each.before)
    if before == after:
        return []
    return [
        Line(voice.name(each.who), "strong"),
        Line(_("{label}: {text}", label=_("Before"), text=before), indent=True),
        Line(_("{label}: {text}", label=_("After"), text=after), indent=True),
    ]


def _state(own: CharacterView | None, other: CharacterView | None) -> str:
    if own is None:
        return _("not in the story")
    parts = [f"{own.hp}/{hp(own.max_hp)}" if own.max_hp else ""]
    if own.condition != "dead":
        parts += map(_wound, own.wounds) if own.wounds else []
        parts += [_("unhurt")] if summaries.is_unhurt(own) else []
    state = characters.condition(own).text
    if not other or own.condition != "ok" or state != characters.condition(other).text:
        parts.append(characters.condition(evolve(own, fight=None, thread=None)).text)
    for table in ("sheet", "gear", "counters") if other else ():
        mine, theirs = getattr(own, table), getattr(other, table)
        parts.append(pairs({k: v for k, v in mine.items() if theirs.get(k) != v}))
    return listing(parts) or _("alive")


def _wound(wound: WoundView) -> str:
    name = term("effects", wound.effect) if wound.effect else wound_name(fields(wound))
    care = term("care", wound.care) if wound.care else _("untreated")
    return with_details(name, hp(wound.open), wound.part, care)
