from django.urls import include, path, register_converter

from rummitour.web.converters import NumberConverter

register_converter(NumberConverter, "number")

urlpatterns = [
    path("", include("rummitour.hosting.urls")),
    path("", include("rummitour.publishing.urls")),
    path("", include("rummitour.desk.urls")),
]

handler400 = "rummitour.web.errors.bad_request"
handler403 = "rummitour.web.errors.forbidden"
handler404 = "rummitour.web.errors.not_found"
handler500 = "rummitour.web.errors.server_error"
