import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 3
HINTS = (
    "Split w into a part that changes X @ w and a part that does not. What does the second add to the norm?",
    "In the coordinates of the singular value decomposition, the problem falls apart into one small problem "
    "for each singular value.",
    "Where a singular value is not zero, the fit decides that coordinate. Where it is zero, up to rounding, "
    "the norm alone decides. NumPy has routines that do both.",
)


def _by_svd(X: Array, y: Array, relative: float = 0.0, absolute: float = 0.0, power: int = -1) -> Array:
    left, values, right = np.linalg.svd(X, full_matrices=False)
    kept = values > max(relative * values[0], absolute)
    return right[kept].T @ (values[kept] ** power * (left[:, kept].T @ y))


def _ridge(X: Array, y: Array, alpha: float) -> Array:
    left, values, right = np.linalg.svd(X, full_matrices=False)
    return right.T @ (values / (values**2 + alpha) * (left.T @ y))


@alternative
def default_pinv(X: Array, y: Array) -> Array:
    return np.linalg.pinv(X) @ y


@alternative
def default_lstsq(X: Array, y: Array) -> list[float]:
    return np.linalg.lstsq(X, y)[0].tolist()


@alternative
def svd_with_the_tightest_cut_off(X: Array, y: Array) -> Array:
    return _by_svd(X, y, relative=float(np.finfo(float).eps))


@alternative
def svd_with_a_loose_cut_off(X: Array, y: Array) -> Array:
    return _by_svd(X, y, relative=1e-5)


@alternative
def svd_with_a_tiny_absolute_cut_off(X: Array, y: Array) -> Array:
    return _by_svd(X, y, absolute=1e-15)


@alternative
def svd_with_a_large_absolute_cut_off(X: Array, y: Array) -> Array:
    return _by_svd(X, y, absolute=1e-6)


@alternative
def normal_equations_with_pinv(X: Array, y: Array) -> Array:
    return np.linalg.pinv(X.T @ X) @ X.T @ y


@alternative
def dual_form_with_pinv(X: Array, y: Array) -> Array:
    return X.T @ np.linalg.pinv(X @ X.T) @ y


@mistake
def solves_normal_equations(X: Array, y: Array) -> Array:
    """You solve the normal equations as if they had one solution. With more columns than rows they have
    many, and rounding picks yours.
    """
    return np.linalg.solve(X.T @ X, X.T @ y)


@mistake
def inverts_singular_matrix(X: Array, y: Array) -> Array:
    """You invert the matrix of the normal equations. With more columns than rows it has no inverse, and
    what NumPy returns is rounding noise.
    """
    return np.linalg.inv(X.T @ X) @ X.T @ y


@mistake
def first_columns_only(X: Array, y: Array) -> Array:
    """You fit with the first columns and give the rest no weight. That fits, but sharing the work among
    all the columns takes a shorter w.
    """
    fitted = reference.min_norm_solution(X[:, : len(y)], y)
    return np.pad(fitted, (0, X.shape[1] - len(fitted)))


@mistake
def transpose_for_inverse(X: Array, y: Array) -> Array:
    """You use the transpose of X as if it undid X. That holds only where the rows are orthonormal."""
    return X.T @ y


@mistake
def no_inverse(X: Array, y: Array) -> Array:
    """You multiply by the matrix of the rows' inner products where a system in that matrix has to be
    solved.
    """
    return X.T @ X @ X.T @ y


@mistake
def singular_values_squared(X: Array, y: Array) -> Array:
    """You divide by the squares of the singular values. Those are the eigenvalues of the normal equations,
    not the stretches of X.
    """
    return _by_svd(X, y, relative=1e-12, power=-2)


@mistake
def singular_values_dropped(X: Array, y: Array) -> Array:
    """You rotate by the singular vectors but never undo the stretch by the singular values."""
    return _by_svd(X, y, relative=1e-12, power=0)


@mistake
@earns(0.5)
def right_vectors_not_transposed(X: Array, y: Array) -> Array:
    """`np.linalg.svd` returns the right singular vectors as rows. You use them as columns."""
    left, values, right = np.linalg.svd(X)
    return right[:, : len(values)] @ (left[:, : len(values)].T @ y / values)


@convention
@earns(0.25)
def row_coefficients(X: Array, y: Array) -> Array:
    """You return one coefficient for each row, as kernel methods do with X @ X.T. The task asks for w, which
    is that combination of the rows.
    """
    return reference.min_norm_solution(X @ X.T, y)


@mistake
def fitted_values(X: Array, y: Array) -> Array:
    """You return the fitted values. The weights that give them are wanted."""
    return X @ reference.min_norm_solution(X, y)


@mistake
def pseudoinverse_alone(X: Array, y: Array) -> Array:
    """You return the pseudoinverse itself, without applying it to y."""
    return np.linalg.pinv(X)


@mistake
def each_column_alone(X: Array, y: Array) -> Array:
    """You fit each column as if it were the only one. Columns overlap, so they must be fitted together."""
    return X.T @ y / np.sum(X**2, axis=0)


@mistake
def unit_length(X: Array, y: Array) -> Array:
    """You rescale the solution to length 1, which spoils the fit. Least norm means the shortest among the
    best fits.
    """
    w = reference.min_norm_solution(X, y)
    return w / np.linalg.norm(w)


@convention
@earns(0.5)
def centred(X: Array, y: Array) -> Array:
    """You centre the data, which fits an intercept. The task's model has none."""
    return np.linalg.pinv(X - X.mean(axis=0), rtol=1e-10) @ (y - y.mean())


@mistake
def ridge(X: Array, y: Array) -> Array:
    """This is ridge regression with a penalty of 1, which gives up some fit for a shorter w. Here the fit
    comes first.
    """
    return _ridge(X, y, 1.0)


@mistake
def light_ridge(X: Array, y: Array) -> Array:
    """This is ridge regression with a small penalty. It comes near the min-norm solution, but reaches it
    only in the limit.
    """
    return _ridge(X, y, 1e-3)


@mistake
def faint_ridge(X: Array, y: Array) -> Array:
    """A faint ridge penalty makes your w slightly too short. The min-norm solution has no penalty at all."""
    return _ridge(X, y, 1e-6)


@corner_mistake
def tiny_ridge(X: Array, y: Array) -> Array:
    """You stand in a tiny ridge penalty for the limit. Where X has small singular values, that penalty is
    not tiny beside them.
    """
    return _ridge(X, y, 1e-8)


@corner_mistake
def needs_independent_rows(X: Array, y: Array) -> Array:
    """Your formula needs independent rows. With more rows than columns, or a zero or repeated row, its
    matrix has no inverse.
    """
    return X.T @ np.linalg.solve(X @ X.T, y)


@corner_mistake
def inverts_gram_of_rows(X: Array, y: Array) -> Array:
    """You invert the matrix of the rows' inner products. With more rows than columns, or a zero or
    repeated row, it has no inverse.
    """
    return X.T @ np.linalg.inv(X @ X.T) @ y


@corner_mistake
def needs_full_rank(X: Array, y: Array) -> Array:
    """You choose a formula by the shape of X, and each needs full rank. Zero or repeated rows or columns
    break both.
    """
    if len(y) >= X.shape[1]:
        return np.linalg.inv(X.T @ X) @ X.T @ y
    return X.T @ np.linalg.inv(X @ X.T) @ y


@corner_mistake
def no_cut_off(X: Array, y: Array) -> Array:
    """You divide by every singular value, even those that are zero up to rounding. Those directions should
    get no weight.
    """
    left, values, right = np.linalg.svd(X, full_matrices=False)
    return right.T @ (left.T @ y / values)


@corner_mistake
def cut_off_too_high(X: Array, y: Array) -> Array:
    """You discard singular values that are small but real. A cut-off should remove only rounding noise."""
    return _by_svd(X, y, relative=1e-2)


@corner_mistake
def changes_the_targets(X: Array, y: Array) -> Array:
    """You overwrite y as you work. Leave the caller's data as it was."""
    w = reference.min_norm_solution(X, y)
    y -= X @ w
    return w
