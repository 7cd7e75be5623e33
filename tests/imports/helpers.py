"""An event in which everything happens, and ways to compare what was kept of it."""

import io
import json
import re
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from PIL import Image

from rummitour.club.actions.members import add_member
from rummitour.engine.games import Detail, Game, Hand
from rummitour.events.actions import entries, games, lifecycle, rounds, rulings, stages
from rummitour.events.game_data import fingerprint
from rummitour.events.loading import current_state
from rummitour.events.models import Event, Stage
from rummitour.events.round_state import GameRef
from rummitour.imports.event_file.with_season import export_event
from rummitour.leagues.actions.seasons import add_night, season_named
from tests.builders import enter, game_of, next_round, night, play_round

CASES = Path(__file__).parents[1] / "cases"
STORED = Path(__file__).parents[1] / "stored"
CUP_FILE = STORED / "release-1" / "sample-cup.event.json"
DETAILS = {"import": "", "name": "Night", "date": "2026-03-05"}
NAMES = [
    f"Sample {name}" for name in ["Ada", "Bo", "Cy", "Dov", "Zoë", "Жанна", "Gus", "נועה", "Ida"]
]


def command(name, *arguments):
    """Standard output and standard error."""
    out, err = io.StringIO(), io.StringIO()
    call_command(name, *map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def imported(path, *options):
    """The events that `import_results` prints."""
    named = options if "--event" in options else ("--event", "Night", *options)
    slugs = command("import_results", path, *named)[0].split()
    return [Event.objects.get(slug=slug) for slug in slugs]


def ranked(path, *options):
    """What the `standings` command makes of a file, like `builders.figures`."""
    rows = json.loads(command("standings", path, "--format", "json", *options)[0])["standings"]
    return [
        tuple(row[key] for key in ("rank", "player", "wins", "points", "games")) for row in rows
    ]


def eventful():
    """A cup with a bye, a guest, a namesake, a correction, rulings and a drawn final."""
    plan = [Stage(name="Heats", rounds=2), Stage(name="Final", rounds=2)]
    settings = ["bye_points=5", "carry=half"]
    event = night(NAMES, "tournament", settings, "Sample cup", stages=plan, table_limit=2)
    entries.enter_members(event, None, [add_member(NAMES[0], "Delft", "Tiles")], present=False)
    entries.update_entry(event, None, 2, guest=True, club="Jokers", category="Senior")
    first = next_round(event).tables[1]
    ref = enter(event, ["out", "3 7 J", 16, 40])
    before = current_state(event).table(1, 1).games[1].game
    corrected = game_of(dict(zip(first.seats, [0, "3 8 J", 16, 41], strict=True)))
    games.save_game(event, None, ref, corrected, fingerprint(before))
    scores = zip(first.seats, [30, -5, -10, -15], strict=True)
    signed = Game(tuple(Hand(player, score=score) for player, score in scores), Detail.SCORES)
    games.save_game(event, None, GameRef(1, 1, 2), signed)
    play_round(event, 1)
    rulings.void_game(event, None, GameRef(1, 1, 2), "A tile was missing")
    rulings.adjust(event, None, 3, "Came late", points=-20)
    next_round(event)
    play_round(event, 2)
    stages.make_cut(event, None, 2)
    next_round(event)
    play_round(event, 3)
    rounds.draw(event, None, 4, seed=1)
    lifecycle.set_visibility(event, None, Event.Visibility.PUBLIC)
    add_night(season_named("Sample season", public=True), event, None)
    return event


def document_of(event):
    """The event file, without what the import itself logged."""
    document = json.loads(export_event(event))
    noise = ("imported", "season_joined")
    return document | {"log": [row for row in document["log"] if row["action"] not in noise]}


def hidden_field(response, name):
    return re.search(f'name="{name}" value="([^"]*)"', response.content.decode())[1]


def small_png():
    file = io.BytesIO()
    Image.new("RGB", (4, 4), "red").save(file, "PNG")
    return file.getvalue()


def send(client, content, page="import-results", *args, **data):
    """The address of the preview. Text is pasted, and bytes are uploaded."""
    pasted = isinstance(content, str)
    data |= {"cells": content} if pasted else {"file": SimpleUploadedFile("night.csv", content)}
    return client.post(reverse(page, args=args), data).url


def confirm(client, address, **choices):
    seen = hidden_field(client.post(address, choices), "seen")
    return client.post(address, DETAILS | choices | {"seen": seen})
