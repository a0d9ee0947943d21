import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
HANG = "def beta_map(heads, tails, a, b):\n    while True:\n        pass\n"


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def spinning(run):
    """The worker in b's endless loop: a process with no children that keeps using the CPU."""
    try:
        leaves = [item for item in psutil.Process(run.pid).children(recursive=True) if not item.children()]
        return next((item for item in leaves if item.cpu_times().user > 1.5), None)
    except psutil.Error:
        return None


@pytest.fixture
def stuck(room):
    """Starts a run, and returns once a and c are graded and b is looping."""
    runs, processes = [], []

    def start(jobs, isolation="sandbox"):
        room.hand_in({"a.py": room.right, "b.py": HANG, "c.py": room.right})
        slow = room.assignment("[limits]\ncall_seconds = 200\nexercise_seconds = 200")
        command = [sys.executable, "-m", "grader", *map(str, room.arguments(*slow, "--jobs", jobs))]
        environment = os.environ | {"DERIVELAB_ISOLATION": isolation}
        run = subprocess.Popen(
            command,
            env=environment,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        runs.append(run)
        until(lambda: len(list(room.out.glob("feedback/*.html"))) == jobs)
        worker = until(lambda: spinning(run))
        processes.extend(psutil.Process(run.pid).children(recursive=True))
        return run, worker, processes, slow

    yield start
    for process in [*runs, *filter(is_alive, processes)]:
        process.kill()


@pytest.mark.parametrize(("jobs", "number"), [(1, "SIGKILL"), (2, "SIGKILL"), (2, "SIGINT")])
def test_nothing_outlives_a_run_and_the_next_resumes(room, stuck, isolation, jobs, number):
    run, _, processes, _ = stuck(jobs, isolation)
    run.send_signal(getattr(signal, number))
    assert "Traceback" not in run.communicate(timeout=60)[1]
    until(lambda: not any(map(is_alive, processes)))
    assert [json.loads(path.read_text())["score"] for path in room.out.glob("results/*")] == [3] * jobs
    room.hand_in({"b.py": room.mean})
    assert f"{jobs} unchanged" in room.grade("--assignment", room.root / "hw.toml").out


def test_a_dead_job_costs_one_submission_until_the_next_run(room, stuck):
    run, worker, processes, slow = stuck(2)
    next(parent for parent in worker.parents() if parent.ppid() == run.pid).kill()
    run.communicate(timeout=60)
    assert run.returncode == 3 and room.scores == {"a": "3", "b": "", "c": "3"}
    until(lambda: not any(map(is_alive, processes)))
    room.hand_in({"b.py": room.right})
    assert "b: not graded -> 3" in room.grade(*slow).out


def test_a_grader_error_is_retried_though_nothing_changed(room, monkeypatch):
    room.hand_in({"a.py": room.right})
    with monkeypatch.context() as patch:
        patch.setattr("grader.grading.grader.Grader.grade", lambda *_: 1 / 0)
        room.grade(status=3)
    assert "Not graded yet" in room.read("feedback/a.html")
    room.grade()
    assert room.scores == {"a": "3"}
