from django import forms
from django.utils.translation import gettext_lazy as _

from rummitour.club.actions.members import NameTaken, add_member
from rummitour.club.models import Player
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import (
    ActionForm,
    ButtonField,
    IdField,
    NameField,
)


class MemberForm(forms.Form):
    name = NameField(label=_("Name"))
    tag = NameField(label=_("To tell namesakes apart"), max_length=40, required=False)
    club = NameField(label=_("Club or country"), required=False)
    category = NameField(label=_("Category, such as Junior"), required=False)


class NewcomerForm(MemberForm):
    """Adds a member, and asks for a tag only if the name turns out to be taken."""

    prefix = "new"
    # The page has other buttons, for which these fields may stay empty.
    use_required_attribute = False
    namesake: Player | None = None

    def add(self) -> Player | None:
        """Add the member and return them, or put the reason in the form and return None."""
        if self.is_valid():
            with report_errors(self, "name"):
                try:
                    return add_member(**self.cleaned_data)
                except NameTaken as refusal:
                    self.namesake = refusal.member
                    raise
        return None


class ArchiveForm(ActionForm):
    back = ButtonField()


class PairIdsForm(ActionForm):
    keep = IdField()
    merge = IdField()


class AnonymiseForm(ActionForm):
    understood = forms.BooleanField(required=False)
