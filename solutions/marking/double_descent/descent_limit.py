import numpy as np

from grader.authoring import alternative, corner_mistake, mistake, reference

Array = np.ndarray

POINTS = 3
HINTS = (
    "Every gradient of this loss is a combination of the rows of X. Which part of w can never change?",
    "Think of the total move from w0 as the unknown. It starts at zero, and it has its own targets to fit.",
    "From zero, descent ends at the min-norm solution. The move's targets are what w0 leaves unexplained.",
)


def _seen(X: Array, w: Array) -> Array:
    """The part of w in the span of the rows."""
    return reference.min_norm_solution(X, X @ w)


@alternative
def with_a_projector(X: Array, y: Array, w0: Array) -> Array:
    inverse = np.linalg.pinv(X)
    return inverse @ y + (np.eye(len(w0)) - inverse @ X) @ w0


@alternative
def default_lstsq(X: Array, y: Array, w0: Array) -> list[float]:
    return (w0 - np.linalg.lstsq(X, X @ w0 - y)[0]).tolist()


@alternative
def coordinate_by_coordinate(X: Array, y: Array, w0: Array) -> Array:
    left, values, right = np.linalg.svd(X)
    coordinates = right @ w0
    for k, value in enumerate(values):
        if value > np.finfo(float).eps * max(X.shape) * values[0]:
            coordinates[k] = left[:, k] @ y / value
    return right.T @ coordinates


@alternative
def one_newton_step(X: Array, y: Array, w0: Array) -> Array:
    return w0 - np.linalg.pinv(X.T @ X) @ X.T @ (X @ w0 - y)


@mistake
def ignores_the_start(X: Array, y: Array, w0: Array) -> Array:
    """This is the min-norm solution, where descent ends if it starts at zero. It never changes the part of
    w0 that X cannot see.
    """
    return reference.min_norm_solution(X, y)


@mistake
def adds_the_whole_start(X: Array, y: Array, w0: Array) -> Array:
    """You add all of w0 to the min-norm solution, which spoils the fit. Descent overwrites the part of w0
    that X can see.
    """
    return w0 + reference.min_norm_solution(X, y)


@mistake
def keeps_the_seen_part(X: Array, y: Array, w0: Array) -> Array:
    """You keep the part of w0 in the span of the rows. That is the part that descent overwrites; the rest
    is what survives.
    """
    return reference.min_norm_solution(X, y) + _seen(X, w0)


@mistake
def subtracts_the_unseen_part(X: Array, y: Array, w0: Array) -> Array:
    """The part of w0 that X cannot see has the wrong sign in your result. Descent leaves it just as it
    was.
    """
    return reference.min_norm_solution(X, y) - w0 + _seen(X, w0)


@mistake
def doubles_the_seen_part(X: Array, y: Array, w0: Array) -> Array:
    """You add the part of w0 that X can see once more, where it should be taken away."""
    return reference.min_norm_solution(X, y) + w0 + _seen(X, w0)


@mistake
def moves_away(X: Array, y: Array, w0: Array) -> Array:
    """You move from w0 by the right amount in the opposite direction. Check the sign of the residual."""
    return 2 * w0 - reference.descent_limit(X, y, w0)


@mistake
def move_alone(X: Array, y: Array, w0: Array) -> Array:
    """You return the total move. The end point also includes where it started."""
    return reference.descent_limit(X, y, w0) - w0


@mistake
def no_targets(X: Array, y: Array, w0: Array) -> Array:
    """You return only the part of w0 that survives. The part that fits y is missing."""
    return w0 - _seen(X, w0)


@mistake
def transpose_for_inverse(X: Array, y: Array, w0: Array) -> Array:
    """This is one gradient step of size 1, not the limit: the transpose of X does not undo X."""
    return w0 + X.T @ (y - X @ w0)


@mistake
def projector_without_inverse(X: Array, y: Array, w0: Array) -> Array:
    """You project w0 as if the rows of X were orthonormal. In general the transpose of X does not undo X."""
    return reference.min_norm_solution(X, y) + w0 - X.T @ X @ w0


@mistake
def one_for_identity(X: Array, y: Array, w0: Array) -> Array:
    """Your projector has the number 1 for the identity matrix, and NumPy put it in every entry."""
    return reference.descent_limit(X, y, w0) - w0 + w0.sum()


@mistake
def rows_taken_as_orthogonal(X: Array, y: Array, w0: Array) -> Array:
    """You take w0's part along each row away separately. That is a projection only where the rows are
    orthogonal.
    """
    return reference.min_norm_solution(X, y) + w0 - X.T @ (X @ w0 / np.sum(X**2, axis=1))


@mistake
def solves_normal_equations(X: Array, y: Array, w0: Array) -> Array:
    """You solve the normal equations as if they had one solution. With more columns than rows they have
    many, and w0 decides among them.
    """
    return np.linalg.solve(X.T @ X, X.T @ y)


@mistake
def ridge_towards_the_start(X: Array, y: Array, w0: Array) -> Array:
    """A small penalty pulls your answer towards w0, so it falls short of the fit. The limit has no
    penalty.
    """
    return w0 + X.T @ np.linalg.solve(X @ X.T + 1e-3 * np.eye(len(y)), y - X @ w0)


@corner_mistake
def needs_independent_rows(X: Array, y: Array, w0: Array) -> Array:
    """Your formula needs independent rows. With more rows than columns, or a zero or repeated row, its
    matrix has no inverse.
    """
    return w0 + X.T @ np.linalg.solve(X @ X.T, y - X @ w0)


@corner_mistake
def inverts_gram_of_rows(X: Array, y: Array, w0: Array) -> Array:
    """You invert the matrix of the rows' inner products. With more rows than columns, or a zero or
    repeated row, it has no inverse.
    """
    return w0 + X.T @ np.linalg.inv(X @ X.T) @ (y - X @ w0)


@corner_mistake
def start_ignored_unless_wide(X: Array, y: Array, w0: Array) -> Array:
    """You let w0 matter only when X is wide. A square or tall X with dependent columns also has directions
    that it cannot see.
    """
    return reference.descent_limit(X, y, w0 * (X.shape[1] > len(y)))


@corner_mistake
def rank_taken_from_shape(X: Array, y: Array, w0: Array) -> Array:
    """You count the directions that X cannot see from its shape. Zero or repeated rows or columns add
    more.
    """
    unseen = np.linalg.svd(X)[2][len(y) :]
    return reference.min_norm_solution(X, y) + unseen.T @ unseen @ w0


@corner_mistake
def changes_the_start(X: Array, y: Array, w0: Array) -> Array:
    """You update w0 in place, so the caller's starting point is lost. Build a new array."""
    w0 += reference.min_norm_solution(X, y - X @ w0)
    return w0
