"""Chromium, pointed at a server on this machine."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.checks import LAPTOP


@pytest.fixture(scope="session")
def browser():
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    if path is None:
        pytest.skip("Chromium is not on the PATH; install it, or set CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--disable-quic"]
        )


@pytest.fixture
def open_page(browser, live_server):
    """Makes a visitor's page, each with its own cookies. A script error fails the test."""
    contexts, errors = [], []

    def make(viewport=LAPTOP, **options):
        context = browser.new_context(base_url=live_server.url, viewport=viewport, **options)
        context.set_default_timeout(15_000)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda m: "Content Security Policy" in m.text and errors.append(m.text))
        return page

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def open_desk(open_page):
    """Makes a page on which the owner is signed in."""
    from rummitour.club.actions.staff import issue_link, get_owner

    def make(viewport=LAPTOP, **options):
        page = open_page(viewport, **options)
        page.goto(f"/sign-in/{issue_link(get_owner(), 'sign-in')}/")
        return page

    return make
