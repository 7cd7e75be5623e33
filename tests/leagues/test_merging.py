import pytest

from rummitour.club.actions.members import add_member, keep_apart
from rummitour.club.models import KeptApart
from rummitour.club.queries import members_by_key
from rummitour.engine.lookalikes import lookalikes
from rummitour.events.actions.lifecycle import finish
from rummitour.leagues.actions.merging import mark_different, merge_members, undo_merge
from rummitour.leagues.actions.seasons import close_season
from rummitour.leagues.duplicates import likely_duplicates
from rummitour.leagues.ratings import club_ratings
from rummitour.wording.refusals import Declined
from tests.builders import figures, text_of
from tests.leagues.helpers import league, member, played


@pytest.mark.parametrize(
    "one, other, likeness",
    [
        ("Zoë Müller", "Zoe Muller", "same_words"),
        ("Berg, Anna", "Anna Berg", "same_words"),
        ("Mary-Ann O’Neil", "Maryann ONeil", "same_words"),
        ("Jonh Smith", "John Smith", "slip"),
        ("Иван Петров", "Иван Петрав", "slip"),
        ("Anna B.", "Anna Berg", "shortened"),
        ("Anna", "Anna Berg", "shortened"),
        ("Anna Berg", "Anna Maria Berg", "shortened"),
        ("Anna B.", "Anna K.", None),
        ("Player 11", "Player 12", None),
        ("Jan", "Ian", None),
        ("Anna Berg", "Piet Berg", None),
        ("?", "!", None),
    ],
)
def test_lookalikes(one, other, likeness):
    assert lookalikes({1: one, 2: other}).get((1, 2)) == likeness


def test_those_known_to_differ_are_not_suggested(db):
    played(1, ["Maria Lind", "Marja Lind"], [0, 5])
    add_member("Tom Ray"), add_member("Tom Ray", "Delft")
    mark_different(add_member("Els Bos"), add_member("Els Bas"))
    typo = add_member("Jon Smith")
    played(2, ["John Smith", "Cy"], [0, 5])
    assert [pair[:2] for pair in likely_duplicates()] == [(member("John Smith"), typo)]


def test_a_merge_joins_histories_and_its_undo_parts_them(season):
    played(1, ["Anna", "Bob"], [0, 5], season=season)
    second = played(2, ["Ana", "Bob"], [0, 7], season=season)
    finish(second, None)
    keep_apart(member("Ana"), member("Bob"))

    def everything():
        pairs = list(KeptApart.objects.values_list("first", "second"))
        return league(season), club_ratings(False).now, figures(second), pairs

    before = everything()
    merge = merge_members(member("Anna"), member("Ana"), None)
    assert merge_members(member("Anna"), member("Ana"), None) == merge
    table, ratings, night, pairs = everything()
    assert table == [(1, "Anna", 2, 12), (2, "Bob", 0, -12)]
    assert (ratings[member("Anna").pk].games, night[0][1]) == (2, "Anna")
    assert pairs == [(member("Anna").pk, member("Bob").pk)]
    assert members_by_key()["ana"] == member("Anna")
    undo_merge(merge)
    undo_merge(merge)
    assert everything() == before


def test_two_who_were_in_one_event_cannot_be_merged(db, desk):
    played(1, ["Anna", "Ana"], [0, 5], name="Cup")
    pair = {"keep": member("Anna").pk, "merge": member("Ana").pk}
    assert "were both in Cup" in text_of(desk.get("/desk/members/merge/", pair))
    assert "were both in Cup" in text_of(desk.post("/desk/members/merge/", pair, follow=True))
    assert member("Ana").merged_into is None


def test_merges_are_undone_last_first(db):
    played(1, ["A", "X"], [0, 5])
    first = merge_members(add_member("B"), member("A"), None)
    second = merge_members(add_member("C"), member("B"), None)
    with pytest.raises(Declined):
        undo_merge(first)
    undo_merge(second)
    undo_merge(first)
    assert [member(name).entries.count() for name in "ABC"] == [1, 0, 0]


def test_a_closed_season_keeps_its_figures_under_the_kept_name(season, desk):
    played(1, ["Ana", "Bob"], [0, 5], season=season)
    close_season(season)
    merge_members(add_member("Anna"), member("Ana"), None)
    assert league(season)[0] == (1, "Anna", 1, 5)
    assert "Anna" in text_of(desk.get("/desk/hall-of-fame/"))
