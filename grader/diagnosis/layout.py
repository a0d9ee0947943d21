"""Patterns in which the numbers are right and their arrangement is not."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.diagnosis.finding import Diagnosis
from grader.diagnosis.samples import Sample, always
from grader.testing.comparison import describe, is_numeric

_SHAPE = "Check the shape that the task asks for."
# Each: an id, a message, and what to do to the result and to the right answer to make them equal.
_Same = Callable[[Any, Any], tuple[Any, Any]]
_PATTERNS: list[tuple[str, str, _Same]] = [
    (
        "wrong_shape",
        f"The numbers are right, but the shape is not: an axis too many or too few. {_SHAPE}",
        lambda got, right: (np.ravel(got), np.ravel(right)),
    ),
    (
        "transposed",
        f"The result is the transpose of the right one. {_SHAPE}",
        lambda got, right: (got, np.transpose(right)),
    ),
    (
        "reversed_order",
        "The numbers are right, but in reverse order.",
        lambda got, right: (got, np.flip(right, -1)),
    ),
    (
        "summed_too_far",
        "You added up values that the task wants one by one.",
        lambda got, right: (got, np.sum(right)),
    ),
    (
        "averaged_too_far",
        "You averaged values that the task wants one by one.",
        lambda got, right: (got, np.mean(right)),
    ),
    (
        "not_summed",
        "You return separate terms. They are the right ones, but have yet to be combined.",
        lambda got, right: (np.sum(got), right),
    ),
    (
        "not_averaged",
        "You return separate values where the task wants their average.",
        lambda got, right: (np.mean(got), right),
    ),
    (
        "first_missing",
        "The first entry or column is missing. Check where your range starts.",
        lambda got, right: (got, right[..., 1:]),
    ),
    (
        "last_missing",
        "The last entry or column is missing. Check where your range ends.",
        lambda got, right: (got, right[..., :-1]),
    ),
    (
        "one_too_many",
        "There is one entry or column too many at the end.",
        lambda got, right: (got[..., :-1], right),
    ),
    (
        "one_too_many",
        "There is one entry or column too many at the start.",
        lambda got, right: (got[..., 1:], right),
    ),
    (
        "whole_matrix",
        "You return a whole matrix, of which only the diagonal is wanted.",
        lambda got, right: (np.diagonal(got), right),
    ),
    (
        "diagonal_only",
        "You return only the diagonal of the matrix that is wanted.",
        lambda got, right: (got, np.diagonal(right)),
    ),
    (
        "wrong_order",
        "The numbers are right, but their order is not.",
        lambda got, right: (np.sort(got), np.sort(right)),
    ),
]


def layout_pattern(samples: list[Sample]) -> Diagnosis | None:
    """`samples` holds only numbers and arrays."""
    for name, message, same in _PATTERNS:
        if always(samples, lambda item, same: item.fits(*same(item.got, item.right)), same):
            return Diagnosis(name, message)
    return None


def form_pattern(samples: list[Sample]) -> Diagnosis | None:
    """For results of the wrong form, whose numbers have not been recognised."""

    def lacks_form(item: Sample) -> bool:
        return not is_numeric(item.got) or np.shape(item.got) != np.shape(item.right)

    misshapen = [item for item in samples if is_numeric(item.right) and lacks_form(item)]
    if len(misshapen) < len(samples) / 2:
        return None
    detail = f"It is {describe(misshapen[0].got)} where it should be {describe(misshapen[0].right)}."
    if not is_numeric(misshapen[0].got):
        return Diagnosis("wrong_type", "The result is not the kind of value that the task asks for.", detail)
    message = (
        "The result has the wrong shape. Check which axis you sum over, and what is broadcast against what."
    )
    return Diagnosis("wrong_shape", message, detail)
