import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 2
HINTS = (
    "A polynomial is curved in x, but linear in its coefficients.",
    "Treat each power of x as a feature of its own. Which problem have you then solved already?",
    "Build the design matrix, with the constant's column first, and hand it to your least-squares solver.",
)


def _fit_powers(x: Array, y: Array, first: int, last: int) -> Array:
    return np.linalg.lstsq(x[:, None] ** np.arange(first, last + 1), y)[0]


def _with_penalty(x: Array, y: Array, degree: int, alpha: float) -> Array:
    X = reference.polynomial_features(x, degree)
    return np.linalg.solve(X.T @ X + alpha * np.eye(degree + 1), X.T @ y)


@alternative
def power_sums(x: Array, y: Array, degree: int) -> Array:
    powers = range(degree + 1)
    moments = [[sum(x ** (j + k)) for k in powers] for j in powers]
    return np.linalg.inv(moments) @ [sum(y * x**j) for j in powers]


@alternative
def pseudo_inverse(x: Array, y: Array, degree: int) -> Array:
    return (np.linalg.pinv(np.vander(x, degree + 1)) @ y)[::-1]


@alternative
def rescaled_by_qr(x: Array, y: Array, degree: int) -> Array:
    unit = np.abs(x).max() or 1.0
    Q, R = np.linalg.qr(np.vander(x / unit, degree + 1, increasing=True))
    return np.linalg.solve(R, Q.T @ y) / unit ** np.arange(degree + 1)


@convention
def highest_power_first(x: Array, y: Array, degree: int) -> Array:
    """Your coefficients are right, but the highest power comes first, as in np.polyfit. In the task the
    constant comes first.
    """
    return reference.fit_polynomial(x, y, degree)[::-1]


@mistake
@earns(0.5)
def degree_too_low(x: Array, y: Array, degree: int) -> Array:
    """You fit a polynomial one degree too low. With the constant, there are degree + 1 coefficients."""
    return _fit_powers(x, y, 0, degree - 1)


@mistake
def degree_too_low_reversed(x: Array, y: Array, degree: int) -> Array:
    """You fit one degree too low and put the highest power first, as np.vander(x, degree) would have it."""
    return _fit_powers(x, y, 0, degree - 1)[::-1]


@mistake
@earns(0.5)
def degree_too_high(x: Array, y: Array, degree: int) -> Array:
    """You fit a polynomial one degree too high, as when 1 is added to `degree` twice."""
    return _fit_powers(x, y, 0, degree + 1)


@mistake
def no_constant(x: Array, y: Array, degree: int) -> Array:
    """Your polynomial has no constant term, so it is forced through the origin."""
    return _fit_powers(x, y, 1, degree)


@mistake
def powers_from_one(x: Array, y: Array, degree: int) -> Array:
    """Your powers run from 1 to degree + 1. They should start with the constant."""
    return _fit_powers(x, y, 1, degree + 1)


@mistake
@earns(0.5)
def constant_dropped(x: Array, y: Array, degree: int) -> Array:
    """The fit is right, but its constant is missing from the result."""
    return reference.fit_polynomial(x, y, degree)[1:]


@convention
@earns(0.7)
def constant_last(x: Array, y: Array, degree: int) -> Array:
    """The constant is at the end of your coefficients. In the task it comes first."""
    return np.roll(reference.fit_polynomial(x, y, degree), -1)


@mistake
def constant_twice(x: Array, y: Array, degree: int) -> Array:
    """The constant is split over two coefficients, as when a column of ones is added to features that have
    one already.
    """
    w = reference.fit_polynomial(x, y, degree)
    return np.concatenate([[w[0] / 2, w[0] / 2], w[1:]])


@mistake
def always_a_line(x: Array, y: Array, degree: int) -> Array:
    """You fit a straight line whatever `degree` is."""
    return _fit_powers(x, y, 0, 1)


@mistake
def x_from_y(x: Array, y: Array, degree: int) -> Array:
    """This polynomial predicts x from y. The powers are those of x, and y is the target."""
    return reference.fit_polynomial(y, x, degree)


@mistake
def fitted_values(x: Array, y: Array, degree: int) -> Array:
    """You return the fitted curve's values at x. The task asks for its coefficients."""
    return reference.predict_polynomial(reference.fit_polynomial(x, y, degree), x)


@mistake
def one_power_at_a_time(x: Array, y: Array, degree: int) -> Array:
    """You fit each power as if it were alone. Powers of x are correlated, so their coefficients must be
    found together.
    """
    X = reference.polynomial_features(x, degree)
    return y @ X / np.sum(X**2, axis=0)


@mistake
def nothing_solved(x: Array, y: Array, degree: int) -> Array:
    """You return the right-hand side of the normal equations without solving them."""
    return y @ reference.polynomial_features(x, degree)


@mistake
def extra_points_ignored(x: Array, y: Array, degree: int) -> Array:
    """Your polynomial passes through the first degree + 1 points and ignores the rest. Every point counts
    in the loss.
    """
    return reference.fit_polynomial(x[: degree + 1], y[: degree + 1], degree)


@convention
@earns(0.5)
def centred_x(x: Array, y: Array, degree: int) -> Array:
    """These coefficients belong to x with its mean removed. The task's apply to x as it was given."""
    return reference.fit_polynomial(x - x.mean(), y, degree)


@convention
@earns(0.5)
def standardised_x(x: Array, y: Array, degree: int) -> Array:
    """These coefficients belong to a standardised x. The task's apply to x as it was given."""
    return reference.fit_polynomial((x - x.mean()) / (x.std() or 1.0), y, degree)


@mistake
def sorts_x_alone(x: Array, y: Array, degree: int) -> Array:
    """You sort x but not y, which breaks the pairs. The fit needs no sorting."""
    return reference.fit_polynomial(np.sort(x), y, degree)


@mistake
def whole_lstsq_result(x: Array, y: Array, degree: int) -> Array:
    """np.linalg.lstsq returns four things, and you pass them all on. The coefficients are the first."""
    return np.linalg.lstsq(reference.polynomial_features(x, degree), y)  # type: ignore[return-value]


@mistake
def small_ridge_penalty(x: Array, y: Array, degree: int) -> Array:
    """You add a little to the diagonal before solving. That is a ridge penalty, and it shrinks the
    coefficients.
    """
    return _with_penalty(x, y, degree, 1e-3)


@mistake
def epsilon_on_diagonal(x: Array, y: Array, degree: int) -> Array:
    """A tiny constant on the diagonal is a penalty, and it shows when the powers are small or alike. None
    is needed here.
    """
    return _with_penalty(x, y, degree, 1e-8)


@corner_mistake
def repeated_x_dropped(x: Array, y: Array, degree: int) -> Array:
    """Where an x repeats you keep only its first sample. Each sample has its own error in the loss."""
    distinct, first = np.unique(x, return_index=True)
    return reference.fit_polynomial(distinct, y[first], degree)


@corner_mistake
def degree_zero_fits_a_line(x: Array, y: Array, degree: int) -> Array:
    """At degree 0 you still fit a slope. A constant has a single coefficient."""
    return reference.fit_polynomial(x, y, max(degree, 1))


@corner_mistake
def sorts_in_place(x: Array, y: Array, degree: int) -> Array:
    """You sort the caller's arrays in place. The fit needs no sorting."""
    order = np.argsort(x)
    x[:], y[:] = x[order], y[order]
    return reference.fit_polynomial(x, y, degree)
