"""The member list, and the page on which one member is edited or archived."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rummitour.club.actions import members as actions
from rummitour.club.models import Player
from rummitour.club.queries import members
from rummitour.desk.members.forms import ArchiveForm, MemberForm, NewcomerForm
from rummitour.engine.names import search_key
from rummitour.web.access import for_organisers
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import posted

_PAGE_SIZE = 500


@for_organisers
def member_list(request: HttpRequest) -> HttpResponse:
    form = NewcomerForm(posted(request))
    if added := form.add():
        messages.success(request, _("%(name)s is now a member.") % {"name": added})
        return redirect("members")
    words = search_key(request.GET.get("q", "")).split()

    def matching(players: list[Player]) -> list[Player]:
        return [p for p in players if all(w in search_key(f"{p.label} {p.club}") for w in words)]

    context = {
        "newcomer": form,
        "page": Paginator(matching(members()), _PAGE_SIZE).get_page(request.GET.get("page")),
        "archived": matching(members(archived=True)),
    }
    return render(request, "desk/members/list.html", context)


@for_organisers
def member(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk, merged_into=None)
    form = MemberForm(posted(request), initial=model_to_dict(player))
    if form.is_valid():
        with report_errors(form, "name"):
            actions.edit_member(player, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("members")
    return render(request, "desk/members/member.html", {"form": form, "player": player})


@for_organisers
@require_POST
def archive(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk, merged_into=None)
    with report_errors(request):
        actions.set_archived(player, not ArchiveForm.read(request)["back"])
    return redirect("member", pk)
