import pytest

from rummitour.server.dispatcher import Rush, queue_for


@pytest.mark.parametrize(
    ("request_line", "queue"),
    [
        ("POST /t/secret/rounds/1/games/1/", "writes"),
        ("GET /desk/events/cup/", "desk"),
        ("GET /events/cup/players/3/", "pages"),
        ("GET /events/cup/poll/", "trifles"),
        ("GET /events/cup/standings.pdf", "downloads"),
    ],
)
def test_readers_share_no_queue_with_the_desk_or_a_save(request_line, queue):
    assert queue_for(*request_line.split()) == queue


def test_pages_wait_for_a_rush_but_not_for_one_save_or_for_ever():
    rush, held = Rush(), []
    for tenth in range(40):
        rush.note_write(100 + tenth / 10)
        held.append(rush.holds_pages(100 + tenth / 10))
    assert (held[0], all(held[1:25]), any(held[27:])) == (False, True, False)
    rush.note_write(200)
    rush.note_write(200.1)
    assert (rush.holds_pages(200.2), rush.holds_pages(200.7)) == (True, False)
