import numpy as np

from grader.authoring import alternative, mistake, reference

Array = np.ndarray

POINTS = 1
HINTS = (
    "Let Av = mu v, and multiply the same v by A + alpha I.",
    "The eigenvectors stay as they are. What happens to each eigenvalue?",
    "A determinant is the product of its matrix's eigenvalues, and `np.prod` multiplies an array's entries.",
)


@alternative
def by_a_diagonal_matrix(eigenvalues: Array, alpha: float) -> float:
    return float(np.linalg.det(np.diag(eigenvalues) + alpha * np.eye(len(eigenvalues))))


@alternative
def factor_by_factor(eigenvalues: Array, alpha: float) -> float:
    determinant = 1.0
    for value in eigenvalues:
        determinant *= alpha + value
    return determinant


@mistake
def determinant_shifted(eigenvalues: Array, alpha: float) -> float:
    """You add alpha to the determinant of A. It acts on each eigenvalue, before they are combined."""
    return float(np.prod(eigenvalues) + alpha)


@mistake
def determinants_added(eigenvalues: Array, alpha: float) -> float:
    """You add the determinants of A and of alpha I. The determinant of a sum is not the sum of theirs."""
    return float(np.prod(eigenvalues) + alpha ** len(eigenvalues))


@mistake
def shifted_down(eigenvalues: Array, alpha: float) -> float:
    """This is the determinant of A - alpha I. Check which way the eigenvalues move."""
    return reference.shifted_determinant(eigenvalues, -alpha)


@mistake
def scaled(eigenvalues: Array, alpha: float) -> float:
    """This is the determinant of alpha times A. Adding alpha I does not scale the eigenvalues."""
    return float(np.prod(alpha * eigenvalues))


@mistake
def trace_for_determinant(eigenvalues: Array, alpha: float) -> float:
    """You add the new eigenvalues, which gives the trace. The determinant combines them another way."""
    return float(np.sum(eigenvalues + alpha))


@mistake
def added_to_every_entry(eigenvalues: Array, alpha: float) -> float:
    """You add alpha to every entry of a diagonal matrix, as `A + alpha` does. alpha I is 0 off the
    diagonal.
    """
    return float(np.linalg.det(np.diag(eigenvalues) + alpha))


@mistake
def eigenvalues_only(eigenvalues: Array, alpha: float) -> Array:
    """These are the new eigenvalues. The determinant is one number, made from all of them."""
    return eigenvalues + alpha
