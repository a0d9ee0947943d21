from collections.abc import Callable

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray
Derivative = Callable[[Array], Array]

POINTS = 2
HINTS = (
    "Near the current point, replace the loss by the quadratic that has the same slope and curvature.",
    "Set that quadratic's gradient to zero. This is a linear system for the move.",
    "Solve the system with `np.linalg.solve`, move, and ask for both derivatives again at the new point.",
)


def _walk(move: Derivative, w: Array, steps: int) -> Array:
    for _ in range(steps):
        w = w - move(w)
    return w


@alternative
def with_the_inverse(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> list[float]:
    return _walk(lambda w: np.linalg.inv(hessian(w)) @ gradient(w), w0, steps).tolist()


@alternative
def with_the_pseudoinverse(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    return _walk(lambda w: np.linalg.pinv(hessian(w)) @ gradient(w), w0, steps)


@alternative
def solving_for_the_new_point(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    w = w0
    for _ in range(steps):
        curvature = hessian(w)
        lower = np.linalg.cholesky(curvature)
        w = np.linalg.solve(lower.T, np.linalg.solve(lower, curvature @ w - gradient(w)))
    return w


@mistake
def uphill(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You step away from the minimum of the local quadratic. Check the sign of the move."""
    return reference.newton(lambda w: -gradient(w), hessian, w0, steps)


@mistake
def multiplies_by_hessian(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You multiply the gradient by the Hessian. More curvature should mean a shorter step, not a longer
    one.
    """
    return _walk(lambda w: hessian(w) @ gradient(w), w0, steps)


@mistake
def diagonal_only(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You use only the Hessian's diagonal. The other entries say how the weights interact."""
    return _walk(lambda w: gradient(w) / np.diag(hessian(w)), w0, steps)


@mistake
@earns(0.5)
def entrywise_reciprocal(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You take the reciprocal of each entry of the Hessian. That is not the inverse of a matrix."""
    return _walk(lambda w: (1 / hessian(w)) @ gradient(w), w0, steps)


@mistake
def no_hessian(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You step by the gradient alone. That is gradient descent: the curvature has no effect."""
    return _walk(gradient, w0, steps)


@mistake
def stale_hessian(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You keep the Hessian from w0. Unless the loss is quadratic, it changes as you move."""
    first = hessian(w0)
    return reference.newton(gradient, lambda _: first, w0, steps)


@mistake
def stale_gradient(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You keep the gradient from w0. Ask for it again at each new point."""
    first = gradient(w0)
    return reference.newton(lambda _: first, hessian, w0, steps)


@mistake
def repeats_first_move(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You repeat the first move. Both derivatives must be taken again at each new point."""
    return w0 - steps * np.linalg.solve(hessian(w0), gradient(w0))


@mistake
def single_step(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """Only one step takes effect. That is enough for a quadratic, but other losses need all the steps."""
    return reference.newton(gradient, hessian, w0, min(steps, 1))


@mistake
@earns(0.5)
def one_step_too_many(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You take one step more than `steps`. Check the bounds of your loop."""
    return reference.newton(gradient, hessian, w0, steps + 1)


@mistake
@earns(0.5)
def one_step_too_few(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """Your result is one step short. The start does not count as a step."""
    return reference.newton(gradient, hessian, w0, steps - 1)


@mistake
def half_step(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You take half of each Newton step. The half in the Taylor expansion cancels when you differentiate,
    and no damping is wanted.
    """
    return reference.newton(lambda w: gradient(w) / 2, hessian, w0, steps)


@mistake
def doubled_step(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """Your steps are twice too long. Differentiating the quadratic term brings a 2 that cancels its half."""
    return reference.newton(lambda w: 2 * gradient(w), hessian, w0, steps)


@mistake
def with_a_learning_rate(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You take a tenth of each Newton step. The Hessian already sets the length, so there is no learning
    rate.
    """
    return reference.newton(lambda w: 0.1 * gradient(w), hessian, w0, steps)


@mistake
def move_replaces_point(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You replace the point by the move. The linear system gives a change, to be applied to where you are."""
    return _walk(lambda w: w + np.linalg.solve(hessian(w), gradient(w)), w0, steps)


@convention
@earns(0.5)
def line_search(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You shorten a step that overshoots, which is wise in practice. The task asks for the full step."""

    def move(w: Array) -> Array:
        slope = gradient(w)
        step = np.linalg.solve(hessian(w), slope)
        for _ in range(20):
            if np.linalg.norm(gradient(w - step)) <= np.linalg.norm(slope):
                break
            step = step / 2
        return step

    return _walk(move, w0, steps)


@mistake
def whole_path(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You return every point of the path. Only the last one is wanted."""
    return np.array([reference.newton(gradient, hessian, w0, k) for k in range(steps + 1)])


@corner_mistake
def changes_the_start(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You update w0 in place, so the caller's starting point is lost. Work on a copy."""
    for _ in range(steps):
        w0 -= np.linalg.solve(hessian(w0), gradient(w0))
    return w0


@mistake
def damped_hessian(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You add a small constant to the Hessian's diagonal, which shortens every step a little. Use the
    Hessian as it is.
    """
    return reference.newton(gradient, lambda w: hessian(w) + 1e-6 * np.eye(len(w)), w0, steps)


@corner_mistake
def padded_hessian(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You add a small constant to the Hessian's diagonal. It is invertible already, and on a very flat
    loss your constant swamps it.
    """
    return reference.newton(gradient, lambda w: hessian(w) + 1e-10 * np.eye(len(w)), w0, steps)


@corner_mistake
def stops_early(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You stop once the gradient is small. On a flat loss that can be far from the minimum: take all the
    steps.
    """

    def move(w: Array) -> Array:
        slope = gradient(w)
        return np.linalg.solve(hessian(w), slope) * (np.linalg.norm(slope) >= 1e-8)

    return _walk(move, w0, steps)


@corner_mistake
def always_one_step(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """You take a step even when `steps` is 0. Then the start should come back as it is."""
    return reference.newton(gradient, hessian, w0, max(steps, 1))
