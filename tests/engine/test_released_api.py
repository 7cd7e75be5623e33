"""Programs written against the released engine keep working.

Each line of released_api.txt gives a function or class and its parameters, or an enum and its
members. Never change or remove a line.
"""

import inspect
from enum import EnumType
from pathlib import Path
from pkgutil import resolve_name

import pytest

LINES = Path(__file__).with_name("released_api.txt").read_text("utf-8").splitlines()
RELEASED = {name: rest.split() for name, rest in (line.split(":") for line in LINES)}


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_call_still_works(name):
    found, released = resolve_name(f"rummitour.engine.{name}"), RELEASED[name]
    if isinstance(found, EnumType):
        assert set(released) <= set(found.__members__)
        return
    parameters = list(inspect.signature(found).parameters.values())
    assert [each.name for each in parameters[: len(released)]] == released
    assert all(each.default is not each.empty for each in parameters[len(released) :])
