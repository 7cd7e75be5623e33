"""Builds the papers for games that were not drawn: blank slips, and the room's poster."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from rummitour.events.state import EventState
from rummitour.formats.pdf.renderer import PdfDocument
from rummitour.reports.papers.score_sheets import qr_code_svg, rack_instructions

_MIN_LINES = 4


def game_slips(state: EventState) -> PdfDocument:
    event, rules = state.event, state.rules
    content = {
        "lines": max(event.table_size, _MIN_LINES),
        "date": "" if event.features.dates_each_game else date_format(event.date),
        "instructions": " ".join(rack_instructions(rules)),
        "words": {
            "date": _("Date"),
            "player": _("Player"),
            "result": _("Winner") if rules.winner_is_enough else _("Rack"),
        },
    }
    return PdfDocument("slips", event.name, content)


def room_poster(state: EventState, address: str) -> PdfDocument:
    if state.event.features.players_join_by_playing:
        heading = _("Add your game and see the standings, on your phone")
    else:
        heading = _("Your table and the standings, on your phone")
    content = {
        "heading": heading,
        "code": qr_code_svg(address),
        "advice": _("Point your phone’s camera at the code, and tap the link that appears."),
        "address": address,
    }
    return PdfDocument("poster", state.event.name, content)
