"""A log row's codes and numbers as a sentence."""

from django.utils.translation import gettext_lazy as _

from rummitour.desk.overview.forms import DetailsForm
from rummitour.desk.players.forms import EntryForm
from rummitour.desk.seating.forms import TablesForm
from rummitour.desk.stages.forms import CarryForm, StageForm
from rummitour.events.models import Event, LogEntry, Round, Ruling, TieDecision
from rummitour.events.places import slot_name
from rummitour.events.results import Slot
from rummitour.events.state import EventState
from rummitour.wording.numbers import figure, listed

SENTENCES = {
    "created": _("The event was created."),
    "imported": _("The results were imported from a file."),
    "settings_changed": _("The event’s details were changed."),
    "visibility_changed": _("Who can see it: %(visibility)s."),
    "standings_held": _("The standings were held back."),
    "standings_released": _("The standings were shown again."),
    "rules_changed": _("The rules were changed."),
    "format_changed": _("The format was changed."),
    "finished": _("The event was finished."),
    "reopened": _("The event was reopened."),
    "discarded": _("The event was put in the bin."),
    "recovered": _("The event was taken out of the bin."),
    "made_members": _("The players were made members."),
    "season_joined": _("The event was added to a season."),
    "season_left": _("The event was taken out of its season."),
    "entered": _("Added: %(names)s."),
    "arrived": _("Here: %(names)s."),
    "left": _("Left: %(names)s."),
    "entry_changed": _("Details changed: %(names)s."),
    "entry_removed": _("An entry was removed."),
    "round_drawn": _("%(round)s was drawn. %(mode)s."),
    "round_announced": _("%(round)s was announced."),
    "round_undone": _("%(round)s was undone."),
    "swapped": _("%(round)s: %(names)s swapped places."),
    "seated_by_hand": _("%(round)s was seated by hand."),
    "tables_redrawn": _("%(round)s: tables that had not started were drawn again."),
    "joined_table": _("%(round)s: %(names)s joined table %(table)s."),
    "table_closed": _("%(round)s: table %(table)s plays no more games."),
    "table_reopened": _("%(round)s: table %(table)s plays on."),
    "game_entered": _("%(game)s was entered."),
    "game_corrected": _("%(game)s was corrected."),
    "game_removed": _("%(game)s was removed."),
    "report_set_aside": _("%(game)s: a table’s report was set aside."),
    "tie_decided": _("%(stage)s: %(names)s were level at the cut. Through: %(chosen)s (%(how)s)."),
    "tie_reopened": _("%(stage)s: the decision between %(names)s was taken back."),
    "cut_made": _("Through to %(stage)s: %(names)s."),
    "cut_undone": _("The cut for %(stage)s was undone."),
    "seat_declined": _("%(stage)s: %(names)s gave up the seat."),
    "seat_returned": _("%(stage)s: the seat was given back to %(names)s."),
    "seats_filled": _("%(stage)s: %(names)s moved up."),
    "ruling_made": _("Ruling: %(ruling)s."),
    "ruling_taken_back": _("Ruling taken back: %(ruling)s."),
    "table_code_revoked": _("The code of table %(table)s was replaced."),
    "room_code_revoked": _("The room’s code was replaced."),
}
_OTHER_LABELS = {
    "name": _("Name"),
    "stages": _("Stages"),
    "pinned_table": _("Always at one table"),
    "reports_count_at_once": _("Reports count at once"),
    "rated": _("Counts for the ratings"),
}
_MOST_NAMES = 20


def sentence_of(state: EventState, row: LogEntry) -> str:
    data = row.data
    values = {
        "names": _names(state, data.get("players", [])),
        "chosen": _names(state, data.get("chosen", [])),
        "round": state.round_name(data.get("round", 0)),
        "table": data.get("table"),
        "stage": state.stage_name(data.get("stage", 1)),
        "game": slot_name(state, Slot(*data["slot"])) if "slot" in data else "",
        "mode": dict(Round.Mode.choices).get(data.get("mode")),
        "how": dict(TieDecision.Method.choices).get(data.get("method")),
        "visibility": dict(Event.Visibility.choices).get(data.get("visibility")),
    }
    ruling = [dict(Ruling.Kind.choices).get(data.get("kind")), values["names"], values["game"]]
    for label, key in ((_("Points"), "points"), (_("Wins"), "wins")):
        if data.get(key):
            ruling.append(f"{label} {figure(data[key], signed=True)}")
    values["ruling"] = " · ".join(str(part) for part in ruling if part)
    return str(SENTENCES[row.action] % values) if row.action in SENTENCES else row.action


def _names(state: EventState, players: list[int]) -> str:
    names = [state.names.get(player, f"#{player}") for player in players[:_MOST_NAMES]]
    return (
        listed(names) if len(players) <= _MOST_NAMES else f"{', '.join(names)} … ({len(players)})"
    )


def changes_of(state: EventState, row: LogEntry) -> list[tuple[str, str, str]]:
    """The label, old value and new value of each field that the row says was changed."""
    forms = (DetailsForm, TablesForm, EntryForm, CarryForm, StageForm)
    fields = {name: field for form in forms for name, field in form.base_fields.items()}
    found = []
    for name, old, new, *stage in row.data.get("changes", []):
        label = str(_OTHER_LABELS.get(name) or (fields[name].label if name in fields else name))
        choices = dict(getattr(fields.get(name), "choices", ()))
        shown = ("" if name == "name" else _value(value, choices) for value in (old, new))
        prefix = "".join(f"{state.stage_name(number)} · " for number in stage)
        found.append((prefix + label, next(shown), next(shown)))
    return found


def _value(value: object, choices: dict[object, object]) -> str:
    if isinstance(value, bool):
        return str(_("yes") if value else _("no"))
    return "–" if value in (None, "") else str(choices.get(value, value))
