"""Charging a worker for its time, and stopping it at a limit."""

import time
from dataclasses import dataclass
from pathlib import Path

from grader.cases.calls import Fault
from grader.isolation.sandbox.resources import MAX_ENTRIES, MEGABYTE, is_overfull
from grader.settings import Limits

TICK = 0.05
WALL_CLOCK_FACTOR = 15


@dataclass
class Clock:
    limit: float
    fault: str  # the kind of Fault that running out is
    charged: float = 0.0
    elapsed: float = 0.0

    def raise_if_expired(self) -> None:
        if self.charged > self.limit or self.elapsed > self.limit * WALL_CLOCK_FACTOR:
            raise Fault(self.fault, limit=self.limit)


class Watchdog:
    def __init__(self, pid: int, scratch: Path, limits: Limits, submission: Clock, cpu_so_far: float) -> None:
        self._pid, self._scratch, self._limits, self._submission = pid, scratch, limits, submission
        self._cpu = cpu_so_far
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
                cpu, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
                asleep = silent and process.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED)
        except psutil.Error:
            cpu, memory, asleep = self._cpu, 0, True
        now = time.monotonic()
        charge = max(cpu - self._cpu, TICK if asleep else 0.0) + self.callback_seconds
        # Capped, so that a suspended grader or laptop does not count against the student.
        elapsed = min(now - self._last_look, 10 * TICK)
        self._cpu, self._last_look, self.callback_seconds = cpu, now, 0.0
        for clock in (self._call, self._exercise, self._submission):
            clock.charged += charge
            clock.elapsed += elapsed
        if call_id != self._call_id:
            self._call_id, self._call.charged, self._call.elapsed = call_id, 0.0, 0.0
        for clock in (self._call, self._exercise, self._submission):
            clock.raise_if_expired()
        # Linux enforces this itself; the margin is for Python and its libraries.
        if memory > (self._limits.memory_mb + 256) * MEGABYTE:
            raise Fault("memory", limit=self._limits.memory_mb)
        if is_overfull(self._scratch, self._limits.scratch_mb * MEGABYTE):
            raise Fault("scratch_full", limit=self._limits.scratch_mb, files=MAX_ENTRIES)
