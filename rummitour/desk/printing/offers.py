"""Which papers an event has to offer, and which of them suit the moment."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from rummitour.events.round_state import RoundState
from rummitour.events.state import EventState
from rummitour.reports.prizes import prize_list

OF_A_ROUND = ("seating-by-name", "score-sheets", "seating-by-table")


class Offer(NamedTuple):
    name: str
    title: str
    hint: str


def round_to_print(state: EventState) -> RoundState | None:
    return state.draft or state.round


def offers(state: EventState) -> dict[str, Offer]:
    """Only those that would have something on them, by name."""
    seated, played, entered = bool(state.rounds), bool(state.games), bool(state.entries)
    every = {
        "check-in": (entered, _("Check-in list"), _("To tick players off at the door.")),
        "table-numbers": (True, _("Table numbers"), _("Fold each sheet, and it stands up.")),
        "blank-pad": (True, _("Blank score sheet"), _("Print as many copies as you need.")),
        "player-cards": (entered, _("Player cards"), _("Each player’s tables, to cut out.")),
        "seating-by-name": (seated, _("Seating by name"), _("For the wall: who goes where.")),
        "score-sheets": (seated, _("Score sheets"), _("One for each table, with the names.")),
        "seating-by-table": (seated, _("Seating by table"), _("Who sits at each table.")),
        "standings": (played, _("Standings"), _("Everyone’s rank, wins and points.")),
        "certificates": (
            played and bool(prize_list(state)),
            _("Certificates for the winners"),
            _("One for each prize.")
            if state.event.finished
            else _("They say “Provisional” until you finish the event."),
        ),
        "cross-table": (played, _("Cross-table"), _("Every player’s score in every game.")),
        "certificates-for-all": (
            played,
            _("Certificates for everyone"),
            _("One for each player, with their rank."),
        ),
    }
    return {name: Offer(name, title, hint) for name, (ready, title, hint) in every.items() if ready}


def moment(state: EventState) -> tuple[str, tuple[str, ...]]:
    """A heading, and the papers to put first."""
    round = round_to_print(state)
    if state.event.finished and state.games:
        return _("For the prize-giving"), ("standings", "certificates", "cross-table")
    if state.event.features.has_one_table:
        return _("For now"), ("standings", "blank-pad")
    if round is None:
        return _("Before the first round"), ("check-in", "table-numbers", "blank-pad")
    name = {"round": state.round_name(round.number)}
    if round.missing:
        return _("To play: %(round)s") % name, OF_A_ROUND
    return _("After: %(round)s") % name, ("standings", "cross-table")
