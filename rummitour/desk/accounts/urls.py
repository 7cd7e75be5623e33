from django.urls import path

from rummitour.desk.accounts import signing_in, views

urlpatterns = [
    path("sign-in/", signing_in.with_password, name="sign-in"),
    path("sign-in/<slug:secret>/", signing_in.with_link, name="sign-in-link"),
    path("invitation/<slug:secret>/", signing_in.invitation, name="invitation"),
    path("sign-out/", signing_in.sign_out, name="sign-out"),
    path("desk/password/", signing_in.password, name="password"),
    path("desk/settings/", views.club, name="club"),
    path("desk/staff/", views.staff_list, name="staff"),
    path("desk/staff/<number:pk>/remove/", views.dismiss, name="staff-remove"),
]
