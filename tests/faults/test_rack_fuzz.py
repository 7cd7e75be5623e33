"""Whatever is typed as a rack is read, or refused in a sentence."""

import pytest
from django.urls import reverse
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from rummitour.engine.racks import HIGHEST_TILE, MAX_RACK_TEXT, parse_rack
from rummitour.engine.refusal import Refusal
from rummitour.wording.refusals import explain
from tests.builders import next_round, night

pytestmark = pytest.mark.fuzz
PIECES = [
    *"0123456789 ,;+-−–.jJ\t\n\x00",
    *["13", "14", "out", "joker", "Jokers", "1e9", "1_0", "9" * 30, "%s", "{0}", "<b>"],
    # Digits and letters that only some of Python's functions take for such.
    *"²½٣５⑦ｊǰİ\u200f\u00a0",
]
racks = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20)
thorough = settings(suppress_health_check=list(HealthCheck))


@settings(thorough, max_examples=2000)
@given(racks)
@example("9" * MAX_RACK_TEXT)
@example("J" * MAX_RACK_TEXT)
@example("\ud800")
def test_a_rack_is_read_or_refused(text):
    try:
        rack = parse_rack(text)
    except Refusal as refusal:
        assert refusal.code not in explain(refusal)
        assert explain(refusal).endswith(".")
    else:
        assert rack.total >= 0
        assert all(1 <= tile <= HIGHEST_TILE for tile in rack.tiles)
        assert not rack.tiles or sum(rack.tiles) == rack.total
        if len(str(rack)) <= MAX_RACK_TEXT:
            assert parse_rack(str(rack)) == rack


def test_the_game_form_saves_any_rack_or_hands_it_back(desk):
    event = night(2)
    next_round(event)

    @settings(thorough, max_examples=80)
    @given(racks)
    @example("9" * MAX_RACK_TEXT)
    @example("J" * MAX_RACK_TEXT)
    @example("1 " * MAX_RACK_TEXT)
    def send(text):
        games = event.games.count()
        form = {"playing": [1, 2], "rack-1": "out", "rack-2": text}
        response = desk.post(reverse("game", args=[event.slug, 1, 1, games + 1]), form)
        if response.status_code == 302:
            assert event.games.count() == games + 1
        else:
            assert response.context["form"].errors
            assert response.context["form"]["rack-2"].value() == text
            assert event.games.count() == games

    send()
