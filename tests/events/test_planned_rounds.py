"""Printed cards stay right for as long as the inputs of the draw are unchanged."""

import pytest

from rummitour.club.actions.members import add_member, keep_apart
from rummitour.events.actions import entries, lifecycle, reseating, rulings, stages
from rummitour.events.draws import planned_rounds
from rummitour.events.loading import current_state
from rummitour.events.models import LogEntry, Round, Stage
from tests.builders import next_round, night, play_round


@pytest.fixture
def event(db):
    event = night(16, stages=[Stage(rounds=4)])
    next_round(event)
    return event


def plan(event):
    return planned_rounds(current_state(event))


def leave_and_return(event):
    entries.leave(event, None, 3)
    entries.arrive(event, None, 3)


def swap_across_tables(event):
    tables = current_state(event).round.tables
    reseating.swap(event, None, 1, tables[1].seats[0], tables[2].seats[0])


def part_two_who_are_to_meet(event):
    everyone = current_state(event).entries
    keep_apart(*(everyone[serial].player for serial in plan(event)[0].tables[0][:2]))


@pytest.mark.parametrize(
    "change",
    [
        lambda event: LogEntry.objects.create(event=event, action="of_a_later_release"),
        lambda event: lifecycle.update_event(event, None, name="Renamed"),
        lambda event: rulings.adjust(event, None, 1, "Late", points=-5),
        lambda event: entries.update_entry(event, None, 1, category="Junior", start_number=77),
        lambda event: entries.enter_members(event, None, [add_member("Absent")], present=False),
        leave_and_return,
    ],
)
def test_what_the_draw_does_not_depend_on_keeps_the_plan(event, change):
    printed = plan(event)
    change(event)
    play_round(event)
    assert [next_round(event, seed=seed).seating for seed in (7, 8, 9)] == printed


@pytest.mark.parametrize(
    "change",
    [
        lambda event: entries.leave(event, None, 3),
        lambda event: entries.enter_members(event, None, [add_member("Late")]),
        lambda event: entries.update_entry(event, None, 1, pinned_table=2),
        lambda event: entries.update_entry(event, None, 1, club="North"),
        lambda event: lifecycle.update_event(event, None, table_size=3),
        lambda event: stages.set_format(event, None, [Stage(rounds=4, later_mode="swiss")]),
        swap_across_tables,
        part_two_who_are_to_meet,
    ],
)
def test_a_changed_input_drops_the_plan(event, change):
    assert len(plan(event)) == 3
    change(event)
    assert plan(event) == []


def test_a_plan_without_a_digest_is_kept_while_it_fits_the_field(event):
    printed = plan(event)
    Round.objects.update(plan_inputs="")
    lifecycle.update_event(event, None, name="Reloaded")
    assert plan(event) == printed
    entries.leave(event, None, 3)
    assert plan(event) == []
