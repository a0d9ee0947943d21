"""Polynomials of degree 0, 1, 3 and 9 on ten noisy points of a sine."""

from typing import Any

import numpy as np
from matplotlib.figure import FigureBase

NEEDS = ("polynomial_features", "half_sse", "fit_polynomial", "predict_polynomial")

VERDICTS = {0: "too stiff", 1: "too stiff", 3: "follows the sine", 9: "follows the noise"}


def draw(figure: FigureBase, answers: Any) -> None:
    x = np.linspace(0, 1, 10)
    y = np.sin(2 * np.pi * x) + 0.25 * np.random.default_rng(4).normal(size=len(x))
    grid = np.linspace(0, 1, 300)

    panels = figure.subplots(1, len(VERDICTS), sharey=True)
    for ax, (degree, verdict) in zip(panels, VERDICTS.items(), strict=True):
        w = answers.fit_polynomial(x, y, degree)
        loss = answers.half_sse(w, answers.polynomial_features(x, degree), y)
        ax.plot(grid, np.sin(2 * np.pi * grid), "--", color="0.45", label="sin 2πx")
        ax.plot(grid, answers.predict_polynomial(w, grid), color="#D55E00", linewidth=2, label="fit")
        ax.plot(x, y, "o", color="#0072B2", label="data")
        ax.set(title=f"Degree {degree}: {verdict}", xlabel="x", ylim=(-3, 3))
        summary = f"half SSE {loss:.2g}\nlargest |w| {np.abs(w).max():.2g}"
        ax.text(0.04, 0.03, summary, transform=ax.transAxes)
    panels[0].set_ylabel("y")
    panels[0].legend(loc="upper right")
