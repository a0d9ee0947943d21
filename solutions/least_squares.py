"""Lines and polynomials.

np.polyfit and np.polynomial are not allowed in this unit.

How answers are marked, unless an exercise says otherwise: a result is right if
it matches the exact value to one part in a million (about six digits), so do
not round. A value that is 0, or tiny beside the other numbers in the problem,
may be off by a little rounding noise. Inputs are always valid, except where a
ValueError is asked for, but may be as tiny as about 1e-30 or as huge as about
1e30. Leave the arrays that you are given unchanged.
"""

import numpy as np

Array = np.ndarray


def fit_line(x: Array, y: Array) -> tuple[float, float]:
    """The line that predicts y from x with the least sum of squared errors.

    x and y are (n,), n >= 1, in any order; values may repeat.
    Return (intercept, slope), in that order.
    Raise ValueError when all x are equal, since no single line is then best.
    Otherwise the x are spread widely enough for any exact method.
    np.polyfit and np.polynomial are not allowed.

    >>> result = fit_line(np.array([0.0, 1.0, 2.0]), np.array([1.0, 2.0, 6.0]))
    >>> tuple(np.round(part, 4).tolist() for part in result)
    (0.5, 2.5)
    """
    if x.min() == x.max():
        raise ValueError("all x are equal, so no single line is best")
    x_centred, y_centred = x - x.mean(), y - y.mean()
    slope = (x_centred @ y_centred) / (x_centred @ x_centred)
    return y.mean() - slope * x.mean(), slope


def polynomial_features(x: Array, degree: int) -> Array:
    """The design matrix of a polynomial: a row per point, a column per power.

    x is (n,), n >= 1, and degree >= 0. Return (n, degree + 1), with the powers
    rising from 0 to degree. The power 0 of any number, zero too, is 1.
    Every entry needs its six correct digits, however small beside the others.
    np.polynomial is not allowed.

    >>> result = polynomial_features(np.array([2.0, -3.0]), 2)
    >>> np.round(result, 4).tolist()
    [[1.0, 2.0, 4.0], [1.0, -3.0, 9.0]]
    """
    return x[:, None] ** np.arange(degree + 1)


def half_sse(w: Array, X: Array, y: Array) -> float:
    """Half the sum of the squared errors of the linear model with weights w.

    w is (d,), X is (n, d) and y is (n,), for any n, d >= 1. The model predicts
    the dot product of a row of X with w; it adds no intercept of its own.

    >>> X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
    >>> result = half_sse(np.array([2.0, 1.0]), X, np.array([1.0, 2.0, 7.0]))
    >>> round(float(result), 4)
    5.5
    """
    errors = X @ w - y
    return errors @ errors / 2


def half_sse_gradient(w: Array, X: Array, y: Array) -> Array:
    """The gradient of half_sse with respect to w.

    w is (d,), X is (n, d) and y is (n,), for any n, d >= 1. Return (d,).

    >>> X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
    >>> result = half_sse_gradient(
    ...     np.array([2.0, 1.0]), X, np.array([1.0, 2.0, 7.0])
    ... )
    >>> np.round(result, 4).tolist()
    [-1.0, -5.0]
    """
    return X.T @ (X @ w - y)


def solve_least_squares(X: Array, y: Array) -> Array:
    """The weights w that minimise half_sse(w, X, y).

    X is (n, d) with full column rank, so n >= d >= 1, and y is (n,).
    Return (d,). Use X as it is: add no column for an intercept.
    Graded where the condition number of X is at most 1000.

    >>> X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
    >>> result = solve_least_squares(X, np.array([1.0, 2.0, 6.0]))
    >>> np.round(result, 4).tolist()
    [0.5, 2.5]
    """
    # The w with X.T @ X @ w = X.T @ y, found without forming X.T @ X, which squares the condition number.
    return np.linalg.lstsq(X, y)[0]


def fit_polynomial(x: Array, y: Array, degree: int) -> Array:
    """The polynomial of the given degree with the least sum of squared errors.

    x and y are (n,), in any order. degree >= 0. Values of x may repeat, but
    more than `degree` of them are distinct.
    Return the (degree + 1,) coefficients, constant first.
    Graded where the design matrix's condition number is at most 1000.
    np.polyfit and np.polynomial are not allowed.

    >>> x = np.array([-1.0, 0.0, 1.0, 2.0])
    >>> result = fit_polynomial(x, np.array([2.0, 1.0, 2.0, 9.0]), 2)
    >>> np.round(result, 4).tolist()
    [0.4, 0.2, 2.0]
    """
    return solve_least_squares(polynomial_features(x, degree), y)


def predict_polynomial(w: Array, x: Array) -> Array:
    """The value at each x of the polynomial with coefficients w.

    w is (d,), d >= 1, constant first, and x is (n,), n >= 1. Return (n,).
    np.polynomial is not allowed.

    >>> result = predict_polynomial(
    ...     np.array([1.0, -2.0, 3.0]), np.array([2.0, -1.0])
    ... )
    >>> np.round(result, 4).tolist()
    [9.0, 6.0]
    """
    return polynomial_features(x, len(w) - 1) @ w
