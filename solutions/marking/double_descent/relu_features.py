import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 1
HINTS = (
    "Entry (i, j) belongs to input i and unit j.",
    "First get all the weighted sums at once, as one matrix product. Then deal with the negative ones.",
    "`np.maximum` compares entry by entry. `np.max` does something else: it reduces along an axis.",
)


@alternative
def with_loops(X: Array, W: Array) -> list[list[float]]:
    return [[max(0.0, sum(a * b for a, b in zip(x, unit, strict=True))) for unit in W.T] for x in X]


@alternative
def by_absolute_value(X: Array, W: Array) -> Array:
    sums = np.einsum("ik,kj->ij", X, W)
    return (sums + np.abs(sums)) / 2


@mistake
def no_activation(X: Array, W: Array) -> Array:
    """You return the weighted sums as they are, negative ones too. Such features are still linear in the
    input.
    """
    return X @ W


@mistake
def inputs_rectified(X: Array, W: Array) -> Array:
    """You zero the negative inputs before weighing them. The ReLU acts on the weighted sum."""
    return np.maximum(0, X) @ W


@mistake
def weights_rectified(X: Array, W: Array) -> Array:
    """You zero the negative weights. The ReLU acts on the weighted sum."""
    return X @ np.maximum(0, W)


@mistake
def both_rectified(X: Array, W: Array) -> Array:
    """You zero the negative inputs and weights separately. The ReLU acts on the weighted sum."""
    return np.maximum(0, X) @ np.maximum(0, W)


@mistake
def absolute_value(X: Array, W: Array) -> Array:
    """You turn negative sums positive. A ReLU turns them into zero."""
    return np.abs(X @ W)


@mistake
def negative_part(X: Array, W: Array) -> Array:
    """You keep the negative sums and zero the positive ones."""
    return np.minimum(0, X @ W)


@mistake
def step_function(X: Array, W: Array) -> Array:
    """You return only whether each sum is positive. A ReLU passes a positive sum on at its full size."""
    return (X @ W > 0).astype(float)


@mistake
@earns(0.5)
def largest_of_each_column(X: Array, W: Array) -> Array:
    """You return each unit's largest sum. `np.max(a, 0)` reduces along axis 0; it does not compare with 0."""
    return np.max(X @ W, 0)


@mistake
def leaky(X: Array, W: Array) -> Array:
    """You let a little of each negative sum through. That is a leaky ReLU; this one gives exactly zero."""
    return np.maximum(0.01 * X @ W, X @ W)


@mistake
def softplus(X: Array, W: Array) -> Array:
    """This is softplus, a smooth imitation of the ReLU. The ReLU itself has a sharp corner at zero."""
    return np.logaddexp(0, X @ W)


@mistake
def capped_at_one(X: Array, W: Array) -> Array:
    """You cap the outputs at 1. A ReLU has no upper limit."""
    return np.clip(X @ W, 0, 1)


@convention
def transposed(X: Array, W: Array) -> Array:
    """Your result has a row for each unit. The task's has a row for each input."""
    return reference.relu_features(X, W).T


@convention
@earns(0.7)
def scaled_by_width(X: Array, W: Array) -> Array:
    """You divide by the square root of the number of units, as some texts do. The task has no rescaling."""
    return reference.relu_features(X, W) / np.sqrt(W.shape[1])


@convention
@earns(0.7)
def scaled_by_dimension(X: Array, W: Array) -> Array:
    """You divide by the square root of the input's dimension, as some texts do. The task has no rescaling."""
    return reference.relu_features(X, W) / np.sqrt(len(W))


@corner_mistake
def squeezed(X: Array, W: Array) -> Array:
    """You drop an axis of length 1. The result stays a matrix even for one input or one unit."""
    return np.squeeze(reference.relu_features(X, W))


@corner_mistake
def tiny_sums_zeroed(X: Array, W: Array) -> Array:
    """You zero sums that are tiny but positive. The threshold is exactly zero."""
    return np.where(X @ W > 1e-12, X @ W, 0.0)


@corner_mistake
def changes_the_inputs(X: Array, W: Array) -> Array:
    """You overwrite X as you work. Leave the caller's data as it was."""
    features = reference.relu_features(X, W)
    X[X < 0] = 0
    return features


@mistake
def each_product_rectified(X: Array, W: Array) -> Array:
    """You zero each negative product before adding them up. The ReLU acts once, on the whole sum."""
    return np.maximum(0, X[:, :, None] * W).sum(axis=1)
