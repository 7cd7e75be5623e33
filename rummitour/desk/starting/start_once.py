"""Making sure that Back, or a second click, does not start a second event."""

import uuid
from collections.abc import Callable
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from rummitour.club.models import User
from rummitour.desk.starting.forms import NewEventForm
from rummitour.events.actions.lifecycle import already_started, set_discarded
from rummitour.events.kinds import EventKind
from rummitour.events.models import Event
from rummitour.wording.numbers import isolate
from rummitour.wording.refusals import Declined


@transaction.atomic
def start_once(
    by: User,
    form: NewEventForm,
    kind: EventKind,
    is_as_chosen: Callable[[Event], bool],
    start: Callable[[UUID], Event],
) -> Event:
    """Call `start`, unless this form or one like it has started an event that is under way.

    That event is returned if it is just as the form asks. Otherwise the organiser has to choose.
    """
    data = form.cleaned_data
    own = already_started(data["uuid"])
    alike = Event.objects.filter(kind=kind, name=data["name"], date=data["date"], finished_at=None)
    replaced = Event.objects.filter(kind=kind, pk=data["instead"]).first()
    earlier = own if own and not own.discarded else replaced or alike.first()
    if earlier:
        unused = not (earlier.finished or earlier.games.exists() or earlier.reports.exists())
        same = (earlier.name, earlier.date) == (data["name"], data["date"]) and is_as_chosen(
            earlier
        )
        if same and (earlier == own or (unused and not data["another"])):
            return earlier
        if earlier == replaced and unused:
            set_discarded(earlier, by, True)
        elif not data["another"] or earlier == own:
            form.ask_about(earlier, can_replace=unused)
            sentence = _("Not started yet: “%(name)s” has been started already.")
            raise Declined(sentence % {"name": isolate(earlier.name)})
    return start(uuid.uuid4() if own or not data["uuid"] else data["uuid"])
