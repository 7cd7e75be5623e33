from django.urls import path

from rummitour.public import home
from rummitour.public.downloads import views

urlpatterns = [
    path("club/", home.club_home, name="club-home"),
    path("club/logo.png", home.logo, name="club-logo"),
    path("club.json", views.club_index, name="club-json"),
    path("events/<slug:slug>/standings.<slug:format>", views.event_download, name="event-download"),
    path("events/<slug:slug>/rounds.json", views.event_rounds, name="event-rounds-json"),
    path("events/<slug:slug>/games.json", views.event_games, name="event-games-json"),
    path(
        "seasons/<slug:slug>/standings.<slug:format>", views.season_download, name="season-download"
    ),
]
