import pytest

from rummitour.engine.seating import budget


@pytest.fixture(autouse=True)
def full_search_budget(monkeypatch):
    """These tests check the quality of draws, so they search as long as the product does."""
    monkeypatch.setattr(budget, "SCALE", 1.0)
