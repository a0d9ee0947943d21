"""Four optimisers on one least-squares bowl, and three of them racing on a logistic loss."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

NEEDS = ("gradient_descent", "sgd_epoch", "newton", "bfgs_update", "logistic_loss", "logistic_gradient")

Array = np.ndarray
Map = Callable[[Array], Array]

STYLES: dict[str, dict[str, Any]] = {
    "gradient descent": {"color": "#0072B2", "marker": "o"},
    "SGD": {"color": "#E69F00", "marker": ".", "linewidth": 1},
    "Newton": {"color": "#000000", "marker": "s", "linestyle": "--"},
    "BFGS": {"color": "#CC79A7", "marker": "^", "linewidth": 2},
}


def _path(advance: Map, start: Array, steps: int) -> Array:
    points = [start]
    for _ in range(steps):
        points.append(advance(points[-1]))
    return np.array(points)


def _bfgs(answers: Any, gradient: Map, first_step_size: float, d: int) -> Map:
    """One step of BFGS per call. The first is the step that gradient descent takes."""
    estimate = first_step_size * np.eye(d)

    def advance(w: Array) -> Array:
        nonlocal estimate
        slope = gradient(w)
        step = -estimate @ slope
        change = gradient(w + step) - slope
        if step @ change > 0:
            estimate = answers.bfgs_update(estimate, step, change)
        return w + step

    return advance


def _paths(
    answers: Any, gradient: Map, hessian: Map, start: Array, size: float, steps: int
) -> dict[str, Array]:
    return {
        "gradient descent": _path(lambda w: answers.gradient_descent(gradient, w, size, 1), start, steps),
        "Newton": _path(lambda w: answers.newton(gradient, hessian, w, 1), start, steps),
        "BFGS": _path(_bfgs(answers, gradient, size, len(start)), start, steps),
    }


def _draw_bowl(axes: Axes, answers: Any, rng: np.random.Generator) -> None:
    X = rng.normal(size=(30, 2)) @ np.array([[0.7, -0.9], [0.3, 0.25]])
    y = X @ np.array([1.0, 1.0]) + 0.4 * rng.normal(size=len(X))
    best, curvature, start = np.linalg.lstsq(X, y)[0], X.T @ X, np.array([-3.0, -0.5])
    size = 1.8 / np.linalg.norm(curvature, 2)
    paths = _paths(answers, lambda w: curvature @ (w - best), lambda _: curvature, start, size, 15)
    rows = iter(rng.permuted(np.tile(np.arange(len(X)), (6, 1)), axis=1).reshape(-1, 1))
    sgd = _path(lambda w: answers.sgd_epoch(w, X, y, 0.2, next(rows)), start, 6 * len(X))

    grid = np.stack(np.meshgrid(np.linspace(-3.5, 2.5, 150), np.linspace(-3.2, 2.3, 150)), axis=-1)
    height = np.linalg.norm((grid - best) @ X.T, axis=-1)
    axes.contour(grid[..., 0], grid[..., 1], height, levels=20, colors="0.85", linewidths=0.8)
    for name, path in {"SGD": sgd, **paths}.items():
        axes.plot(*path.T, markersize=4, label=name, **STYLES[name])
    axes.plot(*best, "*", color="white", markeredgecolor="black", markersize=13, label="minimum")
    axes.annotate("start", tuple(start), xytext=(-12, 8), textcoords="offset points")
    axes.set(title="Paths on a least-squares loss", xlabel="$w_1$", ylabel="$w_2$")
    axes.set(xlim=(-3.5, 2.5), ylim=(-3.2, 2.3), aspect="equal")  # so that right angles look right
    axes.legend(loc="lower right", fontsize="small")


def _draw_race(axes: Axes, answers: Any, rng: np.random.Generator) -> None:
    X = rng.normal(size=(80, 3)) * [2.0, 1.0, 0.4]
    y = (X @ np.array([1.0, -1.0, 2.0]) + rng.logistic(size=len(X)) > 0).astype(float)

    def gradient(w: Array) -> Array:
        return answers.logistic_gradient(w, X, y)

    def hessian(w: Array) -> Array:
        return np.array([gradient(w + nudge) - gradient(w - nudge) for nudge in 1e-5 * np.eye(3)]) / 2e-5

    paths = _paths(answers, gradient, hessian, np.zeros(3), 1.0, 25)
    losses = {name: np.array([answers.logistic_loss(w, X, y) for w in path]) for name, path in paths.items()}
    least = min(loss.min() for loss in losses.values())
    for name, loss in losses.items():
        axes.semilogy(np.maximum(loss - least, 1e-15), markersize=4, label=name, **STYLES[name])
    axes.set(title="Progress on a logistic loss", xlabel="step", ylabel="loss above the least found")
    axes.legend(loc="center right", fontsize="small")


def draw(figure: FigureBase, answers: Any) -> None:
    bowl, race = figure.subplots(1, 2)
    _draw_bowl(bowl, answers, np.random.default_rng(0))
    _draw_race(race, answers, np.random.default_rng(1))
