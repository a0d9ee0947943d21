"""A coin's likelihood as the tosses grow, and the normal density with its bands."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

NEEDS = ("bernoulli_log_likelihood", "bernoulli_mle", "gaussian_pdf", "normal_coverage")

TOSSES = [(7, 3, "#E69F00", ":"), (70, 30, "#009E73", "--"), (700, 300, "#0072B2", "-")]


def draw(figure: FigureBase, answers: Any) -> None:
    left, right = figure.subplots(1, 2)
    _draw_coin(left, answers)
    _draw_normal(right, answers)


def _draw_coin(ax: Axes, answers: Any) -> None:
    thetas = np.linspace(0.002, 0.998, 499)
    for heads, tails, colour, style in TOSSES:
        logs = np.array([answers.bernoulli_log_likelihood(theta, heads, tails) for theta in thetas.tolist()])
        label = f"{heads} heads in {heads + tails}"
        ax.plot(thetas, np.exp(logs - logs.max()), color=colour, linestyle=style, linewidth=2, label=label)
    estimate = answers.bernoulli_mle(*TOSSES[0][:2])
    ax.axvline(estimate, color="black", linewidth=0.8, label=f"MLE = {estimate:.3g}")
    ax.set(title="More tosses, a sharper likelihood", xlabel="θ", ylabel="likelihood / its peak")
    ax.legend(loc="upper left")


def _draw_normal(ax: Axes, answers: Any) -> None:
    x = np.arange(-400, 401) / 100
    density = answers.gaussian_pdf(x, 0.0, 1.0)
    for k, colour in [(1, "#2171B5"), (2, "#6BAED6"), (3, "#C6DBEF")]:
        label = f"within {k}σ: {answers.normal_coverage(float(k)):.2%}"
        ax.fill_between(x, density, where=np.abs(x) <= k, color=colour, zorder=-k, label=label)
    ax.plot(x, density, color="black")
    ax.set(title="The 68-95-99.7 rule", xlabel="distance from the mean, in σ", ylabel="density")
    ax.legend(loc="upper left")
