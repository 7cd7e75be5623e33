from rummitour.desk.pages import event_path
from rummitour.desk.sheets import views

urlpatterns = [
    event_path("sheet/", views.open_sheet, "sheet"),
    event_path(
        "rounds/<number:round>/tables/<number:table>/sheet/", views.table_sheet, "table-sheet"
    ),
]
