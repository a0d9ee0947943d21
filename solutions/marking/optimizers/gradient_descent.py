import math
from collections.abc import Callable

import numpy as np

from grader.authoring import alternative, corner_mistake, earns, mistake, reference

Array = np.ndarray
Derivative = Callable[[Array], Array]

POINTS = 1
HINTS = (
    "The gradient points the way in which the loss rises fastest. Which way do you want to go?",
    "Keep a current point, starting at w0, and replace it once in each of `steps` turns of a loop.",
    "Ask for the gradient afresh at the current point, scale it by the step size, and build a new array: "
    "`-=` would change the caller's w0.",
)


def _repeat(update: Callable[[Array, int], Array], w: Array, steps: int) -> Array:
    for done in range(steps):
        w = update(w, done)
    return w


@alternative
def with_lists(gradient: Derivative, w0: Array, step_size: float, steps: int) -> list[float]:
    w = list(w0)
    for _ in range(steps):
        slopes = gradient(np.array(w))
        w = [weight - step_size * slope for weight, slope in zip(w, slopes, strict=True)]
    return w


@alternative
def by_summing_gradients(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    total = np.zeros(len(w0))
    for _ in range(steps):
        total += gradient(w0 - step_size * total)
    return w0 - step_size * total


@mistake
def ascent(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You move along the gradient, which points uphill. That maximises the loss."""
    return reference.gradient_descent(gradient, w0, -step_size, steps)


@mistake
@earns(0.5)
def one_step_too_many(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You make one update more than `steps`. Check the bounds of your loop."""
    return reference.gradient_descent(gradient, w0, step_size, steps + 1)


@mistake
@earns(0.5)
def one_step_too_few(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """Your result is one update short. The start does not count as a step."""
    return reference.gradient_descent(gradient, w0, step_size, steps - 1)


@mistake
def single_step(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """Only one update takes effect. Either you return inside the loop, or every turn starts again from w0."""
    return reference.gradient_descent(gradient, w0, step_size, min(steps, 1))


@mistake
def stale_gradient(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """Every step uses the gradient at w0. The gradient changes as you move, so ask for it at the current
    point.
    """
    return w0 - steps * step_size * gradient(w0)


@mistake
def no_step_size(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You move by the whole gradient: `step_size` has no effect."""
    return reference.gradient_descent(gradient, w0, 1.0, steps)


@mistake
def divides_by_step_size(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You divide by the step size, so a smaller one takes you further."""
    return reference.gradient_descent(gradient, w0, 1 / step_size, steps)


@mistake
def doubled_step(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """Your steps are twice too long. `gradient` already holds any factor that differentiating brings."""
    return reference.gradient_descent(gradient, w0, 2 * step_size, steps)


@mistake
def halved_step(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """Your steps are half as long as they should be. `gradient` already holds any half in the loss."""
    return reference.gradient_descent(gradient, w0, step_size / 2, steps)


@mistake
def step_shared_among_steps(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You divide the step size by the number of steps. It applies in full to each update."""
    return reference.gradient_descent(gradient, w0, step_size / max(steps, 1), steps)


@mistake
def step_shared_among_weights(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You divide the gradient by the number of weights. Use it as it is given."""
    return reference.gradient_descent(gradient, w0, step_size / len(w0), steps)


@mistake
def normalised_gradient(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You use only the gradient's direction. In plain gradient descent a steeper slope gives a longer
    step.
    """
    return _repeat(lambda w, _: w - step_size * gradient(w) / np.linalg.norm(gradient(w)), w0, steps)


@mistake
def sign_of_gradient(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You use only the signs of the gradient's entries. Their sizes matter too."""
    return _repeat(lambda w, _: w - step_size * np.sign(gradient(w)), w0, steps)


@mistake
def decaying_step(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """Your step size shrinks with the count of updates. Here it stays fixed."""
    return _repeat(lambda w, done: w - step_size / (done + 1) * gradient(w), w0, steps)


@mistake
def step_decays_as_root(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """Your step size shrinks with the square root of the count of updates. Here it stays fixed."""
    return _repeat(lambda w, done: w - step_size / math.sqrt(done + 1) * gradient(w), w0, steps)


@mistake
def move_replaces_point(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You replace the point by the move. The move should be added to where you already are."""
    return _repeat(lambda w, _: -step_size * gradient(w), w0, steps)


@mistake
def scales_the_point_too(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """The step size multiplies your current point as well as the gradient. Check your brackets."""
    return _repeat(lambda w, _: step_size * (w - gradient(w)), w0, steps)


@mistake
def starts_at_zero(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You start from zero, not from w0."""
    return reference.gradient_descent(gradient, np.zeros(len(w0)), step_size, steps)


@mistake
def with_momentum(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """Your updates carry over part of the previous move. That is momentum; plain descent has no memory."""
    w, velocity = w0, np.zeros(len(w0))
    for _ in range(steps):
        velocity = 0.9 * velocity - step_size * gradient(w)
        w = w + velocity
    return w


@mistake
def one_weight_at_a_time(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You ask for a new gradient after changing each weight. One step moves all the weights at once."""
    w = w0.copy()
    for _ in range(steps):
        for j in range(len(w)):
            w[j] -= step_size * gradient(w)[j]
    return w


@mistake
def whole_path(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You return every point of the path. Only the last one is wanted."""
    return np.array([reference.gradient_descent(gradient, w0, step_size, k) for k in range(steps + 1)])


@corner_mistake
def changes_the_start(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You update w0 in place, so the caller's starting point is lost. Work on a copy."""
    for _ in range(steps):
        w0 -= step_size * gradient(w0)
    return w0


@corner_mistake
def stops_early(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You stop once the gradient is small. Take exactly `steps` updates: what is small depends on the
    units.
    """

    def update(w: Array, _: int) -> Array:
        slope = gradient(w)
        return w if np.linalg.norm(slope) < 1e-8 else w - step_size * slope

    return _repeat(update, w0, steps)


@corner_mistake
def always_one_step(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You make an update even when `steps` is 0. Then the start should come back as it is."""
    return reference.gradient_descent(gradient, w0, step_size, max(steps, 1))


@corner_mistake
def clipped_gradient(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """You cap very large gradients. Plain gradient descent uses them as they are."""
    return reference.gradient_descent(lambda w: np.clip(gradient(w), -1e3, 1e3), w0, step_size, steps)
