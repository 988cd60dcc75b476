"""The words for evidence, disputes and forum findings. They state facts, and accuse no one."""

from journal.reports.wording.voice import Phrase, Values, Voice
from journal.reports.wording.words import N_, _, listing


def _changed(voice: Voice, values: Values) -> str:
    if values["version"] is None:
        return _(
            "The post shows {now} for a roll that the roller's own log has as {was}.", **values
        )
    return _(
        "Roll {number} of the post was saved as {was}, and later (#{version}) as {now}.", **values
    )


def _vanished(voice: Voice, values: Values) -> str:
    if values["whole"]:
        return _(
            "The post with the roll {was} is missing from a later save (#{version}) of its page.",
            **values,
        )
    return _("The roll {was} is not in a later version (#{version}) of the post.", **values)


def _arithmetic(voice: Voice, values: Values) -> str:
    if "face" in values:
        return _("The post shows {was}, and a d{sides} has no face {face}.", **values)
    if "dice" in values:
        return _("The post shows a total of {was}, which {dice} cannot make.", **values)
    return _("The post shows {was}, and the sum is {sum}.", **values)


FINDINGS: dict[str, Phrase] = {
    "post-mismatch": N_("The journal has {now}, and the post as first saved has {was}."),
    "roll-changed": _changed,
    "roll-vanished": _vanished,
    "edited-post": N_(
        "The roll is self-reported, and its post had an edit mark by the time it was first saved."
    ),
    "bad-arithmetic": _arithmetic,
    "roll-reused": N_("This posted roll is used by #{first} too."),
    "extra-roll": N_(
        "The roll {now} follows an unused roll of the same dice by the same roller: "
        "{was}, in post {earlier}."
    ),
    "wrong-roller": lambda voice, v: _(
        "The roll for {name} was made by {roller}, and their player is {player}.",
        name=voice.name(v["character"]),
        **v,
    ),
}

FACTS: dict[str, Phrase] = {
    "post": N_("Post {id} by {author} is saved"),
    "page": lambda voice, page: _(
        "A page is saved: {title} (posts: {count})",
        title=page.title or page.thread,
        count=len(page.posts),
    ),
    "dice-account": N_("{name} is a dice account"),
    "forum": N_("The forum's settings change"),
    "redact": lambda voice, erased: _(
        "Text is erased from {events}", events=listing(f"#{seq}" for seq in erased.seqs[:20])
    ),
    "dispute": N_("{claimant} disputes #{seq}"),
    "ruling": lambda voice, ruling: _(
        N_("Dispute #{seq} is upheld")
        if ruling.verdict == "upheld"
        else N_("Dispute #{seq} is rejected"),
        seq=ruling.dispute,
    ),
}
