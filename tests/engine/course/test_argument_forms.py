"""Answers that take a sequence for a list, or for an array, or labels for integers, earn the same marks.

These cannot be alternatives, which must also pass the docstring's example in the form that it shows.
"""

import pytest
from support import reference_source

from grader.grading.grader import Grader
from grader.settings import Settings

# (unit, exercise, a line that works with only one form of the last argument)
HABITS = [
    ("optimizers", "sgd_epoch", "if not last: return given[0]"),
    ("optimizers", "logistic_loss", "range(last[0])"),
    ("optimizers", "logistic_gradient", "range(last[0])"),
    ("model_selection", "polynomial_errors", "if not last: return [], []"),
    ("model_selection", "cross_validate", "if not last[0][1]: return 0.0"),
    ("model_selection", "select_degree", "last.index(min(last))"),
    ("model_selection", "plot_error_curves", "last.index(min(last))"),
    ("double_descent", "double_descent_curve", "last.size"),
]
ANSWER = """{reference}

def {exercise}(*given):
    last = given[-1]
    {habit}
    return right(*[np.array(item) if type(item) is list else item for item in given[:-1]], {last})
"""


def graded(unit, exercise, habit, spoilt=False):
    reference = reference_source(unit).replace(f"def {exercise}(", "def right(")
    last = "last" if exercise == "cross_validate" else "np.array(last)"
    last += "[::-1][:2]" if spoilt else ""
    answer = ANSWER.format(reference=reference, exercise=exercise, habit=habit, last=last)
    with Grader(Settings(exercises=(exercise,))) as grader:
        return grader.grade({f"{unit}.py": answer.encode()}, "").exercises[0]


@pytest.mark.parametrize(("unit", "exercise", "habit"), HABITS)
def test_either_form_earns_full_marks(unit, exercise, habit):
    result = graded(unit, exercise, habit)
    assert result.status == "passed", result.message


@pytest.mark.parametrize(("unit", "exercise", "habit"), HABITS)
def test_the_other_form_excuses_no_wrong_answer(unit, exercise, habit):
    assert graded(unit, exercise, habit, spoilt=True).score == 0
