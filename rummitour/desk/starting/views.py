import uuid

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rummitour.club.models import User
from rummitour.desk.members.forms import NewcomerForm
from rummitour.desk.seating.forms import TablesForm
from rummitour.desk.starting.forms import ChampionshipForm, ClubNightForm, QuickGameForm
from rummitour.engine.limits import MAX_TABLE_SIZE
from rummitour.engine.rules import PRESETS, USUAL_TABLE_SIZE, with_box_for, with_settings
from rummitour.events.actions.entries import enter_members
from rummitour.events.actions.lifecycle import already_started, create_event
from rummitour.events.actions.quick import start_quick_game
from rummitour.events.actions.rounds import draw
from rummitour.events.kinds import EventKind
from rummitour.events.models import Event, Stage
from rummitour.leagues.actions.seasons import join_running_season
from rummitour.web.access import for_organisers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import (
    posted,
)


@for_organisers
def quick_game(request: HttpRequest) -> HttpResponse:
    form = QuickGameForm(posted(request))
    if form.is_valid():
        with report_errors(form):
            data = form.cleaned_data
            event = start_quick_game(
                staff_user(request), data["names"], form.chosen_rules, data["uuid"]
            )
            return redirect("desk", event.slug)
    return render(request, "desk/starting/quick_game.html", {"form": form})


@for_organisers
def club_night(request: HttpRequest) -> HttpResponse:
    data, newcomer = _with_newcomer(request)
    form, only_adding = ClubNightForm(data), posted(request, "add") is not None
    if only_adding or newcomer.errors:
        # The organiser is only adding a member, so keep the form as it is and show no errors yet.
        form.errors.clear()
    elif form.is_valid():
        with report_errors(form):
            event = _start_night(staff_user(request), form)
            with report_errors(request):
                draw(event, staff_user(request), 1)
            return redirect("seating", event.slug, 1)
    tonight = Event.objects.filter(
        kind=EventKind.CLUB, date=form.initial["date"], finished_at=None
    ).first()
    ticked = set(form["players"].value() or ())
    if only_adding or not form.members:
        newcomer.fields["name"].widget.attrs["autofocus"] = True
    context = {"form": form, "newcomer": newcomer, "ticked": ticked, "tonight": tonight}
    return render(request, "desk/starting/club_night.html", context)


@for_organisers
def championship(request: HttpRequest) -> HttpResponse:
    form = ChampionshipForm(posted(request))
    if form.is_valid():
        data, chosen = form.cleaned_data, form.formats[form.cleaned_data["format"]]
        with report_errors(form), transaction.atomic():
            event = already_started(data["uuid"]) or create_event(
                staff_user(request),
                data["name"],
                data["date"],
                with_settings(form.chosen_rules, chosen.settings),
                chosen.stages,
                uuid=data["uuid"] or uuid.uuid4(),
                kind=EventKind.CHAMPIONSHIP,
                table_size=chosen.table_size,
                start=Event.Start.ROTATE,
            )
            return redirect("players", event.slug)
    return render(request, "desk/starting/championship.html", {"form": form})


def _with_newcomer(request: HttpRequest) -> tuple[QueryDict | None, NewcomerForm]:
    """Add and tick a newcomer whose name was typed in, whichever button was pressed."""
    sent = posted(request)
    newcomer = NewcomerForm(sent)
    if sent is None or not (newcomer["name"].data or "").strip():
        return sent, NewcomerForm()
    data = sent.copy()
    if added := newcomer.add():
        data.appendlist("players", str(added.pk))
        messages.success(request, _("%(name)s is now a member.") % {"name": added})
        return data, NewcomerForm()
    return data, newcomer


@transaction.atomic
def _start_night(by: User, form: ClubNightForm) -> Event:
    data = form.cleaned_data
    if started := already_started(data["uuid"]):
        return started
    tables = {name: data[name] for name in TablesForm.base_fields}
    chose_large_box = (
        data["rules"] == PRESETS["six-player"] and form["rules"].initial != "six-player"
    )
    if chose_large_box and tables["table_size"] == USUAL_TABLE_SIZE:
        tables["table_size"] = MAX_TABLE_SIZE
    event = create_event(
        by,
        data["name"],
        data["date"],
        with_box_for(form.chosen_rules, tables["table_size"]),
        [Stage(rounds=data["rounds"])],
        uuid=data["uuid"] or uuid.uuid4(),
        **tables,
    )
    enter_members(event, by, data["players"])
    join_running_season(event, by)
    return event
