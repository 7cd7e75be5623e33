"""The set-up of docs/hosting.md."""

import secrets
import socket
import sys

import pytest
from django.db import connection
from django.urls import reverse

from tests.builders import next_round, night
from tests.faults import steps
from tests.servers import CHECKOUT, refusal, run

pytestmark = pytest.mark.process
HOSTED = {"RUMMITOUR_URL": "https://club.example", "RUMMITOUR_SECRET_KEY": secrets.token_hex(32)}


def test_the_deployment_check_is_clean(tmp_path):
    result = run(tmp_path, "check", "--deploy", "--fail-level", "DEBUG", **HOSTED)
    assert (result.returncode, result.stderr) == (0, "")
    assert "no issues (0 silenced)" in result.stdout


def test_behind_a_proxy_everything_is_https(serve, folder):
    server = serve(folder, **HOSTED)
    assert server.link.startswith("https://club.example/sign-in/")
    plain = server.visitor(Host="club.example").get("/club/")
    assert (plain.status, plain.headers["Location"]) == (301, "https://club.example/club/")
    assert server.visitor().get("/health").status == 200

    proxied = {"Host": "club.example", "X-Forwarded-Proto": "https"}
    owner = server.visitor(**proxied, Origin="https://club.example")
    signed_in = owner.get(server.link)
    assert all("Secure" in cookie for cookie in signed_in.headers.get_all("Set-Cookie"))
    assert "max-age" in signed_in.headers["Strict-Transport-Security"]
    form = {"player-1": "Ada", "player-2": "Bruno", "rules": "standard"}
    assert owner.post(reverse("new-quick-game"), form).location
    owner.headers["Origin"] = "https://elsewhere.example"
    assert owner.post(reverse("new-quick-game"), form).status == 403


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("RUMMITOUR_URL", "club.example"),
        ("RUMMITOUR_URL", "https://club.example/rummikub"),
        ("DATABASE_URL", "mysql://club:hush@127.0.0.1/club"),
        ("DATABASE_URL", "postgres://club:hush/hush@127.0.0.1/club"),
    ],
)
def test_a_mistyped_setting_gets_a_sentence(tmp_path, name, value):
    said = refusal(run(tmp_path, "check", **{name: value}))
    assert said.startswith(f"{name} must look like")
    assert "hush" not in said


def test_a_database_that_does_not_answer_gets_a_sentence(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"postgres://club:hush@127.0.0.1:{silent.getsockname()[1]}/club?connect_timeout=5"
        said = refusal(run(tmp_path, "serve", "--no-browser", "--port", 0, DATABASE_URL=url))
    assert "cannot open its database club" in said
    assert "hush" not in said


def test_another_wsgi_server_can_load_it(folder):
    code = (
        "from rummitour.wsgi import application; from wsgiref.util import setup_testing_defaults;"
        "request = {'PATH_INFO': '/health'}; setup_testing_defaults(request);"
        "application(request, lambda status, headers: print(status))"
    )
    result = run(folder, "-c", code, program=(sys.executable,), cwd=CHECKOUT)
    assert (result.stdout, result.stderr) == ("200 OK\n", "")


@pytest.mark.postgres
def test_two_processes_serve_one_club_and_outlive_their_connections(serve_database):
    one, other = serve_database(), serve_database()
    assert one.port != other.port
    event = night(4)
    next_round(event)
    here = one.owner()
    there = here.at(other)

    preview, form = steps.import_form(here, steps.rack_list(2), "Pasted here, imported there")
    assert "Chiara" in here.get(there.post(preview, form).location).text
    steps.assert_standings_are_fresh(there, event)

    # As when PostgreSQL is restarted.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname ="
            " current_database() AND pid != pg_backend_pid() AND backend_type = 'client backend'"
        )
    racks = {"playing": [1, 2, 3, 4], "rack-1": 0, "rack-2": 5, "rack-3": 6, "rack-4": 7}
    assert here.post(reverse("game", args=[event.slug, 1, 1, 1]), racks).location
    assert event.games.count() == 1
    for _each_thread in range(20):
        steps.assert_standings_are_fresh(there, event)
