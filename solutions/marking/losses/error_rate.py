from collections.abc import Callable

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference, variants

Array = np.ndarray

POINTS = 1
HINTS = (
    "Labels are names. A prediction is right or wrong, never nearly right.",
    "Compare the two arrays entry by entry. NumPy counts True as 1 and False as 0.",
    "The error rate is the empirical risk of the loss that is 1 for a mismatch and 0 otherwise.",
)


@alternative
def counting(y: Array, prediction: Array) -> float:
    wrong = 0
    for label, predicted in zip(y, prediction, strict=True):
        if label != predicted:
            wrong += 1
    return wrong / len(y)


@alternative
def from_differences(y: Array, prediction: Array) -> float:
    return float(np.count_nonzero(y - prediction) / y.size)


@mistake
def accuracy_instead(y: Array, prediction: Array) -> float:
    """This is the share of right predictions, the accuracy. Count the wrong ones."""
    return reference.accuracy(y, prediction)


@mistake
def count(y: Array, prediction: Array) -> float:
    """This is the number of errors. A rate is a share of all the samples."""
    return np.sum(y != prediction)


@convention
@earns(0.7)
def percentage(y: Array, prediction: Array) -> float:
    """This is a percentage. The task asks for a share between 0 and 1."""
    return 100 * reference.error_rate(y, prediction)


@mistake
def n_minus_one(y: Array, prediction: Array) -> float:
    """You divide by n - 1. A share is out of all n samples."""
    return np.sum(y != prediction) / (len(y) - 1)


@mistake
def odds(y: Array, prediction: Array) -> float:
    """You compare the errors with the right predictions. A share is out of all the samples."""
    return np.sum(y != prediction) / np.sum(y == prediction)


@mistake
def errors_vanish(y: Array, prediction: Array) -> float:
    """Your rate is 0 although some labels are wrong. Look for `//` in place of `/`, or for a comparison
    that works only for the labels -1 and +1.
    """
    return np.sum(y != prediction) // len(y)


@convention
@earns(0.5)
def distance_between_labels(y: Array, prediction: Array) -> float:
    """You measure how far apart the labels are, which works only for 0 and 1. The task's labels are any
    integers, and every wrong one counts the same.
    """
    return np.mean(np.abs(y - prediction))


@convention
@earns(0.5)
def squared_distance(y: Array, prediction: Array) -> float:
    """This is the mean squared error of the labels, which works only for 0 and 1. The task's labels are any
    integers, and every wrong one counts the same.
    """
    return np.mean((y - prediction) ** 2)


@mistake
def signed_difference(y: Array, prediction: Array) -> float:
    """You average the differences of the labels, so errors cancel. Every wrong label counts the same."""
    return np.mean(y - prediction)


@convention
@earns(0.5)
def zero_against_the_rest(y: Array, prediction: Array) -> float:
    """You only tell label 0 from the others, which works for two classes. The task's labels are any integers,
    so confusing 1 with 2 is an error too.
    """
    return np.mean((y != 0) != (prediction != 0))


@convention
@earns(0.5)
def only_binary_errors(y: Array, prediction: Array) -> float:
    """You count only mix-ups of 0 with 1. The task's labels are any integers."""
    return np.mean((y != prediction) & (y + prediction == 1))


@mistake
def only_too_high(y: Array, prediction: Array) -> float:
    """You count only predictions above the true label. Those below it are wrong too."""
    return float(np.mean(prediction > y))


@mistake
def only_too_low(y: Array, prediction: Array) -> float:
    """You count only predictions below the true label. Those above it are wrong too."""
    return float(np.mean(prediction < y))


@convention
@earns(0.25)
def classes_weighted_equally(y: Array, prediction: Array) -> float:
    """You average the error rates of the classes. In the task each sample counts equally, so a large class
    counts for more.
    """
    return float(np.mean([np.mean(prediction[y == label] != label) for label in set(y)]))


@mistake
def per_sample(y: Array, prediction: Array) -> float:
    """You return a verdict for each sample. The rate is one number."""
    return y != prediction


@mistake
def count_of_right_subtracted(y: Array, prediction: Array) -> float:
    """You subtract the number of right predictions from 1. Turn that count into a share first."""
    return 1 - np.sum(y == prediction)


@convention
@earns(0.5)
@variants(
    miss={
        "half their distance": lambda y, f: np.abs(y - f) / 2,
        "their product": lambda y, f: (1 - y * f) / 2,
        "their product's being 0 or less": lambda y, f: y * f <= 0,
    }
)
def labels_taken_as_signs(y: Array, prediction: Array, miss: Callable) -> float:
    """You tell two labels apart by {miss}, which works only for −1 and +1. The task's labels are any
    integers.
    """
    return np.mean(miss(y, prediction))


@corner_mistake
def close_labels_match(y: Array, prediction: Array) -> float:
    """You treat large labels that are close as equal, as np.isclose does. Integers compare exactly."""
    return float(np.mean(~np.isclose(y, prediction)))


@corner_mistake
def sign_ignored(y: Array, prediction: Array) -> float:
    """You treat a label and its negative as the same class. They are different names."""
    return np.mean(np.abs(y) != np.abs(prediction))


@corner_mistake
def subtracts_in_place(y: Array, prediction: Array) -> float:
    """You compute the differences in the caller's array. `-=` changes the argument; make a new array."""
    prediction -= y
    return np.mean(prediction != 0)


@convention
@earns(0.5)
def signs_compared(y: Array, prediction: Array) -> float:
    """You compare the labels' signs, which works only for −1 and +1. The task's labels are any integers."""
    return np.mean(y * prediction <= 0)
