"""The lasso: the Laplace prior, and weights that are exactly zero.

How answers are marked, unless an exercise says otherwise: a result is right if
it matches the exact value to one part in a million (about six digits), so do
not round. A value that is 0, or tiny beside the other numbers in the problem,
may be off by a little rounding noise. Inputs are always valid, except where a
ValueError is asked for, but may be as tiny as about 1e-30 or as huge as about
1e30. Leave the arrays that you are given unchanged.
"""

import numpy as np

Array = np.ndarray


def laplace_log_prior(w: Array, scale: float) -> float:
    """The natural log of the joint density of independent Laplace weights.

    Each weight has a density proportional to exp(-|w_j| / scale). Keep the
    constant that makes it integrate to 1.

    w is (d,) with d >= 1, and the result is one number. scale > 0 is neither a
    variance nor a standard deviation.
    Robust: the answer must be right for thousands of weights, and for a weight
    that is thousands of times the scale.

    >>> result = laplace_log_prior(np.array([1.0, -3.0, 0.5]), 1.5)
    >>> round(float(result), 4)
    -6.2958
    """
    return float(-len(w) * np.log(2 * scale) - np.abs(w).sum() / scale)


def lasso_objective(w: Array, X: Array, y: Array, lam: float) -> float:
    """HALF the mean squared error of X @ w, plus lam times the L1 norm of w.

    X is (n, d), y is (n,), w is (d,); n, d >= 1 and lam >= 0. Every weight is
    penalised: there is no intercept. This is the objective of scikit-learn's
    Lasso, which calls lam `alpha`.

    >>> X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 3.0]])
    >>> result = lasso_objective(
    ...     np.array([3.0, -1.0]), X, np.array([2., 4., 2.]), 0.1
    ... )
    >>> round(float(result), 4)
    1.9
    """
    return float(np.mean((y - X @ w) ** 2) / 2 + lam * np.abs(w).sum())


def lambda_from_laplace(noise_var: float, scale: float, n: int) -> float:
    """The lam at which the minimiser of `lasso_objective` is the MAP estimate.

    There are n >= 1 samples with N(0, noise_var) noise, and each weight has a
    prior density proportional to exp(-|w_j| / scale). noise_var > 0 is a
    variance, not a standard deviation, and scale > 0. lam weighs the L1 norm of
    w against HALF the MEAN squared error.

    >>> result = lambda_from_laplace(0.6, 4.0, 5)
    >>> round(float(result), 4)
    0.03
    """
    return noise_var / (n * scale)


def soft_threshold(z: Array, threshold: float) -> Array:
    """For each entry of z, the u that minimises (u - z)**2 / 2 + threshold*|u|.

    z is (d,) with d >= 1, and the result is a new array of that shape.
    threshold >= 0 is one number.

    >>> result = soft_threshold(np.array([3.0, -0.2, -2.0, 0.4]), 0.5)
    >>> (np.round(result, 4) + 0.0).tolist()  # adding 0.0 turns -0.0 into 0.0
    [2.5, 0.0, -1.5, 0.0]
    """
    return np.sign(z) * np.maximum(np.abs(z) - threshold, 0)


def lasso_fit(X: Array, y: Array, lam: float) -> Array:
    """A w, shape (d,), that minimises `lasso_objective`, with no intercept.

    That is HALF the MEAN squared error plus lam times the L1 norm of w.
    X is (n, d), y is (n,) and lam > 0. The columns are not normalised, d > n is
    allowed, and some columns (never all) may be entirely zero.

    Iterate to convergence, by any method. For coordinate descent, ISTA or
    FISTA it is enough to stop when no weight moves by 1e-6, or after 1000
    rounds. Your w need not have six correct digits. It is judged by its
    objective, which may exceed the least one by the little that such a stop
    leaves, and by its zeros: w[j] must be exactly 0 wherever, at the minimum,
    the slope of HALF the MEAN squared error in w[j] is below 0.9 * lam in size.

    >>> X = np.array([[2.0, 0.0], [0.0, 2.0], [0.0, 0.0]])
    >>> result = lasso_fit(X, np.array([90.0, 6.0, 3.0]), 8.0)
    >>> (np.round(result, 2) + 0.0).tolist()  # adding 0.0 turns -0.0 into 0.0
    [39.0, 0.0]
    """
    n, d = X.shape
    curvatures = np.mean(X**2, axis=0)
    w = np.zeros(d)
    for _ in range(1000):
        before = w.copy()
        for j in np.flatnonzero(curvatures):
            pull = X[:, j] @ (y - X @ w) / n + curvatures[j] * w[j]
            w[j] = soft_threshold(pull, lam) / curvatures[j]
        if np.abs(w - before).max() <= 1e-10 * np.abs(w).max():
            break
    return w
