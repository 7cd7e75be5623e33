import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummitour.engine.racks import OUT, Rack, parse_rack
from rummitour.engine.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "rack"),
    [
        ("0", OUT),
        (" Out ", OUT),
        ("22", Rack(22)),
        ("7", Rack(7)),
        ("3 7 12 J", Rack(22, 1, (3, 7, 12))),
        ("3+7+12+j", Rack(22, 1, (3, 7, 12))),
        ("3, 7, 12, joker", Rack(22, 1, (3, 7, 12))),
        ("22 J", Rack(22, 1)),
        ("J", Rack(0, 1)),
        ("JJ", Rack(0, 2)),
        ("２２", Rack(22)),
    ],
)
def test_ways_to_write_a_rack(typed, rack):
    assert parse_rack(typed) == rack


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("", "rack_missing"),
        (" , ", "rack_missing"),
        ("3 14", "no_such_tile"),
        ("0 5", "no_such_tile"),
        ("-5", "rack_negative"),
        ("−5", "rack_negative"),
        ("2J", "rack_joker_joined"),
        ("3.5", "rack_unreadable"),
        ("out 3", "rack_unreadable"),
        ("1 " * 300, "rack_too_long"),
    ],
)
def test_invalid_racks_are_refused(typed, code):
    with pytest.raises(Refusal) as refused:
        parse_rack(typed)
    assert refused.value.code == code


@given(st.lists(st.integers(1, 13), max_size=20), st.integers(0, 4))
def test_a_rack_reads_back_from_its_spelling(tiles, jokers):
    rack = parse_rack(" ".join([*map(str, tiles), *"J" * jokers]) or "0")
    assert (rack.total, rack.jokers) == (sum(tiles), jokers)
    assert parse_rack(str(rack)) == rack
