import re
from pathlib import Path

import pytest
from hypothesis import given

import rummitour
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import Rules, rules_from, settings_of, with_settings
from rummitour.wording.refusals import SENTENCES, explain
from tests.engine import strategies


@given(strategies.rules)
def test_rules_read_back_from_their_text(rules):
    assert with_settings(Rules(), settings_of(rules)) == rules


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("jocker=25", "no setting “jocker”"),
        ("joker", "KEY=VALUE"),
        ("joker=-1", "setting joker: “-1” is not a whole number"),
        ("joker=2.5", "setting joker"),
        ("blocked=half", "difference, full"),
        ("ranking=wins,luck", "setting ranking: “luck”"),
        ("ranking=wins,wins", "twice"),
        ("place_points=4,x", "setting place_points"),
    ],
)
def test_a_bad_setting_is_named(setting, said):
    with pytest.raises(Refusal) as refused:
        rules_from("standard", [setting])
    assert said in explain(refused.value)


def test_a_setting_can_be_switched_off_again():
    rules = rules_from("places", ["place_points=none", "ranking=none", "loss_cap=none"])
    assert rules == rules_from("fun")


def test_every_refusal_has_a_sentence():
    source = "".join(p.read_text("utf-8") for p in Path(rummitour.__file__).parent.rglob("*.py"))
    codes = set(re.findall(r'\bRefusal\(\s*"(\w+)"', source))
    assert len(codes) > 50
    assert codes <= SENTENCES.keys()
