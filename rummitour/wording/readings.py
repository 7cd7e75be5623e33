"""Words for the ways in which a results file can be read."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from rummitour.formats.reading import READING_OPTIONS, CellMark, Reading, Shape

CHOICE_LABELS = {
    "players_in": {
        "columns": gettext_lazy("A column for each player"),
        "rows": gettext_lazy("A row for each player"),
    },
    "rows": {
        "games": gettext_lazy("Each game on its own"),
        "running-totals": gettext_lazy("Running totals"),
        "all-games": gettext_lazy("Each game on its own, even one that looks like a total"),
    },
    "cells": {
        "scores": gettext_lazy("Scores, with a minus sign for each loser"),
        "racks": gettext_lazy("Racks: what each player had left"),
        "wins": gettext_lazy("Marks for who won"),
        "places": gettext_lazy("Place points: the highest wins"),
        "ranks": gettext_lazy("Places: 1 is the winner"),
        "won": gettext_lazy("Points won, written for the winner only"),
    },
    "blank": {
        "absent": gettext_lazy("A blank did not play"),
        "out": gettext_lazy("A blank went out if nobody has 0"),
    },
    "date_order": {
        "dmy": gettext_lazy("Day first: 3/4 is 3 April"),
        "mdy": gettext_lazy("Month first: 3/4 is 4 March"),
        "ymd": gettext_lazy("Year first: 26-03-04 is 4 March 2026"),
    },
}

MARK_LABELS = {
    CellMark.NAME: gettext_lazy("Player"),
    CellMark.FIGURE: gettext_lazy("Result"),
    CellMark.DATE: gettext_lazy("Date"),
    CellMark.LABEL: gettext_lazy("Label"),
    CellMark.WINNER: gettext_lazy("Winner"),
    CellMark.HEADING: gettext_lazy("Heading"),
    CellMark.TOTAL: gettext_lazy("Total"),
    CellMark.LEFT_OUT: gettext_lazy("Left out"),
    CellMark.EMPTY: gettext_lazy("Empty"),
}


def describe(reading: Reading) -> str:
    """Return one line that says how the sheet is read."""
    chosen = {name: getattr(reading.options, name) for name in READING_OPTIONS}
    if reading.shape is Shape.RACK_LIST:
        parts = [_("Read as a list with a row for each player and game")]
        chosen = {"cells": chosen["cells"], "rows": chosen["rows"]}
    elif reading.names_in_cells:
        parts = [_("Read as a row for each game, with the players' names in it")]
        del chosen["players_in"]
    else:
        parts = [_("Read as a score pad")]
    if reading.sheets > 1:
        sheets = ngettext("%(count)d sheet", "%(count)d sheets", reading.sheets)
        parts.append(sheets % {"count": reading.sheets})
    if reading.blocks > reading.sheets:
        blocks = ngettext("%(count)d block", "%(count)d blocks", reading.blocks)
        parts.append(blocks % {"count": reading.blocks})
    parts += [str(CHOICE_LABELS[name][value]) for name, value in chosen.items() if value]
    return ". ".join(parts) + "."
