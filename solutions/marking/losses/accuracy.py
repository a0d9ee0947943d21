from collections.abc import Callable

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference, variants

Array = np.ndarray

POINTS = 1
HINTS = (
    "Each prediction is either right or wrong.",
    "Count the places where the two arrays hold the same label, or start from the error rate.",
    "Accuracy and error rate are shares of the same n samples, and each sample is in exactly one of them.",
)


@alternative
def complement_of_errors(y: Array, prediction: Array) -> float:
    return 1 - reference.error_rate(y, prediction)


@alternative
def confusion_matrix(y: Array, prediction: Array) -> float:
    names, codes = np.unique(np.concatenate([y, prediction]), return_inverse=True)
    confusion = np.zeros((len(names), len(names)))
    np.add.at(confusion, (codes[: len(y)], codes[len(y) :]), 1)
    return np.trace(confusion) / confusion.sum()


@mistake
def error_rate_instead(y: Array, prediction: Array) -> float:
    """This is the share of wrong predictions, the error rate. Count the right ones."""
    return reference.error_rate(y, prediction)


@mistake
def count(y: Array, prediction: Array) -> float:
    """This is the number of right predictions. Accuracy is a share of all the samples."""
    return np.sum(y == prediction)


@convention
@earns(0.7)
def percentage(y: Array, prediction: Array) -> float:
    """This is a percentage. The task asks for a share between 0 and 1."""
    return 100 * reference.accuracy(y, prediction)


@mistake
def hundred_minus_share(y: Array, prediction: Array) -> float:
    """You subtract the error rate from 100. Both are shares between 0 and 1."""
    return 100 - reference.error_rate(y, prediction)


@mistake
def reciprocal_of_errors(y: Array, prediction: Array) -> float:
    """This is the reciprocal of the error rate. Accuracy is what remains when the errors are taken away."""
    return 1 / np.mean(y != prediction)


@mistake
def count_of_wrong_subtracted(y: Array, prediction: Array) -> float:
    """You subtract the number of errors from 1. Turn that count into a share first."""
    return 1 - np.sum(y != prediction)


@mistake
def n_minus_one(y: Array, prediction: Array) -> float:
    """You divide by n - 1. A share is out of all n samples."""
    return np.sum(y == prediction) / (len(y) - 1)


@mistake
def odds(y: Array, prediction: Array) -> float:
    """You compare the right predictions with the wrong ones. A share is out of all the samples."""
    return np.sum(y == prediction) / np.sum(y != prediction)


@mistake
def all_or_nothing(y: Array, prediction: Array) -> float:
    """Your accuracy is 0 although some labels are right. Look for `//` in place of `/`, or for a comparison
    of whole arrays instead of their entries.
    """
    return float(np.array_equal(y, prediction))


@convention
@earns(0.5)
def distance_between_labels(y: Array, prediction: Array) -> float:
    """You take off the distance between the labels, which works only for 0 and 1. The task's labels are any
    integers, and every wrong one costs the same.
    """
    return 1 - np.mean(np.abs(y - prediction))


@convention
@earns(0.5)
def squared_distance(y: Array, prediction: Array) -> float:
    """You take off the mean squared error of the labels, which works only for 0 and 1. The task's labels are
    any integers, and every wrong one costs the same.
    """
    return 1 - np.mean((y - prediction) ** 2)


@convention
@earns(0.5)
def zero_against_the_rest(y: Array, prediction: Array) -> float:
    """You only tell label 0 from the others, which works for two classes. The task's labels are any integers,
    so 1 for 2 is not a match.
    """
    return np.mean((y != 0) == (prediction != 0))


@convention
@earns(0.5)
def signs_agree(y: Array, prediction: Array) -> float:
    """You count labels whose product is positive, which works only for -1 and +1. The task's labels are any
    integers.
    """
    return np.mean(y * prediction > 0)


@mistake
def only_true_positives(y: Array, prediction: Array) -> float:
    """You count only the matches on label 1. A match on any label is right."""
    return np.mean((y == 1) & (prediction == 1))


@convention
@earns(0.5)
def only_binary_matches(y: Array, prediction: Array) -> float:
    """You count only the matches on labels 0 and 1. The task's labels are any integers."""
    return np.mean((y == prediction) & np.isin(y, [0, 1]))


@mistake
def precision(y: Array, prediction: Array) -> float:
    """This is the precision for label 1: it looks only at the samples predicted to be 1. Accuracy looks at
    all of them.
    """
    return np.sum((y == 1) & (prediction == 1)) / max(1, np.sum(prediction == 1))


@mistake
def recall(y: Array, prediction: Array) -> float:
    """This is the recall for label 1: it looks only at the samples that truly are 1. Accuracy looks at all
    of them.
    """
    return np.sum((y == 1) & (prediction == 1)) / max(1, np.sum(y == 1))


@convention
@earns(0.25)
def balanced(y: Array, prediction: Array) -> float:
    """This is the balanced accuracy, in which each class counts equally. In the task each sample does."""
    return float(np.mean([np.mean(prediction[y == label] == label) for label in set(y)]))


@mistake
def found_anywhere(y: Array, prediction: Array) -> float:
    """You accept a prediction that occurs anywhere in y. It must match the label of its own sample."""
    return float(np.mean(np.isin(prediction, y)))


@mistake
@earns(0.5)
def every_pair_compared(y: Array, prediction: Array) -> float:
    """You compare every prediction with every label, as happens when an (n, 1) array meets an (n,) one."""
    return np.mean(y[:, None] == prediction)


@mistake
def per_sample(y: Array, prediction: Array) -> float:
    """You return a verdict for each sample. Accuracy is one number."""
    return y == prediction


@convention
@earns(0.5)
@variants(
    match={
        "half their distance": lambda y, f: 1 - np.abs(y - f) / 2,
        "their product": lambda y, f: (1 + y * f) / 2,
        "their signs": lambda y, f: np.sign(y) == np.sign(f),
    }
)
def labels_taken_as_signs(y: Array, prediction: Array, match: Callable) -> float:
    """You compare two labels by {match}, which works only for −1 and +1. The task's labels are any
    integers.
    """
    return np.mean(match(y, prediction))


@corner_mistake
def close_labels_match(y: Array, prediction: Array) -> float:
    """You accept a large label that is merely close, as np.isclose does. Integers compare exactly."""
    return float(np.mean(np.isclose(y, prediction)))


@corner_mistake
def marks_in_place(y: Array, prediction: Array) -> float:
    """You write the verdicts into the caller's prediction. Keep them in an array of their own."""
    prediction[:] = y == prediction
    return prediction.mean()
