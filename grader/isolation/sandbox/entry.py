"""The two ways in which a worker comes to be: forked from a warm template, or spawned afresh."""

import contextlib
import gc
import importlib
import os
import pkgutil  # noqa: F401  (loaded once here rather than in every worker)
import socket
import sys
import threading
import time
import traceback
from pathlib import Path

import msgspec

from grader.cases.axes import pyplot_axes
from grader.isolation.sandbox import landlock, seccomp
from grader.isolation.sandbox.imports import find_packages, functions_under
from grader.isolation.sandbox.resources import end_child, wipe
from grader.isolation.sandbox.serve import prepare, read_exactly, work
from grader.isolation.wire import HEADER_BYTES, Start

MAX_REQUEST = 1 << 17
_unpack = msgspec.msgpack.Decoder(Start | int).decode


def spawned(parent: int) -> None:
    incoming, outgoing = os.dup(0), os.dup(1)
    size = int.from_bytes(read_exactly(incoming, HEADER_BYTES), "big")
    start = msgspec.msgpack.decode(read_exactly(incoming, size), type=Start)
    prepare()
    _warm(start)
    if sys.platform != "linux":  # there the kernel does it
        threading.Thread(target=_end_with_parent, args=[parent], daemon=True).start()
    work(start, incoming, outgoing, None)


def _end_with_parent(parent: int) -> None:
    if sys.platform == "win32":
        import _winapi

        _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent), _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.5)
    os._exit(0)


def template(descriptor: int, root: str) -> None:
    """Fork a worker for each Start, and end one for each process id. No student's data comes here."""
    control = socket.socket(fileno=descriptor)
    rulesets: dict[tuple[str, ...], int] = {}
    children: set[int] = set()
    if seccomp.available():
        seccomp.program()
    prepare()
    with contextlib.suppress(ConnectionError):
        while (received := socket.recv_fds(control, MAX_REQUEST, 1))[0]:
            request = _unpack(received[0])
            if isinstance(request, int):
                children.remove(request)
                control.send(msgspec.msgpack.encode(end_child(request)))
                continue
            channel, readable = received[1][0], tuple(request.readable)
            if request.isolation == "sandbox" and readable not in rulesets:
                with contextlib.suppress(OSError):  # the worker then reports that it has no sandbox
                    rulesets[readable] = landlock.reading_rules([*readable, root])
            _warm(request)
            # Untracked objects are never written to by the collector, so their pages stay shared.
            gc.freeze()
            if (child := os.fork()) == 0:
                control.close()
                _become_worker(request, channel, rulesets.pop(readable, None), list(rulesets.values()))
            children.add(child)
            os.close(channel)
            control.send(msgspec.msgpack.encode(child))
    for child in children:
        end_child(child)
    wipe(Path(root))
    os._exit(0)


def _become_worker(start: Start, channel: int, ruleset: int | None, unused: list[int]) -> None:
    try:
        for descriptor in unused:
            os.close(descriptor)
        os.setsid()
        work(start, channel, channel, ruleset)
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        os._exit(70)


def _warm(start: Start) -> None:
    """Load what is slow to load, or needs files that a confined worker cannot reach."""
    find_packages(tuple(start.importable))
    for name in start.rule.banned:
        functions_under(name)
    if "matplotlib.pyplot" in start.preload and "matplotlib.pyplot" not in sys.modules:
        importlib.import_module("matplotlib.pyplot")
        pyplot_axes().figure.canvas.draw()
