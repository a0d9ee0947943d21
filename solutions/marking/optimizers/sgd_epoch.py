from collections.abc import Callable

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 2
HINTS = (
    "Each update sees one row and its target, as if they were the whole data set.",
    "Differentiate the loss of a single row by the chain rule, and loop over the entries of `order`.",
    "The outer derivative is a number, that row's residual; the inner one is a vector. Work out the "
    "residual with the weights that the previous row left behind.",
)


def _sweep(slope: Callable[[Array, int], Array], w: Array, step_size: float, order: Array) -> Array:
    for i in order:
        w = w - step_size * slope(w, i)
    return w


@alternative
def with_lists(w: Array, X: Array, y: Array, step_size: float, order: Array) -> list[float]:
    weights = list(w)
    for i in order:
        residual = sum(x * weight for x, weight in zip(X[i], weights, strict=True)) - y[i]
        for j in range(len(weights)):
            weights[j] -= step_size * residual * X[i][j]
    return weights


@alternative
def as_affine_maps(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    for row, target in zip(X[order], y[order], strict=True):
        w = (np.eye(len(w)) - step_size * np.outer(row, row)) @ w + step_size * target * row
    return w


@mistake
def ascent(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """Each update moves uphill. Check the sign of the residual against the sign of the update."""
    return reference.sgd_epoch(w, X, y, -step_size, order)


@convention
@earns(0.5)
def doubled_gradient(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """Your updates are twice too large, as for a squared error with no half. The task's loss has one, and it
    cancels the 2 from the square.
    """
    return reference.sgd_epoch(w, X, y, 2 * step_size, order)


@mistake
def half_kept(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """Your updates are half as large as they should be. The half does not survive differentiating the
    square.
    """
    return reference.sgd_epoch(w, X, y, step_size / 2, order)


@convention
@earns(0.5)
def divided_by_rows(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You divide each update by the number of rows, as for an averaged loss. In the task each update uses one
    row's loss as it is.
    """
    return reference.sgd_epoch(w, X, y, step_size / len(y), order)


@convention
@earns(0.5)
def mean_squared_error_factor(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You scale each update as for a mean squared error. The task's loss has a half, and is not averaged."""
    return reference.sgd_epoch(w, X, y, 2 * step_size / len(y), order)


@mistake
def no_step_size(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You move by the whole gradient: `step_size` has no effect."""
    return reference.sgd_epoch(w, X, y, 1.0, order)


@mistake
def ignores_order(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You visit the rows from first to last. Visit the ones in `order`, in that order."""
    return reference.sgd_epoch(w, X, y, step_size, np.arange(len(y)))


@mistake
def reversed_order(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You go through `order` backwards."""
    return reference.sgd_epoch(w, X, y, step_size, order[::-1])


@mistake
def order_applied_twice(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You look up `order` with its own entries, or index rows that you had already shuffled. Each entry is
    a row index as it stands.
    """
    return reference.sgd_epoch(w, X, y, step_size, order[order])


@mistake
def targets_not_shuffled(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You take the rows in the given order but the targets from first to last, so they no longer match."""
    return reference.sgd_epoch(w, X[order], y, step_size, np.arange(len(order)))


@mistake
def one_batch_step(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """Every row's gradient is taken at the starting weights, which makes one batch step. Each row should
    see the weights that the previous one left.
    """
    return w - step_size * X[order].T @ (X[order] @ w - y[order])


@mistake
def one_averaged_step(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You make one update with the mean gradient. SGD makes a separate update for each row."""
    return w - step_size * X[order].T @ (X[order] @ w - y[order]) / len(order)


@mistake
def full_gradient_each_time(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """Each update uses the gradient summed over all the rows. It should use one row alone."""
    return _sweep(lambda w, _: X.T @ (X @ w - y), w, step_size, order)


@mistake
def mean_gradient_each_time(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """Each update uses the gradient averaged over all the rows. It should use one row alone."""
    return _sweep(lambda w, _: X.T @ (X @ w - y) / len(y), w, step_size, order)


@mistake
def first_row_only(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """Only the first update takes effect. Is your `return` inside the loop?"""
    return reference.sgd_epoch(w, X, y, step_size, order[:1])


@mistake
def last_row_only(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """Only the last update takes effect. Either it is outside the loop, or each turn starts from the
    original w.
    """
    return reference.sgd_epoch(w, X, y, step_size, order[-1:])


@mistake
@earns(0.5)
def skips_last_row(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You leave out the last entry of `order`."""
    return reference.sgd_epoch(w, X, y, step_size, order[:-1])


@mistake
def no_inner_derivative(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You move every weight by the residual alone. The chain rule also asks how the prediction depends on
    each weight.
    """
    return _sweep(lambda w, i: X[i] @ w - y[i], w, step_size, order)


@mistake
def weights_as_inner_derivative(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You multiply the residual by the weights. That differentiates in the inputs, not in w."""
    return _sweep(lambda w, i: (X[i] @ w - y[i]) * w, w, step_size, order)


@mistake
@earns(0.5)
def elementwise_prediction(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You multiply the row and the weights entry by entry and never add up. A prediction is one number."""
    return _sweep(lambda w, i: (X[i] * w - y[i]) * X[i], w, step_size, order)


@mistake
def decaying_step(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """Your step size shrinks during the pass. Here it stays fixed."""
    for done, i in enumerate(order):
        w = reference.sgd_epoch(w, X, y, step_size / (done + 1), [i])
    return w


@mistake
def residual_refreshed_per_weight(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You work out the residual again after changing each weight. One update moves all the weights at
    once.
    """
    w = w.copy()
    for i in order:
        for j in range(len(w)):
            w[j] -= step_size * (X[i] @ w - y[i]) * X[i, j]
    return w


@corner_mistake
def changes_the_weights(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You update w in place, so the caller's weights are lost. Work on a copy."""
    for i in order:
        w -= step_size * (X[i] @ w - y[i]) * X[i]
    return w


@corner_mistake
def skips_repeats(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You visit a row only once. A row that appears again in `order` gets another update."""
    return reference.sgd_epoch(w, X, y, step_size, list(dict.fromkeys(order)))


@corner_mistake
def one_update_per_row(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """You count your updates by the rows of X. `order` may be shorter or longer than that."""
    return reference.sgd_epoch(w, X, y, step_size, [order[k] for k in range(len(y))])
