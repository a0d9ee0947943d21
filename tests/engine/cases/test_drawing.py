"""A seed alone decides a draw, and a replay needs no Hypothesis."""

import importlib
import subprocess
import sys

import pytest
from hypothesis import Phase, find, given, seed, settings
from hypothesis import strategies as st

from grader.cases import drawing
from grader.cases.store import CaseStore
from grader.course.folder import Course
from grader.errors import GraderError
from grader.testing.strategies import arrays

LOAD_EVERY_BODY = """
import re, sys
from grader.cases.bodies import body_of
from grader.cases.model import Check
from grader.course.folder import Course

course = Course()
for path in course.root.glob("tests/[hp]*/test_*.py"):
    for test in re.findall(r"^def (test\\w+)", path.read_text(encoding="utf-8"), re.M):
        exercise = course.unit(course.unit_of(path) or course.unit_names[0]).exercises[0]
        body_of(course, exercise, Check(course.layers.name_of(path), test, "core", "", []))
        assert "hypothesis" not in sys.modules, test
        print(test)
"""


def test_no_check_of_the_course_needs_hypothesis_to_be_replayed():
    done = subprocess.run(
        [sys.executable, "-c", LOAD_EVERY_BODY], capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0 and "test_combine_corners" in done.stdout, done.stderr


def drawn_integers():
    drawn = []

    @seed(0)
    @settings(max_examples=300, database=None, deadline=None, phases=[Phase.generate])
    @given(st.integers(10**9, 10**9 + 10**6))
    def collect(number):
        drawn.append(number)

    collect()
    return drawn


def test_constants_in_imported_modules_change_no_draw(tmp_path, monkeypatch):
    with drawing.without_local_constants():
        before = drawn_integers()
    (tmp_path / "has_a_constant.py").write_text("NUMBER = 1_000_424_242\n")
    monkeypatch.syspath_prepend(tmp_path)
    importlib.import_module("has_a_constant")
    with drawing.without_local_constants():
        assert drawn_integers() == before, "Hypothesis has changed how it mixes in constants: mend the patch"
    from hypothesis.internal.conjecture import providers

    providers.CONSTANTS_CACHE.cache.clear()
    assert 1_000_424_242 in drawn_integers(), "Hypothesis no longer mixes in constants: remove the patch"


def test_a_hypothesis_without_that_private_part_is_named(monkeypatch):
    monkeypatch.delattr("hypothesis.internal.conjecture.providers._get_local_constants")
    with (
        pytest.raises(GraderError, match="Hypothesis .* is not supported"),
        drawing.without_local_constants(),
    ):
        pass


def test_jobs_draw_the_cases_that_one_process_draws(tmp_path, monkeypatch):
    course, drawn = Course(), []
    exercises = course.select(
        exercises=["bernoulli_mle", "normal_coverage", "beta_posterior", "prior_weight"]
    )
    for cores in (1, 2):
        monkeypatch.setenv("DERIVELAB_CACHE", str(tmp_path / str(cores)))
        monkeypatch.setattr("grader.jobs.usable_cores", lambda cores=cores: cores)
        CaseStore(course, "hidden", 3).prepare(exercises)
        drawn.append({path.name: path.read_bytes() for path in (tmp_path / str(cores)).rglob("*.cases")})
    assert len(drawn[0]) == 4 and drawn[0] == drawn[1]


def test_a_strategy_is_reused_unless_its_arguments_can_change():
    assert arrays((2, 3)) is arrays((2, 3)) is not arrays((3, 2))
    assert find(arrays([2, 3]), lambda _: True, settings=settings(database=None)).shape == (2, 3)
