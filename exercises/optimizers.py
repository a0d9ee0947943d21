"""When there is no closed form.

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
Derivative = Callable[[Array], Array]


def gradient_descent(gradient: Derivative, w0: Array, step_size: float, steps: int) -> Array:
    """The weights, (d,), after exactly `steps` updates of gradient descent.

    w0 is the start, (d,); leave it unchanged. `gradient(w)` gives the loss's
    gradient at w, (d,). step_size > 0 stays fixed, and steps >= 0.
    Do not stop early, and do not guard against a step that is too long.

    >>> result = gradient_descent(
    ...     lambda w: 2 * w, np.array([4.0, -8.0]), 0.25, 3
    ... )
    >>> np.round(result, 4).tolist()
    [0.5, -1.0]
    """
    raise NotImplementedError


def sgd_epoch(w: Array, X: Array, y: Array, step_size: float, order: Array) -> Array:
    """The weights, (d,), after one pass of stochastic gradient descent.

    For each row index i in `order`, in turn, make one update on that row's
    loss alone, (y[i] - X[i] @ w)**2 / 2. w is (d,), X is (n, d), y is (n,) and
    step_size > 0. `order` is an integer array of any length, even 0: rows may
    repeat or be left out. Leave the arguments unchanged.

    >>> X, y = np.array([[1.0, 2.0], [3.0, 1.0]]), np.array([3.0, 5.0])
    >>> result = sgd_epoch(np.array([1.0, 0.0]), X, y, 0.1, np.array([1, 0]))
    >>> np.round(result, 4).tolist()
    [1.7, 0.4]
    """
    raise NotImplementedError


def newton(gradient: Derivative, hessian: Derivative, w0: Array, steps: int) -> Array:
    """The weights, (d,), after exactly `steps` full steps of Newton's method.

    w0 is the start, (d,); leave it unchanged. `gradient(w)` is (d,) and
    `hessian(w)` is (d, d), symmetric and positive definite. The loss is smooth,
    but need not be quadratic. steps >= 0. Use no damping, no line search and
    no early stop.

    >>> result = newton(
    ...     lambda w: w**3, lambda w: np.diag(3 * w**2), np.array([9.0]), 2
    ... )
    >>> np.round(result, 4).tolist()
    [4.0]
    """
    raise NotImplementedError


def bfgs_update(inverse_hessian: Array, step: Array, gradient_change: Array) -> Array:
    """BFGS's next estimate of the inverse Hessian, (d, d).

    `inverse_hessian` is the current estimate, (d, d), symmetric and positive
    definite; leave it unchanged. `step` is the new w minus the old one, and
    `gradient_change` is the new gradient minus the old one, each (d,).
    step @ gradient_change is positive, but may be tiny: always update.

    >>> result = bfgs_update(
    ...     np.eye(2), np.array([1.0, 0.0]), np.array([2.0, 1.0])
    ... )
    >>> np.round(result, 4).tolist()
    [[0.75, -0.5], [-0.5, 1.0]]
    """
    raise NotImplementedError


def logistic_loss(w: Array, X: Array, y: Array) -> float:
    """The mean negative log-likelihood of logistic regression.

    Row i has label 1 with probability 1 / (1 + exp(-z)), where z = X[i] @ w is
    its logit. w is (d,), X is (n, d), and y is (n,) with entries 0 or 1.
    Logs are natural. There is no intercept and no penalty.
    Robust: the result must be right for logits as large as +1000 or -1000, and
    for over a thousand rows.

    >>> X = np.array([[1.0, 0.0], [1.0, 3.0]])
    >>> result = logistic_loss(np.array([1.0, -1.0]), X, np.array([0, 1]))
    >>> round(float(result), 4)
    1.7201
    """
    raise NotImplementedError


def logistic_gradient(w: Array, X: Array, y: Array) -> Array:
    """The gradient in w of `logistic_loss`, which is a mean over rows; (d,).

    w is (d,), X is (n, d), and y is (n,) with entries 0 or 1.
    Robust: the result must be right for logits as large as +1000 or -1000.

    >>> X = np.array([[1.0, 0.0], [1.0, 3.0]])
    >>> result = logistic_gradient(np.array([1.0, -1.0]), X, np.array([0, 1]))
    >>> np.round(result, 4).tolist()
    [-0.0749, -1.3212]
    """
    raise NotImplementedError
