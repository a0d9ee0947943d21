"""Polynomials fitted to many noisy samples of one sine wave, and the parts of their error."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

NEEDS = ("collect_predictions", "decompose_error")
SIZE = (11, 6)

PAIRS, SAMPLES, NOISE_STD = 50, 16, 0.4
DEGREES = range(12)
BUNDLES = (1, 3, 11)
FITS_SHOWN = 25
PARTS = (
    ("bias²", "#0072B2", "o-"),
    ("variance", "#D55E00", "s-"),
    ("noise", "0.5", ":"),
    ("total", "k", "^-"),
)


def draw(figure: FigureBase, answers: Any) -> None:
    rng = np.random.default_rng(0)
    # One input from each of SAMPLES equal cells, so that no data set has a gap wide enough to swamp the rest.
    xs = (np.arange(SAMPLES) + rng.random((PAIRS, SAMPLES))) / SAMPLES
    noise = NOISE_STD * rng.normal(size=xs.shape)
    # Each data set has a twin with the opposite noise. Noise left in the average fit would count as bias.
    xs = np.vstack([xs, xs])
    ys = np.sin(2 * np.pi * xs) + np.vstack([noise, -noise])
    x_test = np.linspace(0.04, 0.96, 60)
    truth = np.sin(2 * np.pi * x_test)

    axes = figure.subplot_mosaic([[str(degree), "errors", "errors"] for degree in BUNDLES])
    parts = []
    for degree in DEGREES:
        predictions = answers.collect_predictions(_learner(degree), xs, ys, x_test)
        parts.append(answers.decompose_error(predictions, truth, NOISE_STD**2))
        if degree in BUNDLES:
            _draw_bundle(axes[str(degree)], degree, x_test, truth, predictions)
    axes[str(BUNDLES[0])].legend(fontsize="x-small", ncols=3, loc="lower left")
    axes[str(BUNDLES[-1])].set_xlabel("x")

    ax = axes["errors"]
    for values, (label, colour, style) in zip(np.transpose(parts), PARTS, strict=True):
        ax.plot(DEGREES, values, style, color=colour, label=label)
    ax.set(xlabel="degree", ylabel="mean squared error", xticks=DEGREES, title="Bias falls, variance rises")
    ax.legend()


def _learner(degree: int) -> Any:
    return lambda x, y, x_test: np.polynomial.Polynomial.fit(x, y, degree)(np.asarray(x_test))


def _draw_bundle(ax: Axes, degree: int, x: np.ndarray, truth: np.ndarray, predictions: np.ndarray) -> None:
    fits = ax.plot(x, predictions[:FITS_SHOWN].T, color="#56B4E9", alpha=0.5, linewidth=0.7)
    fits[0].set_label("one fit")
    ax.plot(x, predictions.mean(axis=0), color="#D55E00", linewidth=2, label="average fit")
    ax.plot(x, truth, "k--", label="truth")
    ax.set(title=f"degree {degree}", ylabel="y", ylim=(-2, 2))
