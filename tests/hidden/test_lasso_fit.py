"""lasso_fit iterates and may have many minimisers, so it is judged by its objective and its zeros."""

import numpy as np
from hypothesis import assume, example, given
from hypothesis import strategies as st

from grader.testing import core, corner, promise, require, student
from grader.testing.strategies import generators

# A drawn problem counts as quickly solved if plain ISTA settles to ten digits within this many steps.
MOST_STEPS = 300
# FISTA swings, and a usual stopping rule can fire as it turns round, the further out the slower the
# problem. So a drawn problem allows this share of the objective per ISTA step. The listed problems are
# known to hold no such trap, and allow far less.
ALLOWANCE_PER_STEP = 3e-5
CLEARLY_BELOW = 0.9


def objective(w, X, y, lam):
    residuals = y - X @ w
    return residuals @ residuals / (2 * len(y)) + lam * np.abs(w).sum()


def pulls(w, X, y):
    return X.T @ (y - X @ w) / len(y)


def ista(X, y, lam, start=0.0):
    """A minimiser, and the number of steps that it took."""
    step = len(y) / np.linalg.norm(X, 2) ** 2
    w, steps, change = np.zeros(X.shape[1]) + start, 0, np.inf
    while change > 1e-10 * np.abs(w).max() and steps <= 2 * MOST_STEPS:
        moved = w + step * pulls(w, X, y)
        moved -= moved.clip(-step * lam, step * lam)
        w, steps, change = moved, steps + 1, np.abs(moved - w).max()
    return w, steps


def solved(X, y, lam, allowance=3e-5):
    """A case: the problem, a minimiser, and the share by which an answer may exceed its objective."""
    X, y = np.array(X, dtype=float), np.array(y, dtype=float)
    return X, y, lam, ista(X, y, lam)[0], allowance


def ordinary(rng, n, d):
    """(X, y, lam) with correlated columns of unequal length, and some weights that matter."""
    shared = rng.uniform(0, 1) * rng.normal(size=(n, 1))
    X = ((rng.normal(size=(n, d)) + shared) * rng.uniform(1, 2, d)).round(1)
    truth = rng.uniform(4, 12, d) * rng.choice([-1, 1], d) * (rng.permutation(d) < rng.integers(1, d + 1))
    y = (X @ truth + 3 * rng.normal(size=n) + 2).round(1)
    return X, y, float(f"{np.abs(X.T @ y).max() / n * rng.uniform(0.2, 0.75) ** 2:.2g}")


@st.composite
def problems(draw, rows=(5, 12), columns=(2, 5), awkward=False):
    rng = draw(generators())
    X, y, lam = ordinary(rng, draw(st.integers(*rows)), draw(st.integers(*columns)))
    assume(lam > 0.5)
    if awkward:
        column = rng.integers(X.shape[1])
        extra = [0 * X[:, column], X[:, column], np.ones(len(y)), X[:, column] / 100][rng.integers(4)]
        X = np.insert(X, rng.integers(X.shape[1] + 1), extra, axis=1)
    best, steps = ista(X, y, lam)
    # Some solvers start from least squares, which lies far away when X is nearly singular.
    steps = max(steps, ista(X, y, lam, start=np.linalg.lstsq(X, y)[0])[1])
    assume(steps <= MOST_STEPS)
    return X, y, lam, best, ALLOWANCE_PER_STEP * steps


def weights(X, y, lam):
    w, d = student(X, y, lam), X.shape[1]
    require(
        isinstance(w, np.ndarray) and w.shape == (d,) and w.dtype.kind in "iuf",
        f"It should return the weights alone, as an array of shape ({d},).",
    )
    require(
        np.isfinite(w).all(),
        "Some of its weights are nan or infinite. Look for a division by zero, or steps too long for this X.",
    )
    return w


def weaker_convention(w, X, y, lam):
    """The mistake whose weaker penalty w has converged to, however loosely, if there is one."""
    n, held = len(y), (pulls(w, X, y) * np.sign(w))[w != 0]
    divisors = {"lam_halved": 2, "lam_against_the_sum": n, "lam_against_the_whole_sum": 2 * n}
    if n > 2 and len(held) > 1:
        for mistake, divisor in divisors.items():
            if np.abs(held * divisor / lam - 1).max() < 0.03:
                return mistake
    return None


def judge(X, y, lam, best, allowance):
    w = weights(X, y, lam)
    removed = np.abs(pulls(best, X, y)) < CLEARLY_BELOW * lam
    reached, least = objective(w, X, y, lam), objective(best, X, y, lam)
    low_enough = reached <= least * (1 + allowance)
    if low_enough and not w[removed].any():
        return
    mistake = weaker_convention(w, X, y, lam)
    # Right in all but its zeros, and every one of those a near miss.
    if removed.any() and w[removed].all() and np.abs(w - best).max() < 0.01 * np.abs(best).max():
        mistake = mistake or "subgradient_descent"
    for j in np.flatnonzero(removed):
        require(w[j] == 0, f"w[{j}] is {w[j]:.3g}, but at the minimum it is exactly 0.", mistake)
    shown = ", ".join(f"{pull:.4g}" for pull in pulls(w, X, y))
    require(
        low_enough,
        f"Its weights have the objective {reached:.8g}, but the least is {least:.8g}. The data's pulls on "
        f"them are {shown}. At a minimum no pull exceeds lam in size, and only a zero weight has less.",
        mistake,
    )


SMALL_X = np.array([[2.0, 1.0, 0.5], [-1.0, 2.0, 1.0], [0.5, -1.5, 1.0], [1.0, 1.0, -2.0], [2.0, 0.0, 1.0]])
SMALL_Y = np.array([12.0, -19.0, 14.0, 3.0, 15.0])
# Two columns that nearly agree: a handful of sweeps is not enough here.
ALIKE_X = np.array([[2.0, 1.5], [1.0, 1.6], [-2.0, -1.4], [-1.0, -1.7], [1.5, 0.9]])
ALIKE_Y = np.array([13.0, -9.0, -15.0, 12.0, 14.0])
LARGE_X = np.random.default_rng(0).normal(size=(60, 12)).round(1)
LONG_X = np.random.default_rng(1).normal(size=(130, 2)).round(1)


@core("lasso_fit")
@given(case=problems())
@example(case=solved(SMALL_X, SMALL_Y, 9.0, allowance=1e-5))
@example(case=solved(ALIKE_X, 5 * ALIKE_Y, 2.5, allowance=2e-4))
def test_fit(case):
    """It reaches the least objective, with exact zeros for the weights that the penalty removes."""
    judge(*case)


@corner("lasso_fit", cases=10)
@given(case=problems(rows=(1, 6), columns=(1, 6), awkward=True))
@example(case=solved([[2.0]], [-15.0], 3.0))
@example(case=solved(SMALL_X[:1], 10 * SMALL_Y[:1], 60.0, allowance=3e-4))
@example(case=solved(SMALL_X[:, :1], SMALL_Y, 2.0))
@example(case=solved(SMALL_X.T, 10 * SMALL_Y[:3], 30.0))
@example(case=solved(SMALL_X * [1, 0, 1], SMALL_Y, 2.0))
@example(case=solved(SMALL_X[:, [0, 1, 0]], SMALL_Y, 2.0))
@example(case=solved(SMALL_X, 0 * SMALL_Y, 2.0))
@example(case=solved(SMALL_X, SMALL_Y, 1e6))
@example(case=solved(SMALL_X, SMALL_Y, 1e-6, allowance=2e-3))
@example(case=solved([[2.0, 0.0], [0.0, 2.0]], [20.0, 6.0], 6.0))
@example(case=solved(100 * SMALL_X, 100 * SMALL_Y, 2e4))
@example(case=solved(SMALL_X / 20, 10 * SMALL_Y, 1.0))
@example(case=solved([[300.0], [-400.0]], [30.0, -20.0], 200.0, allowance=1e-4))
# A weight of 0.0008. Cutting it to zero multiplies the objective by 9; stopping at moves of 1e-4, by 1.1.
@example(case=solved([[30.0], [-40.0]], [0.03, -0.03], 0.05, allowance=1.0))
# Weights below 1 that settle slowly: a stop at moves of 1e-2 is too early, and one at 1e-3 is not.
@example(case=solved(3 * ALIKE_X, ALIKE_Y / 10, 0.15, allowance=1e-2))
@example(case=solved(ALIKE_X, 5 * ALIKE_Y, 0.5, allowance=5e-4))
@example(case=solved(LONG_X, LONG_X[:, 0] * np.arange(130), 4.0))
@example(case=solved(LARGE_X, LARGE_X[:, -3:] @ [20.0, -30.0, 15.0] + 10, 4.0, allowance=1e-4))
def test_fit_corners(case):
    """It holds for one sample, wide X, zero, repeated or similar columns, small weights, and any lam."""
    judge(*case)


@promise("lasso_fit", cases=5)
@given(case=problems())
def test_first_weight_enters_at_the_largest_pull(case):
    """Every weight is zero once lam exceeds every column's pull, and not while it is below."""
    X, y = case[:2]
    largest = float(np.abs(X.T @ y).max() / len(y))
    require(not weights(X, y, 1.2 * largest).any(), "With lam above every pull, all weights should be 0.")
    require(weights(X, y, 0.8 * largest).any(), "With lam below the largest pull, not all weights are 0.")
