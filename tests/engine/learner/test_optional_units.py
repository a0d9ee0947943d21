import json
import shutil

import pytest
from support import ROOT

from grader.learner.watch import Session

WRONG = "return A * B - B * A"


@pytest.fixture
def whole(learner):
    """A workspace for the whole course, open at an optional unit."""
    (learner.root / ".derivelab/workspace.json").unlink()
    assert "Optional, and not counted: numpy_basics and linear_algebra." in learner.run("start", ".").stdout
    learner.file = learner.file.with_name("numpy_basics.py")
    return learner


def test_they_are_shown_and_marked_but_not_counted(whole):
    whole.solve("numpy_basics")
    listed = whole.run("list").stdout
    assert "mathematics (optional)\n  pass         commutator" in listed and "0 / 146 points" in listed
    assert "6/6  optional" in whole.run().stdout
    assert json.loads(whole.run("list", "--json").stdout)["max_score"] == 146
    done = whole.run("check", "numpy_basics")
    assert done.returncode == 0 and "7 / 7 points" in done.stdout


def test_a_failing_one_gets_hints_but_is_never_what_comes_next(whole):
    whole.answer("commutator", WRONG)
    assert whole.run("check", "numpy_basics").returncode == 1
    assert "NumPy has two products" in whole.run("hint").stdout
    assert "Next: write derive_coin_log_likelihood" in whole.run().stdout
    assert {item["unit"] for item in whole.check_json().values()} == {"mle"}


def test_a_failing_one_does_not_keep_the_course_unfinished(clone):
    shutil.copytree(ROOT / "solutions/marking/numpy_basics", clone.root / "solutions/marking/numpy_basics")
    for name in (
        "solutions/numpy_basics.py",
        "exercises/numpy_basics.py",
        "tests/hidden/test_numpy_basics.py",
    ):
        shutil.copy(ROOT / name, clone.root / name)
    with (clone.root / "solutions/course.toml").open("a") as file:
        file.write('[[units]]\nname = "numpy_basics"\noptional = true\n')
    clone.solve()
    clone.file = clone.file.with_name("numpy_basics.py")
    clone.answer("commutator", WRONG)
    assert clone.run("check", "commutator").returncode == 1
    for command in (["check"], ["check", "--all"], ["list"], []):
        done = clone.run(*command)
        assert done.returncode == 0 and "Every exercise passes." in done.stdout
    assert "unfinished" not in clone.run("pack").stdout


def test_watch_goes_there_only_when_it_is_edited(whole, capsys):
    with whole.checker() as checker:
        session = Session(checker, "flatness_penalty")
        session.begin()
        session.press("n")
        assert session.screen.current.unit == "mle"
        whole.answer("commutator", "return A @ B - B @ A")
        session.saved()
    frame = capsys.readouterr().out.split("-" * 79)[-1]
    assert "Next: write distance_table" in frame and "0/66 passed" in frame


def test_an_older_workspace_stays_as_it_was_until_they_are_added(whole):
    for path in whole.root.glob("exercises/[ln][iu]*"):
        path.unlink()
    assert "optional" not in whole.run("list").stdout + whole.run().stdout
    done = whole.run("check", "numpy_basics")
    assert done.returncode == 2 and "`grader start .` adds it" in done.stderr


def test_named_at_the_start_it_counts(whole):
    whole.run("start", ".", "--unit", "numpy_basics", "--unit", "mle")
    assert "Next: write commutator" in whole.run().stdout
