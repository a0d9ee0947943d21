"""The case that is shown bears out the message above it."""

import numpy as np
from variations import CASES, COURSE, graded

from grader.cases.values import decode


def first_arguments(name):
    return decode(CASES.get(COURSE.exercise(name)).checks[0].cases[0].calls[0].payload)


def test_no_shape_is_stated_but_that_of_the_example():
    result = graded("ridge_gradient", lambda _, w, X, y, lam: np.append(np.sin(y), w), listed=False)
    assert result.mistake == "wrong_shape" and "shape (" not in result.message
    assert "shape (" in result.failures[0].reason


def test_a_wrong_shape_is_shown_on_a_case_that_has_it():
    smallest = first_arguments("ridge_gradient")[0]

    def wrong(_, w, X, y, lam):
        return np.sin(w) if np.array_equal(w, smallest) else np.append(np.sin(y), w)

    result = graded("ridge_gradient", wrong, listed=False)
    assert result.mistake == "wrong_shape" and "shape (" in result.failures[0].reason


def test_a_listed_mistake_is_shown_on_a_case_that_has_it():
    smallest = first_arguments("beta_map")

    def mean(_, heads, tails, a, b):
        return 7.0 if (heads, tails, a, b) == smallest else (heads + a) / (heads + tails + a + b)

    result = graded("beta_map", mean)
    assert result.mistake == "mean_for_mode" and 0 < float(result.failures[0].got) < 1
    assert len({failure.check for failure in result.failures}) == len(result.failures)


def test_objects_that_arrive_alike_are_not_called_a_constant():
    result = graded("beta_map", lambda *_: object())
    assert result.mistake == "wrong_type"
