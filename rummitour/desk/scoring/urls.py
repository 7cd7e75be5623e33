from rummitour.desk.pages import event_path
from rummitour.desk.scoring import views

_TABLE = "rounds/<number:round>/tables/<number:table>/"

urlpatterns = [
    event_path(f"{_TABLE}games/<number:game>/", views.game, "game"),
    event_path(f"{_TABLE}games/<number:game>/remove/", views.remove, "game-remove"),
    event_path(f"{_TABLE}close/", views.close_table, "table-close"),
]
