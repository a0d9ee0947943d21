"""Code that never ends, or ends badly, costs its own exercise. So do archives past the limits."""

import re
import stat
import zipfile

import psutil
import pytest
from homework import FIRST_TWO, PARTS, beta_map_doing, grade, lost, make_grader, one, source, zipped

from grader.settings import Limits

LIMITS = Limits(call_seconds=0.5, memory_mb=256, scratch_mb=2, archive_mb=1, archive_files=20)
CLEAN = source().encode()


@pytest.fixture(scope="module")
def grader(isolation):
    with make_grader(isolation=isolation, limits=LIMITS) as made:
        yield made


@pytest.mark.parametrize(
    "line",
    [
        "while True: pass",
        "import time; time.sleep(60)",
        "np.einsum('i,j,k->', *[np.ones(10**5)] * 3)",
        "while True: print('again')",
        "import threading; threading.Event().wait()",
        "while True:\n        try:\n            while True: pass\n        except BaseException: pass",
    ],
)
def test_a_hang_is_one_timeout(grader, line):
    result = grade(grader, source(beta_map=beta_map_doing(line)), *FIRST_TWO)
    assert lost(result) == {"beta_map": "timeout"}
    assert len(one(result).failures) == 1 and one(result).failures[0].reproduce.startswith("beta_map(")


def test_a_hang_in_one_corner_keeps_the_other_marks(grader):
    result = one(grade(grader, source(beta_map=beta_map_doing("while heads + tails == 0: pass")), "beta_map"))
    assert result.status == "timeout" and result.max_score / 2 < result.score < result.max_score


def test_the_time_limit_is_for_each_call(grader):
    slow = beta_map_doing(
        "import time; end = time.process_time() + 0.005", "while time.process_time() < end: pass"
    )
    assert lost(grade(grader, source(beta_map=slow), *FIRST_TWO)) == {}


def test_a_submission_that_hangs_everywhere_stops_at_its_own_limit(isolation):
    hanging = {name: f"def {name}(*_):\n    while True: pass\n" for name in PARTS}
    with make_grader(isolation=isolation, limits=Limits(call_seconds=0.5, submission_seconds=0.8)) as short:
        result = grade(short, source(**hanging))
    assert set(lost(result).values()) == {"timeout"}
    assert "whole submission" in result.exercises[-1].message


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("kept = np.ones(10**8); time.sleep(1)", "memory"),
        ("return beta_map(heads, tails, a, b)", "RecursionError"),
        ("import os; os._exit(0)", "crashed"),
        ("import sys; sys.exit(0)", "SystemExit"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("import faulthandler; faulthandler._read_null()", "crashed"),
        ("return np.zeros(10**6)", "returned more than"),
        ("import itertools; return itertools.count()", "returned more than"),
        ("x = []; x.append(x); return x", "nested"),
        ("return input()", "EOFError"),
        ("open('big', 'wb').write(bytes(3 << 20)); time.sleep(1)", "wrote more than|File too large"),
    ],
)
def test_a_crash_or_excess_costs_one_exercise(grader, line, said):
    result = grade(grader, source("import time", beta_map=beta_map_doing(line)), *FIRST_TWO)
    assert lost(result) == {"beta_map": "error"}
    assert re.search(said, one(result).message) and one(result).score == 0


def test_output_is_capped(grader):
    result = grade(grader, source(beta_map=beta_map_doing("print('x' * 100_000)")), *FIRST_TWO)
    assert lost(result) == {} and len(one(result).output) == LIMITS.output_kb * 1024


@pytest.mark.parametrize(
    "line",
    [
        "np.linalg.solve = np.linalg.lstsq = np.eye = None",
        "import sys; sys.stdout.close(); sys.stdout = None",
        "import sys; sys.setrecursionlimit(14)",
        "import builtins; builtins.len = builtins.isinstance = None",
        "import os; os.closerange(0, 64)",
    ],
)
def test_one_function_cannot_spoil_the_next(grader, line):
    result = grade(grader, source(beta_map=f"def beta_map(heads, tails, a, b):\n    {line}\n"))
    assert list(lost(result)) == ["beta_map"]


def test_nothing_outlives_a_submission(grader):
    busy = beta_map_doing(
        "import os, subprocess, sys, tempfile, threading, time",
        "if not os.path.exists('once'):",
        "    open('once', 'w').close(); tempfile.mkstemp(); os.makedirs('a/b')",
        "    threading.Thread(target=time.sleep, args=[30]).start()",
        "    try: subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(30)'])",
        "    except OSError: print('refused')",
    )
    before = set(psutil.Process().children(recursive=True))
    result = grade(grader, source(beta_map=busy))
    assert (lost(result), one(result).output) == ({}, "refused\n")
    assert set(psutil.Process().children(recursive=True)) <= before
    assert list(grader.launcher.root.iterdir()) == []


def link_entry():
    info = zipfile.ZipInfo("ridge.py")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"zeros": bytes(2 << 20)}, "1 MB"),
        ({f"{index}.txt": "" for index in range(21)}, "20 files"),
        ({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"x.py": ""})})})}, "3 deep"),
        ({"../outside.py": CLEAN}, "outside"),
        ({"/outside.py": CLEAN}, "outside"),
        ({"C:\\outside.py": CLEAN}, "outside"),
        ({link_entry(): "../solutions/ridge.py"}, "link"),
        ({"hw.py": CLEAN + b"#" * 600_000}, "512 kB"),
    ],
    ids=range(8),
)
def test_an_archive_past_a_limit_is_refused_by_name(grader, files, said):
    result = grader.grade({"hw.zip": zipped(files)}, "s")
    assert result.score == 0 and said in " ".join(result.attention)


def test_a_link_in_a_folder_is_not_followed(grader, tmp_path):
    (tmp_path / "classmate.py").write_bytes(CLEAN)
    (tmp_path / "mine").mkdir()
    try:
        (tmp_path / "mine" / "hw.py").symlink_to(tmp_path / "classmate.py")
    except OSError:
        pytest.skip("this account cannot make links")
    result = grader.grade(tmp_path / "mine", "s")
    assert result.score == 0 and "link" in result.attention[0]
