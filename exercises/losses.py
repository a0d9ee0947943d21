"""Model, strategy, risk.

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
Loss = Callable[[Array, Array], Array]
Penalty = Callable[[Array], float]


def squared_loss(y: Array, prediction: Array) -> Array:
    """The squared error of each prediction, with no factor of one half.

    y and prediction are (n,), n >= 1. Return (n,): one loss per sample.

    >>> result = squared_loss(
    ...     np.array([1.0, -2.0, 0.5]), np.array([4.0, -1.5, 0.5])
    ... )
    >>> np.round(result, 4).tolist()
    [9.0, 0.25, 0.0]
    """
    raise NotImplementedError


def cross_entropy(targets: Array, probs: Array) -> Array:
    """The cross-entropy of each row of predicted probabilities.

    That is the expected negative log of the probability given to the true
    class, when the true class is drawn from that row of `targets`.
    targets and probs are (n, k), n, k >= 1, and each row is a distribution over
    k classes. Targets may be one-hot or soft. Return (n,). Logs are natural.
    probs is positive wherever targets is, but may be as small as 1e-100 there:
    do not clip, or add an epsilon. A class whose target is 0 adds nothing, even
    if its probability is 0.

    >>> targets = np.array([[0.0, 1.0, 0.0], [0.75, 0.25, 0.0]])
    >>> result = cross_entropy(
    ...     targets, np.array([[0.2, 0.7, 0.1], [0.5, 0.2, 0.3]])
    ... )
    >>> np.round(result, 4).tolist()
    [0.3567, 0.9222]
    """
    raise NotImplementedError


def hinge_loss(y: Array, scores: Array) -> Array:
    """How far each sample's margin falls short of 1, and 0 where it does not.

    y is (n,), n >= 1, with integer labels -1 and +1. scores is (n,): any real
    numbers, positive in favour of +1. A sample's margin is its score, counted
    in favour of its own label. Return (n,): one loss per sample.

    >>> result = hinge_loss(np.array([1, -1, -1]), np.array([0.25, 0.5, -2.0]))
    >>> (np.round(result, 4) + 0.0).tolist()  # adding 0.0 turns -0.0 into 0.0
    [0.75, 1.5, 0.0]
    """
    raise NotImplementedError


def empirical_risk(loss: Loss, y: Array, prediction: Array) -> float:
    """The empirical risk of the predictions, under any loss.

    loss(y, prediction), in that order, gives the (n,) losses of the samples.
    They may have either sign, or be True and False, which count as 1 and 0.
    y and prediction hold n >= 1 samples along their first axis: they are (n,),
    or (n, k) for a loss such as cross-entropy. Return one number.

    >>> y, prediction = np.array([1.0, 2.0, 3.0]), np.array([2.0, 2.0, 8.0])
    >>> loss = lambda y, prediction: np.abs(y - prediction)
    >>> result = empirical_risk(loss, y, prediction)
    >>> round(float(result), 4)
    2.0
    """
    raise NotImplementedError


def structural_risk(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """The structural risk of a model with weights w, for any loss and penalty.

    loss, y and prediction are as in empirical_risk. w is (d,), d >= 1, and
    penalty(w) gives one number, the model's complexity. lam >= 0 weighs the
    penalty against the mean loss, not the sum. Return one number.

    >>> y, prediction = np.array([1.0, 2.0, 3.0]), np.array([2.0, 2.0, 8.0])
    >>> loss = lambda y, prediction: np.abs(y - prediction)
    >>> penalty, w = lambda w: w @ w, np.array([1.0, -2.0])
    >>> result = structural_risk(loss, y, prediction, penalty, w, 0.1)
    >>> round(float(result), 4)
    2.5
    """
    raise NotImplementedError


def error_rate(y: Array, prediction: Array) -> float:
    """The share of samples whose predicted label is wrong, from 0 to 1.

    y and prediction are (n,), n >= 1. Labels are any integers.

    >>> result = error_rate(
    ...     np.array([0, 2, 1, 2, 0]), np.array([0, 0, 1, 1, 0])
    ... )
    >>> round(float(result), 4)
    0.4
    """
    raise NotImplementedError


def accuracy(y: Array, prediction: Array) -> float:
    """The share of samples whose predicted label is right, from 0 to 1.

    y and prediction are (n,), n >= 1. Labels are any integers.

    >>> result = accuracy(np.array([0, 2, 1, 2, 0]), np.array([0, 0, 1, 1, 0]))
    >>> round(float(result), 4)
    0.6
    """
    raise NotImplementedError
