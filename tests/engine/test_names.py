import pytest

from rummitour.engine.lookalikes import Likeness, lookalikes
from rummitour.engine.names import name_key, name_order, search_key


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


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *[("soren", "Søren"), ("lukasz", "Łukasz"), ("strasse", "Straße"), ("aesa", "Æsa")],
        *[("dorde", "Đorđe"), ("thor", "Þór"), ("isik", "Işık"), ("ilker", "İlker")],
        *[("zoe", "Zoe\u0308"), ("семен", "Семён"), ("андрей", "Андреи\u0306"), ("שרה", "שָׂרָה")],
    ],
)
def test_a_search_ignores_case_and_accents(typed, name):
    assert search_key(name) == search_key(typed) == typed


def test_a_name_typed_without_its_special_letters_is_a_lookalike():
    assert lookalikes({1: "Søren Weiß", 2: "Soren Weiss"}) == {(1, 2): Likeness.SAME_WORDS}
