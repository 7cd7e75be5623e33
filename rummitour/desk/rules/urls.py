from rummitour.desk.pages import event_path
from rummitour.desk.rules import house_rules, views

urlpatterns = [
    event_path("rules/", views.rules, "rules"),
    event_path("rules/house/", house_rules.house_rules, "house-rules"),
]
