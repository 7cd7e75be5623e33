import pytest


@pytest.fixture(autouse=True)
def only_our_fonts(monkeypatch):
    """PDFs use only the fonts that come with Rummitour, whatever this machine has."""
    monkeypatch.setenv("TYPST_IGNORE_SYSTEM_FONTS", "1")
    monkeypatch.delenv("TYPST_FONT_PATHS", raising=False)
