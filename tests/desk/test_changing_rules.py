import pytest

from rummitour.club.models import HouseRules
from rummitour.engine.rules import PRESETS, rules_from
from rummitour.events.format_presets import format_presets
from rummitour.events.loading import current_state
from tests.builders import (
    night,
)
from tests.desk.acting import press, read
from tests.desk.championships import (
    cut,
    qualifying,
)


@pytest.mark.parametrize(
    ("preset", "old"), [("tournament", "places"), ("standard", "duels"), ("standard", "top-two")]
)
@pytest.mark.parametrize("from_the_start", [False, True])
def test_another_format_takes_the_old_ones_settings_away(desk, preset, old, from_the_start):
    if from_the_start:
        format = format_presets()[old]
        settings = [f"{key}={value}" for key, value in format.settings.items()]
        event = night(2, preset, settings, stages=format.stages)
    else:
        event = night(2, preset)
        press(desk, "format", event, format=old)
    press(desk, "format", event, format="final")
    assert current_state(event).rules == PRESETS[preset]


def test_another_format_leaves_the_organisers_own_settings(desk):
    event = night(2, "places", ["bye_wins=1"])
    press(desk, "format", event, format="final")
    assert current_state(event).rules == rules_from("places", ["bye_wins=1"])


def test_the_rules_preview_says_that_the_round_would_owe_results(desk):
    event = qualifying()
    assert "need 4 more results" in read(desk, "rules", event, set="games_per_round=3")
    assert "more result" not in read(desk, "rules", event, set="joker=25")


def test_the_format_page_asks_before_the_round_owes_results(desk):
    event = qualifying()
    assert "need 4 more results" in press(desk, "format", event, format="final", ask_first="")
    assert not current_state(event).missing
    press(desk, "format", event, format="final", save="")
    assert len(current_state(event).missing) == 4


def test_more_games_after_the_cut_leave_the_earlier_stage_complete(desk):
    event = qualifying()
    cut(desk, event)
    press(desk, "rules", event, set="games_per_round=3")
    assert not current_state(event).missing


def saved():
    return {each.name: each.settings["joker"] for each in HouseRules.objects.all()}


def test_house_rules_are_replaced_only_on_request(desk):
    first, second = night(2), night(2, "tournament")
    for _click in range(2):
        assert "Saved." in press(desk, "house-rules", first, name="Ours")
    said = press(desk, "house-rules", second, name="ours")
    assert "Other rules are saved as “Ours”" in said and "Replace them" in said
    assert saved() == {"Ours": "30"}
    press(desk, "house-rules", second, name="ours", replace="")
    assert saved() == {"Ours": "50"}


def test_removed_house_rules_can_be_brought_back(desk):
    event = night(2, "tournament")
    press(desk, "house-rules", event, name="Ours")
    assert "Ours Bring back" in press(
        desk, "house-rules", event, forget=HouseRules.objects.get().pk
    )
    assert saved() == {}
    press(desk, "house-rules", night(2), bring_back="Ours")
    assert saved() == {"Ours": "50"}
