"""Collect a file's faults, so that the user can mend them all at once."""

from rummitour.engine.refusal import Refusal, Refusals

MOST_LISTED = 100


class Faults:
    """Keeps the faults nearest the top of the file, and counts the rest."""

    def __init__(self, most: int = MOST_LISTED) -> None:
        self._most = most
        self._kept: list[Refusal] = []
        self._count = 0

    def __bool__(self) -> bool:
        return bool(self._count)

    def add(self, fault: Refusal, **place: object) -> None:
        # A copy, because one parsed cell may stand for many.
        self._kept.append(Refusal(fault.code, **fault.values).at(**fault.place | place))
        self._count += 1
        if len(self._kept) > 10 * self._most:
            self._kept = list(self.listed())

    def listed(self) -> tuple[Refusal, ...]:
        by_line = sorted(self._kept, key=lambda fault: fault.place.get("line", 0))
        return tuple(by_line[: self._most])

    def raise_if_any(self) -> None:
        if listed := self.listed():
            raise Refusals(listed, self._count - len(listed))


class Notes(Faults):
    """Keeps notes on the choices that the reader made. They are worded like refusals."""

    def __init__(self) -> None:
        super().__init__(most=20)
