"""Error against the number of features.

Each error is a geometric mean over 12 draws of the data and of the random features, so that no huge error
swamps the rest.
"""

import functools
from typing import Any

import numpy as np

from grader.figures import Axis, Line, Mark, Panel, Picture, Slider, Vertical

NEEDS = ("relu_features", "double_descent_curve")
SLIDERS = (
    Slider("rows", "Training rows n", (20, 25, 30, 40, 50, 60), 40),
    Slider("noise", "Noise σ", (0, 0.1, 0.2, 0.3, 0.5, 0.7, 1), 0.1),
    Slider("alpha", "Penalty α", (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3), 0),
)

TEST_ROWS, DIMENSION, DRAWS, WIDEST = 100, 8, 12, 300
POOL_ROWS, POOL_FEATURES = 250, 400


def draw(answers: Any, rows: int, noise: float, alpha: float) -> Picture:
    widths = _widths(rows)
    train, plain = _errors(answers, rows, noise, 0)
    test = _errors(answers, rows, noise, alpha)[1] if alpha else np.full(len(widths), np.nan)
    marks: list[Mark] = [
        Line(widths, train, "training", colour="grey", style="dotted"),
        Line(widths, plain, "test", colour="blue"),
        Line(widths, test, "test, with the penalty", colour="orange", style="dashed"),
        Vertical(rows, "p = n"),
    ]
    width, error = Axis("width p", 1, WIDEST, log=True), Axis("mean squared error", 0.05, 400, log=True)
    threshold = widths.index(rows)
    penalised = f" The penalty makes it {test[threshold]:.2f} at width {rows}." if alpha else ""
    return Picture(
        [Panel("Error at each width", width, error, marks)],
        f"With no penalty, the test error is {plain[:threshold].min():.2f} at its lowest before "
        f"the width reaches {rows}, {plain[threshold]:.2f} at that width, "
        f"and {plain[-1]:.2f} at {WIDEST}.{penalised}",
    )


def _widths(rows: int) -> list[int]:
    near = [round(rows * share) for share in (0.45, 0.65, 0.85, 1, 1.15, 1.5, 2.5)]
    return sorted({1, 3, 5, 10, *near, WIDEST})


@functools.lru_cache(maxsize=256)
def _errors(answers: Any, rows: int, noise: float, alpha: float) -> np.ndarray:
    """The training error and the test error at each width."""
    # A private feature for each training row acts as a ridge penalty; the lesson says why.
    private = np.sqrt(alpha) * np.eye(TEST_ROWS + rows, rows if alpha else 0, -TEST_ROWS)
    widths = [private.shape[1] + p for p in _widths(rows)]
    problems = []
    for features, target, errors in _draws(answers):
        F, y = np.hstack([private, features[: len(private)]]), (target + noise * errors)[: len(private)]
        problems.append((F[TEST_ROWS:], y[TEST_ROWS:], F[:TEST_ROWS], y[:TEST_ROWS], widths))
    return np.exp(np.log(answers.double_descent_curve.each(problems)).mean(axis=0))


@functools.lru_cache(maxsize=1)
def _draws(answers: Any) -> list[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """The features, the noiseless targets and the noise of each draw. The test rows come first."""
    rng = np.random.default_rng(3)
    # All draws pick from one pool of rows and features, which an answer written with loops computes in time.
    X = rng.normal(size=(POOL_ROWS, DIMENSION))
    W = rng.normal(size=(DIMENSION, POOL_FEATURES)) / np.sqrt(DIMENSION)
    features = np.vstack(answers.relu_features.each((part, W) for part in np.split(X, 10)))
    target, draws = X[:, 0] + 0.3 * np.sin(2 * X[:, 1]), []
    for _ in range(DRAWS):
        rows, columns = rng.permutation(POOL_ROWS), rng.permutation(POOL_FEATURES)[:WIDEST]
        draws.append((features[np.ix_(rows, columns)], target[rows], rng.normal(size=POOL_ROWS)))
    return draws
