"""Synthetic answers, written and labelled by a model that saw only the stubs."""

import math

import numpy as np


def fit_line__wrong_1(x, y):
    """concept: a line is given slope first, as in y = mx + b."""
    if np.all(x == x[0]):
        raise ValueError("all x are equal")
    dx = x - x.mean()
    slope = dx @ (y - y.mean()) / (dx @ dx)
    return slope, y.mean() - slope * x.mean()


def fit_line__wrong_2(x, y):
    """concept: the slope is sum xy over sum xx, with no centring."""
    if np.all(x == x[0]):
        raise ValueError("all x are equal")
    slope = np.sum(x * y) / np.sum(x * x)
    return y.mean() - slope * x.mean(), slope


def fit_line__wrong_3(x, y):
    """concept: a covariance over n - 1 can be divided by a variance over n."""
    if np.var(x) == 0:
        raise ValueError("all x are equal")
    slope = np.cov(x, y)[0, 1] / np.var(x)
    return y.mean() - slope * x.mean(), slope


def fit_line__right_1(x, y):
    if len(set(x)) < 2:
        raise ValueError("all x are equal")
    dx, dy = np.subtract.outer(x, x), np.subtract.outer(y, y)
    slope = (dx * dy).sum() / (dx * dx).sum()
    return np.mean(y - slope * x), slope


def polynomial_features__wrong_1(x, degree):
    """concept: the features start at x, with no constant column."""
    return x[:, None] ** np.arange(1, degree + 1)


def polynomial_features__wrong_2(x, degree):
    """concept: a Vandermonde matrix has the highest power first."""
    return np.vander(x, degree + 1)


def polynomial_features__wrong_3(x, degree):
    """concept: the columns are Taylor terms, x to the k over k factorial."""
    return np.column_stack([x**k / math.factorial(k) for k in range(degree + 1)])


def polynomial_features__right_1(x, degree):
    factors = np.column_stack([np.ones(len(x))] + [x] * degree)
    return np.cumprod(factors, axis=1)


def half_sse__wrong_1(w, X, y):
    """concept: the cost is averaged over the samples."""
    return np.sum((X @ w - y) ** 2) / (2 * len(y))


def half_sse__wrong_2(w, X, y):
    """concept: the norm of the residual is already the sum of squares."""
    return 0.5 * np.linalg.norm(X @ w - y)


def half_sse__wrong_3(w, X, y):
    """concept: the cross term of the expanded square has no factor 2."""
    return 0.5 * (w @ X.T @ X @ w - w @ X.T @ y + y @ y)


def half_sse__right_1(w, X, y):
    return math.dist(X @ w, y) ** 2 / 2


def half_sse_gradient__wrong_1(w, X, y):
    """concept: the residual y - Xw brings no minus sign from the chain rule."""
    return X.T @ (y - X @ w)


def half_sse_gradient__wrong_2(w, X, y):
    """concept: the gradient is that of the MSE, 2 / n times the sum."""
    return 2 / len(y) * X.T @ (X @ w - y)


def half_sse_gradient__wrong_3(w, X, y):
    """concept: the half cancels the 2 of the quadratic term only."""
    return X.T @ X @ w - 2 * X.T @ y


def half_sse_gradient__right_1(w, X, y):
    return sum((row @ w - target) * row for row, target in zip(X, y, strict=True))


def solve_least_squares__wrong_1(X, y):
    """concept: a regression always needs a column of ones."""
    A = np.column_stack([np.ones(len(y)), X])
    return np.linalg.pinv(A) @ y


def solve_least_squares__wrong_2(X, y):
    """concept: each weight can be fitted on its own column."""
    return X.T @ y / np.sum(X**2, axis=0)


def solve_least_squares__wrong_3(X, y):
    """concept: a matrix inverse is the reciprocal of each entry."""
    return (X.T @ X) ** -1.0 @ X.T @ y


def solve_least_squares__right_1(X, y):
    Q, R = np.linalg.qr(X)
    w = np.zeros(X.shape[1])
    for j in reversed(range(len(w))):
        w[j] = (Q[:, j] @ y - R[j] @ w) / R[j, j]
    return w


def fit_polynomial__wrong_1(x, y, degree):
    """concept: coefficients run from the highest power down."""
    return np.linalg.lstsq(np.vander(x, degree + 1), y, rcond=None)[0]


def fit_polynomial__wrong_2(x, y, degree):
    """concept: the constant is the mean of y, and the other powers fit what is left."""
    A = x[:, None] ** np.arange(1, degree + 1)
    return np.r_[y.mean(), np.linalg.lstsq(A, y - y.mean(), rcond=None)[0]]


def fit_polynomial__wrong_3(x, y, degree):
    """concept: degree + 1 points fix the polynomial, so the rest are not needed."""
    points, first = np.unique(x, return_index=True)
    A = np.vander(points[: degree + 1], increasing=True)
    return np.linalg.solve(A, y[first[: degree + 1]])


def fit_polynomial__right_1(x, y, degree):
    U, s, Vt = np.linalg.svd(np.vander(x, degree + 1), full_matrices=False)
    return ((y @ U / s) @ Vt)[::-1]


def predict_polynomial__wrong_1(w, x):
    """concept: the first coefficient belongs to the highest power."""
    return np.polyval(w, x)


def predict_polynomial__wrong_2(w, x):
    """concept: the powers start at 1."""
    return sum(c * x ** (k + 1) for k, c in enumerate(w))


def predict_polynomial__wrong_3(w, x):
    """concept: the power applies to the coefficient as well as to x."""
    return w[0] + sum(((w[k] * x) ** k for k in range(1, len(w))), np.zeros(len(x)))


def predict_polynomial__right_1(w, x):
    def nested(coefficients):
        if not coefficients:
            return np.zeros(len(x))
        return coefficients[0] + x * nested(coefficients[1:])

    return nested(list(w))
