"""The types of parameter that only the journal's own actions have."""

import os
from typing import Any

from journal import files
from rules.parameters import Choice, Parameter, Text
from rules.scene import Scene


class File(Parameter):
    def read(self, scene: Scene, value: Any) -> files.Saved:
        return value if isinstance(value, tuple | os.PathLike) else str(self._ref(value))


class Piped(Parameter):
    """A long text, which a command reads from standard input."""


class Clipboard(Parameter):
    """The HTML of what was pasted into a form's text, where the browser offers it."""


class RulesFile(Parameter):
    """A ruleset file, or what one would hold."""


READER = Text("language")
"""The reader's own, which decides between code pages."""
ENCODING = Choice(
    "encoding",
    "Encoding",
    "--encoding NAME",
    "The file's, where its letters come out wrong: such as cp1252.",
    table="encoding",
    among=files.ENCODINGS,
    rare=True,
)
