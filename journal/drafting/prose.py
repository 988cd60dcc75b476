"""What the words of a post tell of, where there are no dice."""

import itertools
from collections.abc import Iterator, Sequence
from math import inf

from journal.drafting.beats import (
    Beat,
    ClaimBeat,
    DeedBeat,
    EndBeat,
    GmBeat,
    RollBeat,
    RoundBeat,
)
from journal.drafting.claims import claims_in
from journal.drafting.lexicon import Mention
from journal.drafting.thread import Passage, Thread
from journal.drafting.words import LABEL, STORY, Words

_SOON = 8
"""Posts."""

Told = tuple[Mention, dict[int, float]]
"""Where a deed is told of, and how likely each is to be its subject."""


def told_in(thread: Thread, place: int, rolls: Sequence[Beat]) -> Iterator[Beat]:
    post = thread.posts[place]
    lines, is_gm = thread.lines(place), thread.is_gm(post.author)
    taken = {
        b.at
        for b in rolls
        if isinstance(b, RollBeat) and (b.throw.roll.faces[2:] or not b.throw.is_loose)
    }
    for number, name, hp in claims_in(thread.world, lines):
        if not any(at[0] == number and 0 <= at[1] - name.end <= 3 for at in taken):
            yield ClaimBeat(
                place=place,
                at=(number, name.start),
                who=min(name.people),
                hp=hp,
                is_plain=not name.is_epithet,
            )
    found = [
        beat for number, line in enumerate(lines) for beat in _deeds(thread, place, number, line)
    ]
    if is_gm:
        yield GmBeat(place=place, at=(post.fresh_from or 0, -1))
        found += [beat for number, line in enumerate(lines) for beat in _marks(place, number, line)]
        is_care_next = _is_care_next(thread, place)
        found.append(
            EndBeat(place=place, at=(len(lines), 0), is_said=False, is_care_next=is_care_next)
        )
    for number, beat in enumerate(found, 1):
        beat.key = f"{post.ref}:w{number}"
        if isinstance(beat, DeedBeat) and beat.cue == "leave":
            # Once the fight is over there is none to leave.
            if any(isinstance(e, EndBeat) and e.is_said and e.at < beat.at for e in found):
                continue
            beat.at = max([beat.at, *_last_rolls(beat, rolls)])
        yield beat


def _last_rolls(leaving: DeedBeat, rolls: Sequence[Beat]) -> Iterator[tuple[int, int]]:
    """A post may tell of a flight first, and give the dice that led to it below."""
    named = [who for who, weight in leaving.subjects.items() if weight > 2]
    for roll in (each for each in rolls if isinstance(each, RollBeat) and not each.is_faint):
        if any(roll.words.roles[0].get(who, 0) >= LABEL for who in named):
            yield roll.at


def _is_care_next(thread: Thread, place: int) -> bool:
    following = range(place + 1, min(place + _SOON, len(thread.posts)))
    players = itertools.takewhile(lambda n: not thread.is_gm(thread.posts[n].author), following)
    return any(line.stated("treat") for n in players for line in thread.lines(n))


def _deeds(thread: Thread, place: int, number: int, line: Passage) -> Iterator[Beat]:
    own = thread.played_by(thread.posts[place].author)
    words = Words([(LABEL, line), *((STORY, each) for each in thread.lines(place))])
    for cue in thread.system.deeds:
        told = [(m, _subjects(line, m, own, thread.lines(place))) for m in line.stated(cue)]
        if cue == "treat" and told:
            told = _patients(line, told)
        for subjects, group in itertools.groupby(told, lambda each: each[1]):
            first = next(group)[0]
            yield DeedBeat(
                place=place,
                at=(number, first.start),
                said=line.sentence(first.sentence).words,
                cue=cue,
                words=words,
                subjects=subjects,
                is_anyone=not own or cue == "treat",
            )


def _patients(line: Passage, told: Sequence[Told]) -> list[Told]:
    """Less those who refuse, and with the Bors of `I bandage Ann, and then Bors`."""
    refused = {each.sentence for each in line.stated("refused")}
    given = [each for each in told if each[0].sentence not in refused]
    starts = {cue.sentence: cue.start for cue, _ in given[::-1]}
    links = line.cues("then", "treat")
    for name in line.names:
        link = next((each for each in links[::-1] if each.end <= name.start), None)
        if link and link.sentence == name.sentence and link.start > starts.get(name.sentence, inf):
            between = [t for t in line.part(link.end, name.start).tokens if t.word.isalpha()]
            # In `and Bors keeps watch`, he is no patient.
            after = line.part(name.end, len(line.text)).tokens
            is_item = name.is_object or not after or not after[0].word.isalpha()
            if is_item and not any(each.word[3:] for each in between):
                given.append((name, dict.fromkeys(name.people, 3.0)))
    return given


def _subjects(
    line: Passage, cue: Mention, own: Sequence[int], post: Sequence[Passage]
) -> dict[int, float]:
    """Of whom a cue is said. Care is given to others; the rest a player does themselves."""
    if own and cue.cue != "treat":
        return dict.fromkeys(own if cue.cue != "wound" else (), 2.0 if cue.cue != "leave" else 0.5)
    if own and line.cues("self"):
        return dict.fromkeys(own, 3.0)
    found = {who: 0.5 for each in post for name in each.names for who in name.people}
    found |= {who: 1.0 for name in line.names for who in name.people}
    found |= dict.fromkeys(own, -0.5)
    near = [m for m in line.names if m.sentence == cue.sentence and m.people.isdisjoint(own)] or [
        m for m in line.hints if m.sentence == cue.sentence
    ]
    nearest = [name for name in near if name.start < cue.start][-1:] or near[:1]
    return found | {who: 3.0 - name.is_hint for name in nearest for who in name.people}


def _marks(place: int, number: int, line: Passage) -> Iterator[Beat]:
    ends = line.stated("round-ends")
    marks = [(each, (each.figure or 0) + 1) for each in ends]
    for each in line.stated("round-begins", "round"):
        if not any(
            end.start <= each.start < end.end or each.start <= end.start < each.end for end in ends
        ):
            marks.append((each, each.figure or 0))
    # Two headings in one line are the end of one round and the start of the next.
    for each, begins in sorted(marks, key=lambda mark: -mark[1])[:1]:
        said = line.text[each.start : each.end]
        yield RoundBeat(place=place, at=(number, each.start), said=said, begins=begins or None)
    for each in line.stated("fight-end")[:1]:
        said = line.text[each.start : each.end]
        yield EndBeat(place=place, at=(number, each.start), said=said, is_said=True)
