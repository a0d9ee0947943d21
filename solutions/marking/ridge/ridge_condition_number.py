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

POINTS = 2
HINTS = (
    "For a symmetric positive-definite matrix, the condition number compares its extreme eigenvalues.",
    "Apply the penalised matrix to an eigenvector of X.T @ X, and see what happens to the eigenvalue.",
    "X.T @ X has d eigenvalues, but X has only min(n, d) singular values. When d > n, what are the "
    "missing ones?",
)


def _singular(X: Array) -> Array:
    return np.linalg.svd(X, compute_uv=False)


def _eigenvalues(X: Array) -> Array:
    return np.append(_singular(X) ** 2, np.zeros(max(X.shape[1] - len(X), 0)))


def _matrix(X: Array, alpha: float) -> Array:
    return X.T @ X + alpha * np.eye(X.shape[1])


def _ratio(values: Array) -> float:
    return values.max() / values.min()


@alternative
def from_singular_values(X: Array, alpha: float) -> float:
    return _ratio(_eigenvalues(X) + alpha)


@alternative
def from_the_definition(X: Array, alpha: float) -> float:
    return float(np.linalg.norm(_matrix(X, alpha), 2) * np.linalg.norm(np.linalg.inv(_matrix(X, alpha)), 2))


@alternative
def with_numpy_cond(X: Array, alpha: float) -> float:
    return np.linalg.cond(_matrix(X, alpha))


@mistake
def singular_values_not_squared(X: Array, alpha: float) -> float:
    """You added alpha to the singular values of X. They are not the eigenvalues of X.T @ X."""
    return _ratio(_singular(X) + alpha)


@mistake
def squared_after_adding(X: Array, alpha: float) -> float:
    """You added alpha to the singular values of X and then squared. alpha is added to X.T @ X, not to X."""
    return _ratio(_singular(X) + alpha) ** 2


@mistake
def eigenvalues_squared(X: Array, alpha: float) -> float:
    """You squared the eigenvalues of X.T @ X. It is the singular values of X that need squaring."""
    return _ratio(_eigenvalues(X) ** 2 + alpha)


@mistake
def no_penalty(X: Array, alpha: float) -> float:
    """This is the condition number of X.T @ X. The penalty is missing."""
    return np.linalg.cond(X) ** 2


@mistake
def of_x_itself(X: Array, alpha: float) -> float:
    """This is the condition number of X itself, not of the matrix that ridge inverts."""
    return np.linalg.cond(X)


@mistake
def square_root(X: Array, alpha: float) -> float:
    """This is the square root of the condition number. The matrix is symmetric, so its eigenvalues need
    no root.
    """
    return np.sqrt(reference.ridge_condition_number(X, alpha))


@mistake
def squared(X: Array, alpha: float) -> float:
    """This is the square of the condition number. The penalised matrix already holds X twice."""
    return reference.ridge_condition_number(X, alpha) ** 2


@mistake
def upside_down(X: Array, alpha: float) -> float:
    """Your ratio is upside down. A condition number is never below 1."""
    return 1 / reference.ridge_condition_number(X, alpha)


@mistake
def only_smallest_shifted(X: Array, alpha: float) -> float:
    """You added alpha to the smallest eigenvalue only. The penalty moves them all."""
    return _eigenvalues(X).max() / (_eigenvalues(X).min() + alpha)


@mistake
def only_largest_shifted(X: Array, alpha: float) -> float:
    """You added alpha to the largest eigenvalue only. The penalty moves them all."""
    return (_eigenvalues(X).max() + alpha) / _eigenvalues(X).min()


@mistake
def alpha_added_to_ratio(X: Array, alpha: float) -> float:
    """You added alpha to the finished ratio. It acts on the eigenvalues, and makes the ratio smaller."""
    return np.linalg.cond(X) ** 2 + alpha


@mistake
def smallest_taken_as_alpha(X: Array, alpha: float) -> float:
    """You took the smallest eigenvalue to be alpha. That holds only when the columns of X are dependent."""
    return (_eigenvalues(X).max() + alpha) / alpha


@convention
@earns(0.5)
def n_by_n_matrix(X: Array, alpha: float) -> float:
    """You used X @ X.T, as books do that keep a sample in each column. The task's X has a sample in each row,
    and its matrix is the d by d X.T @ X. Unless X is square, the two have different numbers of zero
    eigenvalues.
    """
    return reference.ridge_condition_number(X.T, alpha)


@convention
@earns(0.5)
def alpha_as_lam(X: Array, alpha: float) -> float:
    """Your penalty is n times too strong: you treated alpha as lam. The task adds it as it stands."""
    return reference.ridge_condition_number(X, len(X) * alpha)


@mistake
def alpha_squared(X: Array, alpha: float) -> float:
    """You added the square of alpha. It is added as it stands."""
    return reference.ridge_condition_number(X, alpha**2)


@mistake
def alpha_added_everywhere(X: Array, alpha: float) -> float:
    """You added alpha to every entry of the matrix. It belongs on the diagonal only."""
    return np.linalg.cond(X.T @ X + alpha)


@convention
@earns(0.5)
def frobenius_norm(X: Array, alpha: float) -> float:
    """You used the Frobenius norm, which np.linalg.norm gives for a matrix by default. The task asks for the
    2-norm.
    """
    return np.linalg.cond(_matrix(X, alpha), "fro")


@convention
@earns(0.5)
def one_norm(X: Array, alpha: float) -> float:
    """You used the 1-norm or the infinity norm. The task asks for the 2-norm."""
    return np.linalg.cond(_matrix(X, alpha), 1)


@mistake
def largest_eigenvalue(X: Array, alpha: float) -> float:
    """This is the matrix's 2-norm, its largest eigenvalue. The condition number compares that with the
    smallest.
    """
    return _eigenvalues(X).max() + alpha


@mistake
def diagonal_entries(X: Array, alpha: float) -> float:
    """You compared the diagonal entries. They are the eigenvalues only when the columns of X are
    orthogonal.
    """
    return _ratio(np.diag(_matrix(X, alpha)))


@convention
@earns(0.5)
@variants(penalty=factors("2", "1/2", "2n", "n/2", "1/n", "1/(2n)"))
def other_scaling(X: Array, alpha: float, penalty: Factor) -> float:
    """You multiply alpha by {penalty} against X.T @ X, which suits an objective with other factors. The task
    adds it as it stands.
    """
    return reference.ridge_condition_number(X, penalty(len(X)) * alpha)


@corner_mistake
def missing_zero_eigenvalues(X: Array, alpha: float) -> float:
    """When d > n, X has only n singular values, but X.T @ X has d eigenvalues. You left out the zero
    ones.
    """
    return _ratio(_singular(X) ** 2 + alpha)


@corner_mistake
def guarded_division(X: Array, alpha: float) -> float:
    """You add a small constant to the denominator. It matters when the eigenvalues are tiny, and alpha >
    0 already prevents a division by zero.
    """
    return (_eigenvalues(X).max() + alpha) / (_eigenvalues(X).min() + alpha + 1e-12)


@corner_mistake
def overwrites_x(X: Array, alpha: float) -> float:
    """You rescaled X in place, which changes the caller's array."""
    X /= alpha**0.5
    return reference.ridge_condition_number(X, 1.0)
