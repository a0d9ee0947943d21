"""Training error, test error and overfitting.

How answers are marked, unless an exercise says otherwise: a result is right if
it matches the exact value to one part in a million (about six digits), so do
not round. A value that is 0, or tiny beside the other numbers in the problem,
may be off by a little rounding noise. Inputs are always valid, except where a
ValueError is asked for, but may be as tiny as about 1e-30 or as huge as about
1e30. Leave the arrays that you are given unchanged.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

Array = np.ndarray
FitPredict = Callable[[Array, Array, Array], Array]
Folds = list[tuple[Array, Array]]


def polynomial_errors(
    x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array
) -> tuple[Array, Array]:
    """(train_mse, test_mse) of the least-squares polynomial of each degree.

    x_train and y_train are (n,); x_test and y_test are (t,). degrees is an
    array of one or more integers >= 0, in any order, and x_train has more
    distinct values than any of them. Each polynomial has a constant term and
    no penalty. Both results hold one mean squared error (no 1/2) per entry of
    degrees, in the order given.
    Graded where each design matrix's condition number is at most 1000.

    >>> result = polynomial_errors(
    ...     np.array([0.0, 1.0, 2.0]), np.array([0.0, 3.0, 3.0]),
    ...     np.array([3.0, 4.0]), np.array([4.0, 6.0]), np.array([0, 1]),
    ... )
    >>> tuple(np.round(part, 4).tolist() for part in result)
    ([2.0, 0.5], [10.0, 0.625])
    """
    train_mse, test_mse = [], []
    for degree in degrees:
        X_train, X_test = np.vander(x_train, degree + 1), np.vander(x_test, degree + 1)
        w = np.linalg.lstsq(X_train, y_train)[0]
        train_mse.append(_mse(y_train, X_train @ w))
        test_mse.append(_mse(y_test, X_test @ w))
    return np.array(train_mse), np.array(test_mse)


def k_fold(n: int, k: int, rng: np.random.Generator) -> Folds:
    """A list of k pairs (train_indices, validation_indices), 2 <= k <= n.

    Shuffle the integer indices 0 ... n - 1 into k folds whose sizes differ by
    at most 1. Each fold is the validation set of one pair, and all the other
    indices are its training set. Take all randomness from rng. Any such split
    is right: it need not match a particular draw.

    >>> sorted(len(fold) for _, fold in k_fold(8, 3, np.random.default_rng(0)))
    [2, 3, 3]
    """
    folds = np.array_split(rng.permutation(n), k)
    return [(np.delete(np.arange(n), validation), validation) for validation in folds]


def cross_validate(fit_predict: FitPredict, x: Array, y: Array, folds: Folds) -> float:
    """The unweighted mean of the folds' validation mean squared errors.

    x and y are (n,). folds is a list of one or more pairs of integer arrays,
    (train_indices, validation_indices). Folds may differ in size, and a pair
    need not use every sample. fit_predict(x_train, y_train, x_val) trains a
    model and returns its predictions at x_val. It must never be shown the
    targets that it is scored on.

    >>> result = cross_validate(
    ...     lambda x_train, y_train, x_val: np.full(len(x_val), y_train.mean()),
    ...     np.array([0.0, 1.0, 2.0]),
    ...     np.array([1.0, 3.0, 6.0]),
    ...     [(np.array([0, 1]), np.array([2])),
    ...      (np.array([2]), np.array([0, 1]))],
    ... )
    >>> round(float(result), 4)
    16.5
    """
    errors = [_mse(y[held], fit_predict(x[train], y[train], x[held])) for train, held in folds]
    return float(np.mean(errors))


def select_degree(degrees: Array, errors: Array) -> int:
    """The degree with the least error; on an exact tie, the smallest degree.

    degrees is an array of one or more distinct integers >= 0, in any order.
    errors is an array of the same length: errors[i] >= 0 belongs to degrees[i].

    >>> result = select_degree(
    ...     np.array([1, 3, 5, 9]), np.array([0.4, 0.2, 0.1, 0.7])
    ... )
    >>> round(float(result))
    5
    """
    return int(degrees[errors == errors.min()].min())


def plot_error_curves(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """Draw both errors against the degree on the Matplotlib Axes ax.

    Draw two lines, labelled "train" and "test". Make the y axis logarithmic,
    label both axes in words of your choice, and add a legend. The three arrays
    have the same length, 1 or more; degrees are distinct integers >= 0 in any
    order, and errors are > 0. Each line is graded on its set of points, so the
    style is up to you. Use the methods of ax, not pyplot.

    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> train, test = np.array([0.5, 0.1]), np.array([0.6, 0.9])
    >>> _ = plot_error_curves(ax, np.array([1, 2]), train, test)
    >>> ax.get_yscale()
    'log'
    """
    order = np.argsort(degrees)
    ax.plot(degrees[order], train_errors[order], marker="o", label="train")
    ax.plot(degrees[order], test_errors[order], marker="s", label="test")
    ax.set_yscale("log")
    ax.set_xlabel("degree")
    ax.set_ylabel("mean squared error")
    ax.legend()


def _mse(y: Array, prediction: Array) -> float:
    return float(np.mean((y - prediction) ** 2))
