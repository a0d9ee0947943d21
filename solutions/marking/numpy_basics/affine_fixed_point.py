import numpy as np

from grader.authoring import alternative, mistake, reference

Array = np.ndarray

POINTS = 2
HINTS = (
    "Bring both terms that hold x to the left side, on paper.",
    "To factor x out, write it as Ix. In NumPy the identity matrix is `np.eye(n)`, and is not the number 1.",
    "You now have a system Mx = b with a square M. `np.linalg.solve(M, b)` returns its x.",
)


@alternative
def by_the_inverse(A: Array, b: Array) -> Array:
    return np.linalg.inv(A - np.identity(len(A))) @ -b


@alternative
def by_cramers_rule(A: Array, b: Array) -> Array:
    M, columns = np.eye(len(b)) - A, np.arange(len(b))
    replaced = [np.where(columns == j, b[:, None], M) for j in columns]
    return np.linalg.det(np.array(replaced)) / np.linalg.det(M)


@mistake
def one_for_identity(A: Array, b: Array) -> Array:
    """You subtract A from a matrix full of ones, which is what `1 - A` does. The identity matrix has ones
    only on its diagonal.
    """
    return np.linalg.solve(1 - A, b)


@mistake
def left_side_forgotten(A: Array, b: Array) -> Array:
    """Your x solves Ax = b. In this equation x stands on both sides."""
    return np.linalg.solve(A, b)


@mistake
def sign_kept(A: Array, b: Array) -> Array:
    """Your x solves x = -Ax + b. Ax changes its sign when it moves to the other side."""
    return reference.affine_fixed_point(-A, b)


@mistake
def negated(A: Array, b: Array) -> Array:
    """Your x solves x = Ax - b, so it is the negative of the answer. Check the sign of each side."""
    return reference.affine_fixed_point(A, -b)


@mistake
def transposed(A: Array, b: Array) -> Array:
    """Your x solves the equation with A transposed, as happens when b stands to the left of an inverse."""
    return reference.affine_fixed_point(A.T, b)


@mistake
def multiplied_not_solved(A: Array, b: Array) -> Array:
    """You multiply b by the system's matrix. Solving has to undo that matrix."""
    return (np.eye(len(b)) - A) @ b


@mistake
def divided_entrywise(A: Array, b: Array) -> Array:
    """You divide b by the matrix entry by entry, as `/` and `** -1` do. Neither solves a system."""
    return b / (np.eye(len(b)) - A)


@mistake
def reciprocals_for_inverse(A: Array, b: Array) -> Array:
    """You take the reciprocal of each entry, as `** -1` does. That is not the matrix's inverse."""
    return (np.eye(len(b)) - A) ** -1 @ b


@mistake
def inverse_times_entrywise(A: Array, b: Array) -> Array:
    """You multiply the inverse by b entry by entry, as `*` does, and get a matrix. Its product is `@`."""
    return np.linalg.inv(np.eye(len(b)) - A) * b


@mistake
def one_step(A: Array, b: Array) -> Array:
    """This is the right side with b in place of x. The x that you need is the same on both sides."""
    return A @ b + b
