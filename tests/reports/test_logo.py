import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from rummitour.club.models import Logo
from tests.builders import text_of
from tests.reports.reading import picture


def upload(desk, data):
    return desk.post("/desk/publish/", {"logo": SimpleUploadedFile("logo.png", data)}, follow=True)


def stored(client):
    return Image.open(io.BytesIO(client.get("/club/logo.png").content))


def test_a_photo_is_stored_small_upright_and_without_its_metadata(desk, client):
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "The photographer"
    assert "logo is saved" in text_of(upload(desk, picture((1800, 900), "JPEG", exif=exif)))
    logo = stored(client)
    assert (logo.format, logo.size, dict(logo.getexif())) == ("PNG", (300, 600), {})
    desk.post("/desk/publish/", {"remove": "logo"})
    assert client.get("/club/logo.png").status_code == 404


def test_deep_grey_keeps_its_shade(desk):
    upload(desk, picture(mode="I;16", colour=0x4000))
    assert stored(desk).getpixel((0, 0)) == (64, 64, 64, 255)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "cannot be read as a picture"),
        (lambda: picture((900, 900))[:200], "cannot be read as a picture"),
        (lambda: picture() + bytes(11 * 1024**2), "larger than 10 MB"),
        (lambda: picture((6000, 6000), mode="1", colour=1), "more than 25 million pixels"),
    ],
)
def test_a_bad_file_is_explained_and_the_old_logo_stays(desk, make, message):
    upload(desk, picture())
    before = bytes(Logo.objects.get().png)
    assert message in text_of(upload(desk, make()))
    assert bytes(Logo.objects.get().png) == before
