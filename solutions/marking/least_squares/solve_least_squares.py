import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 3
HINTS = (
    "The loss is a bowl. What is its gradient at the bottom?",
    "Set the gradient from the last exercise to zero, and move the part without w to the other side.",
    "That leaves d linear equations in d unknowns, with an invertible matrix. np.linalg.solve takes such "
    "a system; np.linalg.lstsq works from the data directly.",
)


def _with_penalty(X: Array, y: Array, alpha: float) -> Array:
    return np.linalg.solve(X.T @ X + alpha * np.eye(X.shape[1]), X.T @ y)


def _with_ones(X: Array, y: Array) -> Array:
    return np.linalg.lstsq(np.column_stack([np.ones(len(y)), X]), y)[0]


@alternative
def normal_equations(X: Array, y: Array) -> Array:
    return np.linalg.solve(X.T @ X, X.T @ y)


@alternative
def explicit_inverse(X: Array, y: Array) -> Array:
    return np.linalg.inv(X.T @ X) @ (X.T @ y)


@alternative
def by_qr(X: Array, y: Array) -> Array:
    Q, R = np.linalg.qr(X)
    return np.linalg.solve(R, Q.T @ y)


@alternative
def by_svd(X: Array, y: Array) -> Array:
    U, singular_values, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (U.T @ y / singular_values)


@mistake
def nothing_solved(X: Array, y: Array) -> Array:
    """You return the right-hand side of the normal equations. It is the solution only if the columns of X
    are orthonormal.
    """
    return X.T @ y


@mistake
def not_inverted(X: Array, y: Array) -> Array:
    """You multiply by the matrix of the normal equations. To move it to the other side you must undo it."""
    return X.T @ X @ X.T @ y


@mistake
@earns(0.5)
def entrywise_reciprocal(X: Array, y: Array) -> Array:
    """You take the reciprocal of each entry of a matrix, as `** -1` and `1 /` do. That is not its inverse."""
    return (1 / (X.T @ X)) @ X.T @ y


@mistake
def entrywise_division(X: Array, y: Array) -> Array:
    """You divide a vector by a matrix entry by entry, which gives a matrix. The equations must be solved
    together.
    """
    return X.T @ y / (X.T @ X)


@mistake
@earns(0.5)
def entrywise_product(X: Array, y: Array) -> Array:
    """You multiply an inverse and a vector entry by entry, which gives a matrix. A matrix product is
    written `@`.
    """
    return np.linalg.inv(X.T @ X) * (X.T @ y)


@mistake
def one_feature_at_a_time(X: Array, y: Array) -> Array:
    """You fit each feature as if it were alone. Correlated features share the work, so the weights must be
    found together.
    """
    return X.T @ y / np.sum(X**2, axis=0)


@mistake
def divided_by_one_number(X: Array, y: Array) -> Array:
    """You divide by the total of the squares of X, as for a single feature. With several there is a system
    of equations to solve.
    """
    return X.T @ y / np.sum(X**2)


@mistake
def negated(X: Array, y: Array) -> Array:
    """Your weights have the wrong sign. Check the step that moves a term across the equation."""
    return -reference.solve_least_squares(X, y)


@mistake
def doubled(X: Array, y: Array) -> Array:
    """Your weights are twice too large, as when a 2 or a half is kept on only one side of the equation."""
    return 2 * reference.solve_least_squares(X, y)


@mistake
def halved(X: Array, y: Array) -> Array:
    """Your weights are half what they should be, as when a 2 or a half is kept on only one side of the
    equation.
    """
    return reference.solve_least_squares(X, y) / 2


@mistake
def divided_by_n(X: Array, y: Array) -> Array:
    """Your weights are n times too small. Averaging the loss scales both sides of the equation, and leaves
    the minimiser alone.
    """
    return reference.solve_least_squares(X, y) / len(y)


@mistake
def multiplied_by_n(X: Array, y: Array) -> Array:
    """Your weights are n times too large, as when only one side of the equation is averaged."""
    return reference.solve_least_squares(X, y) * len(y)


@convention
@earns(0.5)
def intercept_added(X: Array, y: Array) -> Array:
    """You added a column of ones for an intercept, so there is one weight too many. The task uses X
    as it is.
    """
    return _with_ones(X, y)


@convention
@earns(0.5)
def intercept_fitted_and_dropped(X: Array, y: Array) -> Array:
    """These are the weights of a model with an extra intercept, as after centring the data. The task uses X
    and y as they are.
    """
    return np.linalg.lstsq(X - X.mean(axis=0), y - y.mean(), rcond=1e-10)[0]


@mistake
def extra_rows_ignored(X: Array, y: Array) -> Array:
    """You fit the first d samples exactly and ignore the others. Every row counts in the loss."""
    d = X.shape[1]
    return np.linalg.lstsq(X[:d], y[:d])[0]


@mistake
def fitted_values(X: Array, y: Array) -> Array:
    """You return the predictions of the best fit, one per sample. The task asks for its weights."""
    return X @ reference.solve_least_squares(X, y)


@mistake
def targets_never_used(X: Array, y: Array) -> Array:
    """You return the matrix that turns targets into weights, without applying it to y."""
    return np.linalg.pinv(X)


@mistake
def whole_lstsq_result(X: Array, y: Array) -> Array:
    """np.linalg.lstsq returns four things, and you pass them all on. The weights are the first."""
    return np.linalg.lstsq(X, y)  # type: ignore[return-value]


@mistake
def ridge_penalty(X: Array, y: Array) -> Array:
    """You add the identity matrix before solving. That is ridge regression, which shrinks the weights away
    from the minimiser.
    """
    return _with_penalty(X, y, 1.0)


@mistake
def small_ridge_penalty(X: Array, y: Array) -> Array:
    """You add a little to the diagonal before solving. That ridge penalty shrinks the weights."""
    return _with_penalty(X, y, 1e-3)


@mistake
def epsilon_on_diagonal(X: Array, y: Array) -> Array:
    """Your weights shrink when X is small, as when a little is added to the diagonal before solving. That is
    a penalty, and at full column rank none is needed.
    """
    return _with_penalty(X, y, 1e-8)


@convention
@earns(0.5)
def n_by_n_matrix(X: Array, y: Array) -> Array:
    """You form X @ X.T, as books do that keep a sample in each column. The task's X has a sample in each row,
    so that product is n by n, where the weights need a d by d matrix.
    """
    return np.linalg.solve(X @ X.T, X.T @ y)


@corner_mistake
def squeezed(X: Array, y: Array) -> Array:
    """With one feature you return a bare number. The weights are a vector, even at size 1."""
    return reference.solve_least_squares(X, y).squeeze()


@corner_mistake
def overwrites_targets(X: Array, y: Array) -> Array:
    """You change the caller's y while solving. Work on a copy."""
    w = reference.solve_least_squares(X, y)
    y -= X @ w
    return w


@convention
@earns(0.5)
def hidden_intercept(X: Array, y: Array) -> Array:
    """You fit an intercept as well, or centre the data. In the task, X already holds every column of the
    model.
    """
    return np.linalg.lstsq(np.c_[np.ones(len(y)), X], y, rcond=None)[0][1:]
