"""How our forms are drawn, and the fields that many of them have."""

import datetime
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from rummitour.engine.limits import MAX_NAME_LENGTH
from rummitour.engine.names import tidy_name


class Renderer(TemplatesSetting):
    form_template_name = "components/form.html"
    field_template_name = "components/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to: none unless it was sent."""
    return request.POST if request.method == "POST" else None


def whole_numbers(texts: list[str]) -> list[int]:
    """From hidden fields and tick boxes, which hold nothing else unless tampered with."""
    return [int(text) for text in texts if text.isascii() and text.isdigit() and len(text) < 10]


def whole_number(data: QueryDict, key: str) -> int:
    """0 if there is none."""
    return next(iter(whole_numbers(data.getlist(key))), 0)


class NameField(forms.CharField):
    def __init__(self, max_length: int = MAX_NAME_LENGTH, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)
        self.widget.attrs.update(dir="auto", autocomplete="off")

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")

    def validate(self, value: datetime.date | None) -> None:
        super().validate(value)
        if value and not 1900 <= value.year <= 2200:
            raise forms.ValidationError(_("Please check the year."))
