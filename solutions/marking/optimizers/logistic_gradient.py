import math

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 3
HINTS = (
    "The loss of a row depends on w only through that row's logit.",
    "Differentiate one row's loss in its logit, apply the chain rule, and average over the rows.",
    "The derivative in the logit compares a probability with a label. Compute that probability in a way "
    "that never divides one overflowed exponential by another.",
)


def _sigmoid(z: Array) -> Array:
    return (1 + np.tanh(z / 2)) / 2


@alternative
def row_by_row(w: Array, X: Array, y: Array) -> list[float]:
    total = [0.0] * len(w)
    for row, label in zip(X, y, strict=True):
        z = float(row @ w)
        p = 1 / (1 + math.exp(-z)) if z > 0 else math.exp(z) / (1 + math.exp(z))
        total = [so_far + (p - label) * x / len(y) for so_far, x in zip(total, row, strict=True)]
    return total


@alternative
def by_margins(w: Array, X: Array, y: Array) -> Array:
    signed_rows = (2 * y - 1)[:, None] * X
    return -np.mean(signed_rows * _sigmoid(-signed_rows @ w)[:, None], axis=0)


@alternative
def overflowing_harmlessly(w: Array, X: Array, y: Array) -> Array:
    return (1 / (1 + np.exp(-X @ w)) - y) @ X / len(y)


@convention
@earns(0.5)
def summed(w: Array, X: Array, y: Array) -> Array:
    """This is the gradient of the summed loss. The task's loss is a mean over the rows."""
    return reference.logistic_gradient(w, X, y) * len(y)


@convention
@earns(0.5)
def of_the_log_likelihood(w: Array, X: Array, y: Array) -> Array:
    """This is the gradient of the mean log-likelihood, so its sign is the opposite. The task's loss is the
    negative of that.
    """
    return -reference.logistic_gradient(w, X, y)


@convention
@earns(0.25)
def of_the_summed_log_likelihood(w: Array, X: Array, y: Array) -> Array:
    """This is the gradient of the summed log-likelihood. The task's loss is its negative, and a mean."""
    return -reference.logistic_gradient(w, X, y) * len(y)


@mistake
def doubled(w: Array, X: Array, y: Array) -> Array:
    """Your gradient is twice too large. No square is differentiated here, so no 2 appears."""
    return 2 * reference.logistic_gradient(w, X, y)


@mistake
def halved(w: Array, X: Array, y: Array) -> Array:
    """Your gradient is half of the right one. This loss has no half in it."""
    return reference.logistic_gradient(w, X, y) / 2


@mistake
def divided_by_columns(w: Array, X: Array, y: Array) -> Array:
    """You divide by the number of weights. The mean is over the rows."""
    return reference.logistic_gradient(w, X, y) * len(y) / len(w)


@mistake
def averaged_twice(w: Array, X: Array, y: Array) -> Array:
    """You divide by the number of rows twice."""
    return reference.logistic_gradient(w, X, y) / len(y)


@mistake
def no_sigmoid(w: Array, X: Array, y: Array) -> Array:
    """You compare the label with the logit itself, as in least squares. It should be compared with a
    probability.
    """
    return X.T @ (X @ w - y) / len(y)


@mistake
def sigmoid_reversed(w: Array, X: Array, y: Array) -> Array:
    """Your probability is that of label 0: it falls as the logit rises. Check the sign inside the sigmoid."""
    return reference.logistic_gradient(-w, X, y)


@mistake
def labels_swapped(w: Array, X: Array, y: Array) -> Array:
    """You treat each row as if it had the other label."""
    return reference.logistic_gradient(w, X, 1 - y)


@mistake
def sigmoid_slope_kept(w: Array, X: Array, y: Array) -> Array:
    """You have an extra factor, the sigmoid's slope. It would stay for a squared error, but the derivative
    of the log cancels it.
    """
    p = _sigmoid(X @ w)
    return X.T @ ((p - y) * p * (1 - p)) / len(y)


@mistake
def sigmoid_slope_missing(w: Array, X: Array, y: Array) -> Array:
    """You differentiate in the probability and go straight on to w. The chain rule also passes through the
    sigmoid.
    """
    p = _sigmoid(X @ w)
    return X.T @ ((p - y) / (p * (1 - p))) / len(y)


@convention
@earns(0.5)
def labels_taken_as_signs(w: Array, X: Array, y: Array) -> Array:
    """Only the rows with label 1 count, as when the form for labels −1 and +1 is used. In the task they are 0
    and 1, and a row with label 0 has a term too.
    """
    return -X.T @ (y * _sigmoid(-X @ w)) / len(y)


@mistake
def signs_taken_as_labels(w: Array, X: Array, y: Array) -> Array:
    """You turn the labels into −1 and +1, and then use the form for labels 0 and 1."""
    return reference.logistic_gradient(w, X, 2 * y - 1)


@mistake
def no_labels(w: Array, X: Array, y: Array) -> Array:
    """The labels have no effect: you treat every row as if its label were 0."""
    return reference.logistic_gradient(w, X, np.zeros(len(y)))


@mistake
def hard_predictions(w: Array, X: Array, y: Array) -> Array:
    """You round the probabilities to 0 or 1. That is the perceptron's rule, not this loss's gradient."""
    return X.T @ ((X @ w > 0) - y) / len(y)


@mistake
def no_inner_derivative(w: Array, X: Array, y: Array) -> Array:
    """You return one number for each row, a derivative in its logit. The chain rule must carry on to w."""
    return (_sigmoid(X @ w) - y) / len(y)


@mistake
def means_multiplied(w: Array, X: Array, y: Array) -> Array:
    """You average the errors and the rows separately. Each row must be weighed by its own error first."""
    return np.mean(_sigmoid(X @ w) - y) * X.mean(axis=0)


@mistake
def averaged_over_weights(w: Array, X: Array, y: Array) -> float:
    """You average over the weights as well as the rows. The gradient has an entry for each weight."""
    return np.mean(reference.logistic_gradient(w, X, y))


@mistake
def wrong_axis(w: Array, X: Array, y: Array) -> Array:
    """You average across each row. The mean should run over the rows, and leave an entry for each weight."""
    return np.mean((_sigmoid(X @ w) - y)[:, None] * X, axis=1)


@mistake
@earns(0.5)
def per_row(w: Array, X: Array, y: Array) -> Array:
    """You return each row's gradient. Their mean is wanted."""
    return (_sigmoid(X @ w) - y)[:, None] * X


@convention
@earns(0.25)
def labels_taken_as_signs_and_summed(w: Array, X: Array, y: Array) -> Array:
    """Only the rows with label 1 count, as when the form for labels −1 and +1 is used, and you add them up.
    In the task the labels are 0 and 1, and the loss is a mean.
    """
    return len(y) * labels_taken_as_signs(w, X, y)


@corner_mistake
def infinity_over_infinity(w: Array, X: Array, y: Array) -> Array:
    """At a large positive logit you divide one overflowed exponential by another, which gives nan."""
    odds = np.exp(X @ w)
    return X.T @ (odds / (1 + odds) - y) / len(y)


@corner_mistake
def exponential_overflows(w: Array, X: Array, y: Array) -> Array:
    """Your exponential overflows at a large negative logit. Arrange for its argument never to be positive."""
    return X.T @ (np.array([1 / (1 + math.exp(-z)) for z in X @ w]) - y) / len(y)


@corner_mistake
def slope_not_cancelled(w: Array, X: Array, y: Array) -> Array:
    """You divide by a probability that has rounded to 0, which gives nan at large logits. That factor
    cancels on paper.
    """
    p = _sigmoid(X @ w)
    return X.T @ (((1 - y) / (1 - p) - y / p) * p * (1 - p)) / len(y)


@corner_mistake
def changes_the_labels(w: Array, X: Array, y: Array) -> Array:
    """You compute in place in y, which changes the caller's labels. Make a new array."""
    y -= _sigmoid(X @ w)
    return -X.T @ y / len(y)
