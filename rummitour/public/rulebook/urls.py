from django.urls import path

from rummitour.public.rulebook import views

urlpatterns = [
    path("referee/", views.referee, name="referee"),
    path("events/<slug:slug>/referee/", views.event_referee, name="event-referee"),
    path("events/<slug:slug>/rules/", views.event_rules, name="event-rules"),
]
