"""A fault of the machine is retried and never marked. An answer cannot pass its own off as one."""

import os
import signal
import sys

import pytest
from homework import RIDGE, beta_map_doing, grade, lost, one, source
from support import ROOT

from grader.cases.calls import Fault
from grader.course.folder import Course
from grader.errors import MachineFault
from grader.grading.grader import Grader
from grader.isolation import watchdog
from grader.isolation.watchdog import Clock
from grader.isolation.wire import Load, Run
from grader.isolation.worker import Worker
from grader.settings import Limits, Settings

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and /proc")
LIMITS = Limits(call_seconds=0.2, scratch_mb=2)


@pytest.fixture(scope="module")
def grader():
    with Grader(Settings(exercises=("beta_map",), limits=LIMITS)) as made:
        yield made


@pytest.fixture
def interfere(monkeypatch):
    """Does something to a worker just before each of the first few messages of a kind."""

    def start(action, when, times):
        send, done = Worker.send, []

        def sending(worker, message):
            if len(done) < times and when(message):
                done.append(action(worker._process.pid))
            send(worker, message)

        monkeypatch.setattr(Worker, "send", sending)
        return done

    return start


@pytest.mark.parametrize("kind", [Load, Run])
@pytest.mark.parametrize("number", ["SIGKILL", "SIGTERM", "SIGSTOP"])
@pytest.mark.parametrize(("times", "statuses"), [(2, {}), (99, {"beta_map": "grader_error"})])
def test_a_worker_ended_or_held_from_outside(grader, interfere, monkeypatch, kind, number, times, statuses):
    monkeypatch.setattr(watchdog, "WALL_CLOCK_FACTOR", 1 if number == "SIGSTOP" else 15)
    done = interfere(lambda pid: os.kill(pid, signal.Signals[number]), lambda sent: type(sent) is kind, times)
    result = grade(grader, source())
    assert (lost(result), result.notes, len(done)) == (statuses, [], min(times, 3))
    assert len(result.attention) == len(statuses) and list(grader.launcher.root.iterdir()) == []


def test_a_dead_template_is_replaced(grader, interfere):
    def kill_template(_):
        grader.launcher._template.kill()
        grader.launcher._template.wait()

    done = interfere(kill_template, lambda sent: type(sent) is Run, 1)
    assert lost(grade(grader, source())) == {} and done


@pytest.mark.parametrize(("times", "caller"), [(1, "passed"), (99, "grader_error")])
def test_a_reference_killed_during_follow_through(grader, interfere, times, caller):
    text = source(ridge_closed_form="def ridge_closed_form(X, y, alpha):\n    raise NotImplementedError\n")
    done = interfere(
        lambda pid: os.kill(pid, signal.SIGKILL),
        lambda sent: getattr(sent, "function", "") == "ridge_closed_form",
        times,
    )
    result = grade(grader, text, *RIDGE)
    assert one(result, "ridge_with_intercept").status == caller and done


@pytest.mark.parametrize(
    ("charged", "held_up", "raised"), [(0.1, 14.0, MachineFault), (0.1, 1.0, Fault), (1.1, 14.0, Fault)]
)
def test_the_backstop_blames_the_machine_only_for_its_own_delay(monkeypatch, charged, held_up, raised):
    monkeypatch.setattr(watchdog, "_is_overloaded", lambda: False)
    with pytest.raises(raised):
        Clock(1.0, "call_timeout", charged, 15.1, held_up).raise_if_expired()


OWN_DOING = [
    "os._exit(137)",
    "os.kill(os.getpid(), 9)",
    "signal.raise_signal(9)",
    "signal.pthread_kill(threading.get_ident(), signal.SIGSTOP)",
    "signal.setitimer(signal.ITIMER_REAL, 0.01); time.sleep(9)",
    "resource.setrlimit(resource.RLIMIT_CPU, (0, 0)); sum(range(10**10))",
    "resource.prlimit(0, resource.RLIMIT_CPU, (0, 0)); sum(range(10**10))",
    "os.closerange(0, 64); time.sleep(9)",
    "threading.Event().wait()",
    "[os.sched_yield() for _ in range(10**8)]",
    "bytes(4 << 30)",
]
IMPORTS = "import os, resource, signal, threading, time"


@pytest.mark.parametrize("line", OWN_DOING)
def test_an_answer_s_own_end_is_its_own(grader, line):
    result = grade(grader, source(IMPORTS, beta_map=beta_map_doing(line)))
    assert one(result).status in ("error", "timeout") and result.attention == []


@pytest.mark.parametrize("line", OWN_DOING)
def test_so_is_that_of_a_top_level_statement(grader, line):
    result = grade(grader, source(f"{IMPORTS}\nX = exec({line!r})", beta_map=beta_map_doing("X + 1")))
    assert lost(result) == {"beta_map": "error"} and "was skipped, since it" in result.notes[0]


def test_sleeping_between_callbacks_is_the_answer_s_timeout(monkeypatch):
    """It is never silent for long enough to be charged, so only the backstop ends it."""
    monkeypatch.setattr(watchdog, "WALL_CLOCK_FACTOR", 5)
    course = Course(ROOT / "tests/released/course")
    text = "import time\ndef euler_step(velocity, x, t):\n    while True: time.sleep(0.04); velocity(x)\n"
    with Grader(Settings(course.root, exercises=("euler_step",), limits=LIMITS)) as other:
        assert lost(grade(other, text)) == {"euler_step": "timeout"}


@pytest.mark.parametrize(
    "hold",
    [
        "kept.append(file)",
        "ctypes.CDLL(None).mmap(None, ctypes.c_size_t(1), 1, 1, file.fileno(), None); file.close()",
    ],
    ids=["open", "mapped"],
)
def test_files_that_are_deleted_but_held_count(grader, hold):
    hoard = beta_map_doing(
        r"kept, name = [], 'odd\r' + os.path.basename(os.getcwd())",
        "for _ in range(3):",
        f"    file = open(name, 'w+b', 0); file.write(bytes(1 << 20)); os.remove(name); {hold}",
        "time.sleep(9)",
    )
    assert "more than 2 MB" in one(grade(grader, source("import ctypes, os, time", beta_map=hoard))).message


def test_an_endless_module_name_does_not_stop_the_template():
    text = source(beta_map=beta_map_doing(f"import psutil.{'a' * 200_000}"))
    with Grader(Settings(exercises=("beta_map",), allowed=("psutil",))) as allowing:
        assert lost(grade(allowing, text)) == {"beta_map": "error"}
