"""A passage without its formatting, so that no grammar has to allow for any."""

import re

FORMATTING = (
    "b|i|u|sub|sup|color|colour|size|font|url|email|highlight|glow|shadow|blur|tt|ic|ooc|td|th"
)
"""BBCode tags that leave their text in its line."""
BLOCKS = (
    "center|centre|left|right|justify|align|indent|list|li|table|tr|code|pre|h[1-6]|div|p|br"
    "|spoiler|spoil|sblock|details|scroll"
)
"""BBCode tags that start a new line."""
ARGUMENT = r"""(?:(?:=(?:"[^"\n]{0,100}+")?|\(|[ ]\w{1,20}=)[^\[\]\n]{0,300}+|:[a-z\d:]{5,10})?"""
"""What may follow the name of a tag."""
BLANK = "\0"
"""Stands for each character that a grammar has claimed."""

_STEPS = tuple(
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in (
        (
            rf"\[/?(?:{FORMATTING}){ARGUMENT}\]|\*\*++|`|\|\||[\0\u00ad\u200b-\u200f\ufe0f\ufeff]",
            "",
        ),
        (rf"\[/?(?:{BLOCKS}|hr){ARGUMENT}\]", "\n"),
        (r"\[/?(?:s|strike)\]", "~~"),
        (r"(?<![\w*])([*_]{1,2})(\d{1,6})\1(?![\w*])", r"\2"),
        (r":game_die:|\[img\][^\[\]\s]{0,300}game_die\.png[^\[\]\s]{0,30}\[/img\]", "🎲"),
        (r"[^\S\n]++", " "),
        # A dash is a minus only where it cannot be the dash between dice and their result.
        (r"[−‐‑]|(?<=\d)–(?=\d)|–(?= ?\d{1,3} ?[=:])|(?<== )–(?=\d)", "-"),
    )
)


def plain_lines(text: str) -> list[str]:
    """Its lines that are not empty. Struck text keeps its `~~`, which marks a dropped die."""
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    return [line for part in text.split("\n") if (line := part.strip())]
