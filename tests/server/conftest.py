import shutil

import pytest

from tests.servers import run


@pytest.fixture(scope="session")
def used_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("used") / "data"
    result = run(folder, "backup", folder.parent / "backup")
    assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture
def folder(used_folder, tmp_path):
    """A data folder that has been started once, which spares each test the migrations."""
    return shutil.copytree(used_folder, tmp_path / "data")
