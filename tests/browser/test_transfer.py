"""Importing a spreadsheet and restoring a backup, as an organiser would."""

import pytest
from playwright.sync_api import expect

from rummitour.club.actions.members import add_member
from rummitour.club.models import Player
from rummitour.events.models import Event
from tests.browser.checks import PHONE, scrolls_sideways, violations
from tests.builders import figures

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]
CELLS = "\tMargret\tBen\tCleo\nGame 1\t7\t5\t30\nGame 2\t2\t9\t12\n"


def is_accessible_and_fits(page):
    return (violations(page), scrolls_sideways(page)) == ([], False)


def paste(page):
    page.goto("/desk/import/")
    page.get_by_label("Or paste the cells here").fill(CELLS)
    page.get_by_role("button", name="Show a preview").click()
    assert page.get_by_role("button", name="Import these results").count() == 0
    page.get_by_role("radio", name="Racks: what each player had left").check()


def test_pasted_cells_become_an_event(open_desk):
    add_member("Margaret")
    page = open_desk(PHONE)
    paste(page)

    page.get_by_label("Name of the event").fill("Tuesday")
    page.get_by_label("The same as Margaret").check()
    expect(page.get_by_role("rowheader", name="Margaret")).to_be_visible()
    expect(page.get_by_label("The same as Margaret")).to_be_focused()
    assert is_accessible_and_fits(page)
    page.get_by_role("button", name="Import these results").click()
    expect(page.get_by_text("2 games were imported.").first).to_be_visible()
    assert figures(Event.objects.get(name="Tuesday"))[1] == (2, "Margaret", 1, 15, 2)


def test_it_works_without_scripts_and_enter_imports_nothing(open_desk):
    page = open_desk(java_script_enabled=False)
    paste(page)
    page.get_by_role("button", name="Continue").click()
    with page.expect_navigation():
        page.get_by_label("Name of the event").press("Enter")
    assert not Event.objects.exists()
    page.get_by_role("button", name="Import these results").click()
    expect(page.get_by_text("2 games were imported.")).to_be_visible()


def test_a_night_is_corrected_and_the_correction_undone(open_desk):
    page = open_desk(PHONE)
    for rack in (9, 19):
        page.goto("/desk/import/")
        page.get_by_label("Or paste the cells here").fill(f"A,B,C\n0,7,12\n{rack},0,3\n14,21,0\n")
        page.get_by_role("button", name="Show a preview").click()
        if rack == 19:
            assert is_accessible_and_fits(page)
            page.get_by_label("This file corrects them").check()
        page.get_by_role("button", name="Import these results").click()
        page.wait_for_url(lambda url: "/import/results/" not in url)
    assert figures(Event.objects.get())[-1] == (3, "A", 1, -14, 3)
    assert is_accessible_and_fits(page)
    page.get_by_role("button", name="Undo this import").click()
    expect(page.get_by_text("The import was undone.").first).to_be_visible()
    assert (2, "A", 1, -4, 3) in figures(Event.objects.get())


def test_a_downloaded_backup_is_restored(open_desk, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    add_member("Anna")
    page = open_desk(PHONE)
    page.goto("/desk/backups/")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()
    add_member("Bob")
    page.reload()
    assert is_accessible_and_fits(page)
    page.get_by_label("File", exact=True).set_input_files(download.value.path())
    page.get_by_role("button", name="Check this backup").click()
    expect(page.get_by_role("heading", name="Backup of")).to_be_visible()
    assert is_accessible_and_fits(page)
    page.get_by_role("button", name="Restore this backup").click()
    expect(page.get_by_text("The backup was restored.").first).to_be_visible()
    assert Player.objects.get().name == "Anna"
