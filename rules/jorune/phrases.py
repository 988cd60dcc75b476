"""The words of the Jorune game."""

from rules.phrases import N_, Phrase, Phrases, by

_CHANGES: dict[str, Phrase] = {
    "spent": N_("points spent: {spend}; left: {left}"),
    "boxer-step": N_("the next attack on {who} is at -{penalty}"),
    "charges": N_("if this round's attack hits, it has +{dice} damage dice and knocks back"),
    "charge-fails": N_("the charge gains nothing"),
    "stands": N_("the next defence is at -{penalty}"),
    "reloaded": lambda v: (
        N_("reloads still needed: {count}") if v["count"] else N_("the weapon is ready")
    ),
    "shots-only": N_("running, unaware and cover count only for a shot"),
    "melee-only": N_("the level and the wrong distance count only in melee"),
    "grab-wins": N_("{opening} beats {answer}: the grab holds, and the GM names its effect"),
    "knocked-back": N_("{who} is knocked back"),
    "prone": N_("{who} is prone for the next action"),
    "dodged-charge": N_("the charge is dodged: next round's attack is at +{bonus}"),
    "received": N_("the charge is received: a hit on {other}, by a margin of {margin}"),
    "absorbed": N_("no die is above the protection: no wound"),
    "hit": (N_("wound from {other}, through protection {protection}"), "{part}"),
    "critical": N_("a critical deepens wound #{wound}"),
    "critical-row": lambda v: (
        N_("critical table, at {result}: {text}")
        if v["text"]
        else N_("critical table, at {result}: nothing")
    ),
}

_FINDINGS: dict[str, Phrase] = {
    "point-buy": by(
        "why",
        total=N_("The characteristics of {who} total {value}, not {total}."),
        bought=N_(
            "{who} has {attribute} {value}; before racial bonuses it is from {least} to {most}."
        ),
        race=N_("{who} has {attribute} {value} with racial bonuses; it is from {least} to {most}."),
    ),
    "orphan": lambda v: {
        "defend": N_("{who} answers #{against}, but no such roll is waiting for them."),
        "damage": N_("{who} rolls damage for #{against}, but no such hit is waiting for it."),
        "critical": N_("{who} takes a critical from #{against}, but that hit calls for none."),
    }[v.get("roll", "defend")],
    "no-points": N_("{who} spends more action points ({spend}) than are left ({left})."),
    "not-due": lambda v: (
        N_("{who} is in no fight.")
        if v["why"] == "in-no-fight"
        else N_("{who} has rolled initiative in this fight already.")
    ),
    "reloading": N_("The weapon of {who} ({item}) is not ready. Reloads still needed: {count}."),
    "cannot-parry": N_("{who} cannot parry a shot without spending on a manoeuvre this round."),
    "cannot-receive": lambda v: (
        N_("{who} has no charge to receive.")
        if v["why"] == "no-charge"
        else N_("{who} has no weapon that can receive a charge.")
    ),
    "unanswered": lambda v: (
        N_("{who} has not rolled damage for this hit on {other}, and it lapses.")
        if v["roll"] == "hit"
        else N_("{other} has not answered this roll by {who}, and it lapses.")
    ),
}

PHRASES = Phrases(
    changes=_CHANGES,
    findings=_FINDINGS,
    due={
        "initiative": N_("{who} must roll initiative: {dice}."),
        "damage": N_("{who} must roll damage: {dice}. The hit: #{against}, on {other}."),
        "critical": N_(
            "{who} takes a roll on the critical table, at +{bonus}. The hit: #{against}."
        ),
    },
    outcomes={
        "absorbed": N_("a hit that does not wound"),
        "damage": N_("a wound of {hp} HP"),
        "critical": N_("a critical"),
        "level": N_("any wound, at level {count}"),
    },
)
