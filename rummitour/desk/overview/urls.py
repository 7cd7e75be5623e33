from rummitour.desk.overview import views
from rummitour.desk.pages import event_path

urlpatterns = [
    event_path("", views.desk, "desk"),
    event_path("rematch/", views.rematch, "rematch"),
    event_path("more/", views.more, "more"),
    event_path("discard/", views.discard, "discard"),
]
