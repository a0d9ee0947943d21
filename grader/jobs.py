"""Spreading the grader's own work over processes. None outlives the one that started it."""

import _thread
import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from grader.engine import PACKAGE, import_path
from grader.errors import GraderError, UsageError, describe

State = TypeVar("State")
Task = TypeVar("Task")
Product = TypeVar("Product")
_SECONDS_TO_END = 3


class JobDied(GraderError):
    """Takes the place of the product of the one task that a job was on when it died."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_jobs(
    setup: Callable[[], AbstractContextManager[State]],
    work: Callable[[State, Task], Product],
    tasks: Iterable[Task],
    count: int,
) -> Generator[tuple[Task, Product | JobDied], None, None]:
    """Each task with its product, as they finish. Each of `count` jobs enters `setup()` once.

    Tasks are taken one at a time. An error that `work` raises ends all the jobs, and is raised here.
    """
    if count <= 1:
        with setup() as state:
            for task in tasks:
                yield task, work(state, task)
        return
    jobs: list[_Job] = []
    busy: dict[Any, tuple[_Job, Task]] = {}  # by pipe

    def next_finished() -> tuple[Task, Any]:
        # With a time limit, since Windows lets no Ctrl-C through an endless wait.
        while not (ready := wait(list(busy), timeout=1)):
            pass
        job, task = busy.pop(ready[0])
        return task, job.receive()

    try:
        jobs += [_Job(setup, work) for _ in range(count)]
        for task in tasks:
            finished = [next_finished()] if len(busy) == count else []
            job = next(job for job in jobs if job.pipe not in busy)
            job.send(task)
            busy[job.pipe] = (job, task)
            yield from finished
        while busy:
            yield next_finished()
    finally:
        for job in jobs:
            job.hang_up()
        for job in jobs:
            job.process.join()


class _Job:
    def __init__(self, setup: Callable, work: Callable) -> None:
        self._setup, self._work = setup, work
        self._start()

    def send(self, task: object) -> None:
        if not self.process.is_alive():
            self._start()
        with contextlib.suppress(OSError):  # `receive` reports a death
            self.pipe.send(task)

    def receive(self) -> object:
        try:
            product, error = self.pipe.recv()
        except (EOFError, OSError):
            self.process.join()
            return JobDied(f"the process that was working on it ended with status {self.process.exitcode}")
        if error:
            raise error
        return product

    def hang_up(self) -> None:
        self.pipe.close()
        self._lifeline.close()

    def _start(self) -> None:
        from unittest import mock  # slow to import, and of no use in the jobs themselves

        context = multiprocessing.get_context("spawn")
        self.pipe, their_pipe = context.Pipe()
        their_lifeline, self._lifeline = context.Pipe(duplex=False)
        self.process = context.Process(
            target=_serve, args=(self._setup, self._work, their_pipe, their_lifeline), daemon=True
        )
        # Otherwise the new Python imports from the current folder, where a student's signal.py may lie.
        with (
            mock.patch.dict(os.environ, PYTHONSAFEPATH="1"),
            mock.patch.object(sys, "path", [*import_path(), str(PACKAGE.parent)]),
        ):
            self.process.start()
        their_pipe.close()
        their_lifeline.close()


def _serve(setup: Callable, work: Callable, pipe: Connection, lifeline: Connection) -> None:
    os.dup2(2, 1)  # the command's own output may be JSON
    gc.set_threshold(100_000)  # as in the command itself
    signal.signal(signal.SIGINT, signal.default_int_handler)
    is_working = threading.Event()
    threading.Thread(target=_end_with_parent, args=[lifeline, is_working], daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt, EOFError, ConnectionError):
        try:
            with setup() as state:
                while True:
                    task = pipe.recv()
                    is_working.set()
                    product = work(state, task)
                    is_working.clear()
                    pipe.send((product, None))
        except EOFError:
            pass
        except (UsageError, GraderError, OSError) as error:
            pipe.send((None, error))
        except Exception as error:
            pipe.send((None, GraderError(describe(error))))
    os._exit(0)


def _end_with_parent(lifeline: Connection, is_working: threading.Event) -> None:
    """Nothing is sent on the lifeline. It wakes this thread when the parent closes it, or dies."""
    wait([lifeline])
    if is_working.wait(_SECONDS_TO_END):
        _thread.interrupt_main()  # as Ctrl-C would, this unwinds the work and so ends any worker
        time.sleep(_SECONDS_TO_END)
    os._exit(1)
