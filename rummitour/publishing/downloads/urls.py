from django.urls import path

from rummitour.publishing.downloads import home, views

urlpatterns = [
    path("club/", home.club_home, name="club-home"),
    path("events/<slug:slug>/standings.<slug:format>", views.event_download, name="event-download"),
]
