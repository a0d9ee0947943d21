import math

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 1
HINTS = (
    "The position of a coefficient in w tells you its power.",
    "A polynomial is a linear model on the powers of x. Its degree follows from the length of w.",
    "Build the same design matrix as for fitting, at the new points, and weight its columns.",
)


def _terms(w: Array, x: Array) -> Array:
    return w * x[:, None] ** np.arange(len(w))


@alternative
def horner(w: Array, x: Array) -> Array:
    values = np.zeros(len(x))
    for coefficient in w[::-1]:
        values = values * x + coefficient
    return values


@alternative
def point_by_point(w: Array, x: Array) -> Array:
    return np.array([sum(c * math.pow(point, power) for power, c in enumerate(w)) for point in x])


@alternative
def by_polyval(w: Array, x: Array) -> Array:
    return np.polyval(w[::-1], x)


@convention
@earns(0.5)
def highest_power_first(w: Array, x: Array) -> Array:
    """You read w with the highest power first, as np.polyval does. In the task the constant comes first."""
    return np.polyval(w, x)


@mistake
def powers_from_one(w: Array, x: Array) -> Array:
    """Every power is one too high. The first coefficient is the constant."""
    return x * reference.predict_polynomial(w, x)


@mistake
def constant_missing(w: Array, x: Array) -> Array:
    """The constant term is missing from your values."""
    return _terms(w, x)[:, 1:].sum(axis=1)


@mistake
def constant_twice(w: Array, x: Array) -> Array:
    """The constant term is counted twice. The power 0 already brings it in."""
    return w[0] + reference.predict_polynomial(w, x)


@convention
@earns(0.5)
def constant_last(w: Array, x: Array) -> Array:
    """You read the last coefficient as the constant. In the task it is the first."""
    return reference.predict_polynomial(np.roll(w, 1), x)


@mistake
@earns(0.5)
def highest_term_missing(w: Array, x: Array) -> Array:
    """The term of highest degree is missing, as when a loop stops one short."""
    return _terms(w, x)[:, :-1].sum(axis=1)


@mistake
def later_powers_too_low(w: Array, x: Array) -> Array:
    """After the constant, every power is one too low, as when counting restarts at 0 on the rest of w."""
    return w[0] + _terms(w[1:], x).sum(axis=1)


@mistake
def only_a_line(w: Array, x: Array) -> Array:
    """You use only the first two coefficients. The polynomial has as many terms as w has entries."""
    return _terms(w, x)[:, :2].sum(axis=1)


@mistake
def last_term_only(w: Array, x: Array) -> Array:
    """Only the highest term counts, as when a loop overwrites its total instead of adding to it."""
    return _terms(w, x)[:, -1]


@mistake
@earns(0.5)
def coefficient_inside_power(w: Array, x: Array) -> Array:
    """You raise each coefficient to the power along with x. Only x is raised."""
    return np.sum(np.outer(x, w) ** np.arange(len(w)), axis=1)


@mistake
def multiples_for_powers(w: Array, x: Array) -> Array:
    """You multiply x by the exponent instead of raising it. In Python a power is written `**`."""
    return x * (w @ np.arange(len(w)))


@mistake
def no_powers(w: Array, x: Array) -> Array:
    """Every coefficient multiplies x itself. Each one goes with its own power of x."""
    return x * w.sum()


@mistake
@earns(0.5)
def terms_not_added(w: Array, x: Array) -> Array:
    """You return the separate terms as a matrix. Add up each point's terms."""
    return _terms(w, x)


@mistake
def added_over_points(w: Array, x: Array) -> Array:
    """You add over the points, which leaves a number per term. Add over the terms, to leave one per point."""
    return _terms(w, x).sum(axis=0)


@mistake
def added_to_one_number(w: Array, x: Array) -> Array:
    """You add the values at all the points together. Return one value for each point."""
    return _terms(w, x).sum()


@mistake
def terms_averaged(w: Array, x: Array) -> Array:
    """You average the terms. A polynomial is their sum."""
    return _terms(w, x).mean(axis=1)


@corner_mistake
def constant_gives_one_number(w: Array, x: Array) -> Array:
    """For a constant polynomial you return a single number. Return its value at each of the n points."""
    return w[0] if len(w) == 1 else reference.predict_polynomial(w, x)


@corner_mistake
def squeezed(w: Array, x: Array) -> Array:
    """For one point you return a bare number. The result has the shape of x, even at size 1."""
    return reference.predict_polynomial(w, x).squeeze()


@corner_mistake
def reverses_in_place(w: Array, x: Array) -> Array:
    """You reverse the caller's w in place. `w[::-1]` reads it backwards without changing it."""
    w[:] = w[::-1].copy()
    return np.polyval(w, x)


@mistake
@earns(0.5)
def coefficient_raised_too(w: Array, x: Array) -> Array:
    """You raise each coefficient to the power along with x. Check your brackets."""
    return w[0] + sum(((w[j] * x) ** j for j in range(1, len(w))), np.zeros(len(x)))
