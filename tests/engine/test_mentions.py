import pytest

from rummitour.engine.mentions import replace_names


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Kowalczyk", "Kowalczyks Handy", "X Handy"),
        ("Иван Петровский", "штраф Ивану Петровскому", "штраф X"),
        ("Мария", "спор с Марией", "спор с X"),
        ("Иван", "Иванов опоздал", "Иванов опоздал"),
        ("Jan", "Janssen was late", "Janssen was late"),
    ],
)
def test_a_name_is_found_as_each_language_bends_it(name, text, left):
    assert replace_names(text, {name: "X"}) == left
