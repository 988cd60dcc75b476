"""The HP that posts state. Only plain cases count, as a false alarm costs more than a miss."""

import re
from collections.abc import Iterator

from journal.drafting.lexicon import Mention
from journal.drafting.thread import Passage
from rules.world import World

_FIGURE = r"(?P<hp>[-−–]?[0-9]{1,3})(?: ?/ ?(?P<most>[0-9]{1,3}))?"
_DIRECT = re.compile(
    rf"(?:\s*(?:[:=|]|[-–—]\s)\s*|\s+)\(?(?:(?P<unit>[HEÉP][PV]):?\s*)?{_FIGURE}", re.IGNORECASE
)
_LATER = re.compile(rf"[^0-9.!?,;]{{1,25}}?{_FIGURE}")
_MORE_DICE = re.compile(r"\s*(?:[,+]?\s*[0-9]+\s*(?:[,+=]|$)|[dk][0-9]|-[^\W\d]|[^\W\d]{3})")
_ENDS = re.compile(r"\s*(?:[,;.|()!·•/~–—-]|$)")


def _is_unit_at(line: Passage, place: int) -> bool:
    return any(0 <= each.start - place <= 1 for each in line.cues("hp"))


def _stated(world: World, line: Passage, name: Mention) -> tuple[int, bool, bool] | None:
    """The figure; whether it is surely HP; and whether it ends as an item of a list does."""
    most = world.characters[min(name.people)].max_hp
    found = _DIRECT.match(line.text, name.end)
    is_told = False
    if not found and (found := _LATER.match(line.text, name.end)):
        between = line.part(name.end, found.end() + 20)
        is_told = bool(between.stated("left"))
        if not is_told or any(each.start < found.end() for each in between.names):
            return None
    if not found or (name.is_object and not is_told):
        return None
    has_unit = _is_unit_at(line, found.end()) or bool(found.groupdict().get("unit"))
    if not has_unit and _MORE_DICE.match(line.text, found.end()):
        return None
    is_hp = int(found["most"]) == most if found["most"] else has_unit
    if found["most"] and not is_hp and not has_unit:
        return None
    # `3 HP-t veszít` and `-3 HP` tell of a blow, and not of what is left.
    hp = int(re.sub("[−–]", "-", found["hp"]))
    is_blow = not found["most"] and (hp < 0 or re.match(r"\s*\w+-[^nj]", line.text[found.end() :]))
    return hp, is_hp and not is_blow, bool(_ENDS.match(line.text, found.end())) or has_unit


def claims_in(world: World, lines: list[Passage]) -> Iterator[tuple[int, Mention, int]]:
    """Each with its line, and the name that it is said of."""
    found = [
        (number, name, *stated)
        for number, line in enumerate(lines)
        for name in line.names
        if len(name.people) == 1 and not line.numbering() and (stated := _stated(world, line, name))
    ]
    for number, name, hp, is_hp, _ in found:
        line = lines[number]
        if any(d.sentence == name.sentence and d.start < name.start for d in line.cues("perhaps")):
            continue
        # A list runs along one line, or has a short line for each.
        is_short = len(line.tokens) < 12
        listed = [f for f in found if f[0] == number or (is_short and abs(f[0] - number) <= 2)]
        above = max(0, listed[0][0] - 1) if is_short else number
        is_list = (
            sum(each[4] for each in listed) >= 2
            and not any(each.start < name.start for each in line.cues("ranking"))
            and (above == number or not lines[above].cues("ranking"))
            and all(f[2] <= world.characters[min(f[1].people)].max_hp for f in listed)
            and any(each[2] > 0 for each in listed)
            and (hp >= 0 or sum(each[2] < 0 for each in listed) * 2 <= len(listed))
        )
        if is_hp or is_list:
            yield number, name, hp
