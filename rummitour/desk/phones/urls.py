from django.urls import path

from rummitour.desk.phones import views

urlpatterns = [
    path("t/<slug:secret>/", views.table, name="table"),
    path(
        "t/<slug:secret>/rounds/<number:round>/games/<number:game>/",
        views.report,
        name="table-report",
    ),
]
