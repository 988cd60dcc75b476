"""What an import takes for granted. Data only: `journal.reports.roster` puts words on it."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen


@frozen
class Assumption:
    code: str
    values: Mapping[str, Any]


class Assumptions(list[Assumption]):
    def add(self, code: str, /, **values: Any) -> None:
        self.append(Assumption(code, values))
