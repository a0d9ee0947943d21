"""The grader's handle on one worker. Everything that comes from it is treated as hostile."""

import contextlib
import signal
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from grader.cases.calls import Allowance, Call, Error, Fault, Outcome, Screened, raise_if_fatal
from grader.cases.values import WireError
from grader.cases.versions import Version
from grader.errors import MachineFault
from grader.isolation.launcher import Launcher
from grader.isolation.sandbox.resources import MEGABYTE, memory_ceiling, wipe
from grader.isolation.watchdog import TICK, Clock, Watchdog
from grader.isolation.wire import (
    Begin,
    Done,
    Invoke,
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

_START_SECONDS = 300
_RESULTS_PER_MESSAGE = 32
_CALLBACK_RESULTS_PER_CALL = 256
_CALLBACK_MEMORY_MB = 256
_HEAVY_MB = 256  # a worker this large may have drawn the system's out-of-memory killer on itself
_FROM_OUTSIDE = ("SIGKILL", "SIGTERM", "SIGHUP")  # a confined worker cannot bring these on itself
Response = TypeVar("Response", bound=Message)


class Worker(Peer):
    def __init__(
        self, launcher: Launcher, start: Start, data_files: Mapping[str, bytes], clock: Clock
    ) -> None:
        super().__init__()
        self.has_threads = False
        self.user: object = None  # for whom the present exercise was begun
        self._limits, self._result_bytes = start.limits, start.limits.result_kb * 1024
        self._scratch, self._progress_path = Path(start.scratch), Path(f"{start.scratch}.progress")
        self._begin: Begin | None = None
        self._requests = self._depth = self._callback_bytes = 0
        self._watchdog: Watchdog | None = None
        self._received = bytearray()
        self._has_ended = False
        if start.user is not None:
            launcher.root.chmod(0o711)
        self._scratch.mkdir(parents=True)
        for name, content in data_files.items():
            # A name that this file system refuses is the student's to notice, as a missing file.
            with contextlib.suppress(OSError, ValueError):
                (self._scratch / name).parent.mkdir(parents=True, exist_ok=True)
                (self._scratch / name).write_bytes(content)
        self._progress = self._progress_path.open("w+b", buffering=0)
        self._progress.write(bytes(8))
        try:
            self._process = launcher.launch(start)
        except MachineFault:
            self._remove_files()
            raise
        self._process.channel.settimeout(_START_SECONDS)
        ready = None
        with contextlib.suppress(Fault, WireError, MachineFault):
            ready = self.next_response()
        # No student code has run yet, so this message can be believed.
        if not isinstance(ready, Ready):
            self.close()
            raise MachineFault("a worker could not start")
        self.isolation = ready.isolation
        self._process.channel.settimeout(TICK)
        self._watchdog = Watchdog(self._process.pid, self._scratch, start.limits, clock, ready.cpu_seconds)

    def load(self, load: Load) -> dict[int, Error]:
        return self._ask(load, [], Loaded).errors

    def begin_exercise(
        self, banned: Sequence[str], time_factor: float, replaced: Mapping[str, Callable]
    ) -> None:
        assert self._watchdog
        self._watchdog.begin_exercise(time_factor)
        self._begin = Begin(list(banned), list(replaced))
        self.exported = list(replaced.values())

    def charge_to(self, clock: Clock) -> None:
        """In place of the clock that it was started with."""
        assert self._watchdog
        self._watchdog.submission = clock

    def run(self, function: str, calls: Sequence[Call], version: Version | None = None) -> list[Outcome]:
        """A call with callables among its arguments comes alone."""
        begin, self._begin, callables = self._begin, None, calls[0].callables
        request = Run(function, [call.payload for call in calls], len(self.exported), begin, version)
        done = self._ask(request, callables, Done)
        self.has_threads = done.has_threads
        for position, outcome in enumerate(done.outcomes):
            if len(outcome.value) + len(outcome.effects) > self._result_bytes:
                raise Fault("too_large", position=position, limit=self._limits.result_kb)
            if outcome.error:
                raise_if_fatal(outcome.error, position, self._limits)
            if outcome.output:
                outcome.output = outcome.output[: self._limits.output_kb * 1024]
        if len(done.outcomes) != len(calls):
            raise Fault("garbled")
        return done.outcomes

    def screen(self, function: str, versions: Sequence[Version], call: Call, lines: Allowance) -> Screened:
        begin, self._begin = self._begin, None
        request = Screen(function, call.payload, len(self.exported), begin, list(versions), lines)
        screened = self._ask(request, call.callables, ScreenDone).screened
        if not 0 < len(screened.outcomes) <= len(versions):
            raise Fault("garbled")
        return screened

    def close(self) -> None:
        with contextlib.suppress(MachineFault):  # a worker dies with its template
            self._end()
        self._process.channel.close()
        self._remove_files()

    def serve(self, message: Message) -> Message | None:
        if not isinstance(message, Invoke) or self._watchdog is None:
            return None
        self._callback_bytes += len(message.arguments)
        if len(message.arguments) > self._result_bytes:
            raise Fault("large_callback", limit=self._limits.result_kb)
        if self._callback_bytes > _CALLBACK_RESULTS_PER_CALL * self._result_bytes:
            raise Fault("endless_callbacks")
        before = time.thread_time()
        reply = super().serve(message)
        self._watchdog.callback_seconds += time.thread_time() - before
        return reply

    def write(self, data: bytes) -> None:
        remaining = memoryview(data)
        while remaining:
            try:
                remaining = remaining[self._process.channel.send(remaining) :]
            except TimeoutError:
                self._look(silent=True)
            except OSError:
                raise self._crashed() from None

    def read(self, count: int) -> bytes:
        if count > max(_RESULTS_PER_MESSAGE * self._result_bytes, MEGABYTE):
            raise Fault("large_message")
        while len(self._received) < count:
            try:
                data = self._process.channel.recv(1 << 16)
            except TimeoutError:
                self._look(silent=True)
                continue
            except OSError:
                data = b""
            if not data:
                raise self._crashed()
            self._received += data
            if self._watchdog is not None and self._watchdog.due:
                self._look(silent=False)
        data = bytes(self._received[:count])
        del self._received[:count]
        return data

    def _ask(self, message: Message, callables: Sequence[Callable], expected: type[Response]) -> Response:
        if self._depth == 0:
            self._requests, self._callback_bytes = self._requests + 1, 0
        self._depth += 1
        try:
            # A callback computes on arrays of the student's choosing, inside the grader.
            with memory_ceiling(_CALLBACK_MEMORY_MB) if callables else contextlib.nullcontext():
                response = self.request(message, callables)
            if not isinstance(response, expected):
                raise WireError("not the response that was expected")
        except (Fault, WireError) as error:
            fault = error if isinstance(error, Fault) else Fault("garbled")
            fault.position = self._position()
            raise fault from None
        finally:
            self._depth -= 1
        return response

    def _look(self, silent: bool) -> None:
        if self._watchdog is None:
            raise WireError("the worker did not start")
        self._watchdog.look((self._requests, self._position()), silent)

    def _position(self) -> int:
        self._progress.seek(0)
        return int.from_bytes(self._progress.read(8), sys.byteorder, signed=True)

    def _remove_files(self) -> None:
        self._progress.close()
        self._progress_path.unlink(missing_ok=True)
        wipe(self._scratch)

    def _end(self) -> int | None:
        had_ended, self._has_ended = self._has_ended, True
        return None if had_ended else self._process.end()

    def _crashed(self) -> Fault | MachineFault:
        """Whose doing it is that the channel has closed."""
        self._look(silent=False)  # the system kills a worker that is far past its CPU limit
        code = self._end()
        if code is None:
            return Fault("crashed")
        how = signal.Signals(-code).name if -code in list(signal.Signals) else f"exit code {code}"
        if how in _FROM_OUTSIDE and self._watchdog and self._watchdog.memory < _HEAVY_MB * MEGABYTE:
            return MachineFault(f"a worker was killed from outside, by {how}")
        return Fault("crashed", how)
