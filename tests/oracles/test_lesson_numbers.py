"""The lessons' worked examples and measured claims, recomputed and held against their text."""

import re
from fractions import Fraction

import numpy as np
import pytest
from matplotlib.figure import Figure
from support import ROOT

from grader.course.code import load_module
from solutions import bias_variance, double_descent, lasso, least_squares, losses, optimizers, ridge

RANDOM = np.random.RandomState(0)
POINTS = np.sort(RANDOM.rand(30))
TARGETS = np.sin(2 * np.pi * POINTS) + 0.2 * RANDOM.randn(30)
GRID = np.linspace(0, 1, 100)
powers = least_squares.polynomial_features


def page(unit, folder="exercises"):
    return (ROOT / folder / f"{unit}.md").read_text(encoding="utf-8")


def says(unit, *phrases, folder="exercises"):
    text = " ".join(page(unit, folder).split())
    assert [phrase for phrase in phrases if phrase not in text] == []


def table(unit, first_heading):
    """Each row's cells, as text."""
    rows = page(unit).split(f"\n| {first_heading} |")[1].split("\n\n")[0].split("\n")[2:]
    return [[cell.strip() for cell in row.strip("|").split("|")] for row in rows]


def assert_shown(cells, values, atol):
    for cell, value in zip(cells, values, strict=True):
        shown = [float(Fraction(number)) for number in re.findall(r"-?[\d./]+", cell)]
        assert shown == pytest.approx(np.ravel(value).tolist(), abs=atol), cell


def pair(vector):
    return f"$({vector[0]:g}, {vector[1]:g})$"


def curves(unit, answers, **changes):
    """The labelled lines of a unit's figure. Where a label repeats, the first."""
    experiment, figure = load_module(ROOT / f"exercises/figures/{unit}.py"), Figure()
    with pytest.MonkeyPatch.context() as patch:
        for name, value in changes.items():
            patch.setattr(experiment, name, value)
        experiment.draw(figure, answers)
    return {line.get_label(): line.get_xydata() for ax in figure.axes[::-1] for line in ax.lines}


def test_the_worked_example_of_bfgs():
    says("optimizers", "L(w) = w_1^2 + w_1 w_2 + w_2^2 - 12 w_1", r"M = \frac12 I")
    hessian, w, estimate = np.array([[2.0, 1.0], [1.0, 2.0]]), np.zeros(2), np.eye(2) / 2

    def gradient(w):
        return hessian @ w - [12, 0]

    for _, *cells in table("optimizers", "Move"):
        step = -estimate @ gradient(w)
        change = gradient(w + step) - gradient(w)
        estimate = optimizers.bfgs_update(estimate, step, change)
        assert_shown(cells, [w, gradient(w), step, change, estimate], 1e-12)
        w = w + step
    assert np.allclose(gradient(w), 0) and np.allclose(estimate @ hessian, np.eye(2))
    plain = optimizers.gradient_descent(gradient, np.zeros(2), 0.5, 3)
    says("optimizers", f"the minimum, {pair(w)}", f"has only reached {pair(plain)}")


def test_the_worked_example_of_ista():
    says("lasso", r"\lambda = 2$", r"2 & 2 \\ 1 & -1", r"5 \\ 4")
    X, y, lam, w = np.array([[2.0, 2.0], [1.0, -1.0]]), np.array([5.0, 4.0]), 2.0, np.zeros(2)
    low, high = np.linalg.eigvalsh(X.T @ X / 2)
    says("lasso", rf"eigenvalues {high:g} and {low:g}, so $\eta = {1 / high:g}$", f"$t = {lam / high:g}$")
    says("lasso", f"where $F$ is {lasso.lasso_objective(w, X, y, lam):g},")
    rows = table("lasso", "Round")
    assert len(rows) == 5
    for label, *cells in rows:
        w = w if label.isdigit() else lasso.lasso_fit(X, y, lam)
        pulls = X.T @ (y - X @ w) / 2
        new = lasso.soft_threshold(w + pulls / high, lam / high)
        assert_shown(cells, [w, pulls, w + pulls / high, new, lasso.lasso_objective(new, X, y, lam)], 5.1e-4)
        w = new


def test_the_pulls_under_other_conventions():
    """One weight, whose best value is found by search."""
    x, y, lam, n = np.array([1.0, 2.0, -1.0]), np.array([4.0, 5.0, -3.0]), 0.6, 3
    factors = {"half the mean": 1 / (2 * n), "their mean": 1 / n, "half their sum": 1 / 2, "their sum": 1}
    sizes = {r"$\lambda$": 1, r"$\lambda / 2$": 1 / 2, r"$\lambda / n$": 1 / n, r"$\lambda / (2n)$": 1 / 6}
    trials = np.linspace(0, 4, 400_001)
    errors = np.square(y - trials[:, None] * x).sum(axis=1)
    for size, words in table("lasso", "Size of the pulls"):
        factor = factors.pop(words.partition(" of ")[0])
        best = trials[np.argmin(factor * errors + lam * trials)]
        assert x @ (y - best * x) / n == pytest.approx(lam * sizes[size], abs=1e-4)
    assert not factors


def test_newton_is_only_linear_where_the_minimum_is_flat():
    path = [
        optimizers.newton(lambda w: w**3, lambda w: np.diag(3 * w**2), np.r_[9.0], k)[0] for k in range(9)
    ]
    assert np.allclose(np.divide(path[1:], path[:-1]), 2 / 3)
    says("optimizers", "from {:g} to {:g} to {:g}. Each leaves two thirds".format(*path))


def test_the_hinge_is_no_negative_log_likelihood():
    sums = [np.exp(-losses.hinge_loss(np.array([1, -1]), np.full(2, score))).sum() for score in (0.0, 1.0)]
    says("losses", "add up to {:.2f} at a score of 0, and to {:.2f} at a score of 1".format(*sums))


def test_the_error_of_degree_15_comes_from_extrapolation():
    fit = powers(GRID, 15) @ least_squares.fit_polynomial(POINTS, TARGETS, 15)
    errors, outside = (fit - np.sin(2 * np.pi * GRID)) ** 2, (POINTS[0] > GRID) | (POINTS[-1] < GRID)
    whole, share, inside = errors.mean(), errors[outside].sum() / errors.sum(), errors[~outside].mean()
    says("ridge", f"error of {whole:.1f}, {share:.0%} comes from", f"its error is {inside:.1f}.")
    says(
        "least_squares",
        f"from $x = {POINTS[0]:.2f}$ to $x = {POINTS[-1]:.2f}$, and {share:.0%} of that error",
        f"it predicts {fit[0]:.0f}. On the other {np.sum(~outside)} grid points its error is {inside:.1f},",
    )


def test_lstsq_does_not_interpolate_at_degree_29():
    X = powers(POINTS, 29)
    error = np.mean((TARGETS - X @ np.linalg.lstsq(X, TARGETS)[0]) ** 2)
    says("least_squares", f"a training MSE of about {error:.2f},")
    says("model_selection", f"At degree 29 it leaves about {error:.2f},")


def test_the_sizes_of_ridge_s_weights():
    X = powers(POINTS, 15)[:, 1:]
    fits = {alpha: ridge.ridge_with_intercept(X, TARGETS, alpha)[1] for alpha in (0.001, 0.01, 0.1, 1)}
    good, shrunk = np.abs(fits[0.001]).max(), np.abs(fits[0.1]).max()
    says("ridge", f"near {good:.0f}.", f"lie {good / 0.4**0.5:.0f} standard", f"of only {shrunk:.1f}.")
    first = "is {:.2f}, {:.2f} and {:.2f} as".format(*(fits[alpha][0] for alpha in (0.01, 0.1, 1)))
    says("ridge", first.replace("-", "−"), folder="solutions/derivations")


def test_the_figure_s_bias_falls_and_its_variance_rises():
    lines = curves("bias_variance", bias_variance)
    bias2, variance, total = (lines[label][:, 1] for label in ("bias²", "variance", "total"))
    assert (np.diff(bias2) < 1e-9).all() and (np.diff(variance) > 0).all()
    assert bias2[2] == pytest.approx(bias2[1], rel=0.01)
    says("bias_variance", f"0.0001 from degree {np.argmax(bias2 < 1e-4)} on", f"at degree {total.argmin()}.")


def test_the_isotropic_risk_has_no_first_descent():
    assert (np.diff([double_descent.isotropic_risk(40, p, 5.0, 0.5) for p in range(1, 39)]) > 0).all()
    says("double_descent", "no *first* descent")


@pytest.mark.parametrize(("noise", "second_wins"), [(0.1, True), (1.0, False)])
def test_the_second_descent_wins_only_where_the_noise_is_small(noise, second_wins):
    widths, errors = curves("double_descent", double_descent, NOISE_STD=noise)["test"].T
    before, after = errors[widths < 40], errors[widths > 40]
    assert widths[errors.argmax()] == 40 and before.min() < min(before[0], before[-1])
    assert (after.min() < before.min()) == second_wins
