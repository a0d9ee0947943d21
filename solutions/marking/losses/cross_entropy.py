import math

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 3
HINTS = (
    "If the true class were known, the loss would be how surprised the model is by it. Here the true "
    "class is drawn from a row of targets.",
    "An expectation weights each class's surprise by that class's target. Each row gives its own number.",
    "NumPy makes NaN of 0 times the log of 0. Take logs only where the target is positive, with a mask or "
    "by putting a harmless value in the other places.",
)
EQUIVALENT = {"np.zeros -> np.ones": "The filler is only ever multiplied by a target of 0."}


def _terms(weights: Array, values: Array) -> Array:
    """Each weight times the negative log of its value, and 0 where the weight is 0."""
    return -weights * np.log(np.where(weights > 0, values, 1.0))


def _at_likeliest(values: Array, distributions: Array) -> Array:
    return values[np.arange(len(values)), distributions.argmax(axis=1)]


@alternative
def class_by_class(targets: Array, probs: Array) -> Array:
    rows = [zip(*pair, strict=True) for pair in zip(targets, probs, strict=True)]
    return np.array([sum(t * math.log(1 / p) for t, p in row if t > 0) for row in rows])


@alternative
def log_of_likelihood(targets: Array, probs: Array) -> Array:
    return -np.log(np.prod(probs**targets, axis=1))


@alternative
def entropy_plus_divergence(targets: Array, probs: Array) -> Array:
    ratios = np.divide(probs, targets, out=np.ones(probs.shape), where=targets > 0)
    return np.sum(_terms(targets, targets) + _terms(targets, ratios), axis=1)


@mistake
def sign_missing(targets: Array, probs: Array) -> Array:
    """This is the log-likelihood, which is higher for better predictions. A loss is lower for them."""
    return -reference.cross_entropy(targets, probs)


@convention
@earns(0.5)
def in_bits(targets: Array, probs: Array) -> Array:
    """Your logs are to base 2. This course uses natural logs."""
    return reference.cross_entropy(targets, probs) / np.log(2)


@convention
@earns(0.5)
def base_ten(targets: Array, probs: Array) -> Array:
    """Your logs are to base 10. This course uses natural logs."""
    return reference.cross_entropy(targets, probs) / np.log(10)


@convention
@earns(0.5)
def averaged_over_rows(targets: Array, probs: Array) -> Array:
    """You averaged over the rows, as libraries often do. The task asks for one loss for each row."""
    return reference.cross_entropy(targets, probs).mean()


@convention
@earns(0.5)
def summed_over_rows(targets: Array, probs: Array) -> Array:
    """You added up the whole matrix. The task adds over the classes only, which leaves one loss for
    each row.
    """
    return reference.cross_entropy(targets, probs).sum()


@convention
@earns(0.25)
def averaged_over_everything(targets: Array, probs: Array) -> Array:
    """You averaged over rows and classes alike. The task adds over the classes, and keeps one loss for each
    row.
    """
    return _terms(targets, probs).mean()


@mistake
def averaged_over_classes(targets: Array, probs: Array) -> Array:
    """You averaged over the classes. The targets are already weights that sum to 1, so nothing is left to
    divide by.
    """
    return _terms(targets, probs).mean(axis=1)


@mistake
def divided_by_n(targets: Array, probs: Array) -> Array:
    """Each loss is divided by the number of rows. A sample's loss does not depend on how many others there
    are.
    """
    return reference.cross_entropy(targets, probs) / len(probs)


@mistake
@earns(0.5)
def wrong_axis(targets: Array, probs: Array) -> Array:
    """You add down the columns, which gives a number per class. Add along each row."""
    return _terms(targets, probs).sum(axis=0)


@mistake
def classes_not_added(targets: Array, probs: Array) -> Array:
    """You return a term for every class. Add up each row's terms."""
    return _terms(targets, probs)


@mistake
def roles_swapped(targets: Array, probs: Array) -> Array:
    """Targets and probabilities have changed places. The log is taken of what the model predicts."""
    return _terms(probs, targets).sum(axis=1)


@convention
@earns(0.5)
def likeliest_target_only(targets: Array, probs: Array) -> Array:
    """You use only the class with the largest target, which is right for one-hot rows. The task's targets may
    be soft, and then every class has a share.
    """
    return -np.log(_at_likeliest(probs, targets))


@convention
@earns(0.5)
def only_targets_of_one(targets: Array, probs: Array) -> Array:
    """You count only classes whose target is exactly 1, which is right for one-hot rows. The task's targets
    may be soft, and then every class has a share.
    """
    return _terms(1.0 * (targets == 1), probs).sum(axis=1)


@mistake
def targets_as_mask(targets: Array, probs: Array) -> Array:
    """Every class with a positive target counts in full. Each should count in proportion to its target."""
    return _terms(1.0 * (targets > 0), probs).sum(axis=1)


@mistake
def predicted_class_only(targets: Array, probs: Array) -> Array:
    """You score the class that the model favours, whatever the truth. The targets decide which classes
    count.
    """
    return -np.log(probs.max(axis=1))


@mistake
def entropy_of_predictions(targets: Array, probs: Array) -> Array:
    """This is the entropy of the predictions, which ignores the targets."""
    return _terms(probs, probs).sum(axis=1)


@mistake
def entropy_of_targets(targets: Array, probs: Array) -> Array:
    """This is the entropy of the targets, which ignores the predictions."""
    return _terms(targets, targets).sum(axis=1)


@mistake
def kl_divergence(targets: Array, probs: Array) -> Array:
    """This is the KL divergence. It falls short of the cross-entropy by the targets' own entropy, so the
    two agree only on one-hot rows.
    """
    return np.sum(_terms(targets, probs) - _terms(targets, targets), axis=1)


@mistake
def binary_in_each_class(targets: Array, probs: Array) -> Array:
    """You treat each class as its own yes-or-no question. A row is one distribution, so the other classes
    already stand for "no".
    """
    return np.sum(_terms(targets, probs) + _terms(1 - targets, 1 - probs), axis=1)


@mistake
def log_missing(targets: Array, probs: Array) -> Array:
    """You weight the probabilities themselves. Surprise is measured by their logs."""
    return -np.sum(targets * probs, axis=1)


@mistake
def log_outside_sum(targets: Array, probs: Array) -> Array:
    """You take the log after averaging over the classes. For soft targets that differs from the average of
    the logs.
    """
    return -np.log(np.sum(targets * probs, axis=1))


@convention
@earns(0.25)
def softmax_applied(targets: Array, probs: Array) -> Array:
    """You pass probs through a softmax, as libraries do with raw scores. In the task they are probabilities
    already.
    """
    return reference.cross_entropy(targets, np.exp(probs) / np.exp(probs).sum(axis=1, keepdims=True))


@corner_mistake
def zero_times_log_zero(targets: Array, probs: Array) -> Array:
    """A class with target 0 and probability 0 turns your loss into NaN. It should add nothing, so keep it
    away from the log.
    """
    return -np.sum(targets * np.log(probs), axis=1)


@corner_mistake
def clipped(targets: Array, probs: Array) -> Array:
    """A tiny probability costs too little in your version, as when you clip it or add an epsilon. Skip the
    classes whose target is 0 instead.
    """
    return reference.cross_entropy(targets, np.clip(probs, 1e-12, 1))


@corner_mistake
def squeezed(targets: Array, probs: Array) -> Array:
    """For one row you return a bare number. The result is a vector, even at size 1."""
    return reference.cross_entropy(targets, probs).squeeze()


@corner_mistake
def overwrites_probs(targets: Array, probs: Array) -> Array:
    """You write into the caller's probs to avoid the log of 0. Make a new array, as np.where does."""
    probs[targets == 0] = 1.0
    return reference.cross_entropy(targets, probs)
