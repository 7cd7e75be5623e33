"""Turns an uploaded picture into the stored logo: a small, upright PNG without metadata."""

import io
import warnings
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

MAX_MEGABYTES = 10
MAX_MEGAPIXELS = 25
_STORED_SIZE = (600, 600)
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")


class LogoForm(forms.Form):
    logo = forms.FileField(
        label=gettext_lazy("Picture file"),
        help_text=gettext_lazy("PNG or JPEG, up to 10 MB."),
        widget=forms.FileInput({"accept": ",".join(f"image/{f.lower()}" for f in _FORMATS)}),
    )

    def clean_logo(self) -> bytes:
        file = self.cleaned_data["logo"]
        if file.size > MAX_MEGABYTES * 1024**2:
            sentence = _("This file is larger than %(most)d MB. Please use a smaller picture.")
            raise forms.ValidationError(sentence % {"most": MAX_MEGABYTES})
        return _as_png(file.read())


def _as_png(data: bytes) -> bytes:
    from PIL import Image

    sentence = _("This picture has more than %(most)d million pixels. Please use a smaller one.")
    too_large = forms.ValidationError(sentence % {"most": MAX_MEGAPIXELS})
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=_FORMATS)
        if picture.width * picture.height <= MAX_MEGAPIXELS * 10**6:
            return _shrunk(picture)
    except Image.DecompressionBombError:
        pass
    except Exception:  # Pillow's decoders raise all kinds of errors for a damaged file.
        raise forms.ValidationError(
            _("This file cannot be read as a picture. Save the logo as PNG or JPEG, and try again.")
        ) from None
    raise too_large


def _shrunk(picture: Any) -> bytes:
    from PIL import ImageOps

    picture.draft(None, _STORED_SIZE)
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith("I"):
        # Converted as it is, 16-bit grey would come out white.
        picture = picture.point(lambda value: value / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail(_STORED_SIZE)
    picture.info.clear()
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
