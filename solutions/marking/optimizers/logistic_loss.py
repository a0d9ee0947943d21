import math

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 3
HINTS = (
    "Each row is one toss of a coin whose bias depends on that row.",
    "Write minus the log of the probability of the label that was seen, and simplify it on paper until "
    "only the logit and the label are left.",
    "Never form a probability and then take its log: it rounds to 0 or 1. `np.logaddexp(a, b)` gives "
    "log(exp(a) + exp(b)) without overflow.",
)


def _sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


def _entropy(p: Array, y: Array) -> float:
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@alternative
def by_margins(w: Array, X: Array, y: Array) -> float:
    total = 0.0
    for row, label in zip(X, y, strict=True):
        margin = float(row @ w) * (1 if label else -1)
        total += max(-margin, 0) + math.log(1 + math.exp(-abs(margin)))
    return total / len(y)


@alternative
def as_a_softmax(w: Array, X: Array, y: Array) -> float:
    scores = np.column_stack([np.zeros(len(y)), X @ w])
    scores -= scores.max(axis=1, keepdims=True)
    return np.mean(np.log(np.exp(scores).sum(axis=1)) - scores[np.arange(len(y)), y.astype(int)])


@convention
@earns(0.5)
def summed(w: Array, X: Array, y: Array) -> float:
    """You add the rows' losses up. The task asks for their mean."""
    return reference.logistic_loss(w, X, y) * len(y)


@convention
@earns(0.5)
def log_likelihood(w: Array, X: Array, y: Array) -> float:
    """This is the mean log-likelihood, which a good fit makes large. The task's loss is its negative."""
    return -reference.logistic_loss(w, X, y)


@convention
@earns(0.25)
def summed_log_likelihood(w: Array, X: Array, y: Array) -> float:
    """This is the log-likelihood of all the rows. The task's loss is its negative, and a mean."""
    return -reference.logistic_loss(w, X, y) * len(y)


@mistake
def halved(w: Array, X: Array, y: Array) -> float:
    """Your loss is half of the right one. The half belongs to squared error; a log-likelihood has none."""
    return reference.logistic_loss(w, X, y) / 2


@mistake
def divided_by_columns(w: Array, X: Array, y: Array) -> float:
    """You divide by the number of weights. The mean is over the rows."""
    return reference.logistic_loss(w, X, y) * len(y) / len(w)


@convention
@earns(0.5)
def in_bits(w: Array, X: Array, y: Array) -> float:
    """Your logs are to base 2. The task's are natural."""
    return reference.logistic_loss(w, X, y) / math.log(2)


@convention
@earns(0.5)
def base_ten(w: Array, X: Array, y: Array) -> float:
    """Your logs are to base 10. The task's are natural."""
    return reference.logistic_loss(w, X, y) / math.log(10)


@mistake
def labels_swapped(w: Array, X: Array, y: Array) -> float:
    """You score each row as if it had the other label. Check the sign inside your sigmoid, and which term
    goes with which label.
    """
    return reference.logistic_loss(w, X, 1 - y)


@convention
@earns(0.5)
def labels_taken_as_signs(w: Array, X: Array, y: Array) -> float:
    """You use the form for labels −1 and +1. In the task they are 0 and 1, so your rows with label 0 ignore
    w.
    """
    return np.mean(np.logaddexp(0, -y * (X @ w)))


@mistake
def signs_taken_as_labels(w: Array, X: Array, y: Array) -> float:
    """You turn the labels into −1 and +1, and then use the form for labels 0 and 1."""
    return reference.logistic_loss(w, X, 2 * y - 1)


@mistake
def only_label_one(w: Array, X: Array, y: Array) -> float:
    """Only the rows with label 1 add to your loss. A row with label 0 has a probability too."""
    return np.mean(y * np.logaddexp(0, -X @ w))


@mistake
@earns(0.5)
def minus_on_first_term_only(w: Array, X: Array, y: Array) -> float:
    """The rows with label 0 lower your loss. The minus sign must cover both terms: check your brackets."""
    return np.mean(y * np.logaddexp(0, -X @ w) - (1 - y) * np.logaddexp(0, X @ w))


@mistake
def all_labels_zero(w: Array, X: Array, y: Array) -> float:
    """The labels have no effect: you score every row as if its label were 0."""
    return reference.logistic_loss(w, X, np.zeros(len(y)))


@mistake
def all_labels_one(w: Array, X: Array, y: Array) -> float:
    """The labels have no effect: you score every row as if its label were 1."""
    return reference.logistic_loss(w, X, np.ones(len(y)))


@mistake
def label_term_added(w: Array, X: Array, y: Array) -> float:
    """The term that joins label and logit has the wrong sign. A large logit should cost little when the
    label is 1.
    """
    return reference.logistic_loss(w, X, -y)


@mistake
def logit_negated_inside_log(w: Array, X: Array, y: Array) -> float:
    """The logit has the wrong sign inside your logarithm. With label 0, a large logit should cost a lot."""
    return np.mean(np.logaddexp(0, -X @ w) - y * (X @ w))


@mistake
def positive_part_lost(w: Array, X: Array, y: Array) -> float:
    """You take the logit's absolute value to avoid overflow, but do not add back what that removes when it
    is positive.
    """
    return np.mean(np.logaddexp(0, -np.abs(X @ w)) - y * (X @ w))


@mistake
def sigmoid_twice(w: Array, X: Array, y: Array) -> float:
    """You treat the probability as if it were the logit, so the sigmoid is applied twice."""
    return _entropy(_sigmoid(_sigmoid(X @ w)), y)


@mistake
def squared_error(w: Array, X: Array, y: Array) -> float:
    """This is the mean squared error of the probabilities. The loss wanted comes from their likelihood."""
    return np.mean((_sigmoid(X @ w) - y) ** 2)


@mistake
@earns(0.5)
def per_row(w: Array, X: Array, y: Array) -> Array:
    """You return each row's loss. Their mean is wanted."""
    return np.logaddexp(0, X @ w) - y * (X @ w)


@convention
@earns(0.25)
def labels_taken_as_signs_and_summed(w: Array, X: Array, y: Array) -> float:
    """You use the form for labels −1 and +1, and add the rows' losses up. In the task the labels are 0 and 1,
    and the loss is a mean.
    """
    return len(y) * labels_taken_as_signs(w, X, y)


@corner_mistake
def log_of_rounded_probability(w: Array, X: Array, y: Array) -> float:
    """You take the log of a probability that has rounded to 0 or 1, which gives inf or nan at large
    logits. Simplify on paper, and work from the logit.
    """
    return _entropy(_sigmoid(X @ w), y)


@corner_mistake
def exponential_overflows(w: Array, X: Array, y: Array) -> float:
    """Your exponential overflows at a large positive logit, although its logarithm is an ordinary number."""
    return np.mean(np.log1p(np.exp(X @ w)) - y * (X @ w))


@corner_mistake
def margin_overflows(w: Array, X: Array, y: Array) -> float:
    """Your exponential overflows on a confident error, although its logarithm is an ordinary number."""
    return np.mean(np.log1p(np.exp((1 - 2 * y) * (X @ w))))


@corner_mistake
def capped(w: Array, X: Array, y: Array) -> float:
    """The cost of a confident error stops growing with the logit. Clipping, or a small constant inside the
    log, hides the overflow but changes the loss.
    """
    return _entropy(np.clip(_sigmoid(X @ w), 1e-15, 1 - 1e-15), y)


@corner_mistake
def changes_the_labels(w: Array, X: Array, y: Array) -> float:
    """You recode the labels in place, which changes the caller's y. Make a new array."""
    y[y == 0] = -1
    return np.mean(np.logaddexp(0, -y * (X @ w)))


@corner_mistake
def product_underflows(w: Array, X: Array, y: Array) -> float:
    """Your loss is infinite for many ordinary rows, as when the product of their probabilities underflows
    to 0 before you take its log. Add up each row's loss instead, and work that out from the logit.
    """
    p = _sigmoid(X @ w)
    return -np.log(np.prod(p**y * (1 - p) ** (1 - y))) / len(y)
