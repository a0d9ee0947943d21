"""The grader's handle on one worker. Everything that comes from it is treated as hostile."""

import contextlib
import os
import signal
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from grader.errors import GraderError
from grader.sandbox.resources import MEGABYTE, memory_ceiling
from grader.sandbox.scratch import wipe
from grader.settings import Limits
from grader.wire.messages import Begin, Done, Error, Invoke, Load, Loaded, Message, Outcome, Ready, Run, Start
from grader.wire.peer import HEADER_BYTES, Peer
from grader.wire.values import WireError
from grader.workers import libraries
from grader.workers.launcher import Launcher
from grader.workers.watchdog import TICK, Clock, Fault, Watchdog, garbled, memory_fault

_START_SECONDS = 300
_RESULTS_PER_MESSAGE = 32
_CALLBACK_RESULTS_PER_CALL = 256
_CALLBACK_MEMORY_MB = 256
Answer = TypeVar("Answer", bound=Message)


class Worker(Peer):
    def __init__(
        self,
        launcher: Launcher,
        limits: Limits,
        clock: Clock,
        *,
        allowed: tuple[str, ...] = (),
        preload: Sequence[str] = (),
        banned: Sequence[str] = (),
        data_files: Mapping[str, bytes] | None = None,
        user: str | None = None,
    ) -> None:
        super().__init__()
        self.has_threads = False
        self._limits = limits
        self._scratch = launcher.root / os.urandom(8).hex()
        self._progress_path = self._scratch.with_suffix(".progress")
        self._begin: Begin | None = None
        self._requests = self._depth = self._callback_bytes = 0
        self._watchdog: Watchdog | None = None
        self._received = bytearray()
        self._exit_code: int | None = None
        start = Start(
            scratch=str(self._scratch),
            progress_file=str(self._progress_path),
            limits=limits,
            allowed=[*libraries.ALWAYS_ALLOWED, *allowed],
            importable=libraries.importable(allowed),
            readable=libraries.readable(allowed),
            preload=list(preload),
            banned=list(banned),
            user=user,
        )
        if user is not None:
            launcher.root.chmod(0o711)
        self._scratch.mkdir(parents=True)
        for name, content in (data_files or {}).items():
            # A name that this file system refuses is the student's to notice, as a missing file.
            with contextlib.suppress(OSError, ValueError):
                (self._scratch / name).parent.mkdir(parents=True, exist_ok=True)
                (self._scratch / name).write_bytes(content)
        self._progress = self._progress_path.open("w+b", buffering=0)
        self._progress.write(bytes(8))
        self._process = launcher.launch(start)
        try:
            self._process.channel.settimeout(_START_SECONDS)
            ready = self.next_answer()
        except (Fault, WireError) as fault:
            self.close()
            raise GraderError(f"a worker {fault} before it was given any student code") from None
        # No student code has run yet, so this message can be believed.
        if not isinstance(ready, Ready) or ready.isolation != launcher.isolation:
            self.close()
            raise GraderError("a worker could not confine itself")
        self._process.channel.settimeout(TICK)
        self._watchdog = Watchdog(self._process.pid, self._scratch, limits, clock, ready.cpu_seconds)

    def load(self, load: Load) -> dict[int, Error]:
        return self._ask(load, [], Loaded).errors

    def begin_exercise(
        self, banned: Sequence[str], time_factor: float, replacements: Mapping[str, Callable]
    ) -> None:
        assert self._watchdog
        self._watchdog.begin_exercise(time_factor)
        self._begin = Begin(list(banned), list(replacements))
        self.exported = list(replacements.values())

    def run(self, function: str, payloads: list[bytes], callables: list[Callable]) -> list[Outcome]:
        begin, self._begin = self._begin, None
        # A callback computes on arrays of the student's choosing, inside the grader.
        with memory_ceiling(_CALLBACK_MEMORY_MB) if callables else contextlib.nullcontext():
            done = self._ask(Run(function, payloads, len(self.exported), begin), callables, Done)
        outcomes, self.has_threads = done.outcomes, done.has_threads
        for position, outcome in enumerate(outcomes):
            if fault := self._fault_in(outcome):
                fault.position = position
                raise fault
            if outcome.output:
                outcome.output = outcome.output[: self._limits.output_kb * 1024]
        if len(outcomes) != len(payloads):
            raise garbled()
        return outcomes

    def close(self) -> None:
        try:
            self._end()
        finally:
            self._process.channel.close()
            self._progress.close()
            self._progress_path.unlink(missing_ok=True)
            wipe(self._scratch)

    def serve(self, message: Message) -> Message | None:
        if not isinstance(message, Invoke) or self._watchdog is None:
            return None
        result_bytes = self._limits.result_kb * 1024
        self._callback_bytes += len(message.arguments)
        if len(message.arguments) > result_bytes:
            raise Fault(
                "error", f"passed more than {self._limits.result_kb} kB to a function that it was given"
            )
        if self._callback_bytes > _CALLBACK_RESULTS_PER_CALL * result_bytes:
            raise Fault("timeout", "kept calling a function that it was given, and was stopped")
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

    def read_frame(self) -> bytes:
        size = int.from_bytes(self._read(HEADER_BYTES), "big")
        if size > max(_RESULTS_PER_MESSAGE * self._limits.result_kb * 1024, MEGABYTE):
            raise Fault("error", "sent back far more data than any answer needs")
        return self._read(size)

    def _read(self, count: int) -> bytes:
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

    def _ask(self, message: Message, callables: list[Callable], expected: type[Answer]) -> Answer:
        if self._depth == 0:
            self._requests, self._callback_bytes = self._requests + 1, 0
        self._depth += 1
        try:
            answer = self.request(message, callables)
            if not isinstance(answer, expected):
                raise garbled()
        except (Fault, WireError) as error:
            fault = error if isinstance(error, Fault) else garbled()
            fault.position = self._position()
            raise fault from None
        finally:
            self._depth -= 1
        return answer

    def _fault_in(self, outcome: Outcome) -> Fault | None:
        cause = outcome.error.cause if outcome.error else ""
        if cause == "too_large" or len(outcome.value) + len(outcome.effects) > self._limits.result_kb * 1024:
            return Fault(
                "error", f"returned more than {self._limits.result_kb} kB, or something endlessly nested"
            )
        if cause == "memory":
            return memory_fault(self._limits)
        if outcome.error and cause == "forbidden":
            return Fault("forbidden", "uses something that is not allowed", outcome.error.text)
        return None

    def _look(self, silent: bool) -> None:
        if self._watchdog is None:
            raise Fault("timeout", "did not start")
        self._watchdog.look((self._requests, self._position()), silent)

    def _position(self) -> int:
        self._progress.seek(0)
        return int.from_bytes(self._progress.read(8), sys.byteorder, signed=True)

    def _end(self) -> int:
        if self._exit_code is None:
            self._exit_code = 0
            self._exit_code = self._process.end()
        return self._exit_code

    def _crashed(self) -> Fault:
        code = self._end()
        how = f"exit code {code}"
        if code < 0 and -code in list(signal.Signals):
            how = signal.Signals(-code).name
        return Fault("error", "ended or crashed the Python process", "" if how == "SIGKILL" else how)
