"""Running a command against the clock. Linux only, since it pins cores."""

import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

GRADER = [str(Path(sys.executable).with_name("grader"))]
CORES = sorted(os.sched_getaffinity(0))


def start(command, cores=1, **options):
    return subprocess.Popen(
        list(map(str, command)),
        preexec_fn=lambda: os.sched_setaffinity(0, CORES[:cores]),
        text=True,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
    )


def timed(command, cores=1, statuses=(0,), **options):
    """Seconds on the wall clock, and what was printed."""
    begun = time.perf_counter()
    process = start(command, cores, **options)
    printed, complaints = process.communicate()
    seconds = time.perf_counter() - begun
    assert process.returncode in statuses, f"{command}\n{printed}\n{complaints}"
    return seconds, printed


def timed_with_memory(command):
    """Seconds, and the peak in MB of the summed resident memory of the command and all its children."""
    begun, peak = time.perf_counter(), 0
    process = start(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    root = psutil.Process(process.pid)
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            peak = max(peak, sum(item.memory_info().rss for item in [root, *root.children(recursive=True)]))
        time.sleep(0.02)
    assert process.returncode == 0, command
    return time.perf_counter() - begun, peak / 2**20
