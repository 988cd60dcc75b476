"""A draft in words: as a play file, as a check of the thread, and as JSON."""

from collections.abc import Iterator, Sequence

import attrs

from journal.audit.forum import OF_THE_POST
from journal.audit.posts import shown
from journal.campaign.actions import OWN
from journal.campaign.posts.drafts import Draft, ThreadDraft
from journal.campaign.posts.mending import ACTIONS as MENDINGS
from journal.drafting.lines import Claim, LeftOut
from journal.drafting.lines import Line as DraftLine
from journal.drafting.script import OWN as OWN_ROLL
from journal.drafting.script import Meaning
from journal.drafting.wording import name_in_a_line, text_of
from journal.reports import findings
from journal.reports.formats.document import Document, Heading, Line
from journal.reports.json import data
from journal.reports.posts import excerpt
from journal.reports.wording.voice import Voice, with_details
from journal.reports.wording.words import _, finding_name, item, listing, term
from rules import system
from rules.facts import Answer, EndRound, JoinFight, JoinThread, Roll, StartFight
from rules.findings import Finding
from rules.parameters import Choice
from rules.phrases import N_

_EXCUSES = {
    "fits-nothing": N_("no roll that is due, or allowed, fits these dice"),
    "no-dice": N_("these numbers seem to be no dice"),
    "rerolled": N_("the GM had it rolled again"),
    "replaced": N_("its roller rolled it again"),
    "ahead": N_("rolled ahead, and not called for yet"),
    "aside": N_("it says that it is no part of the game"),
    "passed": N_("the journal is past its post already"),
    "chosen": N_("you chose it"),
    "impossible": N_("it cannot be what you chose: no such roll is due, or it takes other dice"),
    "misread": N_("it is only a piece of a longer roll"),
    "retold": N_("it only tells of an earlier roll"),
}
_IMPLIED = {
    StartFight: N_("the rolls that follow need a fight"),
    JoinFight: N_("they take part from here on"),
    EndRound: N_("someone acts again, so a round must have ended"),
    Answer: N_("no dice are left for it"),
}


def _action(voice: Voice, action: str, way: str) -> str:
    if action == OWN_ROLL and way:
        return term("rolls", way)
    verb = system.load(voice.names.game).verbs[action]
    tables = [p.terms or p.table for p in verb.parameters if isinstance(p, Choice)]
    words = listing(item(next(iter(tables), "sheet"), word) for word in way.split())
    return with_details(_(verb.label), words)


def _dice(line: DraftLine) -> str:
    fact, names = line.step.content, line.pool.names if line.pool else ()
    if not isinstance(fact, Roll):
        return ""
    is_worded = 0 < max(fact.faces, default=0) <= len(names)
    return listing(names[n - 1] for n in fact.faces) if is_worded else shown(fact.faces, fact.total)


def meaning(voice: Voice, meant: Meaning) -> str:
    if meant.action is None:
        return _("nothing to record")
    people = " → ".join(voice.name(who) for who in (meant.who, meant.other) if who)
    action = _action(voice, meant.action, meant.way)
    return _("{label}: {text}", label=action, text=people) if people else action


def told(voice: Voice, line: DraftLine) -> str:
    """An answer names whom it answers, as the roll has no number yet."""
    fact = line.step.content
    if not hasattr(fact, "against"):
        return voice.fact(fact)
    return with_details(meaning(voice, line.meaning), _dice(line))


def _grounds(voice: Voice, line: DraftLine) -> Iterator[str]:
    fact = line.step.content
    if line.is_pinned:
        yield _("you chose it")
    if line.is_due:
        yield _("the rules have it due")
    if line.pool and any(f.code == "wrong-pool" for f in line.step.findings):
        yield _("the rules give {dice}", dice=voice.pool(line.pool))
    elif line.throws and line.pool:
        yield _("the dice fit {dice}", dice=line.pool)
    if line.is_tangled and not line.step.findings:
        yield _("much near it disagrees with the rules")
    if line.is_late:
        yield _("it was posted before its turn")
    if line.said:
        yield _("the post says “{words}”", words=excerpt(line.said))
    elif line.has_waited:
        yield _("the GM ended the round earlier, while a roll was still owed")
    elif line.key is None:
        implied = (text for kind, text in _IMPLIED.items() if isinstance(fact, kind))
        yield _(next(implied, N_("the dice of the next roll fit only with it")))
    elif line.action == "fight-end":
        yield _("one side is left standing")


def _with_doubt(voice: Voice, text: str, is_sure: bool, others: Sequence[Meaning]) -> str:
    if is_sure or not others:
        return text
    choices = " | ".join(meaning(voice, each) for each in others)
    return _("{why}. It may also be: {choices}", why=text, choices=choices)


def grounds(voice: Voice, line: DraftLine) -> str:
    return "; ".join(_grounds(voice, line)) or _("nothing else fits better")


def excuse(left: LeftOut) -> str:
    return _(_EXCUSES[left.excuse])


def _why(voice: Voice, line: DraftLine) -> str:
    return _with_doubt(voice, grounds(voice, line), line.is_sure, line.alternatives)


def _why_not(voice: Voice, left: LeftOut) -> str:
    return _with_doubt(voice, excuse(left), left.is_sure, left.alternatives)


def dice_of(left: LeftOut) -> str:
    return shown(left.throw.roll.faces, left.throw.roll.total)


def claim(voice: Voice, wrong: Claim) -> str:
    return _(
        "Post {post} has {name} at {said} HP, and the rules give {true}.",
        post=wrong.post.ref,
        name=voice.name(wrong.who),
        said=wrong.said,
        true=wrong.true,
    )


def _placed(draft: Draft) -> list[tuple[DraftLine | None, Finding]]:
    """Each finding by its post, since a drafted line has no number."""
    own = [(line, each) for line in draft.lines for each in draft.findings_of(line)]
    found = [*own, *((None, each) for each in draft.findings if each.seq is None)]
    return [
        (line, attrs.evolve(f, seq=None, post=line.post.ref if line else f.post))
        for line, f in found
    ]


def tally(lines: Sequence[DraftLine], left_out: Sequence[LeftOut]) -> str:
    return _(
        "Lines: {lines}. Unsure: {unsure}. Rolls left out: {left}.",
        lines=len(lines),
        unsure=sum(not line.is_sure for line in lines),
        left=len(left_out),
    )


def _is_for_players(draft: Draft, line: DraftLine | None, finding: Finding) -> bool:
    if line is None or finding.values.get("private") or line.step.seq in draft.hidden:
        return False
    people = {finding.values.get("who"), line.meaning.who}
    others = {finding.values.get("other"), line.meaning.other}
    # A post's own faults owe nothing to a sheet.
    unknown = draft.npcs if finding.code in OF_THE_POST else draft.npcs | draft.veiled
    return unknown.isdisjoint(people) and draft.hidden.isdisjoint(people | others)


def check(voice: Voice, draft: Draft, *, for_players: bool = False) -> Document:
    """What the thread gets wrong. Players are told only of their own characters' open rolls."""
    document: Document = [
        attrs.evolve(findings.line(voice, finding), indent=False)
        for line, finding in _placed(draft)
        if not for_players or _is_for_players(draft, line, finding)
    ]
    document += [
        Line(claim(voice, each), "warn")
        for each in draft.claims
        if not (for_players and (each.is_private or each.who in draft.npcs | draft.hidden))
    ]
    for line in (each for each in draft.lines if each.is_supposed and not for_players):
        text = _(
            "The dice of post {post} fit only if this is so: {text}",
            post=line.post.ref,
            text=told(voice, line),
        )
        document.append(Line(text, "warn"))
    unplaced = [each for each in draft.left_out if each.excuse == "fits-nothing"]
    if unplaced and not for_players:
        text = _(
            "These rolls fit nothing, and are not checked: {posts}",
            posts=listing(each.throw.key for each in unplaced[:30]),
        )
        document.append(Line(text, "warn"))
    if not draft.lines and not for_players:
        quiet = Line(_("The posts hold nothing new to record."))
    elif for_players:
        quiet = Line(_("Nothing to report on the players' characters."))
    else:
        quiet = Line(_("The dice, the sums and the stated HP all agree with the rules."), "good")
    return [Heading(_("The posts against the rules")), *(document or [quiet])]


def _comment(text: str) -> str:
    return "# " + " ".join(text.split())


def too_late(voice: Voice, thread: ThreadDraft) -> str:
    return _(
        "Added after this thread's day: {names}. So these lines go on today, and nobody joins the "
        "thread. To keep them in it, first void those characters and add them in the thread.",
        names=voice.listing(thread.latecomers),
    )


def _joining(voice: Voice, thread: ThreadDraft) -> data.Json:
    """Its line, which no post tells of, and so has nothing to choose from."""
    members = [name_in_a_line(voice.name(who), who) for who in thread.joining]
    arguments = {"name": thread.thread, "members": members}
    return dict.fromkeys(("who", "target", "way", "answers", "dice", "total", "key")) | {
        "action": JoinThread.KIND,
        "text": text_of(OWN[JoinThread.KIND], arguments),
        "arguments": arguments,
        "post": thread.lines[0].post.id,
        "sure": True,
        "why": _("they play in this thread, and so live at its pace"),
        "alternatives": [],
        "findings": [],
    }


def _play(voice: Voice, draft: Draft, thread: ThreadDraft) -> Iterator[str]:
    yield _comment(
        _("{label}: {text}", label=thread.name, text=tally(thread.lines, thread.left_out))
    )
    if thread.latecomers:
        yield _comment(f"! {too_late(voice, thread)}")
    if thread.joining:
        yield _joining(voice, thread)["text"]
    for line in thread.lines:
        if not line.is_sure:
            yield _comment(f"? {_why(voice, line)}" + (f" [{line.key}]" if line.key else ""))
        for each in draft.findings_of(line):
            yield _comment(f"! {finding_name(each.code)}: {voice.finding(each)}")
        if line.step.findings:
            yield _comment("! " + _('To let it stand as played, add: --force --reason "..."'))
        fact = line.step.content
        is_cited = (
            isinstance(fact, Roll) and fact.thrown and not line.arguments.keys() & {"dice", "total"}
        )
        yield line.text + (f"  # = {_dice(line)}" if is_cited else "")
    for left in thread.left_out:
        yield _comment(
            _(
                "Left out: {post} ({dice}): {why}",
                post=left.throw.key,
                dice=dice_of(left),
                why=_why_not(voice, left),
            )
        )
        if left in thread.dismissals:
            yield text_of(MENDINGS[0], {"posts": [left.throw.key], "reason": excuse(left)})
    yield from (_comment(f"! {claim(voice, each)}") for each in thread.claims)
    yield ""


def play_file(voice: Voice, draft: Draft) -> str:
    threads = [each for each in draft.threads if each.lines or each.left_out or each.claims]
    lines = [line for each in threads for line in _play(voice, draft, each)]
    lines += [
        _comment(f"! {findings.line(voice, f).text}") for line, f in _placed(draft) if not line
    ]
    return (
        "\n".join(lines or [_comment(_("The posts hold nothing new to record."))]).rstrip() + "\n"
    )


def _meant(voice: Voice, meant: Meaning) -> data.Json:
    who, target = (voice.name(each) if each else None for each in (meant.who, meant.other))
    return {"action": meant.action, "who": who, "target": target, "way": meant.way or None}


def _line(voice: Voice, draft: Draft, line: DraftLine) -> data.Json:
    fact = line.step.content
    roll = fact if isinstance(fact, Roll) else None
    named = _meant(voice, line.meaning)
    found = (attrs.evolve(each, seq=None, post=line.post.id) for each in draft.findings_of(line))
    return named | {
        "text": line.text,
        "target": None if hasattr(fact, "against") else named["target"],
        "answers": named["target"] if hasattr(fact, "against") else None,
        "arguments": line.arguments,
        "dice": list(roll.faces) if roll and roll.faces else None,
        "total": roll and roll.total,
        "post": line.post.id,
        "key": line.key,
        "sure": line.is_sure,
        "why": _why(voice, line),
        "alternatives": [] if line.is_sure else [_meant(voice, each) for each in line.alternatives],
        "findings": data.findings(voice, found),
    }


def _lines(voice: Voice, draft: Draft, thread: ThreadDraft) -> list[data.Json]:
    own = [_line(voice, draft, line) for line in thread.lines]
    return [_joining(voice, thread), *own] if thread.joining else own


def as_json(voice: Voice, draft: Draft) -> data.Json:
    return {
        "lines": [line for each in draft.threads for line in _lines(voice, draft, each)],
        "left_out": [
            {
                "post": e.post.id,
                "key": e.throw.key,
                "dice": list(e.throw.roll.faces),
                "sure": e.is_sure,
                "why": _why_not(voice, e),
            }
            for e in draft.left_out
        ],
        "claims": [
            {"post": c.post.id, "name": voice.name(c.who), "said": c.said, "true": c.true}
            for c in draft.claims
        ],
        "findings": data.findings(voice, (each for _own, each in _placed(draft))),
    }
