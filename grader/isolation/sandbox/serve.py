"""A worker's life: confine itself, then run what the grader sends until it is killed."""

import builtins
import contextlib
import functools
import importlib.util
import math
import mmap
import os
import random
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.cases.axes import pyplot_axes
from grader.cases.calls import Output, execute, screen
from grader.cases.values import decode, holds_axes
from grader.cases.versions import Version, define
from grader.course.libraries import Forbidden
from grader.isolation.sandbox import audit, landlock, seccomp
from grader.isolation.sandbox.data_files import open_by_any_path
from grader.isolation.sandbox.imports import Bans, ImportFilter, find_packages
from grader.isolation.sandbox.plain_axes import PlainAxes
from grader.isolation.sandbox.program import Program
from grader.isolation.sandbox.resources import limit_worker
from grader.isolation.wire import (
    Begin,
    Done,
    Load,
    Loaded,
    Message,
    Peer,
    Ready,
    Run,
    Screen,
    ScreenDone,
    Start,
)
from grader.settings import Isolation

PROGRESS_BYTES = 8
_seterr, _read, _write, _exit = np.seterr, os.read, os.write, os._exit
_find_spec = importlib.util.find_spec


class Server(Peer):
    def __init__(self, start: Start, incoming: int, outgoing: int) -> None:
        super().__init__()
        self._start, self._incoming, self._outgoing = start, incoming, outgoing
        with open(f"{start.scratch}.progress", "r+b", buffering=0) as file:  # noqa: PTH123
            # The grader reads this counter to tell which call hangs or crashes.
            self._progress = memoryview(mmap.mmap(file.fileno(), PROGRESS_BYTES)).cast("q")
        self._output = Output(start.limits)
        self._bans = Bans()
        self._own_threads = len(sys._current_frames())
        self._functions: dict[str, Any] = {}
        self._edited: dict[Version, Callable] = {}
        self._new_axes = pyplot_axes if "matplotlib.pyplot" in start.preload else PlainAxes
        self.import_filter = ImportFilter(start.importable)

    def write(self, data: bytes) -> None:
        remaining = memoryview(data)
        while remaining:
            remaining = remaining[_write(self._outgoing, remaining) :]

    def read(self, count: int) -> bytes:
        return read_exactly(self._incoming, count)

    def serve(self, message: Message) -> Message | None:
        if isinstance(message, Run):
            return self._run(message)
        if isinstance(message, Screen):
            return self._screen(message)
        if isinstance(message, Load):
            self._program = Program(message, self._start.rule, self._report_progress)
            self.import_filter.student_module = self._program.find
            self._reset()
            self._functions = self._program.load()
            return Loaded(self._program.errors)
        return super().serve(message)

    def _report_progress(self, position: int) -> None:
        self._progress[0] = position

    def _run(self, run: Run) -> Done:
        if run.begin is not None:
            self._begin(run.begin)
        function, proxies = self._function(run.function, run.version), self.proxies(run.first_handle)
        limits, labels = self._start.limits, self._program.labels
        outcomes, self._output.text = [], ""
        self._progress[0] = 0
        decoded = (decode(payload, proxies, self._new_axes) for payload in run.calls)
        # Decoding in one go is faster, but new axes close the figures before them.
        for position, arguments in enumerate(decoded if holds_axes(run.calls[0]) else list(decoded)):
            self._progress[0] = position
            outcome = execute(function, arguments, limits, labels, self._output)
            outcomes.append(outcome)
            if outcome.error and outcome.error.cause:
                break
        return Done(outcomes, len(sys._current_frames()) > self._own_threads)

    def _function(self, name: str, version: Version | None) -> Callable:
        if version is None:
            return self._functions[name]
        if version not in self._edited:
            self._edited[version] = define(version, self._program.scope(name), name)
        return self._edited[version]

    def _screen(self, request: Screen) -> ScreenDone:
        def functions() -> Iterator[Callable]:
            for position, version in enumerate(request.versions):
                self._progress[0] = position
                yield define(version, self._program.scope(request.function), request.function)

        if request.begin is not None:
            self._begin(request.begin)
        proxies = self.proxies(request.first_handle)
        new_arguments = functools.partial(decode, request.call, proxies, self._new_axes)
        return ScreenDone(
            screen(functions(), new_arguments, request.lines, self._program.labels, self._output)
        )

    def _begin(self, begin: Begin) -> None:
        self._reset()
        self._bans.set(begin.banned)
        for handle, name in enumerate(begin.replaced):
            self._program.replace(name, self._functions.get(name, object()), self.proxies(0)(handle))

    def _reset(self) -> None:
        """Undo what one exercise could leave behind for the next, and make chance repeatable."""
        for namespace, pristine in _pristine():
            namespace.update(pristine)
        sys.stdout = sys.stderr = self._output
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000))
        _seterr(all="ignore")
        warnings.simplefilter("ignore")
        random.seed(0)
        np.random.seed(0)
        # Where an unseeded default_rng() gets its entropy.
        vars(np.random.bit_generator)["randbits"] = random.Random(0).getrandbits


def prepare() -> None:
    """What every worker needs. A template does it once for all."""
    # A script's np.seterr(all="raise") would turn harmless underflow into lost marks.
    vars(np)["seterr"] = lambda *_, **__: np.geterr()
    vars(importlib.util)["find_spec"] = _find_allowed_spec
    _pristine()
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]


def _find_allowed_spec(name: str, package: str | None = None) -> object:
    """Code that asks whether a forbidden library is installed is told that it is not."""
    with contextlib.suppress(Forbidden):
        return _find_spec(name, package)
    return None


@functools.cache
def _pristine() -> list[tuple[dict[str, Any], dict[str, Any]]]:
    return [(vars(module), dict(vars(module))) for module in (builtins, math, np, np.linalg)]


def read_exactly(descriptor: int, count: int) -> bytes:
    """Ends the worker once the grader has hung up."""
    parts = []
    while count:
        parts.append(_read(descriptor, count) or _exit(0))
        count -= len(parts[-1])
    return b"".join(parts)


def work(start: Start, incoming: int, outgoing: int, reading_rules: int | None) -> None:
    """`reading_rules` is a Landlock ruleset, or None at the `process` level."""
    os.chdir(start.scratch)
    os.environ.update(dict.fromkeys(["HOME", "TMPDIR", "TEMP", "TMP"], start.scratch))
    if "tempfile" in sys.modules:
        vars(sys.modules["tempfile"])["tempdir"] = start.scratch
    if start.data:
        open_by_any_path(start.data, start.scratch)
        _pristine.cache_clear()  # or the first reset would bring the plain `open` back
    server = Server(start, incoming, outgoing)
    isolation = _confine(start, reading_rules)
    sys.meta_path.insert(0, server.import_filter)
    for name in start.preload:
        # Imported off the student's clock. If it fails, their own import fails too, and says why.
        with contextlib.suppress(Exception, SystemExit):
            importlib.import_module(name)
    server.send(Ready(isolation, time.process_time()))
    server.next_response()


def _confine(start: Start, reading_rules: int | None) -> Isolation:
    limit_worker(start.limits)
    if start.user is not None and sys.platform != "win32":
        import pwd

        account = pwd.getpwnam(start.user)
        os.chown(start.scratch, account.pw_uid, account.pw_gid)
        os.setgroups([])
        os.setgid(account.pw_gid)
        os.setuid(account.pw_uid)
    silence = os.open(os.devnull, os.O_RDWR)
    isolation: Isolation = "process"
    if reading_rules is None:
        audit.install(start.readable, start.scratch)
    with contextlib.suppress(OSError):  # the kernel may refuse any of these steps
        if seccomp.available():
            seccomp.give_up_privileges()
            if reading_rules is not None:
                _restrict_files(start, reading_rules)
            seccomp.enforce()
            isolation = "process" if reading_rules is None else "sandbox"
    for descriptor in (0, 1, 2):
        os.dup2(silence, descriptor)
    return isolation


def _restrict_files(start: Start, reading_rules: int) -> None:
    """Raises PermissionError where Landlock denies what it was told to allow, as it does on 9p."""
    origins = [spec.origin for spec in find_packages(tuple(start.importable)).values() if spec]
    samples = [os.__file__, np.__file__, start.scratch, *origins]
    readable = [path for path in samples if path and os.access(path, os.R_OK)]
    landlock.enforce(landlock.writing_rules([start.scratch, os.devnull]))
    landlock.enforce(reading_rules)
    for path in readable:
        os.close(os.open(path, os.O_RDONLY))
