from rummitour.events.actions import entries, rulings, stages
from rummitour.events.loading import current_state
from rummitour.events.models import Stage
from rummitour.reports.prizes import prize_list
from tests.builders import enter, next_round, night


def best_club(event):
    (prize,) = (each for each in prize_list(current_state(event)) if each.title == "Best club")
    return prize.names


def test_a_player_disqualified_after_the_cut_does_not_count_for_their_club(db):
    plan = [Stage(name="Heats", rounds=1), Stage(name="Final", rounds=1)]
    event = night(8, stages=plan, kind="championship", club_best=1)
    for serial in range(1, 9):
        entries.update_entry(event, None, serial, club="North" if serial <= 4 else "South")
    next_round(event, "rank")
    enter(event, [0, 20, 30, 40], table=1)
    enter(event, [0, 1, 2, 3], table=2)
    stages.make_cut(event, None, 2)
    assert best_club(event) == ["North"]
    rulings.withdraw_or_disqualify(event, None, 1, "disqualification", "Swapped tiles")
    assert best_club(event) == ["South"]
