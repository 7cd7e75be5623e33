"""Letting the organiser pick among the readings that fit a results sheet, and showing the sheet."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from rummitour.club.models import Club
from rummitour.desk.transfer.reading import ReadAttempt, ReadOptionsForm
from rummitour.engine import standings as engine
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules
from rummitour.engine.scoring import Score, score_game
from rummitour.formats.reading import READING_OPTIONS, CellMark, Reading, ReadOptions
from rummitour.formats.results import (
    Results,
    marked_rows,
    read_results,
    readings_of,
    results_layout,
)
from rummitour.wording.readings import CHOICE_LABELS, MARK_LABELS, describe

_GAMES_SHOWN, _ROWS_SHOWN, _LEADERS_SHOWN, _MAX_READINGS = 3, 10, 3, 6


class PickedReadingForm(forms.Form):
    reading = forms.CharField(required=False)


class ReadingSample(NamedTuple):
    """What sets one reading apart, and the first games and the leaders that it gives."""

    value: str
    description: str
    games: list[list[tuple[str, Score]]]
    leaders: list[str]


class SheetCell(NamedTuple):
    """`label` names the mark. It is shown only where the cell above has another mark."""

    text: str
    mark: str
    label: str
    shows_label: bool


class ReadingChoice:
    """Reads a results sheet. `readings` has those to pick from, and is empty if only one fits."""

    def __init__(
        self, content: bytes, data: QueryDict, rules: Rules, preferred: ReadOptions | None
    ) -> None:
        self._content, self._rules = content, rules
        self._chosen = ReadOptionsForm(data).options()
        self._context = {"today": Club.current().today(), "preferred": preferred}
        self.attempt = first = self._attempt()
        self.readings: tuple[Reading, ...] = ()
        if first.refusal:
            self.readings = readings_of(first.refusal)
        elif first.result and len(first.result.readings) > 1:
            self.readings = first.result.readings
        form = PickedReadingForm(data)
        wanted = form.cleaned_data["reading"] if form.is_valid() else ""
        picked = next((each for each in self.readings if _value_of(each) == wanted), None)
        self.picked = wanted if picked else ""
        if picked and not (first.result and picked is first.result.reading):
            self.attempt = self._attempt(**{n: getattr(picked.options, n) for n in READING_OPTIONS})

    @property
    def needs_a_pick(self) -> bool:
        return bool(self.readings) and not self.picked

    @property
    def description(self) -> str:
        return describe(self.attempt.result.reading) if self.attempt.result else ""

    @cached_property
    def samples(self) -> list[ReadingSample]:
        return [self._sample(reading) for reading in self.readings[:_MAX_READINGS]]

    @cached_property
    def sheet_rows(self) -> list[tuple[int, list[SheetCell]]]:
        """The sheet's first rows, by line, with each cell marked as it was understood."""
        result = self.attempt.result
        with suppress(Refusal):
            return list(self._marked(result.reading.options if result else self.attempt.options))
        return []

    def _marked(self, options: ReadOptions) -> Iterator[tuple[int, list[SheetCell]]]:
        above: dict[int, CellMark] = {}
        for line, cells in marked_rows(self._content, self._rules, options, _ROWS_SHOWN):
            yield (
                line,
                [
                    SheetCell(text, mark.value, str(MARK_LABELS[mark]), above.get(n) is not mark)
                    for n, (text, mark) in enumerate(cells)
                ],
            )
            above |= {n: mark for n, (text, mark) in enumerate(cells) if text}

    def _attempt(self, **picked: Any) -> ReadAttempt[Results]:
        return ReadAttempt(
            self._chosen,
            lambda options: read_results(self._content, self._rules, options),
            lambda options: results_layout(self._content, options),
            **self._context,
            **picked,
        )

    def _sample(self, reading: Reading) -> ReadingSample:
        options = {name: getattr(reading.options, name) for name in READING_OPTIONS}
        differences = [
            str(CHOICE_LABELS[name][value])
            for name, value in options.items()
            if value and any(getattr(other.options, name) != value for other in self.readings)
        ]
        description = ". ".join(differences) or describe(reading)
        sample = ReadingSample(_value_of(reading), description, [], [])
        # Dates have their own question, which comes after this one.
        if results := self._attempt(**options, exact_dates=False).result:
            names = {entrant.id: entrant.name for entrant in results.entrants}
            for filed in results.games[:_GAMES_SHOWN]:
                scores = score_game(filed.game, self._rules)
                sample.games.append([(names[score.player], score) for score in scores])
            with suppress(Refusal):
                rows = engine.standings(results.entrants, results.stages(), self._rules)
                sample.leaders.extend([row.name for row in rows if row.rank == 1][:_LEADERS_SHOWN])
        return sample


def _value_of(reading: Reading) -> str:
    return "/".join(getattr(reading.options, name) or "" for name in READING_OPTIONS)
