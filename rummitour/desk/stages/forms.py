import uuid
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rummitour.desk.seating.forms import player_field
from rummitour.engine.limits import MAX_PLAYERS, MAX_SCORE
from rummitour.engine.rules import CHOICES
from rummitour.engine.seating import MAX_ROUNDS
from rummitour.events.models import Round, Ruling, Stage, TieDecision
from rummitour.events.models.stages import MAX_REASON_LENGTH
from rummitour.events.state import EventState
from rummitour.web.forms import (
    ActionForm,
    ButtonField,
    IdField,
    IdsField,
    NameField,
)
from rummitour.wording.rules import CHOICE_LABELS, SETTING_LABELS


def reason_field(required: bool = True) -> NameField:
    return NameField(label=_("Reason"), max_length=MAX_REASON_LENGTH, required=required)


class StageForm(forms.Form):
    name = NameField(label=_("Name of the stage"), required=False)
    intake = forms.ChoiceField(label=_("Who plays in it"), choices=Stage.Intake.choices)
    places = forms.IntegerField(
        label=_("How many, overall or from each table"), min_value=1, max_value=MAX_PLAYERS
    )
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS)
    games_per_round = forms.IntegerField(
        label=_("Games at each table"), min_value=1, max_value=1000, required=False
    )
    opening_mode = forms.ChoiceField(
        label=_("Seating of the first rounds"), choices=Round.Mode.choices
    )
    opening_rounds = forms.IntegerField(
        label=_("How many first rounds"), min_value=1, max_value=MAX_ROUNDS
    )
    later_mode = forms.ChoiceField(
        label=_("Seating of the later rounds"), choices=Round.Mode.choices
    )

    def __init__(self, data: QueryDict | None, number: int, stage: Stage) -> None:
        super().__init__(data, prefix=f"stage-{number}", initial=forms.model_to_dict(stage))
        for name in ("intake", "places"):
            self.fields[name].disabled = stage.started
            if number == 1:
                del self.fields[name]


class CarryForm(forms.Form):
    carry = forms.ChoiceField(
        label=SETTING_LABELS["carry"], choices=[(c, CHOICE_LABELS[c]) for c in CHOICES["carry"]]
    )
    club_best = forms.IntegerField(
        label=_("Players who count for their club"), min_value=1, max_value=100
    )


class TieForm(forms.Form):
    method = forms.ChoiceField(choices=TieDecision.Method.choices, required=False)
    reason = reason_field(required=False)
    players = IdsField()
    chosen = IdsField()
    draw_lots = ButtonField()


class AdjustmentForm(forms.Form):
    """A penalty or a bonus. The direction is a choice, so nobody has to type a minus sign."""

    prefix = "adjust"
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
        self.fields["player"] = player_field(state, _("Player"))
        rounds: list[tuple[Any, Any]] = [("", _("Their latest round"))]
        rounds += [(each.number, state.round_name(each.number)) for each in state.announced_rounds]
        self.fields["round"] = forms.TypedChoiceField(
            label=_("Counts in"), choices=rounds, coerce=int, empty_value=None, required=False
        )
        self.order_fields(["player", "direction", "points", "wins", "round"])

    def clean(self) -> None:
        data = self.cleaned_data
        for key in ("points", "wins"):
            if (data.get(key) or 0) < 0 and data.get("direction") == 1:
                self.add_error(key, _("A bonus has no minus sign."))
            data[key] = data.get("direction", 0) * abs(data.get(key) or 0)


class WithdrawalForm(forms.Form):
    prefix = "out"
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
        self.fields["player"] = player_field(state, _("Player"))
        self.order_fields(["player"])


class VoidForm(forms.Form):
    prefix = "void"
    table = forms.IntegerField(label=_("Table"), min_value=1, max_value=MAX_PLAYERS)
    game = forms.IntegerField(label=_("Game"), min_value=1, max_value=999_999)
    reason = reason_field()

    def __init__(self, data: QueryDict | None, state: EventState) -> None:
        super().__init__(data)
        rounds = [(r.number, state.round_name(r.number)) for r in reversed(state.announced_rounds)]
        self.fields["round"] = forms.TypedChoiceField(label=_("Round"), choices=rounds, coerce=int)
        self.order_fields(["round"])


class CutForm(ActionForm):
    through = IdsField()
    fill = ButtonField()


class TakeBackForm(ActionForm):
    take_back = IdField()


class ChangeCutForm(TakeBackForm):
    decline = IdField()
    undo = ButtonField()

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        # "return" cannot be the name of an attribute.
        self.fields["return"] = IdField()


class FormatButtonsForm(ActionForm):
    """`format` names a ready-made format, and `stages` counts the stages on the page."""

    format = forms.CharField(required=False)
    stages = IdField()
    add = ButtonField()
    remove = ButtonField()
    save = ButtonField()
