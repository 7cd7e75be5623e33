"""The /health address, which tells a monitor whether the database answers."""

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from rummitour.club.models import Club
from rummitour.web.access import for_anyone


@for_anyone
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Club.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


urlpatterns = [path("health", health, name="health")]
