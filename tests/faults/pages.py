"""Every page of an event, found from the product's own addresses so that none is forgotten."""

import re

from django.urls import URLResolver, get_resolver

_PARAMETER = re.compile(r"<\w+:(\w+)>")
_PAGES_BESIDE_THE_EVENT = ["/", "/club/", "/desk/members/duplicates/", "/desk/ratings/"]


def _routes(patterns, prefix="/"):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def pages_of(state, dice):
    """Where an address names a player, a round or a table, `dice` picks one."""
    round = dice.choice([max(state.rounds, default=1), dice.randint(1, len(state.rounds) + 1)])
    tables = list(state.rounds[round].tables) if round in state.rounds else []
    key = state.event.table_keys.filter(number=dice.choice(tables or [1])).first()
    stage = max(state.stage.number + dice.randint(0, 1), 2)
    values = {
        "slug": state.event.slug,
        "serial": dice.choice(list(state.entries) or [1]),
        "round": round,
        "table": key.number if key else 1,
        "secret": key.secret if key else "none",
        "game": dice.randint(1, 2),
    }
    for route in _routes(get_resolver().url_patterns):
        own = values | {"number": stage if "/stages/" in route else round}
        names = _PARAMETER.findall(route)
        if route.startswith(("/desk/events/", "/events/", "/t/")) and own.keys() >= set(names):
            yield _PARAMETER.sub("{\\1}", route).format_map(own)
    yield from _PAGES_BESIDE_THE_EVENT
