from django.urls import path

from rummitour.desk.printing import files, publish, views

urlpatterns = [
    path("desk/events/<slug:slug>/print/", views.print_page, name="print"),
    path(
        "desk/events/<slug:slug>/print/<slug:name>.<slug:format>",
        files.event_paper,
        name="print-file",
    ),
    path("desk/publish/", publish.publish, name="publish"),
    path("desk/publish/site.zip", publish.whole_site, name="publish-club"),
    path(
        "desk/publish/<slug:slug>/<slug:name>.<slug:format>",
        publish.season_paper,
        name="publish-season",
    ),
]
