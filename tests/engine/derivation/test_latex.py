"""What the study page shows as its reading of a line is that reading."""

import pytest
from numpy.testing import assert_allclose
from random_maths import Formulas, problem_of, series, values_read

from grader.course.folder import Course
from grader.derivation.checking import Checker
from grader.derivation.latex import latex
from grader.derivation.lines import read_sides
from grader.derivation.problem import Problem
from grader.reports.mathml import typeset

KINDS = {
    "scalars": lambda seed: Formulas(seed, has_arrays=False).scalar(3),
    "sums": lambda seed: series(Formulas(seed).term(2)),
    "numbers from arrays": lambda seed: Formulas(seed).scalar(2),
    "matrices": lambda seed: Formulas(seed).square(2),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_written_expression_reads_back_to_its_value(kind):
    problem = problem_of(seed=0)
    for seed in range(40):
        line, instances = KINDS[kind](seed).line("plain"), problem.fresh()
        _, right = Checker(problem, instances, False).check(f"## answer\n{line}")
        written = f"$$q = {latex(right.options[0], instances.names)}$$"
        for again, value in zip(values_read(problem, written), values_read(problem, line), strict=True):
            assert_allclose(again, value, rtol=1e-9, atol=1e-11, err_msg=f"{line}\n{written}", strict=True)


def test_every_side_of_the_worked_answers_is_typeset():
    course, count = Course(), 0
    for name in course.derivation_units:
        derivation = course.derivation(course.exercise(name))
        problem = Problem(derivation, 0)
        for side in read_sides(problem, f"## {name}\n{derivation.routes[0].plain}", "full"):
            assert not side.latex or typeset(side.latex).startswith("<math"), side.latex
            count += bool(side.latex)
    assert count > 200


def test_summary_feedback_shows_no_counterexample():
    course = Course()
    problem = Problem(course.derivation(course.exercise("derive_coin_mle")), 0)
    for feedback, is_shown in (("full", True), ("summary", False)):
        _, false = read_sides(problem, "## answer\ndl/dtheta = H/theta", feedback)
        assert (false.verdict, "left side" in false.why) == ("false", is_shown)
