from rummitour.desk.pages import event_path
from rummitour.desk.rules import views

urlpatterns = [
    event_path("rules/", views.rules, "rules"),
    event_path("rules/house/", views.house_rules, "house-rules"),
]
