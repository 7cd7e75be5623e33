"""Doing things over HTTP, as the desk's forms do."""

import re

from django.urls import reverse

from rummitour.events.loading import current_state
from tests.builders import DAY, text_of


def address(name, event, *numbers):
    return reverse(name, args=[event.slug, *numbers])


def press(client, name, event, /, *numbers, **data):
    """Send a form, and return the text of the page that follows."""
    response = client.post(address(name, event, *numbers), data, follow=True)
    assert response.status_code == 200
    return text_of(response)


def read(client, name, event, *numbers, **query):
    response = client.get(address(name, event, *numbers), query)
    assert response.status_code == 200
    return text_of(response)


def racks(typed, **more):
    """A game form's data, from racks by serial or in a list for players 1, 2, …"""
    typed = typed if isinstance(typed, dict) else dict(enumerate(typed, 1))
    return {"playing": list(typed), **{f"rack-{p}": rack for p, rack in typed.items()}, **more}


def open_game(players, typed, **more):
    """The data of the form that adds a game. `players` are keys such as "e1" or "new:Ann"."""
    seats = {f"who-{seat}": key for seat, key in enumerate(players, 1)}
    typed = {f"rack-{seat}": rack for seat, rack in enumerate(typed, 1)}
    return {"company": players, "date": DAY.isoformat(), **seats, **typed, **more}


def hidden(response, name):
    return re.search(rf'name="{name}"\s+value="([^"]*)"', response.content.decode())[1]


def tables(event):
    """The players at each table of the latest draw."""
    state = current_state(event)
    return [table.seats for table in (state.draft or state.round).tables.values()]


def sizes(event):
    return sorted(map(len, tables(event)), reverse=True)
