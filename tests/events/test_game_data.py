from dataclasses import fields

import pytest

from rummitour.desk.results.log_sentences import SENTENCES
from rummitour.engine.games import Hand, Opened
from rummitour.engine.racks import Rack
from rummitour.events import models
from rummitour.events.game_data import RackColumns, fingerprint, hand_from_json, hand_to_json
from rummitour.events.log_actions import LogAction
from tests.builders import game_of

HANDS = [
    Hand(1, Rack(22, 1, (3, 7, 12)), Opened.WITHHELD, winner=True),
    Hand(2, Rack()),
    Hand(3, score=-17),
    Hand(4, opened=Opened.NO),
]


@pytest.mark.parametrize("hand", HANDS)
def test_a_hand_survives_the_database_and_json(hand):
    assert RackColumns.of(hand).hand(hand.player) == hand
    assert hand_from_json(hand_to_json(hand)) == hand


def test_no_field_of_a_hand_or_a_rack_is_forgotten():
    columns = {field.name for field in models.Rack._meta.concrete_fields}
    assert columns - {"id", "game", "position", "entry"} == set(RackColumns._fields)
    for field in fields(Hand):
        assert len({getattr(hand, field.name) for hand in HANDS}) > 1, field.name


def test_a_form_that_was_opened_before_an_upgrade_keeps_its_fingerprint():
    assert fingerprint(game_of([0, "3 7 J", 12])) == "c03b3570346a464d"


def test_every_log_action_has_its_sentence():
    assert set(SENTENCES) == set(LogAction)
