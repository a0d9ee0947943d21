"""The lasso's path, and ridge's.

Each line follows one of eight weights as λ grows. Only three of the features matter. A ring marks a weight
that is exactly zero.
"""

import functools
from typing import Any

import numpy as np

from grader.figures import Axis, Line, Mark, Panel, Picture, Points, Slider, Vertical

NEEDS = ("lasso_fit",)
LAMS = [
    float(f"{digits}e{power}") for power in (-2, -1, 0) for digits in (1, 1.3, 1.6, 2, 2.5, 3, 4, 5, 6, 8)
]
LAMS += [10.0, 15.0, 20.0, 30.0]
SLIDERS = (Slider("lam", "Penalty λ", LAMS, 0.6),)

SAMPLES = 40
TRUE_WEIGHTS = np.array([3.0, -2.0, 1.2, 0, 0, 0, 0, 0])
RNG = np.random.default_rng(0)
X = RNG.normal(size=(SAMPLES, len(TRUE_WEIGHTS)))
Y = X @ TRUE_WEIGHTS + 2 * RNG.normal(size=SAMPLES)


def draw(answers: Any, lam: float) -> Picture:
    lasso, ridge, now = _lasso_paths(answers), _ridge_paths(), LAMS.index(lam)
    kept = lasso[:, now] != 0
    return Picture(
        [_panel("Lasso", lasso, now), _panel("Ridge", ridge, now)],
        f"At λ = {lam:g}, the lasso keeps {kept[:3].sum()} of the 3 features that matter, and "
        f"{kept[3:].sum()} of the 5 that do not. Ridge keeps all {np.count_nonzero(ridge[:, now])}. "
        f"The weight whose true value is 3 is {abs(lasso[0, now]):.2f} under the lasso "
        f"and {ridge[0, now]:.2f} under ridge.",
    )


def _panel(method: str, paths: np.ndarray, now: int) -> Panel:
    weights, lam = paths[:, now], LAMS[now]
    marks: list[Mark] = [
        Line(LAMS, paths[0], "true weight 3", colour="blue"),
        Line(LAMS, paths[1], "−2", colour="orange", style="dashed"),
        Line(LAMS, paths[2], "1.2", colour="green", style="dash-dot"),
        Line(LAMS, paths[3:], "0", style="thin"),
        Vertical(lam),
        Points(lam, weights[weights != 0]),
        Points(lam, weights[weights == 0], shape="ring"),
    ]
    title = f"{method}: {np.sum(weights == 0)} of 8 weights at zero"
    return Panel(title, Axis("penalty λ", 0.008, 38, log=True), Axis("weight", -2.5, 3.5), marks)


@functools.lru_cache(maxsize=1)
def _lasso_paths(answers: Any) -> np.ndarray:
    return np.transpose([answers.lasso_fit(X, Y, lam) for lam in LAMS])


@functools.cache
def _ridge_paths() -> np.ndarray:
    """Ridge's closed form and gradient are exercises, so this moves each weight to a parabola's vertex."""

    def cost(w: np.ndarray) -> np.ndarray:
        return np.square(w @ X.T - Y).mean(axis=1) + LAMS * np.square(w).sum(axis=1)

    w = np.zeros((len(LAMS), len(TRUE_WEIGHTS)))
    for move in [*np.eye(len(TRUE_WEIGHTS))] * 25:
        below, here, above = cost(w - move), cost(w), cost(w + move)
        w += np.outer((below - above) / (2 * (below - 2 * here + above)), move)
    return w.T
