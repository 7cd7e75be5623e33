from rummitour.desk.corrections import views
from rummitour.desk.pages import event_path

urlpatterns = [
    event_path("corrections/", views.corrections, "corrections"),
    event_path("corrections/<number:pk>/undo/", views.undo, "correction-undo"),
]
