"""Training, cross-validation and test error of polynomials fitted to a noisy sine wave."""

from typing import Any

import numpy as np
from matplotlib.figure import FigureBase

NEEDS = ("polynomial_errors", "k_fold", "cross_validate", "select_degree", "plot_error_curves")

SAMPLES, TEST_SAMPLES, NOISE_STD, FOLDS = 30, 1000, 0.2, 5
DEGREES = np.arange(16)


def draw(figure: FigureBase, answers: Any) -> None:
    legacy, rng = np.random.RandomState(0), np.random.default_rng(0)
    x, x_test = np.sort(legacy.rand(SAMPLES)), rng.random(TEST_SAMPLES)
    y = np.sin(2 * np.pi * x) + NOISE_STD * legacy.randn(SAMPLES)
    y_test = np.sin(2 * np.pi * x_test) + NOISE_STD * rng.normal(size=TEST_SAMPLES)

    train, test = answers.polynomial_errors(x, y, x_test, y_test, DEGREES)
    folds = [(np.asarray(pair[0]), np.asarray(pair[1])) for pair in answers.k_fold(SAMPLES, FOLDS, rng)]
    validation = np.array([answers.cross_validate(_learner(int(degree)), x, y, folds) for degree in DEGREES])
    chosen = int(answers.select_degree(DEGREES, validation))

    errors, fits = figure.subplots(1, 2, width_ratios=(3, 2))
    answers.plot_error_curves(errors, DEGREES, train, test)
    errors.plot(DEGREES, validation, "^--", color="k", label=f"{FOLDS}-fold cross-validation")
    errors.axhline(NOISE_STD**2, color="0.5", linestyle=":", label="noise")
    errors.axvline(chosen, color="#009E73", linewidth=6, alpha=0.3, label=f"chosen: degree {chosen}")
    errors.set(xticks=DEGREES, ylim=(0.01, 30), title="Only the training error keeps falling")
    errors.legend()

    grid = np.linspace(0, 1, 300)
    fits.plot(x, y, "o", color="0.4", markersize=4, label="training data")
    fits.plot(grid, np.sin(2 * np.pi * grid), "k--", linewidth=1, label="truth")
    for degree, colour, width in ((chosen, "#009E73", 2.5), (DEGREES[-1], "#CC79A7", 1.2)):
        fits.plot(grid, _learner(degree)(x, y, grid), color=colour, linewidth=width, label=f"degree {degree}")
    fits.set(xlabel="x", ylabel="y", ylim=(-2, 2), title="The chosen fit and the most flexible")
    fits.legend(loc="upper right")


def _learner(degree: int) -> Any:
    return lambda x_train, y_train, x_val: np.polynomial.Polynomial.fit(x_train, y_train, degree)(x_val)
