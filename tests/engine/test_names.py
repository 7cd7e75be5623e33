import pytest

from rummitour.engine.names import name_key, name_order


@pytest.mark.parametrize(
    "names",
    [
        ["Arndt", "Ärzte", "bauer", "Straße", "Strauch", "Zeller"],
        ["Éva", "Frans", "IJsbrand", "Ilse", "Łukasz", "Øyvind", "Piet"],
        ["Елена", "Ёлкин", "Ершов", "Ия", "Йорн", "Катя"],
    ],
)
def test_names_sort_as_their_readers_expect(names):
    assert sorted(set(names), key=name_order) == names


def test_name_key_ignores_case_spaces_composition_and_invisible_characters():
    assert name_key(" ZOE\u0308\u00a0 Berg\u200b") == name_key("Zoë Berg") != name_key("Zoe Berg")
