"""The real dispatcher and URL map, with requests that the test holds up."""

import threading
from types import SimpleNamespace

import pytest
from django.templatetags.static import static
from django.urls import reverse

from rummitour.server.dispatcher import BurstDetector, Dispatcher
from tests.servers import PATIENCE

REQUESTS = {
    "a phone's save": ("POST", reverse("table-report", args=["secret", 1, 1])),
    "the desk": ("GET", reverse("desk", args=["cup"])),
    "a player's page": ("GET", reverse("event-player", args=["cup", 3])),
    "a download": ("GET", reverse("event-download", args=["cup", "pdf"])),
    "a poll": ("GET", reverse("event-poll", args=["cup"])),
}
ALSO_PROMPT = [
    ("GET", reverse("home")),
    ("GET", reverse("sign-in")),
    ("GET", reverse("sign-in-link", args=["secret"])),
    ("GET", reverse("health")),
    ("GET", static("js/live.js")),
]


def channel(method, path, service):
    request = SimpleNamespace(command=method, path=path, query="")
    return SimpleNamespace(requests=[request], service=service, cancel=lambda: None)


@pytest.mark.parametrize("flood", ["a player's page", "a download"])
def test_a_flood_of_readers_holds_up_no_other_kind_of_request(flood):
    dispatcher, release = Dispatcher(), threading.Event()
    try:
        for _reader in range(100):
            dispatcher.add_task(channel(*REQUESTS[flood], release.wait))
        for request in [*(each for name, each in REQUESTS.items() if name != flood), *ALSO_PROMPT]:
            answered = threading.Event()
            dispatcher.add_task(channel(*request, answered.set))
            assert answered.wait(PATIENCE / 10), request
    finally:
        release.set()
        dispatcher.shutdown()


def test_pages_wait_for_a_burst_but_not_for_one_report_or_for_ever():
    bursts, paused = BurstDetector(), []
    for tenth in range(40):
        bursts.record_report(100 + tenth / 10)
        paused.append(bursts.pauses_pages(100 + tenth / 10))
    assert (paused[0], all(paused[1:25]), any(paused[27:])) == (False, True, False)
    bursts.record_report(200)
    bursts.record_report(200.1)
    assert (bursts.pauses_pages(200.2), bursts.pauses_pages(200.7)) == (True, False)


def test_only_reports_from_tables_count_towards_a_burst(monkeypatch):
    recorded, dispatcher = [], Dispatcher()
    monkeypatch.setattr(BurstDetector, "record_report", lambda self, now: recorded.append(now))
    for request in [*REQUESTS.values(), ("POST", reverse("game", args=["cup", 1, 1, 1]))]:
        dispatcher.add_task(channel(*request, lambda: None))
    dispatcher.shutdown()
    assert len(recorded) == 1
