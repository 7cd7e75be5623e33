from django.urls import path

from rummitour.desk.members import views

urlpatterns = [
    path("desk/members/", views.member_list, name="members"),
    path("desk/members/<number:pk>/", views.member, name="member"),
    path("desk/members/<number:pk>/archive/", views.archive, name="member-archive"),
]
