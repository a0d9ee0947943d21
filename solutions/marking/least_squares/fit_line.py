import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 3
HINTS = (
    "The sum of squared errors is a bowl over (intercept, slope). At its bottom both partial derivatives "
    "are zero.",
    "Solve the intercept's equation first: it names one point that the line must pass through. Put that "
    "into the slope's equation.",
    "Subtract the means from x and y. The intercept drops out, and one linear equation in the slope is "
    "left. Check for equal x before you divide.",
)
_SHIFT_OF_Y = "In the slope, any constant may be taken from y, because the centred x sum to zero."
EQUIVALENT = {"y - y.mean() -> y + y.mean()": _SHIFT_OF_Y, "y.mean -> y.sum": _SHIFT_OF_Y}


def _spreads(x: Array, y: Array) -> tuple[float, float, float]:
    """The centred sums of x * x, x * y and y * y."""
    _require_spread(x)
    u, v = x - x.mean(), y - y.mean()
    return u @ u, u @ v, v @ v


def _require_spread(x: Array) -> None:
    if np.all(x == x[0]):
        raise ValueError("all x are equal")


def _through_means(x: Array, y: Array, slope: float) -> tuple[float, float]:
    _require_spread(x)
    return y.mean() - slope * x.mean(), slope


def _slope(x: Array, y: Array) -> float:
    return reference.fit_line(x, y)[1]


def _design(x: Array) -> Array:
    return np.column_stack([np.ones(len(x)), x])


@alternative
def raw_sums(x: Array, y: Array) -> tuple[float, float]:
    if len(set(x)) == 1:
        raise ValueError("all x are equal")
    n, sum_x, sum_y = len(x), sum(x), sum(y)
    sum_xx, sum_xy = sum(a * a for a in x), sum(a * b for a, b in zip(x, y, strict=True))
    determinant = n * sum_xx - sum_x**2
    return (sum_y * sum_xx - sum_x * sum_xy) / determinant, (n * sum_xy - sum_x * sum_y) / determinant


@alternative
def inverse_of_normal_equations(x: Array, y: Array) -> tuple[float, float]:
    X = _design(x)
    if np.linalg.matrix_rank(X) < 2:
        raise ValueError("all x are equal")
    return tuple(np.linalg.inv(X.T @ X) @ X.T @ y)


@alternative
def by_lstsq(x: Array, y: Array) -> tuple[float, float]:
    _require_spread(x)
    return tuple(np.linalg.lstsq(_design(x), y)[0])


@alternative
def from_covariance_matrix(x: Array, y: Array) -> tuple[float, float]:
    _require_spread(x)
    covariance = np.cov(x, y)
    return _through_means(x, y, covariance[0, 1] / covariance[0, 0])


@convention
def slope_first(x: Array, y: Array) -> tuple[float, float]:
    """Both numbers are right, but you return the slope first, as np.polyfit does. The task puts the intercept
    first.
    """
    return reference.fit_line(x, y)[::-1]


@mistake
def through_origin(x: Array, y: Array) -> tuple[float, float]:
    """This is the best line through the origin. The intercept is free too, and has an equation of its own."""
    _require_spread(x)
    return 0.0, (x @ y) / (x @ x)


@mistake
def uncentred_slope(x: Array, y: Array) -> tuple[float, float]:
    """Your slope is that of the best line through the origin. With a free intercept, x and y count by their
    distance from their means.
    """
    return _through_means(x, y, (x @ y) / (x @ x))


@mistake
def uncentred_denominator(x: Array, y: Array) -> tuple[float, float]:
    """Your slope centres the products of x and y, but divides by the size of x about zero instead of about
    its mean.
    """
    return _through_means(x, y, _spreads(x, y)[1] / (x @ x))


@mistake
def uncentred_numerator(x: Array, y: Array) -> tuple[float, float]:
    """Your slope centres x in its denominator, but its numerator multiplies x and y without centring
    either.
    """
    return _through_means(x, y, (x @ y) / _spreads(x, y)[0])


@mistake
def x_from_y(x: Array, y: Array) -> tuple[float, float]:
    """This line predicts x from y. The errors to minimise are those in y."""
    return reference.fit_line(y, x)


@mistake
def divides_by_spread_of_y(x: Array, y: Array) -> tuple[float, float]:
    """Your slope divides by the spread of y. Check the units: a slope is in y per unit of x."""
    _, xy, yy = _spreads(x, y)
    return _through_means(x, y, xy / yy)


@mistake
def slope_upside_down(x: Array, y: Array) -> tuple[float, float]:
    """Your slope is the reciprocal of the right one: its numerator and denominator are swapped."""
    return _through_means(x, y, 1 / _slope(x, y))


@mistake
@earns(0.5)
def sample_covariance_over_variance(x: Array, y: Array) -> tuple[float, float]:
    """Your slope is too steep by n/(n - 1), as when np.cov, which divides by n - 1, meets np.var, which
    divides by n.
    """
    return _through_means(x, y, _slope(x, y) * len(x) / (len(x) - 1))


@mistake
@earns(0.5)
def covariance_over_sample_variance(x: Array, y: Array) -> tuple[float, float]:
    """Your slope is too shallow by (n - 1)/n: its numerator is averaged over n, but its denominator over n
    - 1.
    """
    return _through_means(x, y, _slope(x, y) * (len(x) - 1) / len(x))


@mistake
def sum_over_mean(x: Array, y: Array) -> tuple[float, float]:
    """Your slope is n times too steep, as when its numerator is a sum and its denominator a mean."""
    return _through_means(x, y, _slope(x, y) * len(x))


@mistake
def mean_over_sum(x: Array, y: Array) -> tuple[float, float]:
    """Your slope is n times too shallow, as when its numerator is a mean and its denominator a sum."""
    return _through_means(x, y, _slope(x, y) / len(x))


@mistake
def correlation_as_slope(x: Array, y: Array) -> tuple[float, float]:
    """Your slope is the correlation of x and y. That has no units, and is the slope only when x and y have
    the same spread.
    """
    xx, xy, yy = _spreads(x, y)
    return _through_means(x, y, xy / np.sqrt(xx * yy))


@mistake
def deviation_for_variance(x: Array, y: Array) -> tuple[float, float]:
    """Your slope divides by the standard deviation of x. Check the units: doubling every x should halve the
    slope.
    """
    return _through_means(x, y, _slope(x, y) * x.std())


@mistake
def ratio_of_deviations(x: Array, y: Array) -> tuple[float, float]:
    """Your slope only compares the spreads of y and x. It ignores how they move together, so it is never
    negative.
    """
    return _through_means(x, y, y.std() / x.std())


@mistake
def slope_negated(x: Array, y: Array) -> tuple[float, float]:
    """Your slope has the wrong sign. Check the order of each subtraction."""
    return _through_means(x, y, -_slope(x, y))


@mistake
def totals_without_n(x: Array, y: Array) -> tuple[float, float]:
    """Your slope corrects its sums by products of totals, which are n times too large for that. A factor of
    n is missing.
    """
    return _through_means(x, y, (x @ y - x.sum() * y.sum()) / (x @ x - x.sum() ** 2))


@mistake
def means_without_n(x: Array, y: Array) -> tuple[float, float]:
    """Your slope corrects its sums by products of means, which are n times too small for that. A factor of
    n is missing.
    """
    return _through_means(x, y, (x @ y - x.mean() * y.mean()) / (x @ x - x.mean() ** 2))


@mistake
def first_to_last_point(x: Array, y: Array) -> tuple[float, float]:
    """Your slope joins the first point to the last. Every point has a say in the least-squares line."""
    return _through_means(x, y, (y[-1] - y[0]) / (x[-1] - x[0]))


@mistake
def intercept_sign(x: Array, y: Array) -> tuple[float, float]:
    """The slope is right, but its part in the intercept has the wrong sign, so your line misses the centre
    of the data.
    """
    slope = _slope(x, y)
    return y.mean() + slope * x.mean(), slope


@mistake
def intercept_negated(x: Array, y: Array) -> tuple[float, float]:
    """The slope is right, but the intercept has the wrong sign."""
    intercept, slope = reference.fit_line(x, y)
    return -intercept, slope


@mistake
def intercept_is_mean(x: Array, y: Array) -> tuple[float, float]:
    """The slope is right, but your intercept is the mean of y. That is the line's height at the mean of x,
    not at x = 0.
    """
    return y.mean(), _slope(x, y)


@mistake
def intercept_zero(x: Array, y: Array) -> tuple[float, float]:
    """The slope is right, but your intercept is 0, as it is for centred data. Move the line back to the
    original x and y.
    """
    return 0.0, _slope(x, y)


@mistake
def intercept_without_slope(x: Array, y: Array) -> tuple[float, float]:
    """The slope is right, but your intercept is just the difference of the means, which fits only a slope
    of 1.
    """
    return y.mean() - x.mean(), _slope(x, y)


@mistake
def intercept_means_swapped(x: Array, y: Array) -> tuple[float, float]:
    """The slope is right, but in the intercept the means of x and y have changed places."""
    slope = _slope(x, y)
    return x.mean() - slope * y.mean(), slope


@mistake
def intercept_from_totals(x: Array, y: Array) -> tuple[float, float]:
    """The slope is right, but the intercept is n times too large, as when totals stand in for means."""
    intercept, slope = reference.fit_line(x, y)
    return len(x) * intercept, slope


@mistake
def intercept_from_first_point(x: Array, y: Array) -> tuple[float, float]:
    """The slope is right, but your line is pinned to the first point. The best line need not touch any
    point.
    """
    slope = _slope(x, y)
    return y[0] - slope * x[0], slope


@corner_mistake
def equal_x_gives_nan(x: Array, y: Array) -> tuple[float, float]:
    """When all x are equal you return NaN. No single line is best there, so raise ValueError."""
    return (np.nan, np.nan) if np.ptp(x) == 0 else reference.fit_line(x, y)


@corner_mistake
def equal_x_gives_level_line(x: Array, y: Array) -> tuple[float, float]:
    """When all x are equal you return a level line. Every slope fits equally well there, so raise
    ValueError.
    """
    return (y.mean(), 0.0) if np.ptp(x) == 0 else reference.fit_line(x, y)


@corner_mistake
def equal_x_gives_smallest_line(x: Array, y: Array) -> tuple[float, float]:
    """When all x are equal you return one of many equally good lines, as lstsq and pinv silently do. Raise
    ValueError instead.
    """
    return tuple(np.linalg.pinv(_design(x)) @ y)


@corner_mistake
def rejects_repeated_x(x: Array, y: Array) -> tuple[float, float]:
    """You raise ValueError when some x repeat. Two different values are enough to settle the line."""
    if len(set(x)) < len(x):
        raise ValueError("repeated x")
    return reference.fit_line(x, y)


@corner_mistake
def rejects_level_data(x: Array, y: Array) -> tuple[float, float]:
    """You raise ValueError when all y are equal. A level line fits such data perfectly."""
    _require_spread(y)
    return reference.fit_line(x, y)


@corner_mistake
def centres_in_place(x: Array, y: Array) -> tuple[float, float]:
    """You centre the caller's arrays in place. `x -= ...` changes the argument; `x = x - ...` makes a new
    array.
    """
    line = reference.fit_line(x, y)
    x -= x.mean()
    y -= y.mean()
    return line
