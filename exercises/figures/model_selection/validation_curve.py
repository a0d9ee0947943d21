"""Choosing a degree without the test data.

Cross-validation uses five folds of the training points, and the test error uses 1,000 new points. A ring
marks the degree that is chosen.
"""

import functools
from typing import Any

import numpy as np
from numpy.polynomial.chebyshev import chebfit, chebval, chebvander

from grader.figures import Axis, Line, Panel, Picture, Points, Slider, Vertical

NEEDS = ("polynomial_errors", "k_fold", "cross_validate", "select_degree")
DEGREES = np.arange(16)
SLIDERS = (
    Slider("degree", "Degree", DEGREES.tolist(), 12),
    Slider("points", "Points", (25, 30, 40, 60, 100, 200), 30),
)

TEST_SAMPLES, NOISE_STD, FOLDS = 1000, 0.2, 5
GRID = np.linspace(0, 1, 200)


def draw(answers: Any, degree: int, points: int) -> Picture:
    x, y = _sample(points, seed=0)
    train, test, validation = _errors(answers, points)
    chosen = int(answers.select_degree(DEGREES, validation))
    fit: list[Line | Points] = [
        Points(x, y, "training data", colour="blue"),
        Line(GRID, np.sin(2 * np.pi * GRID), "truth", colour="grey", style="dashed"),
        Line(GRID, _fit_predict(degree, x, y, GRID), "fit", colour="orange"),
    ]
    errors: list[Line | Points | Vertical] = [
        Line(DEGREES, train, "training", colour="blue", style="dash-dot"),
        Line(DEGREES, test, "test", colour="orange"),
        Line(DEGREES, validation, "cross-validation", colour="green", style="dashed"),
        Points(chosen, validation[chosen], "chosen", shape="ring"),
        Vertical(degree, "this degree"),
    ]
    error = Axis("mean squared error", 0.01, 10, log=True)
    return Picture(
        [
            Panel(f"Degree {degree}", Axis("x", 0, 1), Axis("y", -2, 2), fit),
            Panel("Error at each degree", Axis("degree", -0.4, 15.4), error, errors),
        ],
        f"With {points} points, degree {degree} has a training error of {train[degree]:,.3f}, "
        f"a cross-validation error of {validation[degree]:,.3f} and a test error of {test[degree]:,.3f}. "
        f"Cross-validation chooses degree {chosen}, whose test error is {test[chosen]:.3f}.",
    )


def _sample(points: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.RandomState(seed)
    x = np.sort(random.rand(points))
    return x, np.sin(2 * np.pi * x) + NOISE_STD * random.randn(points)


def _fit_predict(degree: int, x: np.ndarray, y: np.ndarray, x_new: np.ndarray) -> np.ndarray:
    return chebval(2 * np.asarray(x_new) - 1, chebfit(2 * np.asarray(x) - 1, y, degree))


@functools.lru_cache(maxsize=8)
def _errors(answers: Any, points: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    (x, y), (x_test, y_test) = _sample(points, seed=0), _sample(TEST_SAMPLES, seed=1)
    # Moving x to [-1, 1] changes no fit, and keeps the normal equations accurate at degree 15.
    train, test = answers.polynomial_errors(2 * x - 1, y, 2 * x_test - 1, y_test, DEGREES)
    folds = [tuple(map(np.asarray, pair)) for pair in answers.k_fold(points, FOLDS, np.random.default_rng(0))]
    methods = [functools.partial(_fit_predict, degree) for degree in DEGREES.tolist()]
    return train, test, np.array([answers.cross_validate(method, x, y, folds) for method in methods])
