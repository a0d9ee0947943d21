from collections.abc import Callable

import numpy as np

from grader.authoring import (
    Factor,
    alternative,
    convention,
    corner_mistake,
    earns,
    factors,
    mistake,
    reference,
    variants,
)

Array = np.ndarray

POINTS = 4
TIME_FACTOR = 4
HINTS = (
    "There is no closed form for all the weights at once, but there is one for a single weight with the "
    "others held fixed.",
    "As a function of one weight, the objective is a parabola plus an absolute value. Bring it into the "
    "form that soft_threshold solves, and sweep over the weights until none moves.",
    "Use the residual that leaves this weight's own contribution out. The parabola's curvature is the "
    "mean square of its column, which is not 1, and may be 0.",
)
_SAME_LIMIT = "It changes only when the sweeps stop, and they still stop after the weights have settled."
EQUIVALENT = {
    "np.mean -> np.sum": "An overstated curvature shortens each step, but leads to the same minimum.",
    "range(1000) -> range(1001)": _SAME_LIMIT,
    "range(1000) -> range(999)": _SAME_LIMIT,
    "np.abs(w - before).max() <= 1e-10 * np.abs(w).max() -> "
    "np.abs(w - before).max() < 1e-10 * np.abs(w).max()": _SAME_LIMIT,
    "1e-10 * np.abs(w).max() -> 1e-10 / np.abs(w).max()": _SAME_LIMIT,
    "np.abs(w).max -> np.abs(w).min": _SAME_LIMIT,
    "w - before -> w + before": _SAME_LIMIT,
}


def _soft(z: Array, threshold: float) -> Array:
    return z - np.clip(z, -threshold, threshold)


def _sweep(X: Array, y: Array, update: Callable[[Array, float, float], Array], sweeps: int = 200) -> Array:
    """Coordinate descent with `update(pull, curvature, weight)` as the new value of a weight."""
    w, curvatures = np.zeros(X.shape[1]), np.mean(X**2, axis=0)
    for _ in range(sweeps):
        before = w.copy()
        for j in np.flatnonzero(curvatures):
            w[j] = update(X[:, j] @ (y - X @ w) / len(y) + curvatures[j] * w[j], curvatures[j], w[j])
        if not 1e-9 < np.abs(w - before).max() < 1e100:
            break
    return w


def _descend(X: Array, y: Array, finish: Callable[[Array, float], Array], steps: int = 1000) -> Array:
    """Gradient steps on the data term, each followed by `finish(w, step_size)`."""
    w, step = np.zeros(X.shape[1]), len(y) / float(np.linalg.norm(X, 2)) ** 2
    for _ in range(steps):
        before, w = w, finish(w + step * X.T @ (y - X @ w) / len(y), step)
        if np.abs(w - before).max() < 1e-9:
            break
    return w


def _sweeps(X: Array, y: Array, lam: float, sweeps: int) -> Array:
    return _sweep(X, y, lambda pull, curvature, _: _soft(pull, lam) / curvature, sweeps)


def _fista(X: Array, y: Array, lam: float, settled: Callable[[Array, Array], bool]) -> Array:
    step = len(y) / float(np.linalg.norm(X, 2)) ** 2
    w = ahead = np.zeros(X.shape[1])
    momentum = 1.0
    for _ in range(1000):
        before, w = w, _soft(ahead + step * X.T @ (y - X @ ahead) / len(y), step * lam)
        if settled(before, w):
            break
        last, momentum = momentum, (1 + (1 + 4 * momentum**2) ** 0.5) / 2
        ahead = w + (last - 1) / momentum * (w - before)
    return w


@alternative
def ista(X: Array, y: Array, lam: float) -> Array:
    return _descend(X, y, lambda w, step: _soft(w, step * lam), steps=500)


@alternative
def cautious_ista(X: Array, y: Array, lam: float) -> Array:
    w, step = np.zeros(X.shape[1]), len(y) / np.sum(X**2)
    for _ in range(1000):
        before, w = w, _soft(w - step * X.T @ (X @ w - y) / len(y), step * lam)
        if np.linalg.norm(w - before) < 1e-4:
            break
    return w


@alternative
def fista_until_weights_settle(X: Array, y: Array, lam: float) -> Array:
    return _fista(X, y, lam, lambda before, w: np.abs(w - before).max() < 1e-4)


@alternative
def fista_until_objective_settles(X: Array, y: Array, lam: float) -> Array:
    def settled(before: Array, w: Array) -> bool:
        return (
            abs(reference.lasso_objective(before, X, y, lam) - reference.lasso_objective(w, X, y, lam)) < 1e-6
        )

    return _fista(X, y, lam, settled)


@alternative
def guarded_descent_from_least_squares(X: Array, y: Array, lam: float) -> Array:
    w = np.linalg.lstsq(X, y)[0]
    for _ in range(100):
        before = w.copy()
        for j, column in enumerate(X.T):
            w[j] = 0.0
            w[j] = _soft(column @ (y - X @ w), len(y) * lam) / (column @ column + 1e-12)
        if np.abs(w - before).max() < 1e-4:
            break
    return w


@alternative
def admm(X: Array, y: Array, lam: float) -> Array:
    n, d = X.shape
    inverse, pull = np.linalg.inv(X.T @ X / n + np.eye(d)), X.T @ y / n
    w = dual = np.zeros(d)
    for _ in range(10_000):
        smooth = inverse @ (pull + w - dual)
        before, w = w, _soft(smooth + dual, lam)
        dual = dual + smooth - w
        if max(np.abs(smooth - w).max(), np.abs(w - before).max()) < 1e-8:
            break
    return w


@convention
@earns(0.5)
def lam_against_the_sum(X: Array, y: Array, lam: float) -> Array:
    """Your penalty is n times too weak, as if lam went with half the sum of squared errors. In the task it
    goes with half their mean.
    """
    return reference.lasso_fit(X, y, lam / len(y))


@convention
@earns(0.5)
def lam_against_the_whole_sum(X: Array, y: Array, lam: float) -> Array:
    """Your penalty is 2n times too weak, as if lam went with the plain sum of squared errors. In the task it
    goes with half their mean.
    """
    return reference.lasso_fit(X, y, lam / (2 * len(y)))


@convention
@earns(0.5)
def lam_times_n(X: Array, y: Array, lam: float) -> Array:
    """Your penalty is n times too strong, as when the samples are averaged and the threshold is scaled up
    too. In the task, lam goes with half the mean squared error.
    """
    return reference.lasso_fit(X, y, lam * len(y))


@convention
@earns(0.5)
def lam_halved(X: Array, y: Array, lam: float) -> Array:
    """Your penalty is half as strong as it should be, as if lam went with the whole mean squared error. In
    the task it goes with half of that.
    """
    return reference.lasso_fit(X, y, lam / 2)


@convention
@earns(0.5)
def lam_doubled(X: Array, y: Array, lam: float) -> Array:
    """Your penalty is twice too strong. In the task, lam goes with half the mean squared error, and that half
    cancels the 2 from the squares.
    """
    return reference.lasso_fit(X, y, 2 * lam)


@mistake
def single_sweep(X: Array, y: Array, lam: float) -> Array:
    """You update each weight once and stop. Moving one weight changes the best value of the others, so
    sweep until none moves. If you do loop, compare with a copy of w.
    """
    return _sweeps(X, y, lam, 1)


@mistake
@earns(0.25)
def two_sweeps(X: Array, y: Array, lam: float) -> Array:
    """You stop after two sweeps, before the weights have settled. Check your stopping rule."""
    return _sweeps(X, y, lam, 2)


@convention
@earns(0.5)
def three_sweeps(X: Array, y: Array, lam: float) -> Array:
    """You stop after about three sweeps, before the weights have settled. The task asks you to loop until
    none of them moves.
    """
    return _sweeps(X, y, lam, 3)


@convention
@earns(0.5)
def five_sweeps(X: Array, y: Array, lam: float) -> Array:
    """You stop after a few sweeps, before the weights have settled. The task asks you to loop until they
    have, and correlated columns need many more.
    """
    return _sweeps(X, y, lam, 5)


@convention
@earns(0.5)
def ten_sweeps(X: Array, y: Array, lam: float) -> Array:
    """You stop after about ten sweeps, whether or not the weights have settled. The task asks you to loop
    until they have, and correlated columns need many more.
    """
    return _sweeps(X, y, lam, 10)


@mistake
def single_step(X: Array, y: Array, lam: float) -> Array:
    """You take one thresholded gradient step and stop. Repeat it until the weights no longer move."""
    return _descend(X, y, lambda w, step: _soft(w, step * lam), steps=1)


@convention
@earns(0.5)
def ten_steps(X: Array, y: Array, lam: float) -> Array:
    """You stop after about ten gradient steps, before the weights have settled. The task asks you to loop
    until none of them moves.
    """
    return _descend(X, y, lambda w, step: _soft(w, step * lam), steps=10)


@convention
@earns(0.5)
def too_few_steps(X: Array, y: Array, lam: float) -> Array:
    """You stop after a few dozen gradient steps, before the weights have settled. The task asks you to loop
    until they have, and correlated columns need hundreds.
    """
    return _descend(X, y, lambda w, step: _soft(w, step * lam), steps=50)


@mistake
def subgradient_descent(X: Array, y: Array, lam: float) -> Array:
    """Your weights hover near zero without landing on it, as they do under plain gradient steps on the
    penalty. A thresholding step gives exact zeros.
    """
    w, step = np.zeros(X.shape[1]), len(y) / np.sum(X**2)
    for k in range(400):
        w = w - step / (1 + k / 20) * (X.T @ (X @ w - y) / len(y) + lam * np.sign(w))
    return w


@mistake
def threshold_lacks_step_size(X: Array, y: Array, lam: float) -> Array:
    """You threshold by lam itself after a gradient step. The penalty's step must be scaled by the step
    size too.
    """
    return _descend(X, y, lambda w, _: _soft(w, lam))


@mistake
def threshold_over_step_size(X: Array, y: Array, lam: float) -> Array:
    """You divided the threshold by the step size. A smaller step should shrink the weights less."""
    return _descend(X, y, lambda w, step: _soft(w, lam / step))


@mistake
def threshold_lacks_curvature(X: Array, y: Array, lam: float) -> Array:
    """You threshold each weight by lam after dividing by its column's mean square. The threshold needs
    the same division.
    """
    return _sweep(X, y, lambda pull, curvature, _: _soft(pull / curvature, lam))


@convention
@earns(0.25)
def columns_assumed_normalised(X: Array, y: Array, lam: float) -> Array:
    """Your update takes each column's mean square to be 1, as it is for normalised columns. The task's
    columns are not normalised.
    """
    return _sweep(X, y, lambda pull, _, __: _soft(pull, lam), sweeps=100)


@mistake
def curvature_not_averaged(X: Array, y: Array, lam: float) -> Array:
    """Your update averages the pull over the samples, but not the column's squares. Treat both alike."""
    return _sweep(X, y, lambda pull, curvature, _: _soft(pull, lam) / (len(y) * curvature))


@mistake
def own_contribution_left_in(X: Array, y: Array, lam: float) -> Array:
    """Your update sets a weight from the full residual, which already has that weight's contribution
    taken out. Add it back first.
    """
    return _sweep(X, y, lambda pull, curvature, w: _soft(pull - curvature * w, lam) / curvature, sweeps=100)


@mistake
def hard_threshold(X: Array, y: Array, lam: float) -> Array:
    """You zero some weights but do not shrink the others. The penalty pulls on every weight."""
    return _sweep(X, y, lambda pull, curvature, _: pull * (abs(pull) > lam) / curvature)


@mistake
def never_negative(X: Array, y: Array, lam: float) -> Array:
    """Your weights are never negative. A strong negative pull should give a negative weight."""
    return _sweep(X, y, lambda pull, curvature, _: np.maximum(pull - lam, 0) / curvature)


@mistake
def thresholded_least_squares(X: Array, y: Array, lam: float) -> Array:
    """You thresholded the least-squares weights once. That is the lasso only for uncorrelated columns of
    mean square 1.
    """
    return _soft(np.linalg.lstsq(X, y)[0], lam)


@mistake
def columns_fitted_alone(X: Array, y: Array, lam: float) -> Array:
    """You fitted each column to y on its own. Each weight must fit what the others leave unexplained."""
    return _soft(X.T @ y / len(y), lam) / np.maximum(np.mean(X**2, axis=0), 1e-300)


@mistake
def least_squares(X: Array, y: Array, lam: float) -> Array:
    """These are the least-squares weights. The penalty has no effect on them."""
    return np.linalg.lstsq(X, y)[0]


@mistake
def ridge(X: Array, y: Array, lam: float) -> Array:
    """These are ridge's weights. A squared penalty shrinks them, but never to exactly zero."""
    return np.linalg.solve(X.T @ X + len(y) * lam * np.eye(X.shape[1]), X.T @ y)


@convention
@earns(0.5)
def data_centred(X: Array, y: Array, lam: float) -> Array:
    """You fitted an intercept, or centred the data, which is the same. The task's model goes through the
    origin.
    """
    return reference.lasso_fit(X - X.mean(axis=0), y - y.mean(), lam)


@convention
@earns(0.5)
def columns_normalised(X: Array, y: Array, lam: float) -> Array:
    """You normalised the columns, which changes how much each weight is penalised. The task solves the
    problem for X as it is given.
    """
    sizes = np.sqrt(np.mean(X**2, axis=0)) + ~X.any(axis=0)
    return reference.lasso_fit(X / sizes, y, lam) / sizes


@convention
@earns(0.5)
def columns_of_unit_length(X: Array, y: Array, lam: float) -> Array:
    """You rescaled the columns to unit length, which changes how much each weight is penalised. The task
    solves the problem for X as it is given.
    """
    lengths = np.linalg.norm(X, axis=0) + ~X.any(axis=0)
    return reference.lasso_fit(X / lengths, y, lam) / lengths


@convention
@earns(0.5)
def first_weight_free(X: Array, y: Array, lam: float) -> Array:
    """You left the first weight unpenalised, as if it were an intercept. The task has none, so every weight
    pays.
    """
    onto_first = np.linalg.pinv(X[:, :1])[0]
    rest = np.eye(len(y)) - np.outer(X[:, 0], onto_first)
    w = reference.lasso_fit(rest @ X * (np.arange(X.shape[1]) > 0), rest @ y, lam)
    w[0] = onto_first @ (y - X @ w)
    return w


@convention
@earns(0.5)
@variants(penalty=factors("1/2", "1/n", "1/(2n)"))
def other_scaling_and_first_weight_free(X: Array, y: Array, lam: float, penalty: Factor) -> Array:
    """You leave the first weight unpenalised, and multiply lam by {penalty}. In the task every weight pays,
    and lam goes with half the mean squared error.
    """
    return first_weight_free(X, y, penalty(len(y)) * lam)


@convention
@earns(0.5)
@variants(penalty=factors("1/2", "1/n", "1/(2n)"))
def other_scaling_and_centred(X: Array, y: Array, lam: float, penalty: Factor) -> Array:
    """You fit an intercept or centre the data, and multiply lam by {penalty}. In the task the model goes
    through the origin, and lam goes with half the mean squared error.
    """
    return data_centred(X, y, penalty(len(y)) * lam)


@convention
@earns(0.5)
@variants(
    columns={
        "unit length": lambda X: (0, np.linalg.norm(X, axis=0)),
        "a mean square of 1": lambda X: (0, np.sqrt(np.mean(X**2, axis=0))),
        "a standard deviation of 1": lambda X: (0, X.std(axis=0)),
        "a mean of 0 and a standard deviation of 1": lambda X: (X.mean(axis=0), X.std(axis=0)),
        "a mean of 0 and unit length": lambda X: (X.mean(axis=0), X.std(axis=0) * len(X) ** 0.5),
    },
    restored={"the weights of those columns": False, "weights that are converted back": True},
    errors={"half the mean": lambda n: 1, "half the sum": lambda n: 1 / n, "the sum": lambda n: 1 / (2 * n)},
)
def normalised(X: Array, y: Array, lam: float, columns: Callable, restored: bool, errors: Factor) -> Array:
    """You normalise the columns to {columns}, weigh lam against {errors} of the squared errors, and return
    {restored}. The task uses X as it is given, and half the mean.
    """
    shift, scale = columns(X)
    scale = np.where(scale > 0, scale, 1)
    return reference.lasso_fit((X - shift) / scale, y, errors(len(y)) * lam) / (scale if restored else 1)


@corner_mistake
def zero_column_divides_by_zero(X: Array, y: Array, lam: float) -> Array:
    """An all-zero column makes you divide by zero. Its weight cannot help the fit, so it should stay at
    0.
    """
    return reference.lasso_fit(X, y, lam) + (0.0 if X.any(axis=0).all() else np.nan)


@corner_mistake
def small_weights_cut(X: Array, y: Array, lam: float) -> Array:
    """You set a small weight to zero although the data's pull on it exceeds lam. How small a weight is
    depends on its column's units.
    """
    w = reference.lasso_fit(X, y, lam)
    return np.where(np.abs(w) < 1e-3, 0.0, w)


@corner_mistake
def overwrites_y(X: Array, y: Array, lam: float) -> Array:
    """You kept the running residual inside y, which changes the caller's array. Copy it first."""
    w = reference.lasso_fit(X, y, lam)
    y -= X @ w
    return w
