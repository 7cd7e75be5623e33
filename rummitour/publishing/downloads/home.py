"""The club's public home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rummitour.events.models import Event
from rummitour.publishing.visiting import is_staff
from rummitour.web.access import for_anyone


@for_anyone
@require_safe
def club_home(request: HttpRequest) -> HttpResponse:
    events = Event.objects.filter(visibility=Event.Visibility.PUBLIC)
    return render(request, "public/home.html", {"events": events, "staff": is_staff(request)})
