"""Many fits, and the parts of their error.

Each thin curve is fitted to its own 16 noisy points of a sine. Bias is the gap between their average and
the truth, and variance is their scatter.
"""

import functools
from typing import Any

import numpy as np
from numpy.polynomial.chebyshev import chebfit, chebval

from grader.figures import Axis, Line, Panel, Picture, Slider, Vertical

NEEDS = ("decompose_error",)
DEGREES = range(12)
SLIDERS = (
    Slider("degree", "Degree", DEGREES, 3),
    Slider("noise", "Noise σ", [tenths / 10 for tenths in range(9)], 0.4),
)

PAIRS, SAMPLES, FITS_SHOWN = 50, 16, 25
X_TEST = np.linspace(0.04, 0.96, 60)
TRUTH = np.sin(2 * np.pi * X_TEST)


def draw(answers: Any, degree: int, noise: float) -> Picture:
    parts = answers.decompose_error.each((_predictions(each, noise), TRUTH, noise**2) for each in DEGREES)
    bias2, variance, floor, total = np.transpose(parts)
    predictions = _predictions(degree, noise)
    fits = [
        Line(X_TEST, predictions[:FITS_SHOWN], "one fit", colour="blue", style="thin"),
        Line(X_TEST, predictions.mean(axis=0), "average fit", colour="orange"),
        Line(X_TEST, TRUTH, "truth", style="dashed"),
    ]
    errors: list[Line | Vertical] = [
        Line(DEGREES, bias2, "bias²", colour="orange", style="dashed"),
        Line(DEGREES, variance, "variance", colour="blue", style="dash-dot"),
        Line(DEGREES, floor, "noise", colour="grey", style="dotted"),
        Line(DEGREES, total, "total"),
        Vertical(degree, "this degree"),
    ]
    return Picture(
        [
            Panel(f"Fits of degree {degree}", Axis("x", 0, 1), Axis("y", -2, 2), fits),
            Panel(
                "Error at each degree",
                Axis("degree", -0.3, 11.3),
                Axis("mean squared error", -0.02, 1.3),
                errors,
            ),
        ],
        f"At degree {degree}, the squared bias is {bias2[degree]:.3f}, the variance is "
        f"{variance[degree]:.3f} and the noise is {floor[degree]:.3f}. "
        f"The total is {total[degree]:.3f}, and is least at degree {total.argmin()}.",
    )


def _predictions(degree: int, noise: float) -> np.ndarray:
    """Each data set has a twin with the opposite noise. Noise left in the average would count as bias."""
    of_wave, of_noise = _separate_fits(degree)
    return np.vstack([of_wave + noise * of_noise, of_wave - noise * of_noise])


@functools.cache
def _separate_fits(degree: int) -> np.ndarray:
    """A fit is linear in its targets, so wave and noise are fitted apart, once for all noise levels."""
    rng = np.random.default_rng(0)
    xs = (np.arange(SAMPLES) + rng.random((PAIRS, SAMPLES))) / SAMPLES
    targets = np.stack([np.sin(2 * np.pi * xs), rng.normal(size=xs.shape)], axis=-1)
    weights = [chebfit(2 * x - 1, y, degree) for x, y in zip(xs, targets, strict=True)]
    return chebval(2 * X_TEST - 1, np.stack(weights, axis=-1))
