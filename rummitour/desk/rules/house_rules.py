"""The page on which an event's rules are saved under a name, for use in other events."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from rummitour.club.actions.preferences import (
    HouseRulesExist,
    delete_house_rules,
    save_house_rules,
)
from rummitour.club.models import HouseRules
from rummitour.desk.pages import desk_event, event_screen
from rummitour.desk.rules.forms import HouseRulesButtonsForm, HouseRulesForm
from rummitour.engine.rules import Rules, with_settings
from rummitour.web.access import for_organisers
from rummitour.web.error_reporting import report_errors
from rummitour.web.forms import posted
from rummitour.wording.rules import changed_settings

# The session keeps the settings of removed rules by name, so that they can be brought back.
_REMOVED = "removed_house_rules"


@for_organisers
def house_rules(request: HttpRequest, slug: str) -> HttpResponse:
    event, form = desk_event(slug), HouseRulesForm(posted(request, "name"))
    changes = None
    if form.is_valid():
        with report_errors(form, "name"):
            try:
                save_house_rules(rules=event.rules, **form.cleaned_data)
            except HouseRulesExist as refusal:
                changes = changed_settings(_rules(refusal.existing.settings), event.rules)
                raise
            messages.success(request, _("Saved. You can choose these rules for any event."))
            return redirect("house-rules", slug)
    elif request.method == "POST" and not form.is_bound:
        with report_errors(request):
            _remove_or_bring_back(request)
        return redirect("house-rules", slug)
    saved = list(HouseRules.objects.order_by("name"))
    return event_screen(
        request,
        "desk/rules/house_rules.html",
        event,
        form=form,
        changes=changes,
        house_rules=saved,
        removed=sorted(request.session.get(_REMOVED, {}).keys() - {each.name for each in saved}),
    )


def _remove_or_bring_back(request: HttpRequest) -> None:
    sent, removed = HouseRulesButtonsForm.read(request), request.session.get(_REMOVED, {})
    if unwanted := HouseRules.objects.filter(pk=sent["forget"]).first():
        delete_house_rules(unwanted)
        request.session[_REMOVED] = removed | {unwanted.name: unwanted.settings}
        sentence = _("“%(name)s” is removed. You can bring it back below until you sign out.")
        messages.success(request, sentence % {"name": unwanted.name})
    elif (name := sent["bring_back"]) in removed:
        save_house_rules(name, _rules(removed[name]))
        messages.success(request, _("Saved. You can choose these rules for any event."))


def _rules(settings: dict[str, str]) -> Rules:
    return with_settings(Rules(), settings)
