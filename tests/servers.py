"""The real program in a process of its own, and a plain client that reaches it over loopback."""

import html
import http.client
import os
import re
import shutil
import subprocess
import sys
import threading
from dataclasses import dataclass
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

import pytest
from django.db import connection

from tests.builders import text_of

CHECKOUT = Path(__file__).parents[1]
MANAGE = (sys.executable, CHECKOUT / "manage.py")
# Only ever reached by something that hangs.
PATIENCE = 180


def environment(folder, **variables):
    """Nothing of the developer's own set-up gets through."""
    theirs = ("RUMMITOUR_", "DJANGO_", "DATABASE_URL", "PYTHONPATH", "PYTHONUNBUFFERED")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(theirs)}
    return kept | {"RUMMITOUR_DATA_DIR": str(folder)} | variables


def run(folder, *arguments, program=MANAGE, typed="", cwd=None, **variables):
    return subprocess.run(
        [*program, *map(str, arguments)],
        env=environment(folder, **variables),
        cwd=cwd,
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )


def refusal(result):
    """The one plain line with which a command gave up."""
    assert result.returncode != 0
    [line] = result.stderr.splitlines()
    return line


def database_of_the_test():
    """The folder and the variables with which a server shares the running test's database."""
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return Path(database["NAME"]).parent, {}
    url = urlsplit(os.environ["TEST_DATABASE_URL"])._replace(path=f"/{quote(database['NAME'])}")
    return Path(os.environ["RUMMITOUR_DATA_DIR"], "served"), {"DATABASE_URL": url.geturl()}


def bound_by_permissions(scratch):
    """The program, such that it cannot write to a read-only folder. Root has to give that up."""
    prefix = ()
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("setpriv"):
        prefix = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
    (scratch / "probe").mkdir(mode=0o500)
    write = "open('probe/file', 'w')"
    tried = run(scratch, "-c", write, program=(*prefix, sys.executable), cwd=scratch)
    if "PermissionError" not in tried.stderr:
        pytest.skip("this system or account ignores a folder's permissions")
    return (*prefix, *MANAGE)


class Server:
    """Starts `serve`. Whatever needs it to be up waits for that."""

    def __init__(self, folder, *options, program=MANAGE, port=0, cwd=None, **variables):
        options += () if port is None else ("--port", str(port))
        options += () if "BROWSER" in variables else ("--no-browser",)
        self.process = subprocess.Popen(
            [*program, "serve", *options],
            env=environment(folder, **variables),
            cwd=cwd,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self._printed, self._logged, self._ready = [], [], threading.Event()
        self._readers = [
            threading.Thread(target=self._read_printed, daemon=True),
            threading.Thread(target=self._logged.extend, args=[self.process.stderr], daemon=True),
        ]
        for reader in self._readers:
            reader.start()

    def _read_printed(self):
        for line in self.process.stdout:
            self._printed.append(line)
            if "Press Ctrl+C to stop" in line:
                self._ready.set()
        self._ready.set()

    @property
    def printed(self):
        assert self._ready.wait(PATIENCE), "".join(self._printed + self._logged)
        return "".join(self._printed)

    def find(self, pattern):
        found = re.search(pattern, self.printed, re.MULTILINE)
        assert found, self.printed + self.stop()
        return found[1]

    @property
    def port(self):
        return int(self.find(r"running at http://127\.0\.0\.1:(\d+)/$"))

    @property
    def link(self):
        return self.find(r"^(http\S+/sign-in/\S+)$")

    def visitor(self, **headers):
        return Visitor(self.port, headers)

    def owner(self):
        """Uses up the printed link."""
        owner = self.visitor()
        assert owner.get(self.link).status == 302
        return owner

    def await_another_start(self):
        """For a program that serves again when it is sent a line."""
        self._ready.clear()
        self._printed.clear()
        print(file=self.process.stdin, flush=True)
        assert self.port

    def stop(self):
        """Returns the log."""
        self.process.terminate()
        self.process.wait(PATIENCE)
        for reader in self._readers:
            reader.join(PATIENCE)
        for stream in (self.process.stdin, self.process.stdout, self.process.stderr):
            stream.close()
        return "".join(self._logged)


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    content: bytes

    @property
    def text(self):
        return text_of(self)

    @property
    def location(self):
        assert self.status == 302, self.text
        return self.headers["Location"]

    def value(self, field):
        """What an input of the page holds."""
        tag = re.search(rf'<input[^>]* name="{field}"[^>]*>', self.content.decode())
        assert tag, self.text
        return html.unescape(re.search(r' value="([^"]*)"', tag[0])[1])


class Visitor:
    """Keeps cookies and follows no redirect. Whatever an address says, it asks 127.0.0.1."""

    def __init__(self, port, headers=(), cookies=()):
        self.port, self.headers, self.cookies = port, dict(headers), dict(cookies)

    def at(self, server):
        """The same person in another tab, or at another server."""
        return Visitor(server.port, self.headers, self.cookies)

    def get(self, address):
        return self._ask("GET", address)

    def post(self, address, fields=()):
        if not any(name.endswith("-csrf") for name in self.cookies):
            self.get("/sign-in/")
        token = next(value for name, value in self.cookies.items() if name.endswith("-csrf"))
        body = urlencode(dict(fields) | {"csrfmiddlewaretoken": token}, doseq=True)
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._ask("POST", address, body, form)

    def _ask(self, method, address, body=None, headers=()):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        path = urlsplit(address)._replace(scheme="", netloc="").geturl()
        wire = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            wire.request(method, path, body, self.headers | dict(headers) | {"Cookie": cookies})
            response = wire.getresponse()
            answer = Answer(response.status, response.headers, response.read())
        finally:
            wire.close()
        for line in answer.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: each.coded_value for name, each in SimpleCookie(line).items()}
        return answer
