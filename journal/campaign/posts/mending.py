"""The GM's corrections to how a post was read. The saved post itself stays as it was."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from journal.audit.evidence import Evidence, split_ref
from journal.audit.posts import KnownPost, KnownRoll, shown, sum_of
from journal.campaign.reading.inbox import waiting
from journal.campaign.writing.circumstances import GROUNDS, THREAD, Circumstances
from journal.campaign.writing.dice import DICE, TOTAL
from journal.campaign.writing.ledger import Ledger
from journal.errors import Advice, Refusal, see
from journal.forum.numbers import LOOSE, numbers_in
from journal.forum.posts import PostedRoll
from journal.replay.records import Authorship, Nickname, Reading
from rules.actions import Action
from rules.dice import MOST_DICE, read_faces
from rules.parameters import Flag, Label, Several, Text
from rules.scene import Scene
from rules.typed import whole

_MOST_SIDES = 1000


class _Words(Text):
    """Where it is blank, it names nothing that is known, and is refused as that."""

    def read(self, scene: Scene, value: Any) -> str:
        return super().read(scene, value) or ""


def _note(
    ledger: Ledger,
    how: Circumstances,
    record: Reading | Authorship | Nickname,
    is_private: bool = False,
) -> None:
    ledger.note(record, attrs.evolve(how, secret=how.secret or is_private, thread=None))


def _read(
    ledger: Ledger,
    how: Circumstances,
    post: KnownPost,
    aside: Sequence[KnownRoll],
    rolls: Sequence[PostedRoll] = (),
    lines: Sequence[int] = (),
) -> None:
    version = aside[0].version if aside and rolls else post.version
    places = tuple(known.source for known in aside)
    reading = Reading(post.key, post.first.id, version, places, tuple(rolls), tuple(lines))
    is_private = any(k.is_private for k in aside) or any(roll.private for roll in rolls)
    is_private = is_private or any(line in post.latest.private for line in lines)
    _note(ledger, how, reading, is_private or post.is_secret)


def _looked_up(ledger: Ledger, typed: Sequence[str]) -> tuple[Evidence, list[str]]:
    """A form has all the references in one field."""
    evidence = ledger.evidence_on(*typed, *(word for each in typed for word in each.split()))
    known = evidence.candidates
    return evidence, [ref for t in typed for ref in ([t] if known(split_ref(t)[0]) else t.split())]


def _unused(evidence: Evidence, refs: Iterable[str]) -> list[KnownRoll]:
    found = list(dict.fromkeys(known for ref in refs for known in evidence.rolls_at(ref)))
    for known in found:
        if users := evidence.used.get(known.identity):
            raise Refusal(
                "Event #{seq} uses the roll {post}.",
                Advice("Void that event first:", "void", seq=users[0]),
                seq=users[0],
                post=evidence.ref_of(known),
            )
    return found


def dismiss(
    ledger: Ledger,
    how: Circumstances,
    posts: Sequence[str] = (),
    inbox: bool | None = None,
    player: str | None = None,
) -> None:
    """A bare post stands for all that waits in it."""
    if bool(posts) == bool(inbox):
        raise Refusal(
            "Name the posts.", Advice("Or give --inbox for all that waits."), see("inbox")
        )
    if posts and (how.thread or player):
        raise Refusal(
            "A thread or a player only narrows down all that waits.", Advice("Add --inbox.")
        )
    if inbox:
        ledger.update_index()
        evidence, found = waiting(ledger.journal, ledger.today, how.thread, player)
        rolls, puzzling = found.rolls, found.puzzling
    else:
        evidence, refs = _looked_up(ledger, posts)
        bare = [evidence.need(ref) for ref in refs if evidence.find(ref)]
        rolls = [k for post in bare for k in post.rolls if not evidence.used.get(k.identity)]
        puzzling = [post for post in bare if post.unread]
        rolls += _unused(
            evidence, [r for r in refs if not ((rolls or puzzling) and evidence.find(r))]
        )
    # The same roll may have been pasted into several posts.
    gone = {known.identity for known in rolls}
    groups: dict[tuple[KnownPost, bool], list[KnownRoll]] = defaultdict(list)
    groups |= {(p, line in p.latest.private): [] for p in puzzling for line in p.unread}
    for known in (each for each in evidence.in_order() if each.identity in gone):
        groups[known.post, known.is_private].append(known)
    if not groups:
        raise Refusal("No posted roll is waiting there.", see("inbox"))
    for (post, is_private), aside in groups.items():
        unread = post.unread if post in puzzling else ()
        lines = [line for line in unread if (line in post.latest.private) == is_private]
        _read(ledger, how, post, aside, lines=lines)


def _part(roll: PostedRoll, faces: tuple[int, ...], kinds: tuple[int | None, ...]) -> PostedRoll:
    mixed = tuple(filter(None, kinds)) if len(set(kinds)) > 1 else ()
    sides = None if mixed else kinds[0]
    return attrs.evolve(
        roll,
        faces=faces,
        count=len(faces),
        sides=sides,
        mixed=mixed,
        total=None,
        modifier=0,
        dropped=(),
        plain=roll.plain and not roll.dropped,
        ref=None,
    )


def _kinds(roll: PostedRoll) -> tuple[int | None, ...]:
    return roll.mixed or (roll.sides,) * (len(roll.faces) or 1)


def split(ledger: Ledger, how: Circumstances, ref: str, sizes: str) -> None:
    found = _unused(ledger.evidence_on(ref), [ref])
    if len(found) != 1:
        raise Refusal("Name one roll of the post, such as {post}:2.", see("inbox"), post=ref)
    first = found[0].first
    counts = [whole(each, _SIZES.spelling, 1, MOST_DICE) for each in numbers_in(sizes)]
    if sum(counts) < len(first.faces):
        counts.append(len(first.faces) - sum(counts))
    if sum(counts) != len(first.faces) or not counts[1:]:
        raise Refusal(
            "The roll is {dice}. Say how many of its faces go to each part, such as {sizes}.",
            sizes=f"1,{max(1, len(first.faces) - 1)}",
            dice=shown(first.faces, first.total),
        )
    cuts = itertools.pairwise([0, *itertools.accumulate(counts)])
    parts = [_part(first, first.faces[a:b], _kinds(first)[a:b]) for a, b in cuts]
    _read(ledger, how, found[0].post, found, parts)


def join(ledger: Ledger, how: Circumstances, rolls: Sequence[str]) -> None:
    evidence, refs = _looked_up(ledger, rolls)
    found = _unused(evidence, refs)
    parts = [known.first for known in found]
    kinds = tuple(kind for part in parts for kind in _kinds(part))
    faces = [
        part.faces or (max(sum_of(part), 0) if part.count in (None, 1) else 0,) for part in parts
    ]
    rollers = {evidence.roller(known.post.latest, known.first) for known in found}
    if not found[1:] or len(rollers) > 1 or not all(all(each) for each in faces):
        raise Refusal(
            "Name at least two rolls, by one roller, that show their faces.", see("inbox")
        )
    sides = {part.sides for part in parts} - {None}
    joined = tuple(face for each in faces for face in each)
    whole_roll = attrs.evolve(
        _part(parts[0], joined, kinds if len(sides) > 1 else (next(iter(sides), None),)),
        vouched=all(part.vouched for part in parts),
        native=all(part.native for part in parts),
        plain=all(part.plain and not part.dropped for part in parts),
        private=any(known.is_private for known in found),
    )
    for post in dict.fromkeys(known.post for known in found):
        aside = [known for known in found if known.post is post]
        _read(ledger, how, post, aside, [whole_roll] if post is found[0].post else [])


def give_dice(
    ledger: Ledger, how: Circumstances, ref: str, dice: str | None = None, total: int | None = None
) -> None:
    """For a line that could not be read, or in place of a roll that was read wrongly."""
    if (dice is None) == (total is None):
        raise Refusal("Give either the dice or their total.", Advice("Use --dice or --total."))
    evidence = ledger.evidence_on(ref)
    faces = () if dice is None else read_faces(dice, _MOST_SIDES)
    post = evidence.need(ref)
    aside = [] if evidence.find(ref) else _unused(evidence, [ref])
    text = evidence.lines([post.version]).get(post.version, ())
    wanted = set(faces or [total])
    holding = [n for n, line in enumerate(text) if wanted <= set(numbers_in(line))]
    lines = [k.first.line for k in aside] or [n for n in holding if n in post.unread]
    line = [*lines, *post.unread, *holding, 0][0]
    is_private = aside[0].first.private if aside else line in post.latest.private
    given = PostedRoll(line=line, grammar=LOOSE, faces=faces, total=total, private=is_private)
    _read(ledger, how, post, aside, [given], [line] if line in post.unread and not aside else [])


def set_author(ledger: Ledger, how: Circumstances, ref: str, author: str) -> None:
    post = ledger.evidence_on(ref).need(ref)
    _note(ledger, how, Authorship(post.key, post.first.id, author), post.is_secret)


def set_nickname(ledger: Ledger, how: Circumstances, nickname: str, account: str) -> None:
    _note(ledger, how, Nickname(nickname, account))


_REF = _Words("ref", "Post", "REF[:N]")

_SIZES = _Words("sizes", "Dice in each part", "SIZES", hint="Such as 3,4.")
ACTIONS = [
    Action(
        "post-dismiss",
        dismiss,
        "Dismiss",
        "Say that a posted roll is none, or does not count. It leaves the inbox and the audit.",
        'post dismiss 1204:2 --reason "a price"\npost dismiss --inbox --reason "old rolls"',
        [
            Several("posts", "Post", "[REF[:N]...]", each=_Words),
            Flag("inbox", "All that waits", "--inbox", "All that waits in the inbox.", rare=True),
            Text(
                "player", "Player", "--player NAME", "With --inbox: only this player's.", rare=True
            ),
        ],
        shared=[attrs.evolve(THREAD, help="With --inbox: only this thread's."), GROUNDS],
    ),
    Action(
        "post-split",
        split,
        "Split the roll",
        "Split what was read as one roll into several.",
        "post split 1204 3,4",
        [_REF, _SIZES],
    ),
    Action(
        "post-join",
        join,
        "Join the rolls",
        "Join what was read as several rolls into one.",
        "post join 1204:1 1204:2",
        [Several("rolls", "Rolls", "REF[:N]...", each=_Words, hint="Such as 1204:1 1204:2.")],
    ),
    Action(
        "post-dice",
        give_dice,
        "Give the dice",
        "Give the dice of a roll that could not be read. With REF:N, of one that was misread.",
        "post dice 1204 --dice 3,9,5",
        [_REF, attrs.evolve(DICE, hint=""), TOTAL],
    ),
    Action(
        "post-author",
        set_author,
        "Correct the author",
        "Say who really wrote a post.",
        "post author 1204 gyozo77",
        [attrs.evolve(_REF, word="REF"), Label("author", "Author", "ACCOUNT")],
    ),
    Action(
        "post-nickname",
        set_nickname,
        "Match a nickname",
        "Say whose account a name in the posts stands for, such as a nickname that a bot prints.",
        'post nickname "Moth the Brave" moth',
        [
            Label("nickname", "Name in the posts", "NICKNAME"),
            Label("account", "Player's forum name", "ACCOUNT"),
        ],
    ),
]
