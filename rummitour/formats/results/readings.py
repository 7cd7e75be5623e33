"""List the readings that a score pad allows, test each against Rummikub, and choose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from rummitour.engine.refusal import Refusal
from rummitour.formats.cells import has_digit, is_dash, whole_number
from rummitour.formats.reading import CHOICES, READING_OPTIONS, CellMark, Reading, Shape
from rummitour.formats.results import values
from rummitour.formats.results.collector import Key
from rummitour.formats.results.dates import dates_of
from rummitour.formats.results.keys import stages_of
from rummitour.formats.results.pad_games import Trial, try_reading
from rummitour.formats.results.pad_rows import Pad, PadRow
from rummitour.formats.results.pad_totals import find_sum_rows

# A long pad's readings are judged on its first rows, and only the chosen one reads them all.
_JUDGED_ROWS = 500


def trials_of(pad: Pad) -> list[Trial]:
    """Try each reading that the options leave open. The plainest comes first."""
    options = pad.collector.options
    pad.sums = find_sum_rows(pad.rows)
    texts = {cell for row in _rows_for(pad, "games") for cell in row.cells.values()}
    numbers = {whole_number(cell) for cell in texts if values.is_value(cell)}
    only_numbers = all(whole_number(c) is not None or is_dash(c) for c in pad.written)
    if signs := {number > 0 for number in numbers if number} - {True}:
        kinds = ["scores" if signs and max(n or 0 for n in numbers) > 0 else "racks"]
    elif numbers <= {0, 1}:
        kinds = ["wins"]
    else:
        kinds = ["racks", "won", "places", "ranks", "wins"] if only_numbers else ["racks"]
    trials = []
    for rows, cells in product(
        [options.rows]
        if options.rows
        else CHOICES["rows"][: 1 + (only_numbers and len(pad.rows) > 1)],
        [options.cells] if options.cells else kinds,
    ):
        if rows != "games" and cells in ("places", "ranks") and not options.rows:
            continue
        players_in = "rows" if pad.tables[0].blocks[0].player_lines else "columns"
        chosen = replace(options, players_in=players_in, rows=rows, cells=cells)
        sample = _rows_for(pad, rows)
        whole = len(sample) <= _JUDGED_ROWS
        trials.append(try_reading(pad, chosen, sample[:_JUDGED_ROWS], whole))
        if trials[-1].blanks and not options.blank:
            trials[-1].options = replace(chosen, blank="absent")
            trials.append(
                try_reading(pad, replace(chosen, blank="out"), sample[:_JUDGED_ROWS], whole)
            )
    return trials


def _rows_for(pad: Pad, rows: str) -> list[PadRow]:
    """Leave out the rows of zeros and, among games, the sums. Two running totals may both be 0."""
    if rows == "games":
        return [r for r in pad.rows if r.position not in pad.sums and not _is_unplayed(r, 2)]
    return [row for row in pad.rows if not _is_unplayed(row, 3)]


def _is_unplayed(row: PadRow, least: int) -> bool:
    return (
        all(map(values.is_zero, row.cells.values())) and len(row.cells) >= least and not row.winner
    )


def choose(trials: Sequence[Trial]) -> list[Trial]:
    """Return the reading to use and then the others that fit, or raise the question to ask."""
    trials = [t for t in trials if t.pad is trials[0].pad or not t.pad.collector.faults]
    plainest, options = trials[0], trials[0].pad.collector.options
    fitting: list[Trial] = []
    for trial in trials:
        if not trial.misfit and all(_games(trial) != _games(other) for other in fitting):
            fitting.append(trial)
    if options.preferred:
        wanted = {n: v for n in READING_OPTIONS if (v := getattr(options.preferred, n))}
        same = [
            t
            for t in trials
            if not t.misfit and all(getattr(t.options, n) in (v, None) for n, v in wanted.items())
        ]
        if wanted and same:
            return [same[0], *(t for t in same[1:] if t in fitting)]
    if (
        fitting
        and _may_be_assumed(fitting[0], fitting)
        and (fitting[0] is plainest or not fitting[1:])
    ):
        return fitting
    possible = not plainest.faults and bool(plainest.games)
    if fitting:
        offered = [plainest] * (possible and plainest not in fitting) + fitting
        differ = (
            n
            for n in READING_OPTIONS
            for t in offered
            if getattr(t.options, n) != getattr(plainest.options, n)
        )
        option = next(differ, "blank" if plainest.blanks else "cells")
        raise Refusal(
            "which_reading",
            option=option,
            choices=CHOICES[option],
            readings=tuple(map(reading_of, offered)),
        )
    if possible and (options.cells or plainest.options.cells == "scores"):
        return [plainest]
    near = [
        t for t in trials if t.misfit < 0.5 and t.options.cells not in ("won", "places", "ranks")
    ]
    nearest = min([plainest, *near], key=lambda trial: trial.misfit)
    if nearest.faults or not nearest.games or options.cells:
        return [nearest]
    raise Refusal(
        "which_cells", option="cells", choices=CHOICES["cells"], readings=(reading_of(nearest),)
    )


def _games(trial: Trial) -> list[object]:
    return [(game, trial.options.players_in) for _, game in trial.games]


def _may_be_assumed(trial: Trial, fitting: Sequence[Trial]) -> bool:
    """Return False for a reading that a slip of the pen could have made fit."""
    pad, asked = trial.pad, trial.pad.collector.options
    if trial.options.cells in ("won", "places", "ranks") and not asked.cells:
        return any(row.winner for row in pad.rows)
    if trial.options.blank == "out" and not asked.blank:
        return len({player for _, player in trial.blanks}) > 1 and not any(
            map(values.is_zero, pad.written)
        )
    if any(other.pad is not pad for other in fitting):
        return not all(map(has_digit, pad.collector.roster.names.values()))
    return not (trial.blanks and not asked.blank and any(map(is_dash, pad.written)))


def reading_of(trial: Trial) -> Reading:
    blocks = [block for table in trial.pad.tables for block in table.blocks]
    return Reading(
        trial.options, Shape.SCORE_PAD, bool(blocks[0].seats), len(blocks), len(trial.pad.tables)
    )


def collect_games(trial: Trial) -> None:
    """Put the games, faults and notes of the chosen reading into its pad's collector."""
    pad, collector = trial.pad, trial.pad.collector
    rows = _rows_for(pad, trial.options.rows or "")
    if len(rows) > _JUDGED_ROWS:
        trial = try_reading(pad, trial.options, rows, whole=True)
    collector.remarks += _remarks(trial)
    used = {row.position for row in rows}
    unplayed = [
        row for row in pad.rows if row.position not in used and row.position not in pad.sums
    ]
    for row in unplayed[:1]:
        collector.remarks.append(Refusal("note_unplayed", count=len(unplayed)).at(**row.place()))
    for row in (row for row in pad.rows if row.position not in used):
        row.block.row_marks[row.line] = (
            CellMark.TOTAL if row.position in pad.sums else CellMark.LEFT_OUT
        )
        if (off := pad.sums.get(row.position)) is not None:
            notes = collector.remarks.append if off else collector.notes.add
            notes(Refusal("note_total_out" if off else "note_totals", off=off).at(**row.place()))
    for fault in trial.faults:
        collector.faults.add(fault)
    games = [row for row, _ in trial.games]
    dates = dates_of(
        collector, [row.date for row in games], lambda n: games[n].place(), needed=False
    )
    stages = stages_of(collector, [row.stage for row in games], lambda n: games[n].place())
    for (row, game), date, stage in zip(trial.games, dates, stages, strict=True):
        key = Key(None if isinstance(date, str) else date, stage, "", "", row.position)
        collector.games.append(
            (key, row.block.player_lines[1] if row.block.player_lines else row.line, game)
        )


def _remarks(trial: Trial) -> Iterator[Refusal]:
    pad, names = trial.pad, trial.pad.collector.roster.names
    if trial.odd and trial.options.cells == "scores":
        note = Refusal(
            "note_two_winners", count=len(trial.odd), option="rows", choices=CHOICES["rows"][1:]
        )
        yield note.at(**trial.odd[0].place())
    if trial.options.blank != "out" and not pad.collector.options.blank:
        for row, player in trial.blanks[:10]:
            note = Refusal("note_blank", name=names[player], option="blank", choices=("out",))
            yield note.at(**row.place())
    if trial.options.cells == "won" and any(len(game.hands) > 2 for _, game in trial.games):
        yield Refusal("note_wins_only")
    cut = {c for c in pad.written if values.may_have_lost_a_zero(c, pad.tables[0].sheet.separator)}
    for row in pad.rows if cut else ():
        for player in (player for player, cell in row.cells.items() if cell in cut):
            pad.collector.notes.add(
                Refusal("note_decimal", text=row.cells[player]), **row.place(names[player])
            )
