"""The forms for an event's format and its cuts."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rummitour.engine.limits import MAX_PLAYERS
from rummitour.engine.rules import CHOICES
from rummitour.engine.seating import MAX_ROUNDS
from rummitour.events.models import Round, Stage, TieDecision
from rummitour.events.models.stages import MAX_REASON_LENGTH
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
    """`format` names a ready-made format, and `stages` counts the stages on the page.

    With `ask_first`, a format that makes the current round owe results is shown before it is saved.
    """

    format = forms.CharField(required=False)
    stages = IdField()
    ask_first = ButtonField()
    add = ButtonField()
    remove = ButtonField()
    save = ButtonField()
