from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from rummitour.club.actions.preferences import update_club
from tests import tour
from tests.languages.pseudo import escaped, pseudo_locale  # noqa: F401


def query_counts(desk, players):
    with transaction.atomic():
        counts = []
        for page in tour.addresses(tour.build(players)):
            update_club()  # A new version, so that nothing comes from a cache.
            with CaptureQueriesContext(connection) as queries:
                answer = desk.get(page)
            if tour.is_page(page, answer):
                counts.append((page, len(queries)))
        transaction.set_rollback(True)
    return counts


def test_no_pages_query_count_grows_with_the_field(desk):
    small, large = query_counts(desk, 10), query_counts(desk, 21)
    assert len(small) > 70
    assert [(page, n, m) for (page, n), (_, m) in zip(small, large, strict=True) if m > n] == []


def test_every_page_is_translated_and_protected(desk, client, pseudo_locale):  # noqa: F811
    update_club(name="Клуб", language=pseudo_locale)
    club = tour.build()
    # The names of file formats and of the owner's account are the same in any language.
    known = {"PDF", "Excel", "CSV", "JSON", "HTML", "owner"}
    found = {}
    for reader in (desk, client):
        for page, response in tour.pages(club, reader).items():
            html = response.content.decode()
            assert "script-src 'self';" in response["Content-Security-Policy"], page
            assert response["Referrer-Policy"] == "strict-origin", page
            assert 'dir="rtl"' in html, page
            found[page] = escaped(html, known)
    assert {page: texts for page, texts in found.items() if texts} == {}
