"""A worker's life: confine itself, then run what the grader sends until it is killed."""

import builtins
import contextlib
import functools
import importlib.util
import io
import math
import mmap
import os
import random
import sys
import time
import warnings
from typing import Any

import numpy as np

from grader.sandbox import audit, landlock, seccomp
from grader.sandbox.imports import Bans, Gatekeeper
from grader.sandbox.program import Program
from grader.sandbox.resources import limit_worker
from grader.settings import Isolation
from grader.wire.calls import Forbidden, execute
from grader.wire.drawing import pyplot_axes
from grader.wire.messages import Begin, Done, Load, Loaded, Message, Ready, Run, Start
from grader.wire.peer import HEADER_BYTES, Peer
from grader.wire.values import clean, decode, holds_axes

PROGRESS_BYTES = 8
_seterr, _read, _write, _exit = np.seterr, os.read, os.write, os._exit
_find_spec = importlib.util.find_spec


class Output(io.TextIOBase):
    """Takes the place of standard output, and keeps only the start of what is printed."""

    encoding = "utf-8"

    def __init__(self, limit: int) -> None:
        self.text = ""
        self._limit = limit

    def write(self, text: str) -> int:
        if len(self.text) < self._limit:
            self.text += text[: self._limit - len(self.text)]
        return len(text)

    @property
    def buffer(self) -> io.BytesIO:
        """Bytes are dropped."""
        return io.BytesIO()

    def reconfigure(self, **_: object) -> None:
        """Scripts call this to choose an encoding."""

    def close(self) -> None:
        """Later exercises still need it."""


class Server(Peer):
    def __init__(self, start: Start, incoming: int, outgoing: int) -> None:
        super().__init__()
        self._start, self._incoming, self._outgoing = start, incoming, outgoing
        with open(start.progress_file, "r+b", buffering=0) as file:  # noqa: PTH123
            # The grader reads this counter to tell which call hangs or crashes.
            self._progress = memoryview(mmap.mmap(file.fileno(), PROGRESS_BYTES)).cast("q")
        self._output = Output(start.limits.output_kb * 1024)
        self._bans = Bans()
        self._functions: dict[str, Any] = {}
        self.gatekeeper = Gatekeeper(start.importable)

    def write(self, data: bytes) -> None:
        remaining = memoryview(data)
        while remaining:
            remaining = remaining[_write(self._outgoing, remaining) :]

    def read_frame(self) -> bytes:
        return read_frame(self._incoming)

    def serve(self, message: Message) -> Message | None:
        if isinstance(message, Run):
            return self._run(message)
        if isinstance(message, Load):
            self._program = Program(message, self._start.allowed, self._report_progress)
            self.gatekeeper.student_module = self._program.find
            self._reset()
            self._functions = self._program.load()
            return Loaded(self._program.errors)
        return super().serve(message)

    def _report_progress(self, position: int) -> None:
        self._progress[0] = position

    def _run(self, run: Run) -> Done:
        if run.begin is not None:
            self._begin(run.begin)
        function, proxies = self._functions[run.function], self.proxies(run.first_handle)
        max_bytes, labels, output = self._start.limits.result_kb * 1024, self._program.labels, self._output
        self._progress[0] = 0
        decoded = (decode(payload, proxies, pyplot_axes) for payload in run.calls)
        outcomes = []
        # Decoding in one go is faster, but new axes close the figures before them.
        for position, arguments in enumerate(decoded if holds_axes(run.calls[0]) else list(decoded)):
            self._progress[0] = position
            output.text = ""
            outcome = execute(function, arguments, max_bytes, labels)
            if output.text:
                outcome.output = clean(output.text)
            outcomes.append(outcome)
            if outcome.error and outcome.error.cause in ("memory", "too_large", "forbidden"):
                break
        return Done(outcomes, len(sys._current_frames()) > 1)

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


def read_frame(descriptor: int) -> bytes:
    def read(count: int) -> bytes:
        parts = []
        while count:
            parts.append(_read(descriptor, count) or _exit(0))
            count -= len(parts[-1])
        return b"".join(parts)

    return read(int.from_bytes(read(HEADER_BYTES), "big"))


def work(start: Start, incoming: int, outgoing: int, reading_rules: int | None) -> None:
    """`reading_rules` is a Landlock ruleset, or None where the kernel has no Landlock."""
    os.chdir(start.scratch)
    os.environ.update(dict.fromkeys(["HOME", "TMPDIR", "TEMP", "TMP"], start.scratch))
    if "tempfile" in sys.modules:
        vars(sys.modules["tempfile"])["tempdir"] = start.scratch
    server = Server(start, incoming, outgoing)
    isolation = _confine(start, reading_rules)
    sys.meta_path.insert(0, server.gatekeeper)
    for name in start.preload:
        # Imported off the student's clock. If it fails, their own import fails too, and says why.
        with contextlib.suppress(Exception, SystemExit):
            importlib.import_module(name)
    server.send(Ready(isolation, time.process_time()))
    server.next_answer()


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
    filtered = seccomp.available()
    if filtered:
        seccomp.give_up_privileges()
    if reading_rules is None:
        audit.install(start.readable, start.scratch)
    else:
        landlock.enforce(landlock.writing_rules([start.scratch, os.devnull]))
        landlock.enforce(reading_rules)
    if filtered:
        seccomp.enforce()
    for descriptor in (0, 1, 2):
        os.dup2(silence, descriptor)
    return "sandbox" if filtered and reading_rules is not None else "process"
