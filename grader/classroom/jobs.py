"""Grading in several processes. Each ends when its pipe closes, so none outlives the run.

They are not multiprocessing's, whose children first import from the current folder, where a student's
signal.py may lie.
"""

import _thread
import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import IO

from grader.classroom.desk import Desk, Task
from grader.engine import import_path as search_path
from grader.errors import GraderError, UsageError

_SECONDS_TO_END = 3


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Job:
    """The run's end of one job process, which is started again if it dies."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._lock, self._closed = desk, threading.Lock(), False
        self._start()

    def grade(self, task: Task) -> str | None:
        """Returns how the process died, if it did."""
        with self._lock:
            if self._closed:
                return None
            if self._process.poll() is not None:
                self._hang_up()
                self._start()
        process = self._process
        assert process.stdin and process.stdout
        try:
            _send(process.stdin, task)
            error = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self._hang_up()
            return f"the process that was grading it ended with status {process.wait()}"
        if error:
            raise error
        return None

    def close(self) -> None:
        with self._lock, contextlib.suppress(OSError):
            self._closed = True
            assert self._process.stdin
            self._process.stdin.close()

    def join(self) -> None:
        self._process.wait()
        self._hang_up()

    def _start(self) -> None:
        path = [*search_path(), str(Path(__file__).parents[2])]
        code = f"import sys; sys.path[:] = {path!a}; from grader.classroom.jobs import serve; serve()"
        # In a session of its own, so that whatever kills the run leaves it time to end its workers.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", code],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        assert self._process.stdin
        with contextlib.suppress(OSError):
            _send(self._process.stdin, self._desk)

    def _hang_up(self) -> None:
        for pipe in (self._process.stdin, self._process.stdout):
            with contextlib.suppress(OSError):
                assert pipe
                pipe.close()


def grade_all(
    desk: Desk, tasks: Iterable[Task], count: int, prepare: Callable[[], None], tick: Callable[[], None]
) -> None:
    """`prepare` runs while the jobs start. Only one task more than `count` is ever held."""
    if count == 1:
        with desk.open_grader() as grader:
            prepare()
            for task in tasks:
                desk.grade(grader, task)
                tick()
        return
    idle: queue.SimpleQueue[Job] = queue.SimpleQueue()
    running: dict[Future[str | None], Task] = {}

    def grade(task: Task) -> str | None:
        job = idle.get()
        try:
            return job.grade(task)
        finally:
            idle.put(job)

    def collect(until: int) -> None:
        while len(running) > until:
            # With a time limit, since Windows lets no Ctrl-C through an endless wait.
            for future in wait(running, 1, FIRST_COMPLETED).done:
                task = running.pop(future)
                if death := future.result():
                    desk.record_failure(task, death)
                tick()

    # Left in reverse order: closing the jobs is what frees the threads that wait on them.
    with (
        contextlib.ExitStack() as last,
        ThreadPoolExecutor(count) as threads,
        contextlib.ExitStack() as first,
    ):
        for _ in range(count):
            job = Job(desk)
            first.callback(job.close)
            last.callback(job.join)
            idle.put(job)
        prepare()
        for task in tasks:
            running[threads.submit(grade, task)] = task
            collect(until=count)
        collect(until=0)


def serve() -> None:
    """A job process: a Desk comes first, then Tasks. Each is answered with None, or what stops the run."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    inbox: queue.SimpleQueue = queue.SimpleQueue()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    is_grading = threading.Event()
    threading.Thread(target=_listen, args=[incoming, inbox, is_grading], daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            if desk := inbox.get():
                with desk.open_grader() as grader:
                    while task := inbox.get():
                        is_grading.set()
                        desk.grade(grader, task)
                        is_grading.clear()
                        _send(outgoing, None)
        except Exception as error:
            is_known = isinstance(error, UsageError | GraderError | OSError)
            _send(outgoing, error if is_known else GraderError(f"{type(error).__name__}: {error}"))
    os._exit(0)


def _listen(incoming: IO[bytes], inbox: queue.SimpleQueue, is_grading: threading.Event) -> None:
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(incoming))
    inbox.put(None)
    if is_grading.wait(_SECONDS_TO_END):
        # As Ctrl-C would, this unwinds the grading and so ends its worker.
        _thread.interrupt_main()
        time.sleep(_SECONDS_TO_END)
    os._exit(1)


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
