from rummitour.desk.pages import event_path
from rummitour.desk.results import closing, history, views

urlpatterns = [
    event_path("standings/", views.standings, "desk-standings"),
    event_path("standings/<number:serial>/", views.player, "desk-player"),
    event_path("cross-table/", views.cross_table, "desk-cross-table"),
    event_path("history/", history.history, "history"),
    event_path("history/<number:pk>/restore/", history.restore, "history-restore"),
    event_path("finish/", closing.finish, "finish"),
    event_path("reopen/", closing.reopen, "reopen"),
    event_path("close-tables/", closing.close_tables, "close-tables"),
]
