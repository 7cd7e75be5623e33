"""List the readings that a score pad allows, test each against Rummikub, and choose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from rummitour.engine.refusal import Refusal
from rummitour.formats.cells import has_digit, is_dash, whole_number
from rummitour.formats.reading import (
    CHOICES,
    READING_OPTIONS,
    CellMark,
    Reading,
    ReadOptions,
    Role,
    Shape,
)
from rummitour.formats.results import values
from rummitour.formats.results.collector import Key
from rummitour.formats.results.dates import dates_of
from rummitour.formats.results.key_columns import stages_of
from rummitour.formats.results.pad_games import Trial, try_reading
from rummitour.formats.results.pad_rows import Pad, PadRow
from rummitour.formats.results.pad_totals import find_sum_rows

# A long pad's readings are judged on its first rows, and only the chosen one reads them all.
_JUDGED_ROWS = 500
# Mistyped racks can look like these, so they take an option or a column that names the winner.
_NEVER_ASSUMED = ("won", "places", "ranks")


def trials_of(pad: Pad) -> list[Trial]:
    """Try each reading that the options leave open. The plainest comes first."""
    options = pad.collector.options
    pad.sums = find_sum_rows(pad.rows)
    players_in = "rows" if pad.tables[0].blocks[0].player_lines else "columns"
    only_numbers = all(whole_number(cell) is not None or is_dash(cell) for cell in pad.written)
    kinds = [options.cells] if options.cells else _kinds_of_cells(pad, only_numbers)
    possible = {
        "games": True,
        "running-totals": only_numbers and len(pad.rows) > 1,
        "all-games": _may_be_chance(pad),
    }
    trials = []
    for rows in [options.rows] if options.rows else filter(possible.get, possible):
        sample = _rows_for(pad, rows, _JUDGED_ROWS + 1)
        judge = partial(try_reading, pad, rows=sample, whole=len(sample) <= _JUDGED_ROWS)
        for cells in kinds:
            if cells in ("places", "ranks") and rows == "running-totals" != options.rows:
                continue
            chosen = replace(options, players_in=players_in, rows=rows, cells=cells)
            trials.append(judge(chosen))
            if trials[-1].blanks and not options.blank:
                trials[-1].options = replace(chosen, blank="absent")
                trials.append(judge(replace(chosen, blank="out")))
    return trials


def _may_be_chance(pad: Pad) -> bool:
    """Return whether the one total may be a game of two players that happens to equal a sum."""
    if len(pad.sums) != 1 or any(has_digit(row.label) for row in pad.rows):
        return False
    return any(len(row.cells) == 2 for row in pad.rows if row.position in pad.sums)


def _kinds_of_cells(pad: Pad, only_numbers: bool) -> list[str]:
    texts = pad.written
    if pad.sums or not only_numbers:
        texts = {cell for row in _rows_for(pad, "games") for cell in row.cells.values()}
    if any(map(values.is_negative, texts)):
        return ["racks" if values.only_losses(texts) else "scores"]
    if all(whole_number(cell) in (0, 1) for cell in filter(values.is_value, texts)):
        return ["wins"]
    return ["racks", "won", "places", "ranks", "wins"] if only_numbers else ["racks"]


def _rows_for(pad: Pad, rows: str | None, most: int | None = None) -> list[PadRow]:
    """Leave out the rows of zeros and, among games, the sums. Two running totals may both be 0."""
    sums = pad.sums if rows == "games" else {}
    least = 3 if rows == "running-totals" else 2

    def is_unplayed(row: PadRow) -> bool:
        cells = row.cells.values()
        return all(map(values.is_zero, cells)) and len(cells) >= least and not row.winner

    kept = (row for row in pad.rows if row.position not in sums and not is_unplayed(row))
    return list(islice(kept, most))


def choose(trials: Sequence[Trial]) -> list[Trial]:
    """Return the reading to use and then the others that fit, or raise the question to ask."""
    plainest, options = trials[0], trials[0].pad.collector.options
    trials = [t for t in trials if t.pad is plainest.pad or not t.pad.collector.faults]
    fitting = [trial for trial in trials if trial.fits]
    if preferred := [trial for trial in fitting if _is_like(trial.options, options.preferred)]:
        return _distinct(preferred)
    # Racks with nobody out, or scores with two winners, are odd but may be what was played.
    is_possible = bool(plainest.games) and not plainest.faults
    if fitting := _distinct(fitting):
        if (fitting[0] is plainest or not fitting[1:]) and _may_be_assumed(fitting):
            return fitting
        offered = _distinct([plainest, *fitting]) if is_possible else fitting
        compared = [trial.options for trial in (plainest, *offered)]
        differ = (n for n in READING_OPTIONS if len({getattr(each, n) for each in compared}) > 1)
        option = next(differ, "blank" if plainest.blanks else "cells")
        raise _question("which_reading", option, offered)
    if is_possible and (options.cells or plainest.options.cells == "scores"):
        nearer = [t for t in trials if t.misfit < plainest.misfit and not t.faults]
        usable = [plainest, *(t for t in nearer if t.options.cells == plainest.options.cells)]
        return [trial for trial in usable if _is_like(trial.options, options.preferred)] or usable
    near = [t for t in trials if t.misfit < 0.5 and t.options.cells not in _NEVER_ASSUMED]
    nearest = min([plainest, *near], key=lambda trial: trial.misfit)
    if nearest.faults or not nearest.games or options.cells:
        return [nearest]
    raise _question("which_cells", "cells", [nearest])


def _is_like(options: ReadOptions, preferred: ReadOptions | None) -> bool:
    wanted = {name: value for name in READING_OPTIONS if (value := getattr(preferred, name, None))}
    return bool(wanted) and all(getattr(options, n) in (value, None) for n, value in wanted.items())


def _distinct(trials: Sequence[Trial]) -> list[Trial]:
    """Of the readings that give the same games, keep the first."""
    found: dict[object, Trial] = {}
    for trial in trials:
        found.setdefault((trial.options.players_in, *(game for _, game in trial.games)), trial)
    return list(found.values())


def _may_be_assumed(fitting: Sequence[Trial]) -> bool:
    """Return False if a slip of the pen could have made the first reading fit."""
    trial = fitting[0]
    pad, given = trial.pad, trial.pad.collector.options
    if trial.options.cells in _NEVER_ASSUMED and not given.cells:
        return any(row.winner for row in pad.rows)
    if trial.options.blank == "out" and not given.blank:
        return len(set(trial.blanks.values())) > 1 and not any(map(values.is_zero, pad.written))
    if any(other.pad is not pad for other in fitting):
        return not all(map(has_digit, pad.collector.roster.names.values()))
    return not (trial.blanks and not given.blank and any(map(is_dash, pad.written)))


def _question(code: str, option: str, offered: Sequence[Trial]) -> Refusal:
    readings = tuple(map(reading_of, offered))
    return Refusal(code, option=option, choices=CHOICES[option], readings=readings)


def reading_of(trial: Trial) -> Reading:
    tables = trial.pad.tables
    blocks = [block for table in tables for block in table.blocks]
    return Reading(trial.options, Shape.SCORE_PAD, bool(blocks[0].seats), len(blocks), len(tables))


def collect_games(trial: Trial) -> None:
    """Put the games, faults and notes of the chosen reading into its pad's collector."""
    pad, collector = trial.pad, trial.pad.collector
    rows = _rows_for(pad, trial.options.rows)
    if len(rows) > _JUDGED_ROWS:
        trial = try_reading(pad, trial.options, rows, whole=True)
    for fault in trial.faults:
        collector.faults.add(fault)
    collector.remarks += remarks_on(trial)
    _note_rows(pad, rows)
    kept = [row for row, _ in trial.games]
    dates = dates_of(collector, [r.date for r in kept], lambda n: kept[n].place(), needed=False)
    stages = stages_of(collector, [row.stage for row in kept], lambda n: kept[n].place())
    for (row, game), date, stage in zip(trial.games, dates, stages, strict=True):
        key = Key(None if isinstance(date, str) else date, stage, "", "", row.position)
        line = row.block.player_lines[1] if row.block.player_lines else row.line
        collector.games.append((key, line, game))


def remarks_on(trial: Trial) -> Iterator[Refusal]:
    """Yield the doubts that remain about the chosen reading."""
    collector = trial.pad.collector
    if trial.odd and trial.options.cells == "scores":
        note = Refusal("note_two_winners", count=len(trial.odd))
        yield note.at(**trial.odd[0].place())
    if trial.options.blank != "out" and not collector.options.blank:
        for row, player in islice(trial.blanks.items(), 10):
            name = collector.roster.names[player]
            note = Refusal("note_blank", name=name, option="blank", choices=["out"])
            yield note.at(**row.place())
    if trial.may_restart:
        yield Refusal("note_restart")
    if trial.options.cells == "won" and any(len(game.hands) > 2 for _, game in trial.games):
        yield Refusal("note_wins_only")


def _note_rows(pad: Pad, used: list[PadRow]) -> None:
    """Note the rows that were not counted, and those that perhaps should not have been."""
    remarks, notes, unplayed = pad.collector.remarks, pad.collector.notes, []
    unused = set(pad.rows).difference(used) if len(used) < len(pad.rows) else set()
    for row in sorted(unused, key=lambda row: row.position):
        off = pad.sums.get(row.position)
        row.block.row_marks[row.line] = CellMark.LEFT_OUT if off is None else CellMark.TOTAL
        if off is None:
            unplayed.append(row)
        elif off:
            remarks.append(Refusal("note_total_out", off=off).at(**row.place()))
        else:
            notes.add(Refusal("note_totals"), **row.place())
    if unplayed:
        remarks.append(Refusal("note_unplayed", count=len(unplayed)).at(**unplayed[0].place()))
    worded = [row for row in used if not has_digit(row.label)]
    at_an_end = len(used) > 2 and worded in ([used[0]], [used[-1]])
    if at_an_end and worded[0].block.has(Role.GAME, Role.ROUND):
        remarks.append(Refusal("note_unnumbered").at(**worded[0].place()))
    separator = pad.tables[0].sheet.separator
    if cut := {cell for cell in pad.written if values.may_have_lost_a_zero(cell, separator)}:
        for row in used:
            for cell in cut.intersection(row.cells.values()):
                notes.add(Refusal("note_decimal", text=cell), **row.place())
