from dataclasses import replace

from django.contrib import messages
from django.db import transaction
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.stages.forms import CarryForm, StageForm
from rummitour.engine.rules import with_settings
from rummitour.events.actions.lifecycle import change_rules, update_event
from rummitour.events.actions.stages import set_format
from rummitour.events.loading import state_of
from rummitour.events.models import Round, Stage
from rummitour.events.presets import formats
from rummitour.web.access import for_organisers, staff
from rummitour.web.attempts import Attempt
from rummitour.web.forms import whole_number

_MOST_STAGES = 10


@for_organisers
def format(request: HttpRequest, slug: str) -> HttpResponse:
    event, by, presets = desk_event(slug), staff(request), formats()
    state = state_of(event)
    if chosen := presets.get(request.POST.get("format", "")):
        with Attempt(request), transaction.atomic():
            set_format(event, by, chosen.stages)
            change_rules(
                event, by, with_settings(replace(state.rules, carry="none"), chosen.settings)
            )
            update_event(event, by, table_size=chosen.table_size)
            messages.success(request, _("The format is saved."))
        return redirect("format", slug)

    data, count = _with_stage_added_or_removed(request, len(state.stages))
    stages = [StageForm(data, n, state.stages.get(n, Stage())) for n in range(1, count + 1)]
    carry = CarryForm(data, initial={"carry": state.rules.carry, "club_best": event.club_best})
    if "save" in request.POST and all(form.is_valid() for form in [carry, *stages]):
        with Attempt(carry):
            with transaction.atomic():
                set_format(event, by, [Stage(**form.cleaned_data) for form in stages])
                change_rules(event, by, replace(state.rules, carry=carry.cleaned_data["carry"]))
                update_event(event, by, club_best=carry.cleaned_data["club_best"])
            messages.success(request, _("The format is saved."))
            return redirect("desk", slug)
    return event_screen(
        request,
        "desk/stages/format.html",
        event,
        stages=stages,
        form=carry,
        formats=presets,
        can_add=count < _MOST_STAGES,
        can_remove=count > state.stage.number,
    )


def _with_stage_added_or_removed(request: HttpRequest, stored: int) -> tuple[QueryDict | None, int]:
    """Those two buttons change only the form, and keep what is typed in it."""
    if "stages" not in request.POST:
        return None, stored
    data = request.POST.copy()
    count = whole_number(data, "stages") + ("add" in data) - ("remove" in data)
    count = min(max(count, 1), _MOST_STAGES)
    if "add" in data:
        new = Stage(name=_("Final"), rounds=1, games_per_round=4, opening_mode=Round.Mode.SNAKE)
        for name, value in model_to_dict(new, StageForm.base_fields).items():
            data[f"stage-{count}-{name}"] = str(value)
    return data, count
