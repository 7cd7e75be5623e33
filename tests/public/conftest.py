from tests.reports.conftest import only_our_fonts  # noqa: F401
