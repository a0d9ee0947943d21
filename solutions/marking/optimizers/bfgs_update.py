import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 3
HINTS = (
    "The new estimate must be symmetric, and must turn the change of gradient into the step.",
    "Build it in two parts: the old estimate with its action on the change of gradient removed, and a "
    "rank-one term that supplies the right action. `np.outer` makes a matrix from two vectors.",
    "The factor on the right of the old estimate must send the change of gradient to zero, and the factor "
    "on its left is that one's transpose. Test your result on the secant condition.",
)


def _parts(H: Array, s: Array, y: Array) -> tuple[Array, Array, Array, float, Array]:
    """The textbook's symbols: H, s, y, rho, and the factor V that sends y to zero."""
    rho = 1 / (s @ y)
    return H, s, y, rho, np.eye(len(s)) - rho * np.outer(y, s)


def _dfp(H: Array, s: Array, y: Array) -> Array:
    return H - np.outer(H @ y, H @ y) / (y @ H @ y) + np.outer(s, s) / (s @ y)


@alternative
def expanded(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    H, s, y, rho, _ = _parts(inverse_hessian, step, gradient_change)
    Hy = H @ y
    return H + rho * (1 + rho * y @ Hy) * np.outer(s, s) - rho * (np.outer(Hy, s) + np.outer(s, Hy))


@alternative
def through_the_hessian(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    return np.linalg.inv(_dfp(np.linalg.inv(inverse_hessian), gradient_change, step))


@mistake
def dfp(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """This is the DFP update. It meets the secant condition too, but it is a different matrix from BFGS's."""
    return _dfp(inverse_hessian, step, gradient_change)


@convention
@earns(0.25)
def hessian_update(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You applied BFGS's update for the Hessian itself. The task's matrix estimates its inverse."""
    return _dfp(inverse_hessian, gradient_change, step)


@convention
@earns(0.5)
def returns_the_hessian(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You return the new estimate of the Hessian. The task asks for its inverse."""
    return np.linalg.inv(reference.bfgs_update(inverse_hessian, step, gradient_change))


@mistake
def roles_swapped(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """The step and the change of gradient have swapped roles. An inverse Hessian turns a change of
    gradient into a step, not the reverse.
    """
    return reference.bfgs_update(inverse_hessian, gradient_change, step)


@mistake
def symmetric_rank_one(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """This is the symmetric rank-one update, SR1. BFGS makes a rank-two change, which stays positive
    definite.
    """
    miss = step - inverse_hessian @ gradient_change
    return inverse_hessian + np.outer(miss, miss) / (miss @ gradient_change)


@mistake
def factors_swapped(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """The two factors around the old estimate are on the wrong sides. The order within an outer product
    matters: check which one sends the change of gradient to zero.
    """
    H, s, _, rho, V = _parts(inverse_hessian, step, gradient_change)
    return V @ H @ V.T + rho * np.outer(s, s)


@mistake
def left_factor_twice(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You put the left-hand factor on both sides of the old estimate. It is not symmetric, so the other
    side needs its transpose.
    """
    H, s, _, rho, V = _parts(inverse_hessian, step, gradient_change)
    return V.T @ H @ V.T + rho * np.outer(s, s)


@mistake
def right_factor_twice(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You put the right-hand factor on both sides of the old estimate. It is not symmetric, so the other
    side needs its transpose.
    """
    H, s, _, rho, V = _parts(inverse_hessian, step, gradient_change)
    return V @ H @ V + rho * np.outer(s, s)


@mistake
def left_factor_only(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You multiply the old estimate on its left only, so the result is not symmetric."""
    H, s, _, rho, V = _parts(inverse_hessian, step, gradient_change)
    return V.T @ H + rho * np.outer(s, s)


@mistake
def right_factor_only(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You multiply the old estimate on its right only, so the result is not symmetric."""
    H, s, _, rho, V = _parts(inverse_hessian, step, gradient_change)
    return H @ V + rho * np.outer(s, s)


@mistake
def nothing_removed(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You add the new curvature without removing what the old estimate did to the change of gradient."""
    H, s, _, rho, _ = _parts(inverse_hessian, step, gradient_change)
    return H + rho * np.outer(s, s)


@mistake
def no_rank_one_term(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You remove the old curvature but add no new one, so your matrix sends the change of gradient to
    zero.
    """
    H, _, _, _, V = _parts(inverse_hessian, step, gradient_change)
    return V.T @ H @ V


@mistake
def rank_one_subtracted(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You subtract the rank-one term, so your matrix sends the change of gradient to minus the step."""
    H, s, _, rho, V = _parts(inverse_hessian, step, gradient_change)
    return V.T @ H @ V - rho * np.outer(s, s)


@mistake
def rank_one_unscaled(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """Your rank-one term lacks its scale, so the change of gradient goes to a multiple of the step, not to
    the step.
    """
    H, s, _, _, V = _parts(inverse_hessian, step, gradient_change)
    return V.T @ H @ V + np.outer(s, s)


@mistake
def rank_one_from_gradients(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """Your rank-one term is built from the change of gradient. It has to produce the step."""
    H, _, y, rho, V = _parts(inverse_hessian, step, gradient_change)
    return V.T @ H @ V + rho * np.outer(y, y)


@mistake
def rank_one_mixed(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """Your rank-one term pairs the step with the change of gradient, so it is not symmetric."""
    H, s, y, rho, V = _parts(inverse_hessian, step, gradient_change)
    return V.T @ H @ V + rho * np.outer(s, y)


@mistake
def curvature_not_inverted(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You multiply by the inner product of the two vectors where you should divide by it."""
    H, s, y, rho, _ = _parts(inverse_hessian, step, gradient_change)
    V = np.eye(len(s)) - np.outer(y, s) / rho
    return V.T @ H @ V + np.outer(s, s) / rho


@mistake
def plus_in_the_factors(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """The factors around the old estimate add their outer product. They must cancel the change of
    gradient, not double it.
    """
    H, s, _, rho, V = _parts(inverse_hessian, step, gradient_change)
    flipped = 2 * np.eye(len(s)) - V
    return flipped.T @ H @ flipped + rho * np.outer(s, s)


@mistake
@earns(0.5)
def elementwise_products(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You multiply the matrices entry by entry. `*` does that; a matrix product is `@`."""
    H, s, _, rho, V = _parts(inverse_hessian, step, gradient_change)
    return V.T * H * V + rho * np.outer(s, s)


@mistake
@earns(0.5)
def inner_products_throughout(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You have inner products where outer ones belong. On a 1-D array `.T` does nothing, so `a @ b.T` is a
    number.
    """
    H, s, _, rho, _ = _parts(inverse_hessian, step, gradient_change)
    factor = np.eye(len(s)) - 1
    return factor @ H @ factor + rho * (s @ s)


@mistake
@earns(0.5)
def entrywise_for_outer(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You multiply the vectors entry by entry where outer products belong. On 1-D arrays `a * b.T` is a
    vector.
    """
    H, s, y, rho, _ = _parts(inverse_hessian, step, gradient_change)
    factor = np.eye(len(s)) - rho * s * y
    return factor @ H @ factor + rho * s * s


@mistake
@earns(0.5)
def inner_product_in_last_term(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """Your rank-one term is an inner product: one number, added to every entry. It should be a matrix."""
    H, s, _, rho, V = _parts(inverse_hessian, step, gradient_change)
    return V.T @ H @ V + rho * (s @ s)


@mistake
def one_for_identity(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You wrote the number 1 for the identity matrix, and NumPy put it in every entry."""
    H, s, y, rho, _ = _parts(inverse_hessian, step, gradient_change)
    factor = 1 - rho * np.outer(y, s)
    return factor.T @ H @ factor + rho * np.outer(s, s)


@mistake
def forgets_old_estimate(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """Your result does not depend on the old estimate: you update the identity in its place."""
    return reference.bfgs_update(np.eye(len(step)), step, gradient_change)


@corner_mistake
def skips_small_curvature(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You skip the update when the two vectors' inner product is tiny. Short steps make it tiny, and they
    still tell you the curvature.
    """
    if step @ gradient_change < 1e-10:
        return inverse_hessian
    return reference.bfgs_update(inverse_hessian, step, gradient_change)


@corner_mistake
def padded_denominator(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You add a small constant to the denominator. It is positive already, and for short steps your
    constant swamps it.
    """
    rho = 1 / (step @ gradient_change + 1e-10)
    V = np.eye(len(step)) - rho * np.outer(gradient_change, step)
    return V.T @ inverse_hessian @ V + rho * np.outer(step, step)


@corner_mistake
def changes_the_estimate(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """You overwrite the old estimate. Return a new matrix."""
    inverse_hessian[:] = reference.bfgs_update(inverse_hessian, step, gradient_change)
    return inverse_hessian
