"""The bias-variance decomposition.

How answers are marked, unless an exercise says otherwise: a result is right if
it matches the exact value to one part in a million (about six digits), so do
not round. A value that is 0, or tiny beside the other numbers in the problem,
may be off by a little rounding noise. Inputs are always valid, except where a
ValueError is asked for, but may be as tiny as about 1e-30 or as huge as about
1e30. Leave the arrays that you are given unchanged.
"""

from collections.abc import Callable

import numpy as np

Array = np.ndarray
FitPredict = Callable[[Array, Array, Array], Array]


def collect_predictions(fit_predict: FitPredict, xs: Array, ys: Array, x_test: Array) -> Array:
    """The predictions of m models, each trained on its own data set.

    xs and ys are (m, n): row i of each makes up data set i. x_test is (t,).
    fit_predict(x, y, x_test) trains one model on x and y, both (n,), and
    returns its predictions, (t,). Return (m, t), with one row per data set in
    the order given. Any of m, n and t may be 1; the result keeps both axes.

    >>> result = collect_predictions(
    ...     lambda x, y, x_test: x_test * y.sum() / x.sum(),
    ...     np.array([[1.0, 3.0], [2.0, 3.0]]),
    ...     np.array([[3.0, 5.0], [6.0, 9.0]]),
    ...     np.array([1.0, 2.0, 4.0]),
    ... )
    >>> np.round(result, 4).tolist()
    [[2.0, 4.0, 8.0], [3.0, 6.0, 12.0]]
    """
    return np.array([fit_predict(x, y, x_test) for x, y in zip(xs, ys, strict=True)])


def squared_bias(predictions: Array, truth: Array) -> Array:
    """The squared bias of m models at each of t test points, (t,).

    predictions is (m, t): a row per model, each trained on its own data set.
    truth is the noiseless target, (t,). Either of m and t may be 1.

    >>> result = squared_bias(
    ...     np.array([[1.0, 2.0], [2.0, 6.0], [6.0, 7.0]]), np.array([1.0, 8.0])
    ... )
    >>> np.round(result, 4).tolist()
    [4.0, 9.0]
    """
    return (predictions.mean(axis=0) - truth) ** 2


def prediction_variance(predictions: Array) -> Array:
    """The variance of m models' predictions at each of t test points, (t,).

    predictions is (m, t): a row per model, each trained on its own data set.
    Divide by m, so that the decomposition is exact. Either of m and t may be 1.

    >>> result = prediction_variance(
    ...     np.array([[1.0, 2.0, 5.0], [5.0, 8.0, 5.0]])
    ... )
    >>> (np.round(result, 4) + 0.0).tolist()  # adding 0.0 turns -0.0 into 0.0
    [4.0, 9.0, 0.0]
    """
    return np.mean((predictions - predictions.mean(axis=0)) ** 2, axis=0)


def decompose_error(predictions: Array, truth: Array, noise_var: float) -> tuple[float, float, float, float]:
    """The expected squared error on new noisy targets, and its three parts.

    Return (bias2, variance, noise, total), each a mean over the test points.
    predictions is (m, t), a row per model, and truth is the noiseless target,
    (t,). Either of m and t may be 1. The variance of the models divides by m.
    noise_var >= 0 is the variance of the noise, not its standard deviation.

    >>> result = decompose_error(
    ...     np.array([[1.0, 2.0], [5.0, 8.0]]), np.array([2.0, 8.0]), 0.25
    ... )
    >>> tuple(np.round(part, 4).tolist() for part in result)
    (5.0, 6.5, 0.25, 11.75)
    """
    bias2 = squared_bias(predictions, truth).mean()
    variance = prediction_variance(predictions).mean()
    return bias2, variance, noise_var, bias2 + variance + noise_var


def coin_bias_variance(theta: float, n: int, a: float, b: float) -> tuple[float, float]:
    """The exact (bias2, variance) of a coin's MAP estimate: no simulation.

    The coin shows heads with probability theta, 0 <= theta <= 1, and is tossed
    n >= 1 times. The estimate is the mode of the posterior under a Beta(a, b)
    prior, a >= 1 and b >= 1. bias2 is the squared bias.
    Robust: the answer must be right for thousands of tosses.

    >>> result = coin_bias_variance(0.8, 6, 2.0, 4.0)
    >>> tuple(np.round(part, 4).tolist() for part in result)
    (0.0484, 0.0096)
    """
    effective_tosses = n + (a - 1) + (b - 1)
    bias = (n * theta + (a - 1)) / effective_tosses - theta
    return bias**2, n * theta * (1 - theta) / effective_tosses**2


def ridge_bias_variance(
    X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float
) -> tuple[Array, Array]:
    """The exact (bias2, variance) of ridge's predictions, each (t,).

    X is (n, d) and fixed, of any shape and rank. w_true is (d,), and X_test is
    (t, d). The training targets are X @ w_true plus independent noise of mean 0
    and variance noise_var >= 0 (not a standard deviation). Ridge has no
    intercept here, and alpha > 0 weighs its penalty against the sum of squared
    errors, not the mean. bias2 is the squared bias at each row of X_test.
    Leave out the noise of the test targets.

    >>> result = ridge_bias_variance(
    ...     np.array([[1.0], [2.0]]), np.array([2.0]), np.array([[1.0], [3.0]]),
    ...     0.5, 5.0,
    ... )
    >>> tuple(np.round(part, 4).tolist() for part in result)
    ([1.0, 9.0], [0.025, 0.225])
    """
    # The predictions are smoother @ y.
    smoother = X_test @ np.linalg.solve(X.T @ X + alpha * np.eye(len(w_true)), X.T)
    bias = smoother @ X @ w_true - X_test @ w_true
    return bias**2, noise_var * np.sum(smoother**2, axis=1)
