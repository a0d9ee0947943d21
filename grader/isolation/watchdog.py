"""Charging a worker for its time, and stopping it at a limit."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from grader.cases.calls import Fault
from grader.errors import MachineFault
from grader.isolation.sandbox.resources import MAX_ENTRIES, MEGABYTE, is_overfull, unlinked_bytes
from grader.settings import Limits

TICK = 0.05
WALL_CLOCK_FACTOR = 15


@dataclass
class Clock:
    limit: float
    fault: str  # the kind of Fault that running out is
    charged: float = 0.0
    elapsed: float = 0.0
    held_up: float = 0.0  # by the machine: queueing for a CPU, or stopped from outside

    def raise_if_expired(self) -> None:
        if self.charged > self.limit:
            raise Fault(self.fault, limit=self.limit)
        if self.elapsed > self.limit * WALL_CLOCK_FACTOR:
            # An answer can wait without being charged, so the machine is blamed only on evidence.
            if self.held_up > self.elapsed / 2 or (not _seconds_queued(os.getpid()) and _is_overloaded()):
                raise MachineFault("the machine was too busy to run a worker")
            raise Fault(self.fault, limit=self.limit)


class Watchdog:
    def __init__(self, pid: int, scratch: Path, limits: Limits, submission: Clock, cpu_so_far: float) -> None:
        self._pid, self._scratch, self._limits, self.submission = pid, scratch, limits, submission
        self._cpu, self._queued = cpu_so_far, _seconds_queued(pid)
        self._max_entries = MAX_ENTRIES + len(list(scratch.rglob("*")))  # data files are not of its writing
        self.memory = 0  # in bytes, when it was last seen alive
        self._call_id: object = None
        self.callback_seconds = 0.0
        self.begin_exercise(1.0)

    def begin_exercise(self, time_factor: float) -> None:
        limits = self._limits
        self._call = Clock(limits.call_seconds * time_factor, "call_timeout")
        self._exercise = Clock(limits.exercise_seconds * time_factor, "exercise_timeout")
        self._last_look = time.monotonic()

    @property
    def due(self) -> bool:
        return time.monotonic() - self._last_look >= TICK

    def look(self, call_id: object, silent: bool) -> None:
        """Charge the time since the last look. `silent` says that nothing came from the worker in it."""
        import psutil

        try:
            process = psutil.Process(self._pid)
            with process.oneshot():
                cpu, status = sum(process.cpu_times()[:2]), process.status()
                self.memory = process.memory_info().rss or self.memory
        except psutil.Error:
            cpu, status = self._cpu, psutil.STATUS_ZOMBIE
        now, queued = time.monotonic(), _seconds_queued(self._pid)
        asleep = silent and status in (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE)
        charge = max(cpu - self._cpu, TICK if asleep else 0.0) + self.callback_seconds
        # Capped, so that a suspended grader or laptop does not count against the student.
        elapsed = min(now - self._last_look, 10 * TICK)
        held_up = elapsed if status == psutil.STATUS_STOPPED else max(queued - self._queued, 0.0)
        self._cpu, self._queued, self._last_look, self.callback_seconds = cpu, queued, now, 0.0
        for clock in (self._call, self._exercise, self.submission):
            clock.charged += charge
            clock.elapsed += elapsed
            clock.held_up += held_up
        if call_id != self._call_id:
            self._call_id, self._call = call_id, Clock(self._call.limit, self._call.fault)
        for clock in (self._call, self._exercise, self.submission):
            clock.raise_if_expired()
        # Linux enforces this itself; the margin is for Python and its libraries.
        if self.memory > (self._limits.memory_mb + 256) * MEGABYTE:
            raise Fault("memory", limit=self._limits.memory_mb)
        room = self._limits.scratch_mb * MEGABYTE
        if is_overfull(
            self._scratch, room - unlinked_bytes(self._pid, self._scratch, room), self._max_entries
        ):
            raise Fault("scratch_full", limit=self._limits.scratch_mb, files=MAX_ENTRIES)


def _seconds_queued(pid: int) -> float:
    """How long a worker and the grader have so far waited for a CPU. Zero where the system does not say."""
    try:
        return sum(int(Path(f"/proc/{who}/schedstat").read_bytes().split()[1]) for who in (pid, "self")) / 1e9
    except OSError:
        return 0.0


def _is_overloaded() -> bool:
    """Whether this process now gets less than a quarter of a CPU."""
    started, until = time.monotonic(), time.thread_time() + 4 * TICK
    while time.thread_time() < until:
        pass
    return time.monotonic() - started > 16 * TICK
