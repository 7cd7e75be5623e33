"""The pages for finding duplicate members, merging them and anonymising one."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Max, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rummitour.club.models import Player
from rummitour.desk.members.forms import AnonymiseForm, PairForm, PairIdsForm
from rummitour.events.models import Event, Rack
from rummitour.leagues.actions import merging
from rummitour.leagues.actions.anonymising import anonymise, slugs_with_name
from rummitour.leagues.duplicates import likely_duplicates
from rummitour.leagues.mentions import find_name_occurrences
from rummitour.leagues.models import Merge, Season
from rummitour.web.access import for_organisers, staff_user
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import (
    whole_number,
)
from rummitour.wording.league_records import LIKENESSES
from rummitour.wording.numbers import isolate

_SUGGESTIONS_SHOWN = 50


@for_organisers
def duplicates(request: HttpRequest) -> HttpResponse:
    pairs = likely_duplicates()
    context = {
        "pairs": [(pair, LIKENESSES[pair.likeness]) for pair in pairs[:_SUGGESTIONS_SHOWN]],
        "more": max(len(pairs) - _SUGGESTIONS_SHOWN, 0),
        "form": PairForm(initial={"keep": whole_number(request.GET, "keep")}),
        "merges": Merge.objects.select_related("kept", "merged"),
    }
    return render(request, "desk/members/duplicates.html", context)


@for_organisers
@require_POST
def different_people(request: HttpRequest) -> HttpResponse:
    one, other = _pair(request)
    with report_errors(request):
        merging.mark_different(one, other)
        messages.success(request, _("These two will not be suggested again."))
    return redirect("member-duplicates")


@for_organisers
def merge(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        kept, merged = _pair(request)
        with report_errors(request):
            merging.merge_members(kept, merged, staff_user(request))
            sentence = _("%(merged)s is now %(kept)s. You can undo this below.")
            names = {"merged": isolate(merged.label), "kept": isolate(kept.label)}
            messages.success(request, sentence % names)
        return redirect("member-duplicates")
    form = PairForm(request.GET or None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        kept, merged = (form.members[form.cleaned_data[key]] for key in ("keep", "merge"))
        with report_errors(form):
            merging.check_merge(kept, merged)
            context |= _merge_preview(kept, merged)
    return render(request, "desk/members/merge.html", context)


@for_organisers
@require_POST
def undo_merge(request: HttpRequest, pk: int) -> HttpResponse:
    if done := Merge.objects.filter(pk=pk).first():
        with report_errors(request):
            merging.undo_merge(done)
            sentence = _("%(merged)s and %(kept)s are two members again.")
            names = {"merged": isolate(done.merged.label), "kept": isolate(done.kept.label)}
            messages.success(request, sentence % names)
    return redirect("member-duplicates")


@for_organisers
def member_anonymise(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    if player.merged_into_id:
        return redirect("member-anonymise", player.merged_into_id)
    if player.anonymised:
        return redirect("member-profile", pk)
    if AnonymiseForm.read(request)["understood"]:
        with report_errors(request):
            sentence = _(
                "This member is now called %(name)s. Backups and files made before today "
                "still hold the old name."
            )
            messages.success(request, sentence % {"name": anonymise(player).name})
            return redirect("member-profile", pk)
    elif request.method == "POST":
        messages.error(request, _("Tick the box first. Nothing has been changed."))
    occurrences = find_name_occurrences(player)
    context = {
        "player": player,
        "occurrences": occurrences,
        "texts": dict.fromkeys((each.before, each.after) for each in occurrences.mentions),
        "addresses": [slug for _model, _pk, slug, _name in slugs_with_name(occurrences)],
    }
    return render(request, "desk/members/anonymise.html", context)


def _pair(request: HttpRequest) -> tuple[Player, Player]:
    sent = PairIdsForm.read(request)
    return get_object_or_404(Player, pk=sent["keep"]), get_object_or_404(Player, pk=sent["merge"])


def _merge_preview(kept: Player, merged: Player) -> dict[str, Any]:
    sides = [
        {
            "player": player,
            "games": Rack.objects.filter(
                entry__player=player, game__event__discarded=False, game__voided_by=None
            ).count(),
            **Event.objects.filter(entries__player=player).aggregate(
                events=Count("pk"), first=Min("date"), last=Max("date")
            ),
        }
        for player in (kept, merged)
    ]
    played_in = Q(nights__event__entries__player=merged, nights__event__discarded=False)
    seasons = Season.objects.filter(played_in).distinct().order_by("pk")
    return {
        "kept": kept,
        "merged": merged,
        "sides": sides,
        "together": {key: sum(side[key] for side in sides) for key in ("events", "games")},
        "open_seasons": [season.name for season in seasons if not season.closed],
        "closed_seasons": [season.name for season in seasons if season.closed],
    }
