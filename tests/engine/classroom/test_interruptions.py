import contextlib
import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from grader.jobs import JobDied, run_jobs

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
HANG = "def beta_map(heads, tails, a, b):\n    while True:\n        pass\n"


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.2)  # listing processes is costly
    return found


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def spinning(run):
    """The worker in b's endless loop: a process with no children that keeps using the CPU."""
    with contextlib.suppress(psutil.Error):
        for item in psutil.Process(run.pid).children(recursive=True):
            is_forked = item.cmdline() == item.parent().cmdline()  # so it spent no time on starting
            if item.cpu_times().user > (0.3 if is_forked else 1.5) and not item.children():
                return item
    return None


def job_of(worker, run):
    return next(parent for parent in worker.parents() if parent.ppid() == run.pid)


@pytest.fixture
def stuck(homework):
    """Starts a run, and returns once a and c are graded and b is looping."""
    runs, processes = [], []

    def start(jobs, isolation="sandbox"):
        homework.hand_in({"a.py": homework.right, "b.py": HANG, "c.py": homework.right})
        slow = homework.assignment("[limits]\ncall_seconds = 200\nexercise_seconds = 200")
        command = [sys.executable, "-m", "grader", *map(str, homework.arguments(*slow, "--jobs", jobs))]
        environment = os.environ | {"DERIVELAB_ISOLATION": isolation}
        run = subprocess.Popen(
            command,
            env=environment,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        runs.append(run)
        until(lambda: len(list(homework.out.glob("results/*.json"))) == jobs)
        worker = until(lambda: spinning(run))
        processes.extend(psutil.Process(run.pid).children(recursive=True))
        return run, worker, processes, slow

    yield start
    for process in [*runs, *filter(is_alive, processes)]:
        process.kill()


@pytest.mark.parametrize(("jobs", "number"), [(1, "SIGKILL"), (2, "SIGKILL"), (2, "SIGINT")])
def test_nothing_outlives_a_run_and_the_next_resumes(homework, stuck, isolation, jobs, number):
    run, _, processes, _ = stuck(jobs, isolation)
    run.send_signal(getattr(signal, number))
    assert "Traceback" not in run.communicate(timeout=60)[1]
    until(lambda: not any(map(is_alive, processes)))
    assert [json.loads(path.read_text())["score"] for path in homework.out.glob("results/*")] == [3] * jobs
    homework.hand_in({"b.py": homework.mean})
    assert f"{jobs} unchanged" in homework.grade("--assignment", homework.root / "hw.toml").out


def test_a_job_that_dies_twice_costs_one_submission_until_the_next_run(homework, stuck):
    run, worker, processes, slow = stuck(2)
    job_of(worker, run).kill()
    until(lambda: not is_alive(worker))
    again = until(lambda: spinning(run))
    processes += psutil.Process(run.pid).children(recursive=True)
    job_of(again, run).kill()
    run.communicate(timeout=60)
    assert run.returncode == 3 and homework.scores == {"a": "3", "b": "", "c": "3"}
    until(lambda: not any(map(is_alive, processes)))
    homework.hand_in({"b.py": homework.right})
    assert "b: not graded -> 3" in homework.grade(*slow).out


def test_a_submission_whose_job_died_once_gets_its_marks(homework, monkeypatch):
    attempts = []

    def losing_the_first_job(setup, work, tasks, count):
        for task, product in run_jobs(setup, work, tasks, count):
            attempts.append(task[0].person.id)
            yield task, JobDied("killed") if len(attempts) == 1 else product

    monkeypatch.setattr("grader.jobs.run_jobs", losing_the_first_job)
    homework.hand_in({"a.py": homework.right, "b.py": homework.right})
    homework.grade()
    assert attempts == ["a", "b", "a"] and homework.scores == {"a": "3", "b": "3"}


def test_a_grader_error_is_retried_though_nothing_changed(homework, break_grader):
    homework.hand_in({"a.py": homework.right})
    mend = break_grader()
    homework.grade(status=3)
    mend()
    assert "Not graded yet" in homework.read("feedback/a.html")
    homework.grade()
    assert homework.scores == {"a": "3"}
