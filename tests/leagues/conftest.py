import pytest

from rummitour.leagues.actions.seasons import create_season


@pytest.fixture
def season(db):
    return create_season("Spring", public=True)
