from rummitour.desk.pages import event_path
from rummitour.desk.results import finish, history, views

urlpatterns = [
    event_path("standings/", views.standings, "desk-standings"),
    event_path("standings/<number:serial>/", views.player, "desk-player"),
    event_path("cross-table/", views.cross_table, "desk-cross-table"),
    event_path("history/", history.history, "history"),
    event_path("history/<number:pk>/restore/", history.restore, "history-restore"),
    event_path("finish/", finish.finish, "finish"),
    event_path("reopen/", finish.reopen, "reopen"),
    event_path("close-tables/", finish.close_tables, "close-tables"),
]
