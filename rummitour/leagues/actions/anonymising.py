"""Taking a member's name out of the club's data, and leaving every figure as it is."""

from django.db import models
from django.db.models import Q

from rummitour.club.actions.transactions import lock_and_save_club
from rummitour.club.models import KeptApart, Player
from rummitour.club.slugs import free_slug
from rummitour.engine.names import name_key
from rummitour.events.models import Event
from rummitour.leagues.actions.invalidation import lock_events, renew_versions
from rummitour.leagues.mentions import Mention, NameOccurrences, find_name_occurrences
from rummitour.leagues.models import DifferentPeople, Merge, Season


def anonymise(player: Player) -> Player:
    """This cannot be undone, and nor can any merge into this member afterwards."""
    with lock_and_save_club():
        player = Player.objects.get(pk=player.pk)
        while player.merged_into:
            player = player.merged_into
        if player.anonymised:
            return player
        # A name may stand in any event, and none may gain a mention while we look.
        events = lock_events(Event.everything.all())
        traces = find_name_occurrences(player)
        for mention in traces.mentions:
            mention.model._base_manager.filter(pk=mention.pk).update(
                **{mention.field: mention.after}
            )
        _change_addresses(traces)
        _forget(traces)
        touched = {mention.event for mention in traces.mentions}
        renew_versions(event for event in events if event.pk in touched)
    return Player.objects.get(pk=player.pk)


def slugs_with_name(traces: NameOccurrences) -> list[tuple[type[models.Model], int, str, str]]:
    """Slugs that spell the name out, as (model, primary key, slug, the name to make one from).

    They are the one exception to slugs never changing.
    """
    spelt = {f"-{free_slug([name], lambda _slug: False)}" for name in traces.whole_names}
    renamed: dict[tuple[type[models.Model], int], Mention] = {
        (each.model, each.pk): each for each in traces.mentions if each.field == "name"
    }
    found: list[tuple[type[models.Model], int, str, str]] = []
    for model, rows in ((Event, Event.everything.all()), (Season, Season.objects.all())):
        for pk, slug, name in rows.values_list("pk", "slug", "name"):
            mention = renamed.get((model, pk))
            # One word alone may be in an address by chance, unless it was in the name too.
            names = [each for each in spelt if mention or each.count("-") > 1]
            if any(f"{each}{end}" in f"-{slug}-" for each in names for end in ("-", "s-")):
                found.append((model, pk, slug, mention.after if mention else name))
    return found


def _change_addresses(traces: NameOccurrences) -> None:
    for model, pk, _slug, name in slugs_with_name(traces):
        taken = set(model._base_manager.values_list("slug", flat=True))
        model._base_manager.filter(pk=pk).update(slug=free_slug([name], taken.__contains__))


def _forget(traces: NameOccurrences) -> None:
    for number, each in enumerate(traces.selves):
        each.name, each.tag = traces.alias, str(number + 1) if number else ""
        each.key = name_key(each.label)
        each.club = each.category = ""
        each.anonymised = each.archived = True
        each.save()
    # Who is kept apart from whom would tell whose partner this was.
    in_pair = Q(first__in=traces.selves) | Q(second__in=traces.selves)
    KeptApart.objects.filter(in_pair).delete()
    DifferentPeople.objects.filter(in_pair).delete()
    Merge.objects.filter(merged__in=traces.selves).delete()
