"""General patterns, for a function that behaves like none of the course's mistakes."""

import itertools
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from grader.cases.calls import Answer
from grader.cases.comparison import describe, is_numeric, normalise
from grader.cases.values import decode
from grader.course.model import Exercise
from grader.marking.diagnosis.arguments import argument_pattern
from grader.marking.diagnosis.arithmetic import arithmetic_pattern
from grader.marking.diagnosis.samples import Observation, Sample, always, sample_of
from grader.marking.explanation import Explanation, pattern
from grader.messages import listed, say

_SAMPLES = 30
_LEAST_WRONG = 3  # fewer samples than this fit almost any pattern
_VAGUE = ("imprecise", "one_part_wrong", "wrong_shape", "missing_term", "parameter_factor")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
# The numbers are right and their arrangement is not: what to do to the two to make them equal.
_LAYOUTS: dict[str, Callable] = {
    "wrong_shape.axes": lambda got, right: (np.ravel(got), np.ravel(right)),
    "transposed": lambda got, right: (got, np.transpose(right)),
    "reversed_order": lambda got, right: (got, np.flip(right, -1)),
    "summed_too_far": lambda got, right: (got, np.sum(right)),
    "averaged_too_far": lambda got, right: (got, np.mean(right)),
    "not_summed": lambda got, right: (np.sum(got), right),
    "not_averaged": lambda got, right: (np.mean(got), right),
    "first_missing": lambda got, right: (got, right[..., 1:]),
    "last_missing": lambda got, right: (got, right[..., :-1]),
    "one_too_many.end": lambda got, right: (got[..., :-1], right),
    "one_too_many.start": lambda got, right: (got[..., 1:], right),
    "whole_matrix": lambda got, right: (np.diagonal(got), right),
    "diagonal_only": lambda got, right: (got, np.diagonal(right)),
    "wrong_order": lambda got, right: (np.sort(got), np.sort(right)),
}


def ordinary_pattern(
    exercise: Exercise, reference: Answer | None, seen: list[Observation]
) -> Explanation | None:
    """For a function that fails on ordinary inputs."""
    returned = [item for item in seen if not item.got.error and not item.got.effects]
    if not returned or len(returned) < 0.9 * len(seen):
        return None
    if len({item.got.value for item in returned}) == 1:
        if decode(returned[0].got.value) is None:
            return pattern("no_return")
        if len(returned) >= _LEAST_WRONG:
            return pattern("constant_result")
    wrong = [item for item in returned if item.is_wrong]
    if len(wrong) < _LEAST_WRONG:
        return None
    # The largest cases tell the most apart. Some that went right must fit the pattern too.
    right = [item for item in returned if item not in wrong]
    chosen = wrong[::-1][:: max(1, len(wrong) // _SAMPLES)] + right[-10:]
    samples = [sample_of(exercise, item) for item in chosen if not item.right.error]
    found = _result_pattern(samples) if samples else None
    if found and found.mistake not in _VAGUE:
        return found
    if reference and all(item.case.mode != "live" for item in chosen):
        return argument_pattern(exercise, reference, chosen) or found
    return found


def corner_pattern(seen: list[Observation]) -> Explanation | None:
    """For a function that is right on ordinary inputs."""
    wrong = [item for item in seen if item.call.expected and item.is_wrong]
    if not wrong or any(item.check.kind != "corner" for item in wrong):
        return None
    if (wanted := wrong[0].right.error) and all(item.right.error for item in wrong):
        return pattern("missing_error", error=wanted.kind)
    if all(item.got.error for item in wrong):
        return pattern("error_at_a_corner")
    values = [normalise(decode(item.got.value)) for item in wrong if not item.got.error]
    if all(is_numeric(value) and not np.isfinite(np.asarray(value, float)).all() for value in values):
        return pattern("not_finite_at_a_corner")
    return pattern("wrong_at_a_corner")


def _result_pattern(samples: list[Sample]) -> Explanation | None:
    if isinstance(samples[0].right, tuple):
        return _parts_pattern(samples, len(samples[0].right))
    if not all(is_numeric(item.right) for item in samples):
        return None
    if all(is_numeric(item.got) for item in samples):
        samples = [
            replace(item, got=np.asarray(item.got, float), right=np.asarray(item.right, float))
            for item in samples
        ]
        for key, align in _LAYOUTS.items():
            if always(samples, lambda item, align: item.fits(*align(item.got, item.right)), align):
                return pattern(key)
    misshapen = [
        item for item in samples if not is_numeric(item.got) or np.shape(item.got) != np.shape(item.right)
    ]
    if not misshapen:
        return arithmetic_pattern(samples)
    if len(misshapen) < len(samples) / 2:
        return None
    got, right = misshapen[0].got, misshapen[0].right
    detail = say("form", got=describe(got), expected=describe(right))
    return pattern("wrong_shape" if is_numeric(got) else "wrong_type", detail)


def _parts_pattern(samples: list[Sample], count: int) -> Explanation | None:
    def fits(got_at: int, right_at: int) -> bool:
        parts = (item.part(got_at, right_at) for item in samples)
        return all(part.fits(part.got, part.right) for part in parts)

    if count > len(_ORDINALS):
        return None
    if not always(samples, lambda item: len(item.got) == len(item.right) == count):
        return pattern("wrong_parts", count=count)
    fitting = {pair for pair in itertools.product(range(count), repeat=2) if fits(*pair)}
    if any(set(enumerate(order)) <= fitting for order in itertools.permutations(range(count))):
        return pattern("parts_swapped")
    wrong = [at for at in range(count) if (at, at) not in fitting]
    found = {_result_pattern([item.part(at, at) for item in samples]) for at in wrong}
    shared = found.pop() if len(found) == 1 else None
    if len(wrong) == count:
        return shared if shared and shared.mistake != "wrong_shape" else None
    key = "one_part_wrong.one" if len(wrong) == 1 else "one_part_wrong.several"
    where = pattern(key, parts=listed([_ORDINALS[at] for at in wrong]))
    return replace(shared, message=f"{where.message} {shared.message}") if shared else where
