from django.urls import path

from rummitour.public.seasons import views

urlpatterns = [
    path("seasons/<slug:slug>/", views.season, name="season"),
    path("seasons/<slug:slug>/records/", views.season_records, name="season-records"),
    path("records/", views.records, name="records"),
    path("ratings/", views.ratings, name="ratings"),
    path("hall-of-fame/", views.hall_of_fame, name="hall-of-fame"),
    path("players/<number:pk>/", views.player, name="league-player"),
]
