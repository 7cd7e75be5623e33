from django.urls import path

from rummitour.desk.members import merge
from rummitour.desk.seasons import honours, nights, seasons, settings

urlpatterns = [
    path("desk/seasons/", seasons.season_list, name="seasons"),
    path("desk/new-season/", seasons.new_season, name="new-season"),
    path("desk/seasons/<slug:slug>/", seasons.season, name="desk-season"),
    path("desk/seasons/<slug:slug>/publish/", seasons.publish, name="desk-season-publish"),
    path("desk/seasons/<slug:slug>/close/", seasons.close, name="desk-season-close"),
    path("desk/seasons/<slug:slug>/reopen/", seasons.reopen, name="desk-season-reopen"),
    path("desk/seasons/<slug:slug>/delete/", seasons.delete, name="desk-season-delete"),
    path("desk/seasons/<slug:slug>/nights/", nights.season_nights, name="desk-season-nights"),
    path("desk/seasons/<slug:slug>/records/", honours.season_records, name="desk-season-records"),
    path(
        "desk/seasons/<slug:slug>/settings/", settings.season_settings, name="desk-season-settings"
    ),
    path("desk/events/<slug:slug>/season/", nights.event_season, name="event-season"),
    path("desk/ratings/", honours.ratings, name="desk-ratings"),
    path("desk/records/", honours.records, name="desk-records"),
    path("desk/hall-of-fame/", honours.hall_of_fame, name="desk-hall-of-fame"),
    path("desk/members/<number:pk>/profile/", honours.member_profile, name="member-profile"),
    path("desk/members/<number:pk>/anonymise/", merge.member_anonymise, name="member-anonymise"),
    path("desk/members/duplicates/", merge.duplicates, name="member-duplicates"),
    path("desk/members/different/", merge.different_people, name="members-different"),
    path("desk/members/merge/", merge.merge, name="member-merge"),
    path("desk/members/merges/<number:pk>/undo/", merge.undo_merge, name="member-merge-undo"),
]
