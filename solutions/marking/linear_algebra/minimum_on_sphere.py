import numpy as np

from grader.authoring import alternative, mistake, reference

Array = np.ndarray

POINTS = 2
HINTS = (
    "Start with a diagonal A. Which vector of length 1 makes the form least?",
    "A symmetric matrix is diagonal in the basis of its eigenvectors, and lengths are the same there.",
    "A and its transpose have the same quadratic form, and so does their average, which is symmetric.",
)


@alternative
def at_the_eigenvector(A: Array) -> float:
    v = np.linalg.eigh(A + A.T)[1][:, 0]
    return float(v @ A @ v)


@alternative
def by_general_eigenvalues(A: Array) -> float:
    return float(min(np.linalg.eigvals(A.T + A).real) / 2)


@mistake
def lower_triangle_only(A: Array) -> float:
    """Your result ignores the entries above the diagonal. `eigvalsh` and `eigh` do that, because they take
    their matrix to be symmetric, and this A need not be.
    """
    return float(np.linalg.eigvalsh(A)[0])


@mistake
def own_eigenvalues(A: Array) -> float:
    """You use the eigenvalues of A itself. They give the form's least value when A is symmetric, and this A
    need not be.
    """
    return np.linalg.eigvals(A).min()


@mistake
def doubled(A: Array) -> float:
    """Your result is twice the minimum. Adding A to its transpose doubles the quadratic form."""
    return 2 * reference.minimum_on_sphere(A)


@mistake
def greatest(A: Array) -> float:
    """This is the form's greatest value on the sphere. The task asks for the least."""
    return -reference.minimum_on_sphere(-A)


@mistake
def nearest_to_zero(A: Array) -> float:
    """You take the eigenvalues without their signs. The least value of the form can be negative."""
    return float(np.abs(np.linalg.eigvalsh((A + A.T) / 2)).min())


@mistake
def least_singular_value(A: Array) -> float:
    """This is the least length of Av, which is never negative. The form is the dot product of Av with v."""
    return float(np.linalg.svd(A, compute_uv=False).min())


@mistake
def axes_only(A: Array) -> float:
    """This is the least diagonal entry, so it tries only the vectors along the axes. Others can go lower."""
    return float(np.diag(A).min())
