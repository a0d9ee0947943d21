"""Ridge and lasso coefficient paths on data where only three of eight features matter."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

NEEDS = ("lasso_fit",)

SAMPLES = 40
TRUE_WEIGHTS = np.array([3.0, -2.0, 1.2, 0, 0, 0, 0, 0])
STYLES = (("#0072B2", "-"), ("#D55E00", "--"), ("#009E73", "-."))


def draw(figure: FigureBase, answers: Any) -> None:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(SAMPLES, len(TRUE_WEIGHTS)))
    y = X @ TRUE_WEIGHTS + 2 * rng.normal(size=SAMPLES)
    lams = np.geomspace(0.01, 30, 50)
    left, right = figure.subplots(1, 2, sharey=True)
    _draw_paths(left, lams, np.array([_ridge_by_search(X, y, lam) for lam in lams]))
    _draw_paths(right, lams, np.array([answers.lasso_fit(X, y, float(lam)) for lam in lams]))
    left.set(title="Ridge: weights fade, but never vanish", ylabel="weight")
    right.set_title("Lasso: one by one, weights reach exactly zero")
    left.legend(fontsize="small")


def _ridge_by_search(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """Ridge by trial and error, since its closed form and its gradient are exercises."""

    def cost(trials: np.ndarray) -> np.ndarray:
        return np.square(trials @ X.T - y).mean(axis=1) + lam * np.square(trials).sum(axis=1)

    d = X.shape[1]
    w, step, moves = np.zeros(d), 1.0, np.vstack([np.zeros(d), np.eye(d), -np.eye(d)])
    while step > 1e-6:
        best = cost(w + step * moves).argmin()
        w = w + step * moves[best]
        if best == 0:
            step /= 2
    return w


def _draw_paths(ax: Axes, lams: np.ndarray, paths: np.ndarray) -> None:
    for j, (colour, dashes) in enumerate(STYLES):
        ax.plot(
            lams, paths[:, j], dashes, color=colour, linewidth=2, label=f"true weight {TRUE_WEIGHTS[j]:g}"
        )
    irrelevant = ax.plot(lams, paths[:, len(STYLES) :], color="0.45", linewidth=1)
    irrelevant[0].set_label("true weight 0 (five features)")
    for path in paths.T:
        ax.plot(lams[path == 0][:1], path[path == 0][:1], "o", color="black", markersize=4)
    ax.set(xscale="log", xlabel="lam")
    counts = ax.secondary_xaxis("top")
    counts.set_xticks(lams[::7], [str(count) for count in np.count_nonzero(paths[::7], axis=1)])
    counts.set_xlabel("weights that are not zero")
    counts.minorticks_off()
