"""The web server, and the note by which a second start finds the first."""

import errno
import gc
import json
import os
import socket
import sys
import time
from dataclasses import asdict, dataclass
from typing import Any, cast

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.utils.translation import gettext as _
from filelock import BaseFileLock, FileLock, Timeout
from waitress import wasyncore
from waitress.server import create_server

from rummitour.server.dispatcher import Queues
from rummitour.wording.refusals import Declined

DEFAULT_PORT = 8000
_PORTS_TO_TRY = 20
_FEW_CONNECTIONS = 50
_SECONDS_A_CONNECTION = 0.00002
_LARGEST_UPLOAD = 1024**3


@dataclass(frozen=True)
class RunningServer:
    port: int
    lan: bool


class InstanceLock:
    """The right to serve a data folder. The system lets go of it if the process dies."""

    def __init__(self, port: int | None) -> None:
        # Several servers can share a PostgreSQL database, each on its own port.
        shared = "sqlite" not in str(settings.DATABASES["default"]["ENGINE"])
        # Port 0 asks for any free port, and so never means one that is being served.
        own = {None: DEFAULT_PORT, 0: f"process-{os.getpid()}"}.get(port, port)
        name = f"serving-{own}" if shared else "serving"
        self._lock: BaseFileLock = FileLock(settings.DATA_DIR / f"{name}.lock")
        self._note = settings.DATA_DIR / f"{name}.json"
        # Held from `take` to `note`, so that nobody reads a note that is not written yet.
        self._turn = FileLock(settings.DATA_DIR / "starting.lock")

    def take(self) -> RunningServer | None:
        """None if the claim is now ours; otherwise the server that holds it."""
        self._turn.acquire()
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            running = RunningServer(**json.loads(self._note.read_text("utf-8")))
            self._turn.release()
            return running
        return None

    def note(self, running: RunningServer) -> None:
        self._note.write_text(json.dumps(asdict(running)), "utf-8")
        self._turn.release()


def listen(port: int | None, lan: bool) -> socket.socket:
    """On `port`; with none given, on the first free one from 8000."""
    ports = [port] if port is not None else range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY)
    for candidate in ports:
        try:
            # A system may let us take all addresses while another program holds the loopback one.
            if lan and candidate:
                socket.create_server(("127.0.0.1", candidate)).close()
            return socket.create_server(("" if lan else "127.0.0.1", candidate), backlog=1024)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise Declined(_("Cannot start the server: %s.") % error.strerror) from None
    sentence = _(
        "Port %(port)d is in use by another program, or not allowed. Close that program, "
        "or start Rummitour with --port %(other)d."
    )
    raise Declined(sentence % {"port": ports[0], "other": max(ports[-1] % 65535 + 1, 1024)})


def serve_forever(listener: socket.socket) -> None:
    """Until Ctrl+C or a signal to stop."""
    connections: dict[int, Any] = {}
    server = _make_server(listener, connections)
    try:
        while True:
            wasyncore.loop(timeout=1, use_poll=True, map=connections, count=1)
            # Each turn looks at every connection. With a hall connected, turning at every
            # event would take half the processor, so let the events gather.
            if len(connections) > _FEW_CONNECTIONS:
                time.sleep(len(connections) * _SECONDS_A_CONNECTION)
    except (KeyboardInterrupt, SystemExit):
        server.task_dispatcher.shutdown()


def _make_server(listener: socket.socket, connections: dict[int, Any]) -> Any:
    behind_proxy: dict[str, Any] = {}
    if settings.PUBLIC_URL:
        behind_proxy = {
            "trusted_proxy": "127.0.0.1",
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        }
    # A save lets go of the interpreter at each query, and would wait 5 ms each time to get it back.
    sys.setswitchinterval(0.0003)
    # Reading an event makes many small objects and no cycles: look for those less often.
    gc.set_threshold(20_000)
    return create_server(
        WSGIHandler(),
        map=connections,
        sockets=[listener],
        _dispatcher=cast(Any, Queues()),
        connection_limit=_connection_limit(),
        # Idle connections are dropped soon, to leave room for a hall full of phones.
        channel_timeout=20,
        cleanup_interval=5,
        max_request_body_size=_LARGEST_UPLOAD,
        ident="Rummitour",
        **behind_proxy,
    )


def _connection_limit() -> int:
    """As many as the system allows: Windows watches 512 sockets, macOS opens 256 files."""
    if sys.platform == "win32":
        return 500
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < 4096:
        soft = 4096 if hard < 0 else min(4096, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    return 2000 if soft < 0 else max(min(soft - 100, 2000), 50)
