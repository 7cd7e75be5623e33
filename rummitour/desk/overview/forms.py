from django import forms
from django.utils.translation import gettext_lazy as _

from rummitour.web.forms import DayField, NameField


class DetailsForm(forms.Form):
    name = NameField(label=_("Name of the event"))
    date = DayField(label=_("Date"))
