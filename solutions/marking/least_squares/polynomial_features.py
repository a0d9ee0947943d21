import math

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake

Array = np.ndarray

POINTS = 1
HINTS = (
    "Write a polynomial's value at one point as a dot product of its coefficients with something.",
    "Each column is all of x raised to one power. Count the powers: they start at 0 and include `degree`.",
    "Stack the columns side by side, or let a column of points broadcast against a row of exponents.",
)


def _powers(x: Array, first: int, last: int) -> Array:
    return x[:, None] ** np.arange(first, last + 1)


@alternative
def vandermonde(x: Array, degree: int) -> Array:
    return np.vander(x, degree + 1, increasing=True)


@alternative
def repeated_multiplication(x: Array, degree: int) -> Array:
    X = np.ones((len(x), degree + 1))
    for row, point in enumerate(x):
        for power in range(1, degree + 1):
            X[row, power] = X[row, power - 1] * point
    return X


@convention
def highest_power_first(x: Array, degree: int) -> Array:
    """Your columns run from the highest power down, as np.vander's do by default. In the task the constant
    comes first.
    """
    return np.vander(x, degree + 1)


@convention
@earns(0.5)
def no_constant_column(x: Array, degree: int) -> Array:
    """You leave out the column for the power 0, as one does when the intercept is fitted apart. The task's
    matrix starts with it.
    """
    return _powers(x, 1, degree)


@mistake
@earns(0.5)
def highest_power_missing(x: Array, degree: int) -> Array:
    """Your powers stop one short of `degree`. Counting from 0, there are degree + 1 of them."""
    return _powers(x, 0, degree - 1)


@mistake
def vander_defaults(x: Array, degree: int) -> Array:
    """Your columns run from high powers to low and stop one short of `degree`, as those of np.vander(x,
    degree) do.
    """
    return np.vander(x, degree)


@mistake
def powers_from_one(x: Array, degree: int) -> Array:
    """Your powers start at 1 and end one past `degree`. The first column is the power 0."""
    return _powers(x, 1, degree + 1)


@mistake
@earns(0.5)
def one_power_too_many(x: Array, degree: int) -> Array:
    """Your powers go one past `degree`."""
    return _powers(x, 0, degree + 1)


@convention
def transposed(x: Array, degree: int) -> Array:
    """You have a row per power and a column per point. The task's matrix has a row per point."""
    return _powers(x, 0, degree).T


@mistake
@earns(0.7)
def flattened(x: Array, degree: int) -> Array:
    """Your columns are joined end to end in one long vector. Stack them side by side."""
    return _powers(x, 0, degree).T.ravel()


@convention
@earns(0.7)
def constant_last(x: Array, degree: int) -> Array:
    """Your column of ones is last. In the task it comes first, as the power 0."""
    return np.roll(_powers(x, 0, degree), -1, axis=1)


@mistake
def constant_twice(x: Array, degree: int) -> Array:
    """You have two columns of ones. The power 0 already gives one."""
    return np.column_stack([np.ones(len(x)), _powers(x, 0, degree)])


@mistake
def constant_column_zero(x: Array, degree: int) -> Array:
    """Your first column is zeros. Any number to the power 0 is 1."""
    return _powers(x, 0, degree) * (np.arange(degree + 1) > 0)


@mistake
@earns(0.5)
def last_column_zero(x: Array, degree: int) -> Array:
    """Your last column is zeros, as when a loop stops one short of `degree`."""
    return _powers(x, 0, degree) * (np.arange(degree + 1) < degree)


@mistake
@earns(0.5)
def last_column_ones(x: Array, degree: int) -> Array:
    """Your last column is ones, as when a loop stops one short of `degree`."""
    return np.column_stack([_powers(x, 0, degree - 1), np.ones(len(x))])


@mistake
def multiples_for_powers(x: Array, degree: int) -> Array:
    """Your columns are multiples of x, not powers. In Python a power is written `**`."""
    return np.outer(x, np.arange(degree + 1))


@mistake
def base_and_exponent_swapped(x: Array, degree: int) -> Array:
    """You raise the column's number to the power x. The point is the base."""
    return np.arange(degree + 1) ** x[:, None]


@mistake
def same_power_throughout(x: Array, degree: int) -> Array:
    """Every column holds the highest power. Each column needs its own exponent."""
    return np.tile(x[:, None] ** degree, degree + 1)


@mistake
def taylor_terms(x: Array, degree: int) -> Array:
    """Each column is divided by a factorial, as in a Taylor series. The features are plain powers."""
    return _powers(x, 0, degree) / [float(math.factorial(power)) for power in range(degree + 1)]


@mistake
@earns(0.5)
def integer_matrix(x: Array, degree: int) -> Array:
    """Your entries are cut to whole numbers, as happens in an array of integers."""
    return np.trunc(_powers(x, 0, degree))


@corner_mistake
def degree_zero_keeps_x(x: Array, degree: int) -> Array:
    """At degree 0 you still return a column for x. A constant needs only one column."""
    return _powers(x, 0, max(degree, 1))


@corner_mistake
def zero_to_the_zero(x: Array, degree: int) -> Array:
    """At x = 0 your first column is 0. The constant feature is 1 at every point."""
    return _powers(x, 0, degree) * (x != 0)[:, None]


@corner_mistake
def squeezed(x: Array, degree: int) -> Array:
    """With one point or one column you lose an axis. The result is always a matrix."""
    return _powers(x, 0, degree).squeeze()


@corner_mistake
def overwrites_x(x: Array, degree: int) -> Array:
    """You build the powers in the caller's x. `*=` changes an array in place, so work on a copy."""
    X = _powers(x, 0, degree)
    x *= x
    return X
