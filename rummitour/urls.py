from django.urls import include, path, register_converter

from rummitour.web.converters import NumberConverter

register_converter(NumberConverter, "number")

urlpatterns = [
    path("", include("rummitour.server.urls")),
    path("", include("rummitour.public.urls")),
    path("", include("rummitour.desk.urls")),
]

handler400 = "rummitour.web.error_pages.bad_request"
handler403 = "rummitour.web.error_pages.forbidden"
handler404 = "rummitour.web.error_pages.not_found"
handler500 = "rummitour.web.error_pages.server_error"
