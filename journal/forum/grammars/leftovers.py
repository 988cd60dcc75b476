"""What is no readable roll: tags that hold no result, addresses, and the remains of a result."""

from journal.forum.grammars.dice import DIE, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.text import BLANK

_TAG = pattern(r"""\[(?:
    (?:dice|rollv?|rand)(?:\d{1,3}|(?:[=:]|[ ](?=\d|d\d|seed=))[^\[\]\n]{0,200}+)?
    |wrap="?dice"?
)\](?:[^\[\]\n]{0,200}+\[/(?:dice|rollv?|rand|wrap)\])?""")
_ADDRESS = pattern(r"(?<=\[img\])[^\[\]\n]++|(?:https?://|www\.)[^\s\[\]()]++")
_REMAINS = pattern(rf"""
    (?<!\w){DIE}[ ]\(\d[\d, ~!]{{0,2000}}+(?:\.\.\.|…)    # a list of faces that was cut short
    |(?<!\w){DIE}[^\n\0⇒⟶]{{0,40}}+[⇒⟶][ ]?[-(\[\d]
    |(?<!\w){DIE}(?:[-+\d ]{{0,20}}+\)[ ]?[*/x×][^\n=]{{1,20}}+=|[ ]>)[ ]?\d++[.!]?$
    |(?<!\w){DIE}[ ]-[ ](?:[6-9]|\d\d)[.!]?$    # too much to be a modifier
    |(?<!\w){DIE}[^\n\0]{{0,40}}?\btotal[ ]?:[ ]?\d
    |^(?:>[ ]?)?🎲[ ]?\d++(?![dk.]|[ ][^\W\d])
    |(?:Random[ ]number|Nombre[ ]aléatoire)[ ]\(\d++,[ ]?\d++\)[ ]?:[ ]?\d""")
_OF_A_ROLLER = pattern(rf"=>|Secret[ ]Roll|(?<!\w){DIE}")
_LINE = pattern(r"^.++")


def read_tags(scan: Scan) -> None:
    for tag in _TAG.finditer(scan.text):
        scan.give_up(*tag.span())


def hide_addresses(scan: Scan) -> None:
    for address in _ADDRESS.finditer(scan.text):
        scan.hide(*address.span())


def read_rest(scan: Scan) -> None:
    for remains in _REMAINS.finditer(scan.text):
        scan.give_up(*remains.span())
    if scan.post.bot:  # a bot also prints rules, with dice in them
        return
    for line in _LINE.finditer(scan.text):
        untouched = BLANK not in line[0] and scan.passage(line.start()).markup
        if untouched and _OF_A_ROLLER.search(line[0]):
            scan.give_up(*line.span())
