from django.urls import path

from rummitour.desk.accounts import sign_in, views

urlpatterns = [
    path("sign-in/", sign_in.with_password, name="sign-in"),
    path("sign-in/<slug:secret>/", sign_in.with_link, name="sign-in-link"),
    path("invitation/<slug:secret>/", sign_in.invitation, name="invitation"),
    path("sign-out/", sign_in.sign_out, name="sign-out"),
    path("desk/password/", sign_in.password, name="password"),
    path("desk/settings/", views.club, name="club"),
    path("desk/staff/", views.staff_list, name="staff"),
    path("desk/staff/<number:pk>/remove/", views.dismiss, name="staff-remove"),
]
