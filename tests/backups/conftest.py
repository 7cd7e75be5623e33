from tests.imports.conftest import data_folder  # noqa: F401
