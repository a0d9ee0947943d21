"""Ridge regression: the closed form, and why a penalty is a prior.

How answers are marked, unless an exercise says otherwise: a result is right if
it matches the exact value to one part in a million (about six digits), so do
not round. A value that is 0, or tiny beside the other numbers in the problem,
may be off by a little rounding noise. Inputs are always valid, except where a
ValueError is asked for, but may be as tiny as about 1e-30 or as huge as about
1e30. Leave the arrays that you are given unchanged.
"""

import numpy as np

Array = np.ndarray


def ridge_objective(w: Array, X: Array, y: Array, lam: float) -> float:
    """The mean squared error of X @ w, plus lam times the squared length of w.

    X is (n, d), y is (n,), w is (d,); n, d >= 1 and lam >= 0. lam weighs the
    penalty against the MEAN of the squared errors. Neither term has a factor
    1/2. Every weight is penalised: there is no intercept.

    >>> X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 3.0]])
    >>> result = ridge_objective(
    ...     np.array([1.0, 2.0]), X, np.array([2.0, 1.0, 5.0]), 0.1
    ... )
    >>> round(float(result), 4)
    3.5
    """
    raise NotImplementedError


def ridge_gradient(w: Array, X: Array, y: Array, lam: float) -> Array:
    """The gradient in w of `ridge_objective`, shape (d,).

    X is (n, d), y is (n,), w is (d,); n, d >= 1 and lam >= 0. That objective
    is the MEAN squared error plus lam times the squared length of w, with no
    factor 1/2 and no intercept.

    >>> X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 3.0]])
    >>> result = ridge_gradient(
    ...     np.array([1.0, 2.0]), X, np.array([2.0, 1.0, 5.0]), 0.1
    ... )
    >>> np.round(result, 4).tolist()
    [2.2, 5.7333]
    """
    raise NotImplementedError


def ridge_closed_form(X: Array, y: Array, alpha: float) -> Array:
    """The ridge weights, shape (d,), with no intercept.

    They minimise the SUM of squared errors plus alpha times the squared length
    of w. (alpha goes with the sum, lam with the mean.)

    X is (n, d) and y is (n,). With alpha > 0, X may be anything: d > n, or
    repeated or zero columns. alpha = 0 is allowed too, and then X has full
    column rank, with n >= d, and a condition number of at most 1000.

    >>> X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 3.0]])
    >>> result = ridge_closed_form(X, np.array([2.0, 1.0, 5.0]), 2.0)
    >>> np.round(result, 4).tolist()
    [0.7273, 1.0909]
    """
    raise NotImplementedError


def ridge_with_intercept(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """(intercept, w) of ridge for the model intercept + X @ w.

    They minimise the SUM of squared errors plus alpha times the squared length
    of w. The intercept is a number and is not penalised; w is (d,).

    X is (n, d), with no column of ones added, and y is (n,). alpha > 0, and X
    may be anything: one row, d > n, constant columns.

    >>> X = np.array([[0.0], [1.0], [5.0]])
    >>> result = ridge_with_intercept(X, np.array([2.0, 1.0, 6.0]), 6.0)
    >>> tuple(np.round(part, 4).tolist() for part in result)
    (1.7, [0.65])
    """
    raise NotImplementedError


def ridge_condition_number(X: Array, alpha: float) -> float:
    """The 2-norm condition number of the d by d matrix X.T @ X + alpha * I.

    X is (n, d), of any rank; d > n is allowed. alpha > 0.

    >>> result = ridge_condition_number(np.array([[2.0, 1.0], [1.0, 2.0]]), 3.0)
    >>> round(float(result), 4)
    3.0
    """
    raise NotImplementedError


def linear_log_joint(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """log p(y | X, w) + log p(w), in natural logs, with every constant kept.

    The model: y = X @ w + noise. Each entry of the noise is N(0, noise_var),
    each weight is N(0, prior_var), and all are independent.

    X is (n, d), y is (n,), w is (d,). noise_var > 0 and prior_var > 0 are
    variances, not standard deviations.
    Robust: the answer must be right for a thousand samples or weights, and for
    a residual or a weight 100 standard deviations out.

    >>> X, y = np.array([[1.0], [2.0]]), np.array([1.0, 5.0])
    >>> result = linear_log_joint(np.array([2.0]), X, y, 0.5, 3.0)
    >>> round(float(result), 4)
    -5.2796
    """
    raise NotImplementedError


def lambda_from_prior(noise_var: float, prior_var: float, n: int) -> float:
    """The lam at which the minimiser of `ridge_objective` is the MAP estimate.

    There are n >= 1 samples with N(0, noise_var) noise, and each weight has the
    prior N(0, prior_var). Both are positive variances, not standard deviations.
    lam weighs the squared length of w against the MEAN squared error.

    >>> result = lambda_from_prior(0.6, 4.0, 5)
    >>> round(float(result), 4)
    0.03
    """
    raise NotImplementedError


def prior_var_from_alpha(noise_var: float, alpha: float) -> float:
    """The variance of the normal prior under which ridge at alpha is the MAP.

    alpha > 0 weighs the squared length of w against the SUM of squared errors,
    as in scikit-learn's Ridge. noise_var > 0 and the result are variances, not
    standard deviations.

    >>> result = prior_var_from_alpha(0.04, 0.1)
    >>> round(float(result), 4)
    0.4
    """
    raise NotImplementedError


def linear_posterior(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """(mean, cov) of the normal posterior of w, shapes (d,) and (d, d).

    The model: y = X @ w + noise. Each entry of the noise is N(0, noise_var),
    each weight is N(0, prior_var), and all are independent.

    X is (n, d), of any rank; d > n is allowed. y is (n,). noise_var > 0 and
    prior_var > 0 are variances, not standard deviations.

    >>> X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 3.0]])
    >>> result = linear_posterior(X, np.array([2.0, 1.0, 5.0]), 0.5, 0.25)
    >>> tuple(np.round(part, 4).tolist() for part in result)
    ([0.7273, 1.0909], [[0.1364, -0.0455], [-0.0455, 0.0568]])
    """
    raise NotImplementedError


def linear_predictive(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """(means, variances) of a new observation y at each row of X_new.

    The weights have the posterior N(mean, cov), and an observation at x is
    x @ w plus fresh N(0, noise_var) noise. Both results are (t,), and the
    variances include that noise.

    X_new is (t, d) with t >= 1, mean is (d,), and cov is (d, d), symmetric and
    positive definite. noise_var >= 0 is a variance, not a standard deviation.

    >>> X_new = np.array([[1.0, 0.0], [1.0, 2.0], [1.0, -1.0]])
    >>> cov = np.array([[0.5, 0.1], [0.1, 0.2]])
    >>> result = linear_predictive(X_new, np.array([1.0, 3.0]), cov, 0.25)
    >>> tuple(np.round(part, 4).tolist() for part in result)
    ([1.0, 7.0, -2.0], [0.75, 1.95, 0.75])
    """
    raise NotImplementedError
