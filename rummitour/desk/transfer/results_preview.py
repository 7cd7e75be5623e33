"""What a results file would become, and the form on which the organiser decides."""

from collections import defaultdict
from functools import cached_property
from pathlib import PurePath
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rummitour.club.models import Club
from rummitour.desk.rules.choices import rule_choices
from rummitour.desk.transfer.reading import Reading, short_digest, worded
from rummitour.desk.transfer.spelling import Spellings
from rummitour.desk.transfer.uploads import Upload
from rummitour.engine.limits import MAX_NAME_LENGTH
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules
from rummitour.events.models import Event
from rummitour.formats.results import Results, read_results, results_layout
from rummitour.imports.nights import Night, imported_before, nights_of, on_the_same_dates
from rummitour.imports.results import ImportOptions
from rummitour.leagues.queries import season_spans
from rummitour.web.forms import DayField, NameField
from rummitour.web.html_tables import ReportTable
from rummitour.wording.standings import standings_report

_MOST_ROWS = 100


class EventForm(forms.Form):
    # The page has other buttons, for which these may be left blank.
    use_required_attribute = False

    name = NameField(label=gettext_lazy("Name of the event"))
    date = DayField(label=gettext_lazy("Date"))
    season = NameField(
        label=gettext_lazy("League season"),
        help_text=gettext_lazy("Leave it empty for none. A new name starts a new season."),
        required=False,
        widget=forms.TextInput({"list": "seasons"}),
    )
    public = forms.BooleanField(label=gettext_lazy("Anyone may see the standings"), required=False)


class ResultsPreview:
    def __init__(self, upload: Upload, data: QueryDict) -> None:
        self.upload = upload
        self.one_event, self.again = "one_event" in data, "again" in data
        self.replace = "replace" in data
        self.rules, self.rules_field = _rules(data)
        content = upload.read()
        self.reading: Reading[Results] = Reading(
            data,
            lambda options: read_results(content, self.rules, options),
            lambda options: results_layout(content, options),
        )
        self.faults = self.reading.faults
        self.spellings: Spellings | None = None
        self.nights: list[tuple[Night, Event | None]] = []
        self.several_dates = False
        if results := self.reading.result:
            try:
                self._look_at(results, data)
            except Refusal as refusal:
                self.faults = worded(refusal)
        self.seasons = [span for span in season_spans() if not span.season.closed]
        self.form = self._form(data)

    @property
    def to_import(self) -> list[Night]:
        return [night for night, twin in self.nights if self.again or not twin]

    @property
    def twins(self) -> list[Event]:
        return [twin for _night, twin in self.nights if twin]

    @cached_property
    def rivals(self) -> list[Event]:
        return on_the_same_dates(self.to_import)

    @property
    def fingerprint(self) -> str:
        """Of all that decides the standings, so that only what was seen is imported."""
        meant = self.spellings and sorted(self.spellings.meant.items())
        digests = [night.digest for night, _twin in self.nights]
        return short_digest(self.reading.options, self.rules, meant, digests, bool(self.faults))

    def order(self) -> ImportOptions:
        values = self.form.cleaned_data
        return ImportOptions(
            values["name"],
            self.rules,
            values.get("date"),
            values["season"],
            values["public"],
            self.replace,
        )

    def _look_at(self, results: Results, data: QueryDict) -> None:
        self.spellings = Spellings(data, _games_by_name(results))
        self.several_dates = len({filed.date for filed in results.games}) > 1
        nights = nights_of(results, self.one_event, self.spellings.meant)
        [whole] = nights if len(nights) == 1 else nights_of(results, True, self.spellings.meant)
        rows = whole.standings(self.rules)
        report = standings_report(_("Standings"), rows[:_MOST_ROWS], self.rules, whole.stage_names)
        self.table, self.rows_left_out = ReportTable(report), len(rows[_MOST_ROWS:])
        self.games, self.players = len(results.games), len(rows)
        earlier = imported_before(nights)
        self.nights = [(n, next(iter(e), None)) for n, e in zip(nights, earlier, strict=True)]

    def _form(self, data: QueryDict) -> EventForm:
        today = Club.current().today()
        first = min((night.date or today for night, _twin in self.nights), default=today)
        running = next((span for span in self.seasons[:1] if span.first <= first), None)
        initial: dict[str, Any] = {
            "name": PurePath(self.upload.name).stem.replace("_", " ")[:MAX_NAME_LENGTH]
            or _("Club night"),
            "date": today,
            "season": running.season.name if running else "",
        }
        if "name" in data:
            initial |= {name: data[name] for name in EventForm.base_fields if name in data}
        form = EventForm(data if "import" in data else None, initial=initial)
        if all(night.date for night, _twin in self.nights):
            del form.fields["date"]
        return form


def _rules(data: QueryDict) -> tuple[Rules, forms.BoundField]:
    offered = {choice.key: choice for choice in rule_choices()}
    chosen = key if (key := data.get("rules", "")) in offered else "standard"
    form = forms.Form()
    form.fields["rules"] = forms.ChoiceField(
        label=_("Rules"), choices={key: each.name for key, each in offered.items()}, initial=chosen
    )
    return offered[chosen].rules, form["rules"]


def _games_by_name(results: Results) -> dict[str, list[int]]:
    games = defaultdict(list)
    for index, filed in enumerate(results.games):
        for hand in filed.game.hands:
            games[hand.player].append(index)
    return {entrant.name: games[entrant.id] for entrant in results.entrants}
