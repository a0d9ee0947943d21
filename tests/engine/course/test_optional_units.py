"""An optional unit counts only where it is named."""

import json
import shutil
import subprocess
import sys
import tomllib

import pytest
from support import ROOT, reference_source, run_cli

from grader.course.folder import Course
from grader.errors import UsageError

OPTIONAL = ["numpy_basics", "linear_algebra"]


def test_no_selection_is_worth_what_it_always_was():
    released = json.loads((ROOT / "tests/released/surface.json").read_text())["points"]
    assert Course().optional_units == OPTIONAL
    assert {item.name: item.points for item in Course().select()} == {
        name: points for unit in released.values() for name, points in unit.items()
    }


def test_a_named_unit_or_exercise_is_graded(tmp_path):
    for unit in OPTIONAL:
        (tmp_path / f"{unit}.py").write_text(reference_source(unit), encoding="utf-8")
    done = run_cli("grade", tmp_path, "--unit", "numpy_basics", "--exercise", "gram_matrix", "--json")
    result = json.loads(done.stdout)
    assert (result["score"], result["max_score"]) == (8, 8)


def test_grading_one_without_naming_it_says_how_to_name_it():
    result = json.loads(run_cli("grade", ROOT / "solutions/numpy_basics.py", "--json").stdout)
    assert (result["score"], result["max_score"]) == (0, 146) and "--unit numpy_basics" in result["notes"][0]


def test_a_new_assignment_leaves_them_out(tmp_path):
    run_cli("assignment", tmp_path / "hw.toml")
    units = tomllib.loads((tmp_path / "hw.toml").read_text(encoding="utf-8"))["units"]
    assert len(units) == 10 and not set(OPTIONAL) & set(units)


def test_in_a_handout_that_names_it_it_is_not_optional(tmp_path):
    run_cli("release", "--exercise", "commutator", "--exercise", "beta_map", "--out", tmp_path / "hw")
    done = run_cli("check", cwd=tmp_path / "hw")
    assert done.returncode == 1 and "Next: write commutator" in done.stdout and "optional" not in done.stdout


@pytest.fixture
def course(tmp_path):
    """A course with one unit that counts, and one that is optional."""
    root = shutil.copytree(ROOT / "tests/released/course", tmp_path / "course")
    shutil.copytree(ROOT / "solutions/marking/numpy_basics", root / "solutions/marking/numpy_basics")
    for name in ("solutions/numpy_basics.py", "tests/hidden/test_numpy_basics.py"):
        shutil.copy(ROOT / name, root / name)
    with (root / "solutions/course.toml").open("a") as file:
        file.write('\n[[units]]\nname = "numpy_basics"\noptional = true\n')
    return root


def test_build_and_verify_cover_it_unasked(course):
    assert "numpy_basics.py is not in step" in run_cli("verify", "--course", course, "--jobs", 1).stdout
    assert "numpy_basics.py was written" in run_cli("build", "--course", course).stdout


def test_a_course_needs_a_unit_that_counts(course):
    contents = course / "solutions/course.toml"
    contents.write_text(contents.read_text().replace('name = "motion"', 'name = "motion"\noptional = true'))
    with pytest.raises(UsageError, match="every unit as optional"):
        Course(course)


def test_pytest_tests_what_is_answered_and_skips_the_rest(tmp_path):
    (tmp_path / "hw.py").write_text("def gram_matrix(X):\n    return X.T @ X\n")
    arguments = ["-q", "tests/hidden/test_linear_algebra.py", "--submission", tmp_path / "hw.py"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *arguments], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0 and "2 passed, 11 skipped" in done.stdout
