"""Small championships at known moments, for the tests of cuts, rulings and seats."""

from rummitour.events.actions.game_writer import GameDetails
from rummitour.events.actions.open_games import save_open_game
from rummitour.events.kinds import EventKind
from rummitour.events.loading import current_state
from rummitour.events.models import Stage
from rummitour.events.qualifying import propose_cut
from tests.builders import enter, figures, game_of, next_round, night
from tests.desk.acting import press


def qualifying(second_table=(0, 2, 6, 8), **final):
    """By default, the order is P01, P05, P02, P06, P03, P07, P08, P04."""
    stages = [
        Stage(name="Qualifying", rounds=1),
        Stage(name="Final", rounds=1, opening_mode="snake", **final),
    ]
    event = night(8, settings=["games_per_round=1"], stages=stages, kind=EventKind.CHAMPIONSHIP)
    next_round(event, "rank")
    enter(event, [0, 1, 5, 50])
    enter(event, second_table, table=2)
    return event


def cut(desk, event, number=2):
    state = current_state(event)
    return press(
        desk, "cut", event, number, through=list(propose_cut(state, state.stages[number]).through)
    )


def order(event):
    return [name for _, name, *_ in figures(event)]


def started_final(desk):
    event = qualifying()
    cut(desk, event)
    press(desk, "round-announce", event, 2)
    return event


def semi_finals(desk, settings=()):
    """Eight players are through to the semi-finals in the order of `qualifying`."""
    later = {"rounds": 1, "opening_mode": "snake"}
    stages = [
        Stage(name="Qualifying", rounds=1),
        Stage(name="Semi-finals", places=8, **later),
        Stage(name="Final", places=4, **later),
    ]
    event = night(8, settings=["games_per_round=1", *settings], stages=stages)
    next_round(event, "rank")
    enter(event, [0, 1, 5, 50])
    enter(event, [0, 2, 6, 8], table=2)
    cut(desk, event)
    press(desk, "round-announce", event, 2)
    return event


def duels(players=4, games=1):
    """The first round at tables of two: P01 plays P02, P03 plays P04, and so on."""
    settings = [f"games_per_round={games}", "bye_wins=1", "bye_points=10"]
    event = night(players, settings=settings, table_size=2)
    next_round(event, "rank")
    return event


def rule_out(desk, event, player, kind="disqualification"):
    data = {"out-player": player, "out-kind": kind, "out-reason": "Rude"}
    return press(desk, "rulings", event, **data)


def penalise(desk, event, player, **figures):
    data = {"player": player, "direction": -1, "reason": "Late", **figures}
    return press(desk, "rulings", event, **{f"adjust-{key}": v for key, v in data.items()})


def open_event():
    """Open play in which Ada has beaten Ben, and then Ben has beaten Ada."""
    event = night(["Ada", "Ben"], kind=EventKind.OPEN)
    for racks in ([0, 9], [7, 0]):
        save_open_game(event, None, {1: 1, 2: 2}, game_of(racks), GameDetails())
    return event
