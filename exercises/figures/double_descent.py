"""Test error against the number of random ReLU features, without and with a ridge penalty."""

from typing import Any

import numpy as np
from matplotlib.figure import FigureBase

NEEDS = ("relu_features", "double_descent_curve")

TRAINING_ROWS, TEST_ROWS, DIMENSION, NOISE_STD, DRAWS = 40, 100, 8, 0.1, 40
WIDTHS = [1, 2, 3, 5, 7, 10, 13, 16, 20, 25, 30, 34, 37, 40, 43, 47, 53, 62, 80, 110, 160, 250, 400]
PENALTIES = {0.003: "#D55E00", 0.3: "#009E73"}
BLUE, GREY = "#0072B2", "#666666"


def _target(X: np.ndarray) -> np.ndarray:
    return X[:, 0] + 0.3 * np.sin(2 * X[:, 1])


def _one_draw(answers: Any, rng: np.random.Generator) -> list[np.ndarray]:
    """Training error, test error, and then the test error under each penalty."""
    n = TRAINING_ROWS
    X = rng.normal(size=(n + TEST_ROWS, DIMENSION))
    y = _target(X) + NOISE_STD * rng.normal(size=len(X))
    F = answers.relu_features(X, rng.normal(size=(DIMENSION, WIDTHS[-1])) / np.sqrt(DIMENSION))
    curves = list(answers.double_descent_curve(F[:n], y[:n], F[n:], y[n:], WIDTHS))
    for alpha in PENALTIES:
        # A private feature for each training row acts as a ridge penalty; the lesson says why.
        padded = np.hstack([np.sqrt(alpha) * np.eye(len(F), n), F])
        widths = [n + p for p in WIDTHS]
        curves.append(answers.double_descent_curve(padded[:n], y[:n], padded[n:], y[n:], widths)[1])
    return curves


def draw(figure: FigureBase, answers: Any) -> None:
    rng = np.random.default_rng(0)
    train, test, *penalised = np.median([_one_draw(answers, rng) for _ in range(DRAWS)], axis=0)
    first = int(np.argmin(test[: WIDTHS.index(TRAINING_ROWS)]))
    limits = (np.min([test, *penalised]) / 1.5, test.max() * 1.5)
    plain, ridge = figure.subplots(1, 2, sharey=True)

    plain.plot(WIDTHS, test, "o-", color=BLUE, markersize=4, label="test")
    plain.plot(WIDTHS, train, "--", color=GREY, label="training (0 from p = n on)")
    plain.set(title="Min-norm fit", ylabel=f"mean squared error (median of {DRAWS} draws)")

    ridge.plot(WIDTHS, test, color=BLUE, alpha=0.35, label="test, no penalty")
    for (alpha, colour), marker, errors in zip(PENALTIES.items(), "s^", penalised, strict=True):
        ridge.plot(
            WIDTHS, errors, marker=marker, markersize=4, color=colour, label=f"test, alpha = {alpha:g}"
        )
    ridge.set(title="The same features with a ridge penalty")

    for axes in (plain, ridge):
        axes.axhline(
            test[first], color="black", linestyle=":", linewidth=1, label="first minimum, no penalty"
        )
        axes.axvline(TRAINING_ROWS, color=GREY, linestyle="-.", linewidth=1, label=f"p = n = {TRAINING_ROWS}")
        axes.set(xscale="log", yscale="log", xlabel="width p (random ReLU features)", ylim=limits)
        axes.legend(loc="upper left", fontsize="small")
