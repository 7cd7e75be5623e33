"""Labels for games and tables, such as "Round 2, table 3, game 1"."""

from django.utils.translation import gettext as _

from rummitour.events.round_state import GameRef
from rummitour.events.state import EventState


def game_label(state: EventState, slot: GameRef) -> str:
    if not state.event.features.draws_rounds:
        return _("Game %(number)d") % {"number": slot.game}
    if slot.table is None:
        return _("Extra game %(number)d") % {"number": slot.game}
    values = {"round": state.round_name(slot.round), "table": slot.table, "game": slot.game}
    return _("%(round)s, table %(table)d, game %(game)d") % values


def table_label(state: EventState, round: int | None, table: int | None) -> str:
    return _("%(round)s, table %(table)d") % {"round": state.round_name(round), "table": table}
