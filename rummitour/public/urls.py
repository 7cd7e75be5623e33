from django.urls import include, path

from rummitour.public import views
from rummitour.public.projector import projector
from rummitour.web.languages import switch_language

urlpatterns = [
    path("events/<slug:slug>/poll/", views.poll, name="event-poll"),
    path("events/<slug:slug>/", views.standings, name="event"),
    path("events/<slug:slug>/players/<number:serial>/", views.player, name="event-player"),
    path("events/<slug:slug>/players/", views.players, name="event-players"),
    path("events/<slug:slug>/me/", views.me, name="event-me"),
    path("events/<slug:slug>/tables/", views.tables, name="event-tables"),
    path("events/<slug:slug>/cross-table/", views.cross_table, name="event-cross-table"),
    path("events/<slug:slug>/timer/", views.timer, name="event-timer"),
    path("events/<slug:slug>/projector/", projector, name="event-projector"),
    path("r/<slug:secret>/", views.room, name="room"),
    path("language/<slug:code>/", switch_language, name="language"),
    path("", include("rummitour.public.downloads.urls")),
    path("", include("rummitour.public.rulebook.urls")),
    path("", include("rummitour.public.seasons.urls")),
]
