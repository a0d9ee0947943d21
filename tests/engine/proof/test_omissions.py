"""Nothing that an author writes is dropped without a word, and no broken reference gives a mark."""

import contextlib
import os
import subprocess
import sys
import time

import psutil
import pytest

from grader.cases.store import CaseStore
from grader.cli import main
from grader.course.folder import Course
from grader.errors import GraderError
from grader.proof.omissions import omissions

INDEX, SOLUTION, HIDDEN = "solutions/course.toml", "solutions/walk.py", "tests/hidden/test_walk.py"
MARKING = "solutions/marking/walk/pace.py"
FILES = {
    INDEX: 'format = 1\ntitle = "Walks"\n[[units]]\nname = "walk"\n',
    SOLUTION: '"""Walks."""\n\n\ndef pace(hours, km):\n    """Hours for each km.\n\n'
    '    >>> pace(1.0, 4.0)\n    0.25\n    """\n    return hours / km\n',
    MARKING: "from grader.authoring import mistake\nPOINTS = 1\n",
    HIDDEN: "from grader.testing import agrees, core, corner\n"
    "@core('pace')\ndef test_pace(): agrees(2.0, 5.0)\n",
}


@pytest.fixture
def course(tmp_path):
    def write(added):
        for name in {*FILES, *added}:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(FILES.get(name, "") + added.get(name, "") + "\n")
        return Course(tmp_path)

    return write


@pytest.mark.parametrize(
    ("file", "added", "said"),
    [
        (HIDDEN, "@corner('paec')\ndef test_b(): pass", "Did you mean pace?"),
        (HIDDEN, "class A:\n    @corner('pace')\n    def test_b(self): pass", "test_b is passed over"),
        (HIDDEN, "@corner('pace')\ndef test_pace(): pass", "test_pace is passed over"),
        (HIDDEN, "@core('pace')\n@corner('pace')\ndef test_b(): pass", "test_b is passed over"),
        (HIDDEN, "def test_b(): pass", "test_b is never run"),
        (HIDDEN, "@corner\ndef test_b(): pass", "test_b is never run"),
        ("tests/hidden/test_wlak.py", "", "test_wlak.py is never read"),
        ("tests/hidden/more/test_walk.py", "", "more/test_walk.py is never read"),
        (SOLUTION, "MILE = 1.6", "MILE is left out"),
        (SOLUTION, "class Route: pass", "Route is left out"),
        (SOLUTION, "if True:\n    def speed(): pass", "speed is left out"),
        (MARKING, "@mistake\ndef a(): pass\n@mistake\ndef a(): pass", "a is passed over"),
        (MARKING, "POINTS *= 2", "POINTS is read as 1"),
        (MARKING, "TIME_FACTOR, _ = 2, 3", "TIME_FACTOR is read as 1"),
        (MARKING, "TIME_FACTER = 2", "Did you mean TIME_FACTOR?"),
        (INDEX, 'banned = ["numpy.polyfit", "numpy.dot"]', "numpy.dot, which disables nothing"),
        (INDEX, 'banned = ["numpy.polyfti"]', "does not exist"),
    ],
)
def test_what_would_be_dropped_is_named(course, file, added, said):
    made = course({file: added})
    (problem,) = omissions(made, made.units)
    assert said in problem


def test_an_annotated_value_is_read(course):
    made = course({MARKING: "TIME_FACTOR: float = 5", SOLUTION: "_MILE = 1.6"})
    assert made.exercise("pace").time_factor == 5 and list(omissions(made, made.units)) == []


@pytest.mark.parametrize(
    ("call", "named", "said"),
    [
        ("agrees(1.0, 0.0)", "", "raises ZeroDivisionError, which its docstring does not name"),
        ("agrees(1.0)", "", "test_b: TypeError"),
        ("agrees(1.0)", "Raise TypeError for text.", "test_b: TypeError"),
        ("agrees(1.0, 0.0)", "Raise ZeroDivisionError for 0 km.", None),
    ],
)
def test_a_reference_may_raise_only_what_its_task_names(course, monkeypatch, call, named, said):
    monkeypatch.setitem(FILES, SOLUTION, FILES[SOLUTION].replace("each km.", f"each km. {named}"))
    made = course({HIDDEN: f"@corner('pace')\ndef test_b(): {call}"})
    with pytest.raises(GraderError, match=said) if said else contextlib.nullcontext():
        assert len(CaseStore(made, "hidden", 0).get(made.exercise("pace")).checks) == 2


def test_a_broken_reference_is_blamed_and_gives_no_mark(course, monkeypatch, tmp_path, capsys):
    (tmp_path / "hw.py").write_text(FILES[SOLUTION])
    monkeypatch.setitem(FILES, SOLUTION, FILES[SOLUTION].replace("/ km", "/ mk"))
    assert main(["grade", str(tmp_path / "hw.py"), "--course", str(course({}).root)]) == 3
    out, err = capsys.readouterr()
    assert out == "" and "the reference fails" in err


def test_the_example_is_run_where_a_test_stands_in_for_it(course, monkeypatch, capsys):
    monkeypatch.setitem(FILES, SOLUTION, FILES[SOLUTION].replace("0.25", "4.0"))
    stand_in = "from grader.testing import core, expect\n@core('pace')\n"
    stand_in += "def test_example_of_pace(): expect(1.0, 4.0, returns=0.25)"
    made = course({"tests/public/test_walk.py": stand_in, HIDDEN: "@corner('paec')\ndef test_b(): pass"})
    assert main(["verify", "--course", str(made.root)]) == 1
    out = capsys.readouterr().out
    assert "the reference fails the example of pace" in out and "Did you mean pace?" in out


def is_gone(process):
    with contextlib.suppress(psutil.Error):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("command", [["verify", "--jobs", "2"], ["release", "--out", "out"]])
def test_jobs_import_nothing_from_here_and_end_with_the_grader(course, tmp_path, command):
    """Each reference says which process it is in, and then waits."""
    names = ["one", "two", "three"]
    stuck = "    open(f'{os.getpid()}.busy', 'w').close()\n    time.sleep(200)\n"
    added = {f"solutions/marking/walk/{name}.py": "POINTS = 1" for name in names}
    added[SOLUTION] = "import os, time\n" + "".join(
        f'def {name}():\n    """Wait.\n\n    >>> {name}()\n    """\n{stuck}' for name in names
    )
    added[HIDDEN] = "".join(f"@core('{name}')\ndef test_{name}(): agrees()\n" for name in names)
    course(added | {"signal.py": "open('imported', 'w')"})
    start = "import grader.cli, grader.jobs; grader.jobs.usable_cores = lambda: 2; grader.cli.main()"
    run = subprocess.Popen(
        [sys.executable, "-P", "-c", start, *command, "--course", "."],
        cwd=tmp_path,
        env=os.environ | {"DERIVELAB_CACHE": str(tmp_path / "cache")},
    )
    started, deadline = [], time.monotonic() + 120
    try:
        while len(list(tmp_path.glob("*.busy"))) < 2 and run.poll() is None and time.monotonic() < deadline:
            time.sleep(0.05)
        started = psutil.Process(run.pid).children(recursive=True)
        run.kill()
        while not all(map(is_gone, started)) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert len(started) >= 2 and all(map(is_gone, started)) and not (tmp_path / "imported").exists()
    finally:
        for process in [run, *(item for item in started if not is_gone(item))]:
            process.kill()
        run.wait()
