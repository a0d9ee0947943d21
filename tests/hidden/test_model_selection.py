from functools import partial

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import (
    agrees,
    assert_close,
    core,
    corner,
    expect,
    function,
    in_either_form,
    promise,
    reference,
    require,
    student,
)
from grader.testing.strategies import arrays, awkward_arrays, generators, magnitudes

LARGEST_CONDITION = 1e3
HIGHEST_DEGREE = 8


def wavy(n):
    """A fixed array without a pattern, for examples too large to write out."""
    return np.sin(np.arange(1.0, n + 1) ** 2)


def as_lists(value):
    return value.tolist() if isinstance(value, np.ndarray) else type(value)(map(as_lists, value))


def as_array_or_list(check, *arguments, last=1):
    """The `last` arguments may be taken for arrays or for lists. A failure shows them as arrays."""
    return in_either_form(check, arguments, (*arguments[:-last], *map(as_lists, arguments[-last:])))


def safe_degrees(x):
    """The degrees whose fit to x is unique, and conditioned well enough for the normal equations."""
    possible = range(min(len(set(x.tolist())), HIGHEST_DEGREE + 1))
    return [d for d in possible if np.linalg.cond(np.vander(x, d + 1)) <= LARGEST_CONDITION]


def spread_out(rng, n):
    """n distinct points of (-1.5, 1.5) in random order, one from each of n equal cells."""
    return ((rng.permutation(n) + rng.uniform(0.2, 0.8, n)) * 3 / n - 1.5).round(3)


@st.composite
def ordinary_fits(draw):
    n, t, rng = draw(st.integers(5, 10)), draw(st.integers(2, 8)), draw(generators())
    degrees = np.sort(rng.choice(np.arange(1, min(n - 1, 6)), draw(st.integers(2, 3)), replace=False))
    return spread_out(rng, n), draw(arrays(n)), draw(arrays(t, -2, 2)), draw(arrays(t)), degrees


@st.composite
def any_fits(draw):
    n, t, rng = draw(st.integers(1, 14)), draw(st.integers(1, 6)), draw(generators())
    x = spread_out(rng, n)
    x = [x, x.round(), (x + 1.5) / 3, x - 2, 10 * x, x / 20][rng.integers(6)]
    x_test = np.abs(x).max() * draw(arrays(t, -1.2, 1.2))
    degrees = rng.choice(safe_degrees(x), draw(st.integers(1, 4)))
    return x, draw(awkward_arrays(n)), x_test, draw(awkward_arrays(t)), degrees


def error_scales(x_train, y_train, x_test, y_test, degrees):
    """The training error can be a true zero; so can the test error, where the fit is exact."""
    largest_train, largest_test = float(np.max(y_train**2)), float(np.max(y_test**2))
    return largest_train, max(largest_train, largest_test)


def errors_agree(*fit):
    agrees(*fit, scale=error_scales(*fit))


LINE = np.array([-1.0, 0.0, 0.5, 1.0])
CHEBYSHEV = 1.2 * np.cos(np.pi * (np.arange(12) + 0.5) / 12)


@core("polynomial_errors")
@given(fit=ordinary_fits())
def test_errors_ordinary(fit):
    """It gives the training and the test error of each degree."""
    as_array_or_list(errors_agree, *fit)


@corner("polynomial_errors", cases=40)
@given(fit=any_fits())
@example(fit=(LINE, wavy(4), wavy(3), wavy(3) + 1, np.array([0, 1, 2, 3])))
@example(fit=(LINE, wavy(4), wavy(3), wavy(3) + 1, np.array([2, 0, 1])))
@example(fit=(LINE, wavy(4), wavy(3), wavy(3) + 1, np.array([1, 2, 1])))
@example(fit=(LINE, wavy(4), wavy(1), wavy(1) + 1, np.array([2])))
@example(fit=(wavy(1), wavy(1), wavy(2), wavy(2) + 1, np.array([0])))
@example(fit=(np.array([0.0, 1.0, 0.0, 1.0, 1.0]), wavy(5), wavy(2), wavy(2), np.array([0, 1])))
@example(fit=(LINE, np.zeros(4), wavy(2), np.zeros(2), np.array([1, 2])))
@example(fit=(LINE, 1e-8 * wavy(4), wavy(2), 1e-8 * wavy(2), np.array([1, 3])))
@example(fit=(LINE, 1e7 * wavy(4), wavy(2), 1e7 * wavy(2), np.array([1, 2])))
@example(fit=(LINE / 500, wavy(4), wavy(2) / 100, wavy(2), np.array([0, 1])))
@example(fit=(CHEBYSHEV, wavy(12), 1.5 * wavy(4), wavy(4), np.arange(HIGHEST_DEGREE + 1)))
@example(fit=(wavy(130), wavy(130) ** 3, wavy(140), wavy(140) ** 2, np.array([1, 2])))
def test_errors_corners(fit):
    """It holds for degree 0, exact fits, degrees in any order, repeated x, and tiny and huge y."""
    as_array_or_list(errors_agree, *fit)


@promise("polynomial_errors", cases=20)
@given(fit=ordinary_fits(), coefficients=arrays(2))
def test_errors_of_a_perfect_fit(fit, coefficients):
    """On noiseless training data from a line, every degree from 1 up recovers that line."""
    x_train, _, x_test, y_test, degrees = fit
    fit = x_train, np.polyval(coefficients, x_train), x_test, y_test, degrees
    miss = np.mean((y_test - np.polyval(coefficients, x_test)) ** 2)
    expected = np.zeros(len(degrees)), np.full(len(degrees), miss)

    def recovers_the_line(*fit):
        assert_close(student(*fit), expected, "(train_mse, test_mse)", scale=error_scales(*fit))

    as_array_or_list(recovers_the_line, *fit)


# Each learner depends on which y goes with which x, but not on the order of the samples.
LEARNERS = (
    "lambda x_train, y_train, x_val: np.multiply(x_val, np.dot(x_train, y_train) / 20) + np.max(y_train)",
    "lambda x_train, y_train, x_val: np.cos(np.subtract.outer(x_val, x_train)) @ y_train",
)


def pairs(*splits):
    return [(np.array(train), np.array(held)) for train, held in splits]


def partition(order, k):
    return [(np.setdiff1d(order, held), held) for held in np.array_split(order, k)]


@st.composite
def ordinary_folds(draw):
    k = draw(st.integers(2, 3))
    n = draw(st.integers(2 * k, 10))
    # No target equals an input, so that one can be spotted in any argument.
    return draw(arrays(n, -2, 2)), draw(arrays(n, 2, 9)), partition(draw(generators()).permutation(n), k)


@st.composite
def any_folds(draw):
    n, rng = draw(st.integers(2, 8)), draw(generators())
    folds = partition(rng.permutation(n), draw(st.integers(2, min(n, 5))))
    if rng.random() < 0.3:
        folds = [(rng.permutation(train)[: rng.integers(len(train)) + 1], held) for train, held in folds[1:]]
    return draw(awkward_arrays(n)), draw(awkward_arrays(n)), folds


def targets_scale(y):
    return 1e-3 * float(np.max(y**2))


def validated(learner, x, y, folds):
    """The student's result. Indices may be arrays or lists; if both raise, the failure shows arrays."""
    return as_array_or_list(student, learner, x, y, folds)


@core("cross_validate")
@given(learner=st.sampled_from(LEARNERS), data=ordinary_folds())
def test_validate_ordinary(learner, data):
    """It averages the folds' validation errors, whether or not the folds are equal in size."""
    expected = reference.cross_validate(function(learner), *data)
    assert_close(validated(function(learner), *data), expected, "the result")


@corner("cross_validate", cases=20)
@given(learner=st.sampled_from(LEARNERS), data=any_folds())
@example(learner=LEARNERS[0], data=(wavy(2), wavy(2) + 1, pairs(([0], [1]), ([1], [0]))))
@example(learner=LEARNERS[0], data=(wavy(5), wavy(5) ** 2, pairs(([4, 0, 2], [3, 1]))))
@example(learner=LEARNERS[0], data=(wavy(6), wavy(6) ** 2, pairs(([0], [1, 2]), ([0, 1, 2], [3, 4, 5]))))
@example(learner=LEARNERS[0], data=(np.ones(4), np.array([1.0, 2.0, 2.0, 5.0]), partition(np.arange(4), 2)))
@example(learner=LEARNERS[0], data=(wavy(4), np.zeros(4), partition(np.arange(4), 2)))
@example(learner=LEARNERS[0], data=(wavy(4), 1e-8 * wavy(4), partition(np.arange(4), 2)))
@example(learner=LEARNERS[0], data=(wavy(4), 1e7 * wavy(4), partition(np.arange(4), 2)))
@example(learner=LEARNERS[0], data=(wavy(12), wavy(12) ** 2, partition(np.arange(12), 12)))
@example(learner=LEARNERS[0], data=(wavy(301), wavy(301) ** 2, partition(np.arange(301), 2)))
def test_validate_corners(learner, data):
    """It holds for leave-one-out, one fold, folds that skip samples, and tiny and huge targets."""
    as_array_or_list(partial(agrees, scale=targets_scale(data[1])), function(learner), *data)


def numbers_in(arguments):
    return {value for argument in arguments for value in np.ravel(argument).tolist()}


@promise("cross_validate", cases=15)
@given(data=ordinary_folds())
def test_validate_does_not_leak(data):
    """No model is shown the targets that it is scored on."""
    x, y, folds = data
    learner = function("lambda x_train, y_train, x_val: np.add(x_val, 1.0)")
    error = validated(learner, x, y, folds)
    held_out = [set(y[held].tolist()) for _, held in folds]
    for shown in map(numbers_in, learner.calls):
        require(
            any(shown.isdisjoint(targets) for targets in held_out),
            "One call to fit_predict was shown validation targets from every fold.",
            mistake="shows_validation_targets",
        )
    for train, _ in folds:
        require(
            any(numbers_in(call[1:2]) == set(y[train].tolist()) for call in learner.calls),
            f"No model was trained on just the targets at the training indices {train.tolist()}.",
        )
    assert_close(error, np.mean([np.mean((y - x - 1)[held] ** 2) for _, held in folds]), "the error")


@st.composite
def ordinary_candidates(draw):
    count = draw(st.integers(2, 8))
    return np.sort(draw(generators()).choice(np.arange(1, 16), count, replace=False)), draw(
        arrays(count, 0, 5)
    )


@st.composite
def any_candidates(draw):
    count, rng = draw(st.integers(1, 8)), draw(generators())
    errors = rng.integers(0, 3, count) * draw(magnitudes(1e-20, 1e20))
    if rng.random() < 0.3:
        errors = np.abs(draw(awkward_arrays(count)))
    return rng.choice(20, count, replace=False), errors


def listed(degrees, errors):
    return example(candidates=(np.array(degrees), np.array(errors, dtype=float)))


def selection_agrees(degrees, errors):
    least = reference.select_degree(np.array(degrees), np.array(errors))
    expect(degrees, errors, returns=least)


@core("select_degree")
@given(candidates=ordinary_candidates())
def test_select_ordinary(candidates):
    """It picks the degree with the least error."""
    as_array_or_list(selection_agrees, *candidates, last=2)


@corner("select_degree")
@given(candidates=any_candidates())
@listed([4], [0.3])
@listed([0, 1, 2], [0.1, 0.5, 0.3])
@listed([3, 0, 1], [0.5, 0.0, 0.3])
@listed([5, 1, 3], [0.1, 0.5, 0.3])
@listed([1, 2, 3], [0.5, 0.2, 0.2])
@listed([7, 2, 5, 1], [0.2, 0.2, 0.2, 0.9])
@listed([3, 0, 2], [0.0, 0.0, 0.0])
@listed([1, 2, 3], [np.nextafter(0.25, 1), 0.25, 0.7])
@listed([1, 2, 3], [3e-30, 1e-30, 2e-30])
@listed([1, 2, 3], [3e30, 1e30, 2e30])
@listed(range(300), np.abs(np.arange(300) - 270))
def test_select_corners(candidates):
    """It holds for one degree, any order, exact ties, near ties, and tiny and huge errors."""
    as_array_or_list(selection_agrees, *candidates, last=2)


@promise("select_degree", cases=20)
@given(candidates=ordinary_candidates())
def test_select_finds_the_bottom(candidates):
    """It finds the bottom of a U-shaped curve, wherever that is."""
    degrees, errors = candidates
    bottom = int(degrees[np.argmax(errors)])
    curve = errors[0] + (degrees - bottom) ** 2
    as_array_or_list(partial(expect, returns=bottom), degrees, curve, last=2)
