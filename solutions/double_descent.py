"""Past the interpolation threshold.

How answers are marked, unless an exercise says otherwise: a result is right if
it matches the exact value to one part in a million (about six digits), so do
not round. A value that is 0, or tiny beside the other numbers in the problem,
may be off by a little rounding noise. Inputs are always valid, except where a
ValueError is asked for, but may be as tiny as about 1e-30 or as huge as about
1e30. Leave the arrays that you are given unchanged.
"""

import numpy as np

Array = np.ndarray


def min_norm_solution(X: Array, y: Array) -> Array:
    """Of all the w that minimise |y - X @ w|, the one of least norm; (d,).

    X is (n, d), of any shape and any rank, and y is (n,). Norms are Euclidean.
    There is no intercept and no penalty. Where X lacks full rank, it has zero
    or repeated rows or columns, so any usual cut-off tells which singular
    values are zero. The others are within a factor of 1000 of the largest.

    >>> result = min_norm_solution(np.array([[1.0, 2.0]]), np.array([10.0]))
    >>> np.round(result, 4).tolist()
    [2.0, 4.0]
    """
    return np.linalg.pinv(X, rtol=1e-12) @ y  # smaller singular values are zeros, blurred by rounding


def descent_limit(X: Array, y: Array, w0: Array) -> Array:
    """Where gradient descent on |y - X @ w|**2 / 2 ends if it starts at w0.

    The step is small enough to converge. Give the limit, (d,), in closed form:
    do not iterate. X is (n, d), of any shape and any rank, y is (n,) and w0 is
    (d,). X's singular values are as in min_norm_solution.

    >>> X, y = np.array([[1.0, 2.0]]), np.array([10.0])
    >>> result = descent_limit(X, y, np.array([5.0, 0.0]))
    >>> np.round(result, 4).tolist()
    [6.0, 2.0]
    """
    return w0 + min_norm_solution(X, y - X @ w0)


def relu_features(X: Array, W: Array) -> Array:
    """The outputs of p ReLU units on n inputs, (n, p).

    X is (n, d), with one input in each row. W is (d, p), with one unit's
    weights in each column. A unit puts out its weighted sum of the input where
    that is positive, and 0 elsewhere. There is no bias and no rescaling.

    >>> W = np.array([[1.0, -1.0, 3.0], [2.0, 0.0, -1.0]])
    >>> result = relu_features(np.array([[1.0, 2.0]]), W)
    >>> (np.round(result, 4) + 0.0).tolist()  # adding 0.0 turns -0.0 into 0.0
    [[5.0, 0.0, 1.0]]
    """
    return np.maximum(0, X @ W)


def double_descent_curve(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> tuple[Array, Array]:
    """(train_mse, test_mse) of the min-norm fit on the first p columns.

    Each has one entry for each p in `widths`, in the order given. F_train is
    (n, P), of any rank, and F_test is (t, P); y_train is (n,) and y_test is
    (t,). 1 <= p <= P, and widths may repeat. Fit on the training data alone,
    with no intercept. An MSE is the mean of the squared errors, with no half.
    At each width, the singular values are as in min_norm_solution.

    >>> F_train, y_train = np.array([[1.0, 2.0]]), np.array([5.0])
    >>> F_test, y_test = np.array([[1.0, 1.0]]), np.array([2.0])
    >>> result = double_descent_curve(F_train, y_train, F_test, y_test, [1, 2])
    >>> tuple(np.round(part, 4).tolist() for part in result)
    ([0.0, 0.0], [9.0, 1.0])
    """
    train_mse, test_mse = [], []
    for p in widths:
        w = min_norm_solution(F_train[:, :p], y_train)
        train_mse.append(np.mean((F_train[:, :p] @ w - y_train) ** 2))
        test_mse.append(np.mean((F_test[:, :p] @ w - y_test) ** 2))
    return np.array(train_mse), np.array(test_mse)


def isotropic_risk(n: int, p: int, signal: float, noise_var: float) -> float:
    """The exact expected |w_hat - w|**2, where w_hat is the min-norm fit.

    X has n >= 1 independent rows from N(0, I) in p >= 1 dimensions, and
    y = X @ w + noise. The expectation is over both X and the noise.
    signal = |w|**2 >= 0, and noise_var > 0 is a variance, not a deviation.
    Return np.inf where the expectation is infinite.

    >>> result = isotropic_risk(4, 10, 5.0, 0.5)
    >>> round(float(result), 4)
    3.4
    """
    if p <= n - 2:
        return noise_var * p / (n - p - 1)
    if p >= n + 2:
        return signal * (1 - n / p) + noise_var * n / (p - n - 1)
    return np.inf


def flatness_penalty(hessian: Array, std: float) -> float:
    """The expected rise of a quadratic loss when its minimiser is jittered.

    `hessian` is the loss's matrix of second derivatives, (d, d), symmetric and
    positive semi-definite. The jitter is drawn from N(0, std**2 * I), so
    std >= 0 is a standard deviation, not a variance. Give the exact value.

    >>> result = flatness_penalty(np.array([[4.0, 1.0], [1.0, 6.0]]), 0.3)
    >>> round(float(result), 4)
    0.45
    """
    return float(std**2 * np.trace(hessian) / 2)
