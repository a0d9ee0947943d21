"""Where the grader cannot fork, as on macOS and Windows, each worker is a new Python."""

import psutil
import pytest
from homework import FIRST_TWO, beta_map_doing, grade, lost, make_grader, one, source

from grader.settings import Limits


@pytest.fixture
def grader(own_launcher, monkeypatch):
    monkeypatch.setattr("grader.isolation.launcher.CAN_FORK", False)
    monkeypatch.setenv("INSTRUCTOR_TOKEN", "secret")
    before = set(psutil.Process().children(recursive=True))
    with make_grader(isolation="process", limits=Limits(call_seconds=0.5, memory_mb=256)) as made:
        yield made
        assert set(psutil.Process().children(recursive=True)) <= before
        assert list(made.launcher.root.iterdir()) == []


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("while True: pass", "timeout", "did not return"),
        ("import time; time.sleep(60)", "timeout", "did not return"),
        ("import os; os._exit(3)", "error", "exit code 3"),
        ("import os; os.closerange(0, 64)", "error", "crashed"),
        ("import time; kept = np.ones(10**8); time.sleep(1)", "error", "memory"),
        ("import scipy; scipy.pi + 1", "forbidden", "scipy"),
        (f"open({__file__!r})", "error", "PermissionError"),
        ("import os; os.environ['INSTRUCTOR_TOKEN']", "error", "KeyError"),
    ],
)
def test_a_fault_costs_one_exercise(grader, line, status, said):
    result = grade(grader, source(beta_map=beta_map_doing(line)), *FIRST_TWO)
    assert lost(result) == {"beta_map": status} and said in one(result).message
