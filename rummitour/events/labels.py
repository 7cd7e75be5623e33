"""Labels for games and tables, such as "Round 2, table 3, game 1"."""

from django.utils.translation import gettext as _

from rummitour.events.round_state import GameRef
from rummitour.events.state import EventState


def game_label(state: EventState, ref: GameRef) -> str:
    if not state.event.features.draws_rounds:
        return _("Game %(number)d") % {"number": ref.game}
    if ref.table is None:
        return _("Extra game %(number)d") % {"number": ref.game}
    values = {"round": state.round_name(ref.round), "table": ref.table, "game": ref.game}
    return _("%(round)s, table %(table)d, game %(game)d") % values


def table_label(state: EventState, round: int | None, table: int | None) -> str:
    return _("%(round)s, table %(table)d") % {"round": state.round_name(round), "table": table}
