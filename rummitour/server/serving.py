"""Listening on a port and running waitress on it."""

import errno
import socket
import sys
import time
from typing import Any, cast

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.utils.translation import gettext as _
from waitress import wasyncore
from waitress.server import create_server

from rummitour.server.dispatcher import Dispatcher
from rummitour.wording.refusals import Declined

DEFAULT_PORT = 8000
_PORTS_TO_TRY = 20
_FEW_CONNECTIONS = 50
_SECONDS_PER_CONNECTION = 0.00002
_LARGEST_UPLOAD = 1024**3


def listen(port: int | None, lan: bool) -> socket.socket:
    """Listen on `port`, or without one on the first free port from 8000."""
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
    """Serve until Ctrl+C or a signal to stop."""
    connections: dict[int, Any] = {}
    server = _make_server(listener, connections)
    try:
        while True:
            wasyncore.loop(timeout=1, use_poll=True, map=connections, count=1)
            # Each pass polls every connection. With hundreds of phones, a pass for every
            # socket event would take half the processor, so pause and handle several at once.
            if len(connections) > _FEW_CONNECTIONS:
                time.sleep(len(connections) * _SECONDS_PER_CONNECTION)
    except (KeyboardInterrupt, SystemExit):
        server.task_dispatcher.shutdown()


def _make_server(listener: socket.socket, connections: dict[int, Any]) -> Any:
    behind_proxy: dict[str, Any] = {}
    if settings.PUBLIC_URL:
        behind_proxy = {
            "trusted_proxy": "127.0.0.1",
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        }
    # A save releases the GIL at each query, and would wait 5 ms each time to get it back.
    sys.setswitchinterval(0.0003)
    return create_server(
        WSGIHandler(),
        map=connections,
        sockets=[listener],
        _dispatcher=cast(Any, Dispatcher()),
        connection_limit=_connection_limit(),
        # Idle connections are dropped soon, to leave room for a hall full of phones.
        channel_timeout=20,
        cleanup_interval=5,
        max_request_body_size=_LARGEST_UPLOAD,
        ident="Rummitour",
        **behind_proxy,
    )


def _connection_limit() -> int:
    """Return how many connections fit: Windows watches 512 sockets, macOS opens 256 files."""
    if sys.platform == "win32":
        return 500
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < 4096:
        soft = 4096 if hard < 0 else min(4096, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    return 2000 if soft < 0 else max(min(soft - 100, 2000), 50)
