"""The page for an event's format: its stages, rounds and seating modes."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.contrib import messages
from django.db import transaction
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.rules.choices import as_query
from rummitour.desk.stages.forms import (
    CarryForm,
    FormatButtonsForm,
    StageForm,
)
from rummitour.engine.rules import Rules
from rummitour.events.actions.checks import is_allowed
from rummitour.events.actions.lifecycle import change_rules, results_added, try_rules, update_event
from rummitour.events.actions.stages import check_format, set_format
from rummitour.events.format_presets import format_presets, rules_for
from rummitour.events.loading import state_of
from rummitour.events.models import Round, Stage
from rummitour.events.state import EventState
from rummitour.web.access import for_organisers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import posted
from rummitour.wording.standings import ranking_line

_MAX_STAGES = 10


class _Format(NamedTuple):
    """What saving would store: the stages, the rules and further fields of the event."""

    stages: list[Stage]
    rules: Rules
    fields: dict[str, int]


@for_organisers
def format(request: HttpRequest, slug: str) -> HttpResponse:
    event, presets = desk_event(slug), format_presets()
    if not event.features.draws_rounds:
        return redirect("desk", slug)
    state, sent = state_of(event), FormatButtonsForm.read(request)
    data, count = _with_stage_added_or_removed(posted(request, "stages"), sent, len(state.stages))
    stages = [StageForm(data, n, state.stages.get(n, Stage())) for n in range(1, count + 1)]
    carry = CarryForm(data, initial={"carry": state.rules.carry, "club_best": event.club_best})

    wanted, owed = None, 0
    if chosen := presets.get(sent["format"]):
        fields = {"table_size": chosen.table_size}
        wanted = _Format(chosen.stages, rules_for(state, chosen), fields)
    elif sent["save"] and all(form.is_valid() for form in [carry, *stages]):
        wanted = _Format(
            [Stage(**form.cleaned_data) for form in stages],
            replace(state.rules, carry=carry.cleaned_data["carry"]),
            {"club_best": carry.cleaned_data["club_best"]},
        )
    if wanted:
        with report_errors(request if chosen else carry):
            check_format(state, wanted.stages)
            owed = results_added(state, wanted.rules, wanted.stages[state.stage.number - 1])
            if not (owed and sent["ask_first"]):
                return _save(request, state, wanted, "format" if chosen else "desk")
    return event_screen(
        request,
        "desk/stages/format.html",
        event,
        stages=stages,
        form=carry,
        formats={k: p for k, p in presets.items() if is_allowed(check_format, state, p.stages)},
        chosen=sent["format"],
        owed=owed,
        can_add=count < _MAX_STAGES and not state.stage.is_placement,
        can_remove=count > state.stage.number,
    )


def _save(request: HttpRequest, state: EventState, wanted: _Format, then: str) -> HttpResponse:
    """Save the format. Rules that would change the standings are first shown on the rules page."""
    event, by, rules = desk_event(state.event.slug), staff_user(request), wanted.rules
    moves = bool(state.games) and try_rules(state, rules) != state.standings()
    with transaction.atomic():
        set_format(event, by, wanted.stages)
        update_event(event, by, **wanted.fields)
        if not moves:
            change_rules(event, by, rules)
    messages.success(request, _("The format is saved."))
    if moves:
        return redirect(f"{reverse('rules', args=[event.slug])}?{as_query(rules)}")
    if rules.ranking != state.rules.ranking:
        messages.info(request, ranking_line(rules.ranking))
    return redirect(then, event.slug)


def _with_stage_added_or_removed(
    typed: QueryDict | None, sent: dict[str, Any], stored: int
) -> tuple[QueryDict | None, int]:
    """Apply the Add and Remove buttons to the form's data, keeping what has been typed."""
    if typed is None:
        return None, stored
    data = typed.copy()
    count = (sent["stages"] or 0) + sent["add"] - sent["remove"]
    # An imported event can have more stages than this page would add.
    count = min(max(count, 1), max(_MAX_STAGES, stored))
    if sent["add"]:
        new = Stage(name=_("Final"), rounds=1, games_per_round=4, opening_mode=Round.Mode.SNAKE)
        for name, value in model_to_dict(new, StageForm.base_fields).items():
            data[f"stage-{count}-{name}"] = str(value)
    return data, count
