from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes
from hypothesis.extra.numpy import arrays as numpy_arrays

from grader.cases.calls import Call, Error, LocalAnswer, Outcome
from grader.cases.comparison import difference, outcome_difference
from grader.cases.literals import as_code
from grader.cases.values import encode
from grader.testing import function
from grader.testing.strategies import arrays, magnitudes, matrices, reals

seeded = settings(derandomize=True, deadline=None, database=None)


def accepted(got, expected, scale=0.0):
    (outcome,) = LocalAnswer(lambda: got).run([Call(encode(()))])
    return not outcome_difference(outcome, Outcome(encode(expected)), scale)


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (np.float32(0.5), 0.5),
        (np.array(0.5), 0.5),
        (Fraction(1, 2), 0.5),
        (Decimal("0.5"), 0.5),
        (np.longdouble(0.5), 0.5),
        (0.5 + 0j, 0.5),
        (1, 1.0),
        (1 + 9e-7, 1.0),
        (-np.inf, -np.inf),
        ((1, 2), np.array([1.0, 2.0])),
        (np.array([1.0, 2.0]), (1.0, 2.0)),
        (np.array([1, 2], dtype=object), np.array([1.0, 2.0])),
        ([np.ones(2), [1, 1]], np.ones((2, 2))),
        ([1.0, [2.0, 3.0]], (1.0, np.array([2.0, 3.0]))),
        (np.array([1e-17, 1.0]), np.array([0.0, 1.0])),
        ([], np.zeros(0)),
    ],
)
def test_the_same_answer_in_another_form_is_accepted(got, expected):
    assert accepted(got, expected)


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        ([], 0.3),
        (0, np.zeros(3)),
        (np.ones((1, 1)), np.ones(1)),
        ([0.5], 0.5),
        (1e-9, 5e-9),
        (1 + 2e-6, 1.0),
        (np.nan, np.nan),
        (np.inf, -np.inf),
        (-1e308, -np.inf),
        (np.array([np.nan, 1.0]), np.ones(2)),
        ("0.5", 0.5),
        (None, 0.0),
        (0.5 + 0.1j, 0.5),
        (10**400, 1.0),
        ((1.0, 2.0, 3.0), (1.0, 2.0)),
        ({0: 1.0, 1: 2.0}, (1.0, 2.0)),
        ((1e9, 1.001), (1e9, 1.0)),
        (np.ones((3, 2)), np.ones((2, 3))),
        (np.ones((2, 3)).view(np.int64), np.ones((2, 3))),
    ],
)
def test_a_different_answer_is_refused(got, expected):
    assert not accepted(got, expected)


@seeded
@given(st.data(), st.sampled_from([0.0, 1e4]), st.sampled_from([1e-6, 1e-3]))
def test_values_agree_by_the_documented_formula(data, scale, rtol):
    expected = data.draw(numpy_arrays(float, array_shapes(max_side=3), elements=st.floats(-1e9, 1e9)))
    nudges = st.sampled_from([0.0, 1e-12, 9e-7, 1.1e-6, -1.1e-6, 1e-4, 1.0, np.nan])
    got = expected * (1 + data.draw(numpy_arrays(float, expected.shape, elements=nudges)))
    got += data.draw(st.sampled_from([0, 0, 1e-6]))
    allowed = rtol * abs(expected) + 1e-9 * max(scale, abs(expected).max())
    assert (difference(got, expected, scale, rtol) is None) == (abs(got - expected) <= allowed).all()


def test_an_error_beside_the_right_value_is_refused():
    assert outcome_difference(
        Outcome(encode(1.0), Error("ValueError", "ValueError", "")), Outcome(encode(1.0))
    )


def test_a_difference_says_which_part_it_is_in():
    found = difference((1.0, (2.0, np.nan)), (1.0, (2.0, 3.0)))
    assert (
        found.sentence() == "The result has, in part 2 of 2, in part 2 of 2, nan or inf where it should not."
    )


def test_a_true_zero_is_judged_on_the_problem_s_scale():
    assert accepted(1e-13, 0.0, scale=1.0) and not accepted(1e-13, 0.0, scale=1e-6)


def test_arguments_print_as_code_that_gives_them_back():
    arguments = (np.array([[0.1 + 0.2, -np.inf]]), np.arange(2), [(1,)], np.random.default_rng(7))
    assert encode(eval(as_code(arguments))) == encode(arguments)
    assert eval(as_code(function("lambda w: A @ w", A=2 * np.eye(2))))(np.ones(2)).tolist() == [2, 2]


@seeded
@given(st.data(), st.integers(1, 6), st.integers(1, 6))
def test_strategies_keep_their_promises(data, rows, columns):
    matrix = data.draw(matrices(rows, columns, condition=50))
    assert matrix.shape == (rows, columns) and np.linalg.cond(matrix) <= 50 * (1 + 1e-9)
    first, second = data.draw(arrays(6, -1, 2)), data.draw(arrays(6, -1, 2))
    assert len(set(first)) == 6 and first.all() and first.min() > -1 and first.max() < 2
    assert not np.array_equal(first, second)
    assert 0 < data.draw(reals(0, 1)) < 1 and 1e-9 < data.draw(magnitudes(1e-9, 1e9)) < 1e9
