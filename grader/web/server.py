"""Serving an application on the loopback address, behind the guard, until Ctrl-C."""

import contextlib
import secrets
import signal
import socket
import threading
import webbrowser
import zlib
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from grader.errors import UsageError
from grader.web.guard import Guard

_LOOPBACK = "127.0.0.1"


def listen(port: int | None, folder: Path) -> socket.socket:
    """With no port given, the folder's usual one if it is free: the browser keeps unsaved text by port."""
    preferred = 20000 + zlib.crc32(bytes(folder)) % 10000
    try:
        return socket.create_server((_LOOPBACK, preferred if port is None else port))
    except (OSError, OverflowError):
        if port is None:
            return socket.create_server((_LOOPBACK, 0))
        raise UsageError(f"Port {port} cannot be used. Give another, or --port 0 for any free one.") from None


def serve(app: ASGIApp, listener: socket.socket, opens_browser: bool) -> None:
    # Otherwise a small reply can wait 40 ms for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    token, port = secrets.token_urlsafe(24), listener.getsockname()[1]
    address = f"http://{_LOOPBACK}:{port}/?token={token}"
    config = uvicorn.Config(
        Guard(app, token, port),
        loop="asyncio",
        http="h11",
        ws="none",
        lifespan="off",
        proxy_headers=False,
        log_level="error",
        timeout_graceful_shutdown=30,
    )
    config.load()
    # uvicorn raises the signal again once it has stopped, and the workers must still be closed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        print(address, flush=True)
        if opens_browser:
            # A text browser would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        uvicorn.Server(config).run([listener])
