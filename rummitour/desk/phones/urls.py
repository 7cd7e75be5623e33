from django.urls import path

from rummitour.desk.phones import room, views

urlpatterns = [
    path("r/<slug:secret>/games/", room.games, name="room-games"),
    path("r/<slug:secret>/games/new/", room.report, name="room-report"),
    path("r/<slug:secret>/games/<number:game>/", room.report, name="room-dispute"),
    path("t/<slug:secret>/", views.table, name="table"),
    path(
        "t/<slug:secret>/rounds/<number:round>/games/<number:game>/",
        views.report,
        name="table-report",
    ),
]
