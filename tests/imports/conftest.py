import pytest


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    """Each test's own backups and uploads."""
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    # The commands load this key, and another would sign everyone out.
    (settings.DATA_DIR / "secret-key").write_text(settings.SECRET_KEY)
    return settings.DATA_DIR
