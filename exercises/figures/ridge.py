"""Polynomials through 30 noisy points of a sine: by degree, by penalty, and with a predictive band."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

NEEDS = ("ridge_with_intercept", "prior_var_from_alpha", "linear_posterior", "linear_predictive")
SIZE = (13, 5)

NOISE_VAR = 0.04
DEGREE = 15
BAND_ALPHA = 0.001
GRID = np.linspace(0, 1, 100)
TRUTH = np.sin(2 * np.pi * GRID)
STYLES = (("#0072B2", "-"), ("#009E73", "--"), ("#D55E00", "-."), ("#CC79A7", ":"))


def draw(figure: FigureBase, answers: Any) -> None:
    rng = np.random.RandomState(0)
    x = np.sort(rng.rand(30))
    y = np.sin(2 * np.pi * x) + NOISE_VAR**0.5 * rng.randn(30)
    panels = figure.subplots(1, 3, sharey=True)
    _draw_degrees(panels[0], x, y)
    _draw_penalties(panels[1], x, y, answers)
    _draw_band(panels[2], x, y, answers)
    for ax in panels:
        ax.plot(GRID, TRUTH, color="0.55", linewidth=1, zorder=1)
        ax.plot(x, y, "o", color="black", markersize=3)
        ax.set(xlabel="x", ylim=(-2, 2))
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.14), fontsize="small", frameon=False)
    panels[0].set_ylabel("y (the thin grey curve is the truth)")


def _powers(x: np.ndarray, degree: int = DEGREE) -> np.ndarray:
    return np.polynomial.polynomial.polyvander(x, degree)


def _draw_fit(ax: Axes, curve: np.ndarray, label: str, style: int) -> None:
    colour, dashes = STYLES[style]
    error = np.square(curve - TRUTH).mean()
    ax.plot(GRID, curve, dashes, color=colour, linewidth=2, label=f"{label}: error {error:.3g}")


def _draw_degrees(ax: Axes, x: np.ndarray, y: np.ndarray) -> None:
    for style, degree in enumerate((1, 4, DEGREE)):
        # The normal equations lose degree 15 to rounding, so this baseline comes from NumPy.
        fit = np.polynomial.Polynomial.fit(x, y, degree)
        _draw_fit(ax, fit(GRID), f"degree {degree}", style)
    ax.set_title("No penalty")


def _draw_penalties(ax: Axes, x: np.ndarray, y: np.ndarray, answers: Any) -> None:
    for style, alpha in enumerate((0.001, 0.01, 0.1, 1.0)):
        intercept, w = answers.ridge_with_intercept(_powers(x)[:, 1:], y, alpha)
        label = f"alpha {alpha:g}, prior variance {answers.prior_var_from_alpha(NOISE_VAR, alpha):.3g}"
        _draw_fit(ax, intercept + _powers(GRID)[:, 1:] @ w, label, style)
    ax.set_title(f"Degree {DEGREE} with a penalty")


def _draw_band(ax: Axes, x: np.ndarray, y: np.ndarray, answers: Any) -> None:
    prior_var = answers.prior_var_from_alpha(NOISE_VAR, BAND_ALPHA)
    mean, cov = answers.linear_posterior(_powers(x), y, NOISE_VAR, prior_var)
    beyond = np.linspace(-0.15, 1.1, 200)
    means, variances = answers.linear_predictive(_powers(beyond), mean, cov, NOISE_VAR)
    reach = 2 * np.sqrt(variances)
    colour = STYLES[0][0]
    ax.plot(beyond, means, color=colour, linewidth=2, label="predictive mean")
    ax.fill_between(
        beyond, means - reach, means + reach, color=colour, alpha=0.2, label="2 standard deviations"
    )
    ax.set_title(f"A new observation, prior variance {prior_var:.3g}")
