import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummitour.engine.referee.questions import Question, judge
from rummitour.engine.referee.tiles import box_size, parse_sets, parse_tiles
from rummitour.engine.refusal import Refusal
from rummitour.engine.rules import PRESETS, Rules
from rummitour.wording.referee import reason, why_refused

STANDARD, LARGE = Rules(), PRESETS["six-player"]
SINGLES = "K1 K2 K3 K4 K5 K6 K7 K8"


def ask(question, *texts, rules=STANDARD):
    verdict = judge(Question(question), parse_sets(texts), rules)
    return verdict.legal, verdict.value


@pytest.mark.parametrize(
    "text", ["R9 R10 J", "r9,r10,joker", " R9+R10; j ", "R9R10J", "Ｒ９ R10 J"]
)
def test_spellings(text):
    assert [str(tile) for tile in parse_tiles(text)] == ["R9", "R10", "J"]


@pytest.mark.parametrize(
    ("texts", "code"),
    [
        (["R12 R13 R14"], "tile_number"),
        (["R0 R1 R2"], "tile_number"),
        (["R" + "9" * 1500], "tile_number"),
        (["7 8 9"], "tile_without_colour"),
        (["G7 R7 B7"], "tile_unreadable"),
        (["К7 R7 B7"], "tile_unreadable"),  # A Cyrillic К would be red to a Russian.
        (["J2"], "tile_unreadable"),
        (["", " , "], "tiles_missing"),
        (["R1 " * 400] * 2, "tiles_too_long"),
        (["R7 B7 K7", "R7 R8 R9", "R5 R6 R7"], "copies_beyond_box"),
        (["R1 J J", "B1 B2 J"], "jokers_beyond_box"),
    ],
)
def test_refuses_what_is_not_in_the_box(texts, code):
    with pytest.raises(Refusal) as refused:
        ask("set", *texts)
    assert refused.value.code == code


def test_the_box_follows_the_rules():
    assert (box_size(STANDARD), box_size(LARGE)) == (106, 160)
    assert ask("set", "R7 J J", "R7 R8 J", "R6 R7 J", rules=LARGE) == (True, 24 + 24 + 21)


def test_an_opening_needs_its_value_and_only_legal_sets():
    assert ask("opening", "R9 R10 J") == (True, 30)
    assert ask("opening", "K1 K2 K3 K4", "R1 R2 R3 R4", "K3 R3 B3") == (False, 29)
    assert ask("opening", "R11 R12 R13", "K1 B1") == (False, 0)
    assert ask("opening", "R9 R10 J", rules=Rules(opening=31)) == (False, 30)


def test_a_redeal_needs_three_pairs_in_a_dealt_hand():
    assert ask("redeal", f"R1 R1 B2 B2 J J {SINGLES}") == (True, 3)
    assert ask("redeal", f"R1 R1 B2 B2 O3 B3 {SINGLES}") == (False, 2)
    assert ask("redeal", "R1 R1", "B2 B2", "O3 O3") == (True, 3)
    assert ask("redeal", f"R1 R1 B2 B2 J J {SINGLES} K9") == (False, 3)
    assert ask("redeal", "R1 R1 R1 B2 B2 B2", rules=LARGE) == (False, 2)
    assert ask("redeal", "J J J J B2 B2", rules=LARGE) == (True, 3)


TILE = st.from_regex(r"[KRBO](1[0-4]|[0-9])|J", fullmatch=True)
NOISE = st.text(st.characters() | st.sampled_from("KRBOJ0123 ,%\ud800"), max_size=12)
LINE = st.lists(TILE, max_size=8).map(" ".join) | st.lists(TILE | NOISE, max_size=5).map(" ".join)


@pytest.mark.fuzz
@settings(max_examples=250)
@given(st.sampled_from(Question), st.lists(LINE, max_size=3))
def test_any_text_gets_an_answer_or_a_refusal_in_words(question, texts):
    try:
        sets = parse_sets(texts)
        assert [parse_tiles(" ".join(map(str, tiles))) for tiles in sets] == sets
        words = reason(judge(question, sets, LARGE))
    except Refusal as refusal:
        words = why_refused(refusal)
    assert words.encode().endswith(b".")
