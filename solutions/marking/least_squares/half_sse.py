import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 1
HINTS = (
    "Start with the model's n predictions: one for each row of X.",
    "One matrix product gives all the predictions. Compare them with y, entry by entry.",
    "Square each error before you add them up. The half is applied once, and nothing is divided by n.",
)


@alternative
def row_by_row(w: Array, X: Array, y: Array) -> float:
    total = 0.0
    for row, target in zip(X, y, strict=True):
        total += (sum(row * w) - target) ** 2
    return total / 2


@alternative
def expanded_quadratic(w: Array, X: Array, y: Array) -> float:
    return w @ (X.T @ X) @ w / 2 - y @ X @ w + y @ y / 2


@alternative
def from_norm(w: Array, X: Array, y: Array) -> float:
    return float(np.linalg.norm(y - X.dot(w)) ** 2 / 2)


@convention
@earns(0.5)
def no_half(w: Array, X: Array, y: Array) -> float:
    """This is the whole sum of squared errors. The task takes half of it."""
    return 2 * reference.half_sse(w, X, y)


@convention
@earns(0.5)
def half_mean(w: Array, X: Array, y: Array) -> float:
    """You divided the sum of squared errors by 2n. The task only halves it, so the loss grows with n."""
    return reference.half_sse(w, X, y) / len(y)


@convention
@earns(0.25)
def mean_squared_error(w: Array, X: Array, y: Array) -> float:
    """This is the mean squared error. The task asks for a sum, and for half of it."""
    return 2 * reference.half_sse(w, X, y) / len(y)


@mistake
def halved_twice(w: Array, X: Array, y: Array) -> float:
    """Your result is half of what it should be, as when the half is squared along with the errors."""
    return reference.half_sse(w, X, y) / 2


@mistake
def norm_not_squared(w: Array, X: Array, y: Array) -> float:
    """This is half the length of the error vector. A norm takes a square root, which the loss does not."""
    return float(np.linalg.norm(X @ w - y) / 2)


@mistake
def square_of_sum(w: Array, X: Array, y: Array) -> float:
    """You added the errors and then squared, so errors of opposite sign cancel. Square each one first."""
    return np.sum(X @ w - y) ** 2 / 2


@mistake
def errors_not_squared(w: Array, X: Array, y: Array) -> float:
    """You added the errors without squaring them, so errors of opposite sign cancel."""
    return np.sum(X @ w - y) / 2


@mistake
def residuals_not_squared(w: Array, X: Array, y: Array) -> float:
    """You added the gaps from prediction to target without squaring them, so gaps of opposite sign cancel."""
    return np.sum(y - X @ w) / 2


@mistake
def absolute_errors(w: Array, X: Array, y: Array) -> float:
    """You added the sizes of the errors instead of their squares."""
    return np.sum(np.abs(X @ w - y)) / 2


@mistake
@earns(0.5)
def not_summed(w: Array, X: Array, y: Array) -> float:
    """You return one loss per sample. Add them up to one number."""
    return (X @ w - y) ** 2 / 2


@mistake
def targets_added(w: Array, X: Array, y: Array) -> float:
    """You add the targets to the predictions. An error is their difference."""
    return reference.half_sse(w, X, -y)


@mistake
def difference_of_squares(w: Array, X: Array, y: Array) -> float:
    """You square predictions and targets separately. Subtract first, then square."""
    return np.sum((X @ w) ** 2 - y**2) / 2


@mistake
@earns(0.5)
def only_targets_squared(w: Array, X: Array, y: Array) -> float:
    """The square applies to the targets alone. Put brackets round the whole error."""
    return np.sum(X @ w - y**2) / 2


@mistake
@earns(0.5)
def every_pair_compared(w: Array, X: Array, y: Array) -> float:
    """You compare every prediction with every target, as happens when an (n, 1) array meets an (n,) one."""
    return np.sum((X @ w - y[:, None]) ** 2) / 2


@mistake
def features_not_added(w: Array, X: Array, y: Array) -> float:
    """You compare each feature's term with the target separately. A prediction adds up the terms of its row
    first.
    """
    return np.sum((X * w - y[:, None]) ** 2) / 2


@mistake
def last_sample_only(w: Array, X: Array, y: Array) -> float:
    """Only the last sample counts, as when a loop overwrites its total instead of adding to it."""
    return reference.half_sse(w, X[-1:], y[-1:])


@mistake
def first_sample_only(w: Array, X: Array, y: Array) -> float:
    """Only the first sample counts, as when `return` sits inside the loop."""
    return reference.half_sse(w, X[:1], y[:1])


@corner_mistake
def never_zero(w: Array, X: Array, y: Array) -> float:
    """For a perfect or nearly perfect fit your loss stops at a small positive floor. It can be exactly 0."""
    return max(reference.half_sse(w, X, y), 1e-8)


@corner_mistake
def subtracts_in_place(w: Array, X: Array, y: Array) -> float:
    """You compute the errors in the caller's y. `y -= ...` changes the argument; make a new array."""
    y -= X @ w
    return y @ y / 2


@corner_mistake
def close_fit_is_free(w: Array, X: Array, y: Array) -> float:
    """You count a close fit as a perfect one, as np.allclose does. Small errors still add to the loss."""
    return 0.0 if np.allclose(X @ w, y) else reference.half_sse(w, X, y)
