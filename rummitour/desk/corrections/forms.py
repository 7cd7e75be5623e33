"""The three corrections for a player whose name is on the wrong games."""

import uuid
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from rummitour.club.models import Player, User
from rummitour.club.queries import members
from rummitour.events.actions import corrections
from rummitour.events.actions.open_games import Person
from rummitour.events.labels import game_label, table_label
from rummitour.events.round_state import PlayedGame
from rummitour.events.state import EventState
from rummitour.web.forms import NameField

_LATEST_GAMES_OFFERED = 60


class CorrectionForm(forms.Form):
    token = forms.UUIDField(initial=uuid.uuid4, widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: QueryDict | None, state: EventState, player: int, game: PlayedGame | None
    ) -> None:
        """Offer this correction for `player`. The organiser came from `game`'s page, if any."""
        super().__init__(data)
        self.state, self.player, self.game = state, player, game
        self.others = [(p, state.names[p]) for p in state.by_name if p != player]
        self.add_fields()

    def add_fields(self) -> None:
        raise NotImplementedError

    def save(self, by: User) -> None:
        raise NotImplementedError


class ReplaceForm(CorrectionForm):
    prefix = "replace"

    def add_fields(self) -> None:
        state = self.state
        self.people: dict[str, Person] = {f"e{serial}": serial for serial, _name in self.others}
        choices: list[Any] = [("", "–"), *((f"e{serial}", name) for serial, name in self.others)]
        if state.event.features.uses_members:
            entered = {entry.player_id for entry in state.entries.values()}
            outside = {f"m{each.pk}": each for each in members() if each.pk not in entered}
            self.people |= outside
            if outside:
                choices.append((_("Other members"), [(k, m.label) for k, m in outside.items()]))
        self.fields["right"] = forms.ChoiceField(
            label=_("Who really played?"), choices=choices, required=False
        )
        if state.event.features.uses_members:
            self.fields["name"] = NameField(label=_("Or someone new"), required=False)

        games = state.games_of[self.player][-_LATEST_GAMES_OFFERED:]
        self.games = {str(each.id): each for each in [*games, *filter(None, [self.game])]}
        tables = [
            (f"round-{each.number}", table_label(state, each.number, table.number))
            for each in state.announced_rounds
            if (table := each.table_of.get(self.player)) and state.event.features.draws_rounds
        ]
        groups = [
            (_("All games at one table"), tables),
            (_("One game"), [(key, self._label(each)) for key, each in self.games.items()]),
        ]
        self.fields["where"] = forms.ChoiceField(
            label=_("In which games?"),
            choices=[("", "–"), ("event", _("The whole event")), *(g for g in groups if g[1])],
            initial=str(self.game.id) if self.game else "",
        )

    def clean(self) -> None:
        if bool(self.cleaned_data.get("right")) == bool(self.cleaned_data.get("name")):
            self.add_error("right", _("Either choose a player, or type a new name."))

    def save(self, by: User) -> None:
        data, event = self.cleaned_data, self.state.event
        right = self.people.get(data["right"]) or Player(name=data["name"])
        where, token = data["where"], data["token"]
        if where == "event":
            corrections.replace_in_event(event, by, self.player, right, token)
        elif where in self.games:
            corrections.replace_in_game(event, by, self.player, right, self.games[where].ref, token)
        else:
            round = int(where.removeprefix("round-"))
            corrections.replace_at_table(event, by, self.player, right, round, token)

    def _label(self, played: PlayedGame) -> str:
        label = game_label(self.state, played.ref)
        return f"{label} · {date_format(played.date)}" if played.date else label


class ExchangeForm(CorrectionForm):
    prefix = "exchange"

    def add_fields(self) -> None:
        rounds = [
            (each.number, self.state.round_name(each.number))
            for each in self.state.announced_rounds
            if self.player in each.table_of or self.player in each.sitting_out
        ]
        self.fields["other"] = forms.TypedChoiceField(
            label=_("With whom?"), choices=[("", "–"), *self.others], coerce=int
        )
        self.fields["round"] = forms.TypedChoiceField(
            label=_("Round"),
            choices=[("", "–"), *rounds] if len(rounds) > 1 else rounds,
            coerce=int,
            initial=self.game and self.game.ref.round,
        )

    def save(self, by: User) -> None:
        data = self.cleaned_data
        corrections.exchange_players(
            self.state.event, by, self.player, data["other"], data["round"], data["token"]
        )


class JoinForm(CorrectionForm):
    prefix = "join"

    def add_fields(self) -> None:
        met = {player for each in self.state.games_of[self.player] for player in each.players}
        self.others = [(serial, name) for serial, name in self.others if serial not in met]
        self.fields["other"] = forms.TypedChoiceField(
            label=_("The name to keep"), choices=[("", "–"), *self.others], coerce=int
        )

    def save(self, by: User) -> None:
        data = self.cleaned_data
        corrections.replace_in_event(
            self.state.event, by, self.player, data["other"], data["token"]
        )
