import os

import pytest
from django.test import Client
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")

# Playwright runs an event loop in the test's thread, which Django mistakes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("RUMMITOUR_NO_SKIPS"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def owner(db):
    from rummitour.club.actions.staff import the_owner

    return the_owner()


@pytest.fixture
def desk(owner):
    """A client signed in as the owner. The `client` fixture is a visitor."""
    client = Client()
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    return client
