"""A polynomial through noisy points.

Raise the degree, and compare the fit with the points and with the sine. Then add points.
"""

from typing import Any

import numpy as np

from grader.figures import Axis, Line, Panel, Picture, Points, Slider

NEEDS = ("fit_polynomial", "predict_polynomial")
SLIDERS = (
    Slider("degree", "Degree", range(10), 3),
    Slider("points", "Points", (10, 12, 15, 20, 30, 50, 100), 10),
    Slider("noise", "Noise σ", [twentieths / 20 for twentieths in range(11)], 0.25),
)

GRID = np.linspace(0, 1, 200)
TRUTH = np.sin(2 * np.pi * GRID)


def draw(answers: Any, degree: int, points: int, noise: float) -> Picture:
    x = np.linspace(0, 1, points)
    y = np.sin(2 * np.pi * x) + noise * np.random.default_rng(4).normal(size=points)
    w = answers.fit_polynomial(x, y, degree)
    fit, fitted = answers.predict_polynomial.each([(w, GRID), (w, x)])
    marks: list[Line | Points] = [
        Line(GRID, TRUTH, "sin 2πx", colour="grey", style="dashed"),
        Line(GRID, fit, "fit", colour="orange"),
        Points(x, y, "data", colour="blue"),
    ]
    return Picture(
        [Panel(f"Degree {degree}", Axis("x", -0.02, 1.02), Axis("y", -2.5, 2.5), marks)],
        f"On average, the fit of degree {degree} is {np.abs(fitted - y).mean():.2f} from the {points} points "
        f"and {np.abs(fit - TRUTH).mean():.2f} from the sine. "
        f"Its largest weight has a size of {np.abs(w).max():,.1f}.",
    )
