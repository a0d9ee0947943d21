"""A polynomial with a penalty.

The data are 30 noisy points of a sine, so α = 30λ. The features are the powers of 2x − 1, which suffer less
from rounding than those of x.
"""

import functools
from typing import Any

import numpy as np
from numpy.polynomial.polynomial import polyvander

from grader.figures import Axis, Line, Panel, Picture, Points, Slider, Vertical

NEEDS = ("ridge_with_intercept",)
LAMS = [float(f"{digit}e{power}") for power in range(-12, 1) for digit in (1, 3)]
SLIDERS = (Slider("degree", "Degree", range(1, 16), 15), Slider("lam", "Penalty λ", LAMS, 1e-10))

SAMPLES = 30
RANDOM = np.random.RandomState(0)
X = np.sort(RANDOM.rand(SAMPLES))
Y = np.sin(2 * np.pi * X) + 0.2 * RANDOM.randn(SAMPLES)
GRID = np.linspace(0, 1, 200)
TRUTH = np.sin(2 * np.pi * GRID)


def draw(answers: Any, degree: int, lam: float) -> Picture:
    curves, misses, largest = _fits(answers, degree)
    errors, now = np.square(curves - TRUTH).mean(axis=1), LAMS.index(lam)
    fit: list[Line | Points] = [
        Line(GRID, TRUTH, "truth", colour="grey", style="dashed"),
        Line(GRID, curves[now], "fit", colour="orange"),
        Points(X, Y, "data", colour="blue"),
    ]
    by_penalty: list[Line | Vertical] = [
        Line(LAMS, errors, "from the truth", colour="orange"),
        Line(LAMS, misses, "from the data", colour="blue", style="dash-dot"),
        Vertical(lam, "this λ"),
    ]
    penalty = Axis("penalty λ", LAMS[0] / 2, LAMS[-1] * 2, log=True)
    return Picture(
        [
            Panel(f"Degree {degree}", Axis("x", 0, 1), Axis("y", -2, 2), fit),
            Panel(
                "Error at each penalty", penalty, Axis("mean squared error", 1e-3, 100, log=True), by_penalty
            ),
        ],
        f"The fit's mean squared error is {errors[now]:.3f} from the truth and {misses[now]:.3f} from "
        f"the data. Its largest weight has a size of {largest[now]:,.2f}. "
        f"The best λ for this degree gives {errors.min():.3f} from the truth.",
    )


@functools.lru_cache(maxsize=16)
def _fits(answers: Any, degree: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each penalty: the curve, its error on the data, and its largest weight."""
    powers = polyvander(2 * X - 1, degree)
    fits = answers.ridge_with_intercept.each((powers[:, 1:], Y, SAMPLES * lam) for lam in LAMS)
    weights = np.array([[intercept, *w] for intercept, w in fits])
    misses = np.square(weights @ powers.T - Y).mean(axis=1)
    return weights @ polyvander(2 * GRID - 1, degree).T, misses, np.abs(weights[:, 1:]).max(axis=1)
