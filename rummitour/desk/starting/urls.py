from django.urls import path

from rummitour.desk.starting import home, views

urlpatterns = [
    path("", home.home, name="home"),
    path("desk/bin/", home.bin, name="bin"),
    path("desk/new/quick-game/", views.quick_game, name="new-quick-game"),
    path("desk/new/club-night/", views.club_night, name="new-club-night"),
    path("desk/new/open-play/", views.open_play, name="new-open-play"),
    path("desk/new/championship/", views.championship, name="new-championship"),
]
