"""Every kind of page: light and dark, narrow, and from right to left."""

import pytest

from rummitour.club.actions.preferences import update_club
from tests import tour
from tests.browser.checks import LAPTOP, PHONE, scrolls_sideways, violations
from tests.languages.pseudo import pseudo_locale  # noqa: F401

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]

# A 1280 px window at 200% zoom.
ZOOMED = {"width": 640, "height": 400}


def faults_of(page, addresses, check):
    faults = {}
    for address in addresses:
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        faults[address] = check(page)
    return {address: fault for address, fault in faults.items() if fault}


@pytest.mark.parametrize(("scheme", "viewport"), [("light", LAPTOP), ("dark", PHONE)])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(open_desk, desk, scheme, viewport):
    addresses = tour.pages(tour.build(), desk)
    page = open_desk(viewport, color_scheme=scheme)
    assert faults_of(page, addresses, lambda page: violations(page) or scrolls_sideways(page)) == {}


def test_the_layout_mirrors_and_fits_at_double_zoom(open_desk, desk, pseudo_locale):  # noqa: F811
    update_club(language=pseudo_locale)
    club = tour.build()
    page = open_desk(ZOOMED)
    assert faults_of(page, tour.pages(club, desk), scrolls_sideways) == {}
    page.goto(f"/events/{club.cup.slug}/")
    rank, name = (page.locator("tbody tr > :visible").nth(n).bounding_box()["x"] for n in (0, 1))
    assert rank > name
