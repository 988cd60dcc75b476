"""Taking a roll's dice from the post that it cites."""

from typing import Any

import attrs

from journal.audit.evidence import Evidence, split_ref
from journal.audit.following import followed
from journal.audit.posts import KnownPost, KnownRoll, agrees, as_posted, fits, sum_of
from journal.campaign.reading.dossiers import dossier_of
from journal.campaign.writing.circumstances import Circumstances
from journal.campaign.writing.dice import GivenDice, with_dice, with_total
from journal.campaign.writing.ledger import Ledger
from journal.campaign.writing.notices import Choice
from journal.errors import Advice, Refusal
from journal.forum.numbers import loose_rolls
from journal.replay.records import Citation
from rules.actions import Verb
from rules.dice import Pool, read_faces
from rules.facts import Roll
from rules.scene import Scene


def cite(
    ledger: Ledger, scene: Scene, verb: Verb, fact: Roll, stated: GivenDice, how: Circumstances
) -> tuple[Roll, Circumstances]:
    """Give a roll its dice, from wherever the GM said that they come."""
    if how.post is None:
        return with_dice(ledger, scene, verb, fact, stated), how
    ref, number = split_ref(how.post)
    evidence = ledger.evidence_on(ref)
    post = None if stated.roll else evidence.find(ref)
    seq = scene.amending or ledger.writer.head + 1
    users = evidence.used.items() if post else ()
    used = {identity for identity, seqs in users if set(seqs) - {seq}}
    if post and stated.given and number is None:
        typed = with_dice(ledger, scene, verb, fact, stated)
        _find_in_text(evidence, post, typed, verb.faces_due(scene.world, typed), used)
    if post is None or not (post.rolls or (number and post.seen)):
        fact = _without_post(ledger, scene, verb, fact, stated, ref, post)
        citation = Citation(ref, post.key if post else None, roll=number)
        return fact, attrs.evolve(how, citation=citation)
    if stated.given:
        fact = with_dice(ledger, scene, verb, fact, stated)
        pool = verb.faces_due(scene.world, fact)
        main = evidence.numbered(post, number) if number else post.pick(pool, used, fact)
        fact, taken = (as_posted(fact, main.first, pool), {main: pool}) if main else (fact, {})
    else:
        named = evidence.numbered(post, number) if number else None
        fact, taken = _from_post(scene, verb, fact, post, named, used)
        for known, pool in taken.items():
            if known.number != number:
                _note_choice(ledger, evidence, seq, known, pool, used)
    if not taken:
        return fact, attrs.evolve(how, citation=Citation(ref, post.key))
    ledger.cited.add(post.key)
    ledger.pools[seq] = verb.faces_due(scene.world, fact)
    return fact, _citing(how, ref, post, list(taken))


def _citing(how: Circumstances, ref: str, post: KnownPost, taken: list[KnownRoll]) -> Circumstances:
    first, *rest = taken
    places = tuple(known.place for known in rest if known.source[0] == first.source[0])
    # A private roll would be given away by the event that uses it.
    is_secret = how.secret or any(known.is_private for known in taken)
    citation = Citation(ref, post.key, *first.source, places)
    if first.reading == 0:
        citation = Citation(ref, post.key, first.version, found=first.first)
    return attrs.evolve(how, citation=citation, secret=is_secret)


def _find_in_text(
    evidence: Evidence, post: KnownPost, typed: Roll, due: Pool, used: set[tuple[str, int]]
) -> None:
    """Typed dice that are no known roll's may stand in the text, where no grammar saw them."""
    same = [k for k in post.rolls if any(agrees(roll, typed) for roll in k.printings)]
    if any(k.reading != 0 or k.changes or k.identity not in used for k in same):
        return
    # A lone number proves little beside a roll that fits.
    is_lone = not typed.faces[1:]
    unused = (k for k in post.rolls if k.identity not in used and k.reading != 0)
    if is_lone and any(fits(known.first, due) for known in unused):
        return
    # The same numbers are a second roll only if one version has them twice.
    texts = evidence.lines([same[0].version] if same else (e.seq for e, _ in post.versions))
    for event, saved in post.versions:
        for run in loose_rolls(texts.get(event.seq, ()), saved.rolls):
            is_taken = any(known.first.line == run.line for known in same)
            if bool(run.faces) != is_lone and agrees(run, typed) and not is_taken:
                roll, first = attrs.evolve(run, private=run.line in saved.private), min(texts)
                before = (
                    followed(roll, texts[event.seq], texts[first]) if first != event.seq else None
                )
                evidence.found(post, first if before else event.seq, before or roll)
                return


def _note_choice(
    ledger: Ledger,
    evidence: Evidence,
    seq: int,
    taken: KnownRoll,
    pool: Pool,
    used: set[tuple[str, int]],
) -> None:
    post = taken.post
    if rivals := [k for k in post.rolls if k.identity not in used and fits(k.first, pool)]:
        rolls = dossier_of(evidence, post).rolls
        filed = dict(zip(post.seen, rolls, strict=True))
        ledger.notices.append(Choice(seq, filed[taken], tuple(filed[k] for k in rivals)))


def _without_post(
    ledger: Ledger,
    scene: Scene,
    verb: Verb,
    fact: Roll,
    stated: GivenDice,
    ref: str,
    post: KnownPost | None,
) -> Roll:
    try:
        return with_dice(ledger, scene, verb, fact, stated)
    except Refusal as refusal:
        if stated.given:
            raise
        if post is None:
            raise Refusal(
                "The post {post} has not been imported or pasted. {cause}", post=ref, cause=refusal
            ) from None
        raise Refusal(
            "No roll was found in the post {post}. {cause}", post=ref, cause=refusal
        ) from None


def _from_post(
    scene: Scene,
    verb: Verb,
    fact: Roll,
    post: KnownPost,
    named: KnownRoll | None,
    used: set[tuple[str, int]],
) -> tuple[Roll, dict[KnownRoll, Pool]]:
    """Take each roll as soon as the rules call for it. The main one is listed first."""
    taken: dict[KnownRoll, Pool] = {}
    done = set()
    while due := [(k, p) for k, p in verb.dice_due(scene.world, fact).items() if k not in done]:
        field, pool = due[0]
        done.add(field)
        if field == "faces" and (pool.count or named):
            main = named or post.pick(pool, used)
            assert main is not None
            fact, taken = _with_roll(fact, main, pool), {main: pool, **taken}
            used.add(main.identity)
        elif field != "faces":
            free = (k for k in post.rolls if k.identity not in used and k is not named)
            same = (k for k in free if getattr(fact, field) in (None, sum_of(k.first)))
            if single := next((known for known in same if fits(known.first, pool)), None):
                thrown: dict[str, Any] = {field: sum_of(single.first)}
                fact = attrs.evolve(fact, source="post", **thrown)
                taken[single] = pool
                used.add(single.identity)
    return fact, taken


def _with_roll(fact: Roll, known: KnownRoll, due: Pool) -> Roll:
    roll, ref = known.first, f"{known.post.first.id}:{known.number}"
    if roll.sides not in (None, due.sides) or roll.mixed:
        raise Refusal(
            "The roll {post} is not of d{sides}s.",
            Advice("Name another, or type the dice with --dice."),
            post=ref,
            sides=due.sides,
        )
    if roll.faces:
        return attrs.evolve(fact, faces=read_faces(roll.faces, due.sides), source="post")
    if fact.SUMMED and not due.needs_faces and sum_of(roll) > 0:
        return attrs.evolve(with_total(fact, sum_of(roll), roll.count or None, due), source="post")
    if roll.count in (None, 1) and 1 <= sum_of(roll) <= due.sides:
        return attrs.evolve(fact, faces=(sum_of(roll),), source="post")
    raise Refusal(
        "The roll {post} gives only a total, and each face counts here.",
        Advice("Type them with --dice."),
        post=ref,
    )
