from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.testing import function
from grader.testing.comparison import outcome_difference
from grader.testing.literals import as_code
from grader.testing.strategies import arrays, magnitudes, matrices, reals
from grader.testing.trial import local_runner
from grader.wire.messages import Outcome
from grader.wire.values import encode

seeded = settings(derandomize=True, deadline=None, database=None)


def accepted(got, expected, scale=0.0):
    (outcome,) = local_runner(lambda: got)([encode(())], [])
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
    ],
)
def test_a_different_answer_is_refused(got, expected):
    assert not accepted(got, expected)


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
