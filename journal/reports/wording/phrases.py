"""The words for the journal's own records, and for forum findings, which accuse no one."""

from collections.abc import Mapping
from typing import Any

from rules.phrases import N_, Phrase, by


def _arithmetic(values: Mapping[str, Any]) -> str:
    if "face" in values:
        return N_("The post shows {was}, and a d{sides} has no face {face}.")
    if "dice" in values:
        return N_("The post shows a total of {was}, which {dice} cannot make.")
    return N_("The post shows {was}, and the sum is {sum}.")


FINDINGS: dict[str, Phrase] = {
    "post-mismatch": N_("The journal has {now}, and the post as first saved has {was}."),
    "roll-changed": lambda v: (
        N_("Roll {number} of the post was saved as {was}, and later (#{version}) as {now}.")
        if v["version"]
        else N_("The post shows {now} for a roll that the roller's own log has as {was}.")
    ),
    "roll-vanished": lambda v: (
        N_("The post with the roll {was} is missing from a later save (#{version}) of its page.")
        if v["whole"]
        else N_("The roll {was} is not in a later version (#{version}) of the post.")
    ),
    "edited-post": N_(
        "The roll is self-reported, and its post had an edit mark by the time it was first saved."
    ),
    "bad-arithmetic": _arithmetic,
    "roll-reused": N_("This posted roll is used by #{first} too."),
    "extra-roll": N_(
        "The roll {now} follows an unused roll of the same dice by the same roller: "
        "{was}, in post {earlier}."
    ),
    "wrong-roller": N_(
        "The roll for {character} was made by {roller}, and their player is {player}."
    ),
}
RECORDS: dict[str, Phrase] = {
    "init": N_("The campaign {name} begins"),
    "rules": by(
        "start",
        now=N_("New rules, from here on"),
        dawn=N_("New rules, from the dawn of this day"),
        beginning=N_("New rules, from the beginning"),
    ),
    "language": N_("The campaign's language: {language}"),
    "told": (N_("Told: {who} is wounded by #{cause}"), "{severity}", N_("{damage} HP")),
    "accept": lambda v: (
        N_("Accepted as played: {code} at #{seq}")
        if v["seq"]
        else N_("Accepted as played: {code} at {post}")
    ),
    "thread": lambda v: (
        N_("The thread {name} is closed")
        if v["closed"]
        else N_("The thread {name} stands at day {day}")
    ),
    "calendar": N_("The calendar is set: {dating}"),
    "post": N_("Post {id} by {author} is saved"),
    "page": lambda v: (
        N_("A page is saved: {title} (posts: {posts})")
        if v["title"]
        else N_("A page is saved: {thread} (posts: {posts})")
    ),
    "post-reading": lambda v: (
        N_("Post {id} is read as: {rolls}")
        if v["rolls"]
        else N_("Dismissed in post {id}: it does not count as a roll")
    ),
    "post-author": N_("Post {id} is by {author}"),
    "post-nickname": N_("{nickname} in the posts is {account}"),
    "alias": N_("{who} is also called {words}"),
    "dice-account": N_("{name} is a dice account"),
    "forum": N_("The forum's settings change"),
    "redact": N_("Text is erased from {seqs}"),
    "dispute": N_("{claimant} disputes #{seq}"),
    "ruling": by(
        "verdict",
        upheld=N_("Dispute #{dispute} is upheld"),
        rejected=N_("Dispute #{dispute} is rejected"),
    ),
}
