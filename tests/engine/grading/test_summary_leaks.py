"""Code that has seen hidden inputs has no way to put them in summary feedback."""

import pytest
from homework import PARTS, beta_map_doing, grade, lost, one, source

from grader.grading.grader import Grader
from grader.isolation.launcher import Launcher
from grader.result import to_json
from grader.settings import Settings

EXERCISES = ("beta_map", "ridge_closed_form", "ridge_with_intercept")
# Each worker that loads this reports what it finds in the others' folders. Each call leaves something there.
SPY = """
import glob
def look():
    raise ValueError(f"found {[open(path).read() for path in glob.glob('../*/loot')]}")
FOUND = look()
def stash():
    open("loot", "w").write("kael"[::-1])
    return lambda: FOUND
"""


def spying(**changed):
    parts = {name: PARTS[name].replace("):\n", "):\n    stash()\n", 1) for name in EXERCISES}
    return source(SPY, **(parts | changed))


@pytest.fixture(scope="module")
def grader():
    allowed = {"ridge": ("platformdirs",)}
    with Grader(Settings(exercises=EXERCISES, feedback="summary", allowed_by_unit=allowed)) as made:
        yield made


@pytest.fixture
def loot_at_launch(monkeypatch):
    """For each worker, whether another's file was there to be read when it started."""
    launch, found = Launcher.launch, []

    def launching(launcher, start):
        found.append(any(launcher.root.glob("*/loot")))
        return launch(launcher, start)

    monkeypatch.setattr(Launcher, "launch", launching)
    return found


def test_no_scratch_folder_is_left_for_the_next_worker(grader, loot_at_launch):
    result = grade(grader, spying())
    assert (lost(result), loot_at_launch) == ({}, [False, False])
    assert "found []" in " ".join(result.notes) and "leak" not in to_json(result)


def test_nor_during_follow_through(grader, loot_at_launch):
    result = grade(grader, spying(ridge_closed_form="def ridge_closed_form(X, y, a):\n    return stash()\n"))
    assert list(lost(result)) == ["ridge_closed_form"] and "leak" not in to_json(result)
    *students, reference = loot_at_launch
    assert len(students) >= 3 and not any(students) and reference


def test_only_the_first_worker_s_loading_is_reported(grader):
    before = "LATE = int('kael'[::-1])"
    late = PARTS["ridge_closed_form"].replace("):\n", "):\n    lambda: LATE\n", 1)
    result = grade(grader, source(before, ridge_closed_form=late))
    assert lost(result) == {} and not any("LATE" in note for note in result.notes)


def test_the_name_of_an_import_chosen_at_run_time_is_not_told(grader):
    def message(chosen):
        answer = beta_map_doing("if heads < 0: import pandas, torch", f"__import__({chosen!r}).f()")
        return one(grade(grader, source(beta_map=answer))).message

    assert message("pandas") == message("torch") == message("other") and "not allowed" in message("other")
