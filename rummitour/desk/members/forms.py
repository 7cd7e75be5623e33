from django import forms
from django.utils.translation import gettext_lazy as _

from rummitour.club.actions.members import NameTaken, add_member
from rummitour.club.models import Player
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import NameField


class MemberForm(forms.Form):
    name = NameField(label=_("Name"))
    tag = NameField(label=_("To tell namesakes apart"), max_length=40, required=False)
    club = NameField(label=_("Club or country"), required=False)
    category = NameField(label=_("Category, such as Junior"), required=False)


class NewcomerForm(MemberForm):
    """Asks for the tag only once the name turns out to be taken."""

    prefix = "new"
    # It shares a page, and sometimes a form, with other things to do.
    use_required_attribute = False
    namesake: Player | None = None

    def add(self) -> Player | None:
        """The new member, or None with the reason in the form."""
        if self.is_valid():
            with report_errors(self, "name"):
                try:
                    return add_member(**self.cleaned_data)
                except NameTaken as refusal:
                    self.namesake = refusal.member
                    raise
        return None
