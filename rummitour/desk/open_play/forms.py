"""The form for a game whose players are chosen on the form itself."""

import datetime
import uuid
from dataclasses import replace

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rummitour.desk.open_play.candidates import Candidate, Candidates, entry_key
from rummitour.desk.scoring.forms import GameForm
from rummitour.engine.games import Detail, Game
from rummitour.engine.limits import MAX_TABLE_SIZE, MIN_TABLE_SIZE
from rummitour.events.actions.game_writer import GameDetails
from rummitour.events.actions.open_games import People, with_serials
from rummitour.events.game_data import fingerprint
from rummitour.events.log_actions import LogAction
from rummitour.events.round_state import TableState
from rummitour.events.state import EventState
from rummitour.web.forms import DayField

_SEATS = range(1, MAX_TABLE_SIZE + 1)
# Games entered this soon after one another are taken to come from the same pile of paper.
_SAME_SESSION_WITHIN = datetime.timedelta(hours=1)


class GameDateField(DayField):
    def __init__(self, today: datetime.date) -> None:
        super().__init__(label=gettext_lazy("Date"))
        self.today = today

    def validate(self, value: datetime.date | None) -> None:
        super().validate(value)
        # The next day is allowed, in case the club's time zone is set wrongly.
        if value and value > self.today + datetime.timedelta(days=1):
            raise forms.ValidationError(_("This date is in the future."))


def date_to_offer(state: EventState) -> datetime.date:
    """Return today or, while someone is typing up an earlier day, that day."""
    event, today = state.event, state.event.club.today()
    since = timezone.now() - _SAME_SESSION_WITHIN
    if last := next(reversed(state.open_games.values()), None):
        return state.date_of(last) if last.entered_at and last.entered_at > since else today
    just_started = event.log.filter(action=LogAction.CREATED, at__gt=since).exists()
    return min(event.date, today) if just_started else today


class OpenGameForm(GameForm):
    """A game at six numbered seats, which the tapped players fill in order.

    The hidden field `who-N` names the player in seat N, and `game` has seats for players. The
    page's script keeps the seats in step with the ticks. Without the script, this form does.
    """

    picks_players = True
    id = forms.UUIDField(initial=uuid.uuid4, required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        data: QueryDict | None,
        state: EventState,
        candidates: Candidates,
        detail: Detail,
        players: list[int],
        stored: Game | None = None,
    ) -> None:
        """Seat the serials in `players`, and start from the result `stored` if there is one."""
        self.candidates, self.problems = candidates, list[str]()
        found = (candidates.by_key(entry_key(player)) for player in players)
        self.seated = dict(enumerate(filter(None, found), 1))
        if data is not None:
            data = self._seat_ticked_players(data)
        names = {seat: self.seated[seat].name if seat in self.seated else "" for seat in _SEATS}
        seat_of = {player: seat for seat, player in enumerate(players, 1)}
        table = TableState(0, 0, 0, False, None, list(_SEATS))
        by_seat = stored and with_serials(stored, seat_of)
        super().__init__(data, state.rules, names, table, by_seat, detail)
        self.initial.update(playing=list(self.seated), seen=fingerprint(stored))
        self.today = state.event.club.today()
        if state.event.features.dates_each_game:
            self.fields["date"] = GameDateField(self.today)

    @property
    def people(self) -> People:
        return {seat: candidate.person for seat, candidate in self.seated.items()}

    @property
    def details(self) -> GameDetails:
        values = self.cleaned_data
        return replace(super().details, date=values.get("date"), id=values["id"])

    @property
    def seat_keys(self) -> list[tuple[int, str]]:
        return [(seat, self.seated[seat].key if seat in self.seated else "") for seat in _SEATS]

    @property
    def chips(self) -> list[list[tuple[Candidate, bool]]]:
        """The two groups of tick boxes. Whoever is seated is always in the first."""
        seated = {each.key: each for each in self.seated.values()}
        first, rest = self.candidates.groups
        shown = {each.key: each for each in first} | seated
        return [
            [(each, key in seated) for key, each in shown.items()],
            [(each, False) for each in rest if each.key not in seated],
        ]

    def clean(self) -> None:
        if len(self.seated) < MIN_TABLE_SIZE and not self.problems:
            error = forms.ValidationError(_("Tap the two to six people who played."), "no_players")
            self.add_error(None, error)
        for problem in self.problems:
            self.add_error(None, problem)
        super().clean()

    def _seat_ticked_players(self, sent: QueryDict) -> QueryDict:
        ticked = {}
        for key in sent.getlist("company")[: MAX_TABLE_SIZE * 2]:
            if candidate := self.candidates.by_key(key):
                ticked[candidate.key] = candidate
            else:
                self.problems.append(_("The list of players has changed. Please check the names."))
        if typed := sent.get("newcomer", "").strip():
            if candidate := self.candidates.by_name(typed):
                ticked[candidate.key] = candidate
            elif "preview" not in sent:
                sentence = _("Nobody called %(name)s is in this event. Please tap a name.")
                self.problems.append(sentence % {"name": typed[:100]})

        self.seated = {}
        for seat in _SEATS:
            candidate = self.candidates.by_key(sent.get(f"who-{seat}", ""))
            if candidate and ticked.pop(candidate.key, None):
                self.seated[seat] = candidate
        data, free = sent.copy(), [seat for seat in _SEATS if seat not in self.seated]
        if len(ticked) > len(free):
            self.problems.append(_("A game needs two to six players."))
        elif ticked and "preview" not in sent:
            self.problems.append(_("Not saved yet: check the players, and save again."))
        for seat in free:
            # What was typed for someone who has been unticked must not go to the next player.
            for name in (f"rack-{seat}", f"opened-{seat}"):
                data.pop(name, None)
            for name in ("out", "winner"):
                if data.get(name) == str(seat):
                    data.pop(name)
        self.seated.update(zip(free, ticked.values(), strict=False))
        data.setlist("playing", list(map(str, self.seated)))
        return data
