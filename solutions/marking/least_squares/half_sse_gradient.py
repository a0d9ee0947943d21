import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 2
HINTS = (
    "Differentiate with respect to one weight first, and look for the pattern afterwards.",
    "By the chain rule, each sample contributes its residual times the rate at which that residual changes "
    "with the weight. A residual falls as its prediction rises.",
    "Up to its sign, entry j is a dot product of column j of X with the vector of residuals. One matrix "
    "product does all the columns at once.",
)


@alternative
def sample_by_sample(w: Array, X: Array, y: Array) -> Array:
    gradient = np.zeros(len(w))
    for row, target in zip(X, y, strict=True):
        gradient += (row @ w - target) * row
    return gradient


@alternative
def from_gram_matrix(w: Array, X: Array, y: Array) -> Array:
    return (X.T @ X) @ w - y @ X


@alternative
def central_differences(w: Array, X: Array, y: Array) -> Array:
    steps = 1e-5 * np.eye(len(w))
    return np.array([reference.half_sse(w + h, X, y) - reference.half_sse(w - h, X, y) for h in steps]) / 2e-5


@mistake
def downhill(w: Array, X: Array, y: Array) -> Array:
    """Your vector points downhill. The gradient points uphill: check the sign of the error's derivative."""
    return -reference.half_sse_gradient(w, X, y)


@convention
@earns(0.5)
def two_not_cancelled(w: Array, X: Array, y: Array) -> Array:
    """Your gradient is twice too large: it is that of the whole sum of squared errors. The task's loss has a
    half, which cancels the 2 from the square.
    """
    return 2 * reference.half_sse_gradient(w, X, y)


@mistake
def half_kept(w: Array, X: Array, y: Array) -> Array:
    """Your gradient is half of what it should be. Differentiating the square brings down a 2, which cancels
    the half.
    """
    return reference.half_sse_gradient(w, X, y) / 2


@convention
@earns(0.5)
def averaged(w: Array, X: Array, y: Array) -> Array:
    """You averaged over the samples, as for a loss with 1/(2n). The task's loss is half a sum, so its
    gradient is a sum too.
    """
    return reference.half_sse_gradient(w, X, y) / len(y)


@convention
@earns(0.25)
def gradient_of_mse(w: Array, X: Array, y: Array) -> Array:
    """This is the gradient of the mean squared error. The task's loss is half of a sum."""
    return 2 * reference.half_sse_gradient(w, X, y) / len(y)


@mistake
def downhill_and_doubled(w: Array, X: Array, y: Array) -> Array:
    """Your vector points downhill and is twice too long. Check the error's sign, and what becomes of the
    half.
    """
    return -2 * reference.half_sse_gradient(w, X, y)


@mistake
def downhill_and_averaged(w: Array, X: Array, y: Array) -> Array:
    """Your vector points downhill, and is averaged over the samples. The gradient points uphill, and the
    loss is a sum.
    """
    return -reference.half_sse_gradient(w, X, y) / len(y)


@mistake
def transpose_missing(w: Array, X: Array, y: Array) -> Array:
    """You pair the errors with the rows of X, which needs a square X. A weight acts through a column."""
    return X @ (X @ w - y)


@mistake
def errors_only(w: Array, X: Array, y: Array) -> Array:
    """You return the errors, one per sample. The chain rule has a second factor: how each prediction
    depends on each weight.
    """
    return X @ w - y


@mistake
def errors_summed(w: Array, X: Array, y: Array) -> Array:
    """You return the total error, which is the derivative in an intercept alone. Each weight acts through
    its own feature.
    """
    return np.sum(X @ w - y)


@mistake
def same_for_every_weight(w: Array, X: Array, y: Array) -> Array:
    """Every entry is the total error. The chain rule's second factor is missing: each weight acts through
    its own feature.
    """
    return np.full(len(w), np.sum(X @ w - y))


@mistake
def weights_as_inner_derivative(w: Array, X: Array, y: Array) -> Array:
    """You multiply the errors by the weights. A prediction's derivative in a weight is that weight's
    feature.
    """
    return w * np.sum(X @ w - y)


@mistake
def sums_multiplied(w: Array, X: Array, y: Array) -> Array:
    """You multiply the total error by each feature's total. Pair each sample's error with its own features
    before adding.
    """
    return X.sum(axis=0) * np.sum(X @ w - y)


@mistake
def not_summed(w: Array, X: Array, y: Array) -> Array:
    """You return each sample's own gradient, as the rows of a matrix. The loss adds over the samples."""
    return X * (X @ w - y)[:, None]


@mistake
def summed_over_features(w: Array, X: Array, y: Array) -> Array:
    """You added over the features, which leaves a number per sample. Add over the samples, to leave one per
    weight.
    """
    return X.sum(axis=1) * (X @ w - y)


@mistake
def summed_to_one_number(w: Array, X: Array, y: Array) -> Array:
    """You added the partial derivatives together. The gradient keeps one for each weight."""
    return reference.half_sse_gradient(w, X, y).sum()


@mistake
def targets_missing(w: Array, X: Array, y: Array) -> Array:
    """Your gradient does not depend on y. The targets are part of each error."""
    return X.T @ X @ w


@mistake
def predictions_missing(w: Array, X: Array, y: Array) -> Array:
    """Your gradient does not depend on w. The predictions are part of each error."""
    return -X.T @ y


@mistake
def targets_added(w: Array, X: Array, y: Array) -> Array:
    """The targets enter with the wrong sign. An error is a difference."""
    return reference.half_sse_gradient(w, X, -y)


@mistake
def errors_still_squared(w: Array, X: Array, y: Array) -> Array:
    """The errors are still squared. Differentiating lowers the power."""
    return X.T @ (X @ w - y) ** 2


@mistake
def gradient_of_absolute_error(w: Array, X: Array, y: Array) -> Array:
    """You use only the sign of each error, which gives the gradient of the absolute loss."""
    return X.T @ np.sign(X @ w - y)


@mistake
def errors_lose_sign(w: Array, X: Array, y: Array) -> Array:
    """You use the size of each error without its sign. Too high and too low must pull in opposite
    directions.
    """
    return X.T @ np.abs(X @ w - y)


@mistake
def last_sample_only(w: Array, X: Array, y: Array) -> Array:
    """Only the last sample counts, as when a loop overwrites its total instead of adding to it."""
    return X[-1] * (X[-1] @ w - y[-1])


@corner_mistake
def squeezed(w: Array, X: Array, y: Array) -> Array:
    """With one feature you return a bare number. The gradient has the shape of w, even at size 1."""
    return reference.half_sse_gradient(w, X, y).squeeze()


@corner_mistake
def subtracts_in_place(w: Array, X: Array, y: Array) -> Array:
    """You compute the errors in the caller's y. `y -= ...` changes the argument; make a new array."""
    y -= X @ w
    return -y @ X
