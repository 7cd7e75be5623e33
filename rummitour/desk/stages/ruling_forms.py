"""A form for each kind of ruling. `has_choices` tells whether there is anything to rule on."""

import uuid
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rummitour.desk.seating.forms import player_field
from rummitour.desk.stages.forms import reason_field
from rummitour.engine.limits import MAX_PLAYERS, MAX_SCORE
from rummitour.events.labels import game_label
from rummitour.events.models import Entry, Ruling
from rummitour.events.round_state import GameRef
from rummitour.events.state import EventState

_MAX_GAMES_LISTED = 300


class AdjustmentForm(forms.Form):
    """A penalty or a bonus. The direction is a choice, so nobody has to type a minus sign."""

    prefix = "adjust"
    title = _("Penalty or bonus")
    uuid = forms.UUIDField(initial=uuid.uuid4, widget=forms.HiddenInput, required=False)
    direction = forms.TypedChoiceField(
        label=_("Kind"),
        choices=[(-1, _("Penalty: take away")), (1, _("Bonus: add"))],
        coerce=int,
        initial=-1,
        widget=forms.RadioSelect,
    )
    points = forms.IntegerField(
        label=_("Points"), min_value=-MAX_SCORE, max_value=MAX_SCORE, required=False
    )
    wins = forms.IntegerField(label=_("Wins"), min_value=-100, max_value=100, required=False)
    reason = reason_field()

    def __init__(self, data: QueryDict | None, state: EventState) -> None:
        super().__init__(data)
        players = _checked_in(state)
        self.has_choices = bool(players)
        self.fields["player"] = player_field(state, _("Player"), players)
        rounds: list[tuple[Any, Any]] = [("", _("Their current or last round")), *state.round_names]
        self.fields["round"] = forms.TypedChoiceField(
            label=_("Counts in"), choices=rounds, coerce=int, empty_value=None, required=False
        )
        if not state.announced_rounds:
            self.fields["round"].widget = forms.HiddenInput()
        self.order_fields(["player", "direction", "points", "wins", "round"])

    def clean(self) -> None:
        data = self.cleaned_data
        for key in ("points", "wins"):
            if (data.get(key) or 0) < 0 and data.get("direction") == 1:
                self.add_error(key, _("A bonus has no minus sign."))
            data[key] = data.get("direction", 0) * abs(data.get(key) or 0)


class WithdrawalForm(forms.Form):
    prefix = "out"
    title = _("Withdrawal or disqualification")
    kind = forms.ChoiceField(
        label=_("Kind"),
        choices=[
            (Ruling.Kind.WITHDRAWAL, _("Withdrawal: plays no more, and keeps a rank")),
            (Ruling.Kind.DISQUALIFICATION, _("Disqualification: plays no more, and has no rank")),
        ],
        initial=Ruling.Kind.WITHDRAWAL,
        widget=forms.RadioSelect,
    )
    reason = reason_field()

    def __init__(self, data: QueryDict | None, state: EventState) -> None:
        super().__init__(data)
        out = {r.entry_id for r in state.rulings if r.kind == Ruling.Kind.DISQUALIFICATION}
        players = [p for p in _checked_in(state) if state.entries[p].pk not in out]
        self.has_choices = bool(players) and not state.event.features.players_join_by_playing
        self.fields["player"] = player_field(state, _("Player"), players)
        self.order_fields(["player"])


class VoidForm(forms.Form):
    """Chooses a game from a list or, where there are too many for one, by its numbers."""

    prefix = "void"
    title = _("Void a game")
    reason = reason_field()

    def __init__(self, data: QueryDict | None, state: EventState) -> None:
        super().__init__(data)
        games = [played for played in reversed(state.games) if not played.voided]
        self.has_choices = bool(games)
        by_numbers = "void-game" in data if data else len(games) > _MAX_GAMES_LISTED
        if by_numbers:
            self._add_number_fields(state)
        else:
            # A game that was voided in the meantime stays a valid choice, so the action says so.
            self._refs = {str(played.id): played.ref for played in state.games}
            sent = self.data.get("void-id")
            games += [played for played in state.games if played.voided and str(played.id) == sent]
            choices = [("", "–")]
            for played in games:
                names = ", ".join(state.names[player] for player in played.players)
                choices.append((str(played.id), f"{game_label(state, played.ref)}: {names}"))
            self.fields["id"] = forms.ChoiceField(label=_("Game"), choices=choices)
        self.order_fields(["id", "round", "table", "game"])

    def _add_number_fields(self, state: EventState) -> None:
        rounds: list[tuple[Any, str]] = state.round_names[::-1]
        if rounds:
            rounds += [("", state.round_name(None))] if state.open_games else []
            self.fields["round"] = forms.TypedChoiceField(
                label=_("Round"), choices=rounds, coerce=int, required=not state.open_games
            )
            self.fields["table"] = forms.IntegerField(
                label=_("Table"), min_value=1, max_value=MAX_PLAYERS, required=not state.open_games
            )
        self.fields["game"] = forms.IntegerField(label=_("Game"), min_value=1, max_value=999_999)

    def clean(self) -> None:
        if self.cleaned_data.get("round") and not self["table"].data and "table" not in self.errors:
            self.add_error("table", self.fields["table"].error_messages["required"])

    @property
    def ref(self) -> GameRef:
        data = self.cleaned_data
        if "id" in data:
            return self._refs[data["id"]]
        if data.get("round"):
            return GameRef(data["round"], data["table"], data["game"])
        return GameRef.open(data["game"])


def _checked_in(state: EventState) -> list[int]:
    return [p for p in state.by_name if state.entries[p].status != Entry.Status.EXPECTED]
