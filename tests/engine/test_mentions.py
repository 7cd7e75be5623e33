import pytest

from rummitour.engine.mentions import replace_names


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Kowalczyk", "Kowalczyks Handy", "X Handy"),
        ("Иван Петровский", "штраф Ивану Петровскому", "штраф X"),
        ("Мария", "спор с Марией", "спор с X"),
        ("Иван", "Иванов опоздал", "Иванов опоздал"),
        ("Søren", "Weiß saw Soren", "Weiß saw X"),
        ("Jan", "Janssen was late", "Janssen was late"),
    ],
)
def test_inflected_names_are_found(name, text, left):
    assert replace_names(text, {name: "X"}) == left
