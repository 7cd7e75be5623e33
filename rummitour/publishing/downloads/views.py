"""The standings.* addresses."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rummitour.events.loading import state_of
from rummitour.formats.report import as_csv, as_json
from rummitour.publishing.event_reports import View, event_report
from rummitour.publishing.visiting import is_staff, visible_event
from rummitour.web.access import for_anyone


@for_anyone
@require_safe
def event_download(request: HttpRequest, slug: str, format: str) -> HttpResponse:
    event = visible_event(request, slug)
    if format not in ("json", "csv") or (event.standings_held and not is_staff(request)):
        raise Http404
    state = state_of(event).public
    asked = (request.GET.get(key, "") for key in ("after", "category", "per"))
    report = event_report(state, View.asked(state, *asked))
    if format == "json":
        return HttpResponse(as_json(report), "application/json")
    return HttpResponse(as_csv(report, bom=True), "text/csv; charset=utf-8")
