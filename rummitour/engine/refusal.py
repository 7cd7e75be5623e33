"""The exceptions that the engine and the file readers raise for unusable input."""

from collections.abc import Sequence
from typing import Any, Self


class Refusal(Exception):
    """Input that cannot be used. `rummitour.wording` turns the code and values into a sentence.

    `place` says where: `line`, `column` and `sheet` in a file, `seat` at a table, or `setting`.
    """

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values
        self.place: dict[str, Any] = {}

    def at(self, **place: Any) -> Self:
        self.place.update(place)
        return self


class Refusals(Refusal):
    """Several faults, reported together so that the user can fix them all at once."""

    def __init__(self, faults: Sequence[Refusal], more: int = 0) -> None:
        super().__init__("several")
        self.faults = tuple(faults)
        self.more = more
