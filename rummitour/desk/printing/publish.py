"""The club's Publish page: its logo, and static sites."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rummitour.club.actions.preferences import set_logo
from rummitour.club.models import Club, Logo
from rummitour.desk.printing.logo import LogoForm
from rummitour.events.models import Event
from rummitour.leagues.history import combined_version, season_version
from rummitour.leagues.league_tables import table_of
from rummitour.leagues.models import Season
from rummitour.leagues.queries import season_spans
from rummitour.reports.files import paper_file, season_file
from rummitour.reports.papers.certificates import season_certificates
from rummitour.reports.responses import file_response
from rummitour.reports.static_site.exports import club_site, season_site
from rummitour.web.access import for_organisers
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import posted
from rummitour.wording.refusals import Declined


@for_organisers
def publish(request: HttpRequest) -> HttpResponse:
    if "remove" in request.POST:
        with report_errors(request):
            set_logo(None)
            messages.success(request, _("The logo is removed."))
        return redirect("publish")
    form = LogoForm(posted(request), request.FILES or None)
    if form.is_valid():
        with report_errors(form):
            set_logo(form.cleaned_data["logo"])
            messages.success(request, _("The logo is saved. It is now on everything you print."))
            return redirect("publish")
    context = {
        "form": form,
        "has_logo": Logo.objects.exists(),
        "spans": season_spans(),
        "public_events": Event.objects.filter(visibility=Event.Visibility.PUBLIC).count(),
    }
    return render(request, "desk/printing/publish.html", context)


@for_organisers
@require_safe
def whole_site(request: HttpRequest) -> HttpResponse:
    version = (combined_version(Event.everything.all()), Club.current().today())
    return file_response(request, "club-site.zip", "club", version, club_site)


@for_organisers
@require_safe
def season_paper(request: HttpRequest, slug: str, name: str, format: str) -> HttpResponse:
    season, club = get_object_or_404(Season, slug=slug), Club.current()
    recipes: dict[str, Callable[[], bytes]] = {
        "site.zip": partial(season_site, season),
        "standings.pdf": partial(season_file, season, "pdf", public=False),
        "nights.pdf": partial(season_file, season, "pdf", public=False, by_night=True),
        "nights.xlsx": partial(season_file, season, "xlsx", public=False, by_night=True),
        "certificates.pdf": partial(_certificates, club, season),
    }
    if (file := f"{name}.{format}") not in recipes:
        raise Http404
    with report_errors(request):
        version = (season_version(season), club.today())
        return file_response(request, f"{slug}-{file}", "desk season", version, recipes[file])
    return redirect("publish")


def _certificates(club: Club, season: Season) -> bytes:
    table = table_of(season, public=False)
    if not table.leaders:
        raise Declined(_("Nobody has a rank in this season yet."))
    return paper_file(club, partial(season_certificates, table))
