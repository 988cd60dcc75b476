"""Compiles the catalogues when a wheel is built."""

from pathlib import Path
from typing import Any

from babel.messages import mofile, pofile
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(__file__).parent.glob("*.po"):
            partial = source.with_suffix(".part")
            with source.open("rb") as text, partial.open("wb") as compiled:
                mofile.write_mo(compiled, pofile.read_po(text))
            # A desk that is running from this folder must never read half of one.
            partial.replace(source.with_suffix(".mo"))
