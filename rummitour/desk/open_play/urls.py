from rummitour.desk.open_play import views
from rummitour.desk.pages import event_path

urlpatterns = [
    event_path("games/new/", views.add_game, "add-game"),
    event_path("games/<uuid:id>/", views.game, "game-by-id"),
    event_path("games/<uuid:id>/remove/", views.remove, "game-by-id-remove"),
]
