"""General patterns, for a function that behaves like none of the course's mistakes."""

import itertools
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from grader.cases.calls import Answer
from grader.cases.comparison import is_numeric, normalise
from grader.cases.values import Foreign, decode
from grader.course.model import Exercise
from grader.marking.diagnosis.arguments import argument_pattern, layout_pattern
from grader.marking.diagnosis.arithmetic import arithmetic_pattern
from grader.marking.diagnosis.iteration import stops_early
from grader.marking.diagnosis.parts import found_parts
from grader.marking.diagnosis.samples import Observation, Quantity, Sample, always, sample_of
from grader.marking.explanation import Explanation, pattern
from grader.messages import listed, ordinal

_SAMPLES = 30
_LEAST_WRONG = 3  # fewer samples than this fit almost any pattern
_VAGUE = ("imprecise", "one_part_wrong", "wrong_shape", "missing_term", "parameter_factor")
_OF_FORM = (
    "wrong_shape",
    "wrong_shape.number",
    "wrong_shape.array",
    "wrong_shape.terms",
    "wrong_type",
    "wrong_parts",
)
_MOST_PARTS = 5
# The numbers are right and their arrangement is not: what to do to the two to make them equal.
_LAYOUTS: dict[str, Callable] = {
    "wrong_shape.axes": lambda got, right: (np.ravel(got), np.ravel(right)),
    "transposed": lambda got, right: (got, np.transpose(right)),
    "reversed_order": lambda got, right: (got, np.flip(right, -1)),
    "summed_too_far": lambda got, right: (got, np.sum(right)),
    "averaged_too_far": lambda got, right: (got, np.mean(right)),
    "not_summed": lambda got, right: (np.sum(got), right),
    "not_summed.arrays": lambda got, right: (np.sum(got, axis=0), right),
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
    if reference and (found := layout_pattern(exercise, reference, seen)):
        return found
    if not returned or len(returned) < 0.9 * len(seen):
        return None
    if len({item.got.value for item in returned}) == 1:
        if (value := decode(returned[0].got.value)) is None:
            return pattern("no_return")
        # Objects that are not plain data arrive alike, however they differ.
        if isinstance(value, Foreign):
            return pattern("wrong_type")
        if len(returned) >= _LEAST_WRONG:
            return pattern("constant_result")
    wrong = [item for item in returned if item.is_wrong]
    if len(wrong) < _LEAST_WRONG:
        return pattern("convention.stops_early") if wrong and stops_early(seen) else None
    # The largest cases tell the most apart. Some that went right must fit the pattern too.
    right = [item for item in returned if item not in wrong]
    # So must the smallest wrong one, since it is the example that the student is shown.
    chosen = [*wrong[:0:-1][:: max(1, len(wrong) // _SAMPLES)], wrong[0], *right[-10:]]
    samples = [sample_of(exercise, item) for item in chosen if not item.right.error]
    found = _result_pattern(samples) if samples else None
    if (found is None or found.cause in _OF_FORM) and (nearly := _form_pattern(returned, found)):
        return replace(nearly, mistake=found.mistake) if found else nearly
    if found and found.mistake not in _VAGUE:
        return found
    if reference and all(item.case.mode != "live" for item in chosen):
        found = argument_pattern(exercise, reference, chosen) or found
    if (found is None or found.mistake == "imprecise") and stops_early(seen):
        return pattern("convention.stops_early")
    return found


def corner_pattern(seen: list[Observation]) -> Explanation | None:
    """For a function that is right on ordinary inputs."""
    if stops_early(seen):
        return pattern("convention.stops_early")
    wrong = [item for item in seen if item.call.expected and item.is_wrong]
    if not wrong or any(item.check.kind != "corner" for item in wrong):
        return None
    if (wanted := wrong[0].right.error) and all(item.right.error for item in wrong):
        return pattern("missing_error", error=wanted.kind)
    if unraised := [item.right.error for item in wrong if item.right.error and not item.got.error]:
        return pattern("missing_error.also", error=unraised[0].kind)
    if all(item.got.error for item in wrong):
        return pattern("error_at_a_corner")
    values = [normalise(decode(item.got.value)) for item in wrong if not item.got.error]
    if all(is_numeric(value) and not np.isfinite(np.asarray(value, float)).all() for value in values):
        return pattern("not_finite_at_a_corner")
    return pattern("wrong_at_a_corner")


def _form_pattern(returned: list[Observation], symptom: Explanation | None) -> Explanation | None:
    """For right values in a form, or at a precision, that no other pattern describes."""
    samples = [item.sample() for item in returned if not item.right.error]
    parts = found_parts(samples) if samples else []
    found = [part for part in parts if part]
    if len(found) < len(parts):
        if not (found and symptom and symptom.cause == "wrong_parts"):
            return None
        has = listed([ordinal(at) for at, part in enumerate(parts) if part])
        lacks = listed([ordinal(at) for at, part in enumerate(parts) if not part])
        return pattern("wrong_parts.some", count=len(parts), found=has, lacking=lacks)
    is_exact = all(part.precision.kind == "exact" for part in found)
    if all(part.is_as_asked for part in found):
        return pattern("imprecise") if len(found) > 1 and not is_exact else None
    return pattern("other_form.exact" if is_exact else "other_form.near")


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
    if not is_numeric(misshapen[0].got):
        return pattern("wrong_type")
    if all(np.ndim(item.got) == 0 for item in misshapen):
        return pattern("wrong_shape.number")
    is_several = all(np.ndim(item.right) == 0 for item in misshapen) and np.size(misshapen[0].got) > 1
    if is_several and (quantity := _size_of_results(samples)):
        return pattern("wrong_shape.terms", quantity=quantity.name)
    return pattern("wrong_shape.array" if is_several else "wrong_shape")


def _size_of_results(samples: list[Sample]) -> Quantity | None:
    """The size of an argument that each result has as its length."""
    lengths = [item.got.size if isinstance(item.got, np.ndarray) else 1 for item in samples]
    for quantity in samples[0].quantities if len(set(lengths)) > 1 else ():
        if quantity.is_size and lengths == [item.quantities.get(quantity) for item in samples]:
            return quantity
    return None


def _has_parts(sample: Sample, count: int) -> bool:
    return isinstance(sample.got, list | np.ndarray) and len(sample.got) == len(sample.right) == count


def _parts_pattern(samples: list[Sample], count: int) -> Explanation | None:
    def fits(got_at: int, right_at: int) -> bool:
        parts = (item.part(got_at, right_at) for item in samples)
        return all(part.fits(part.got, part.right) for part in parts)

    if count > _MOST_PARTS:
        return None
    if not always(samples, _has_parts, count):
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
    where = pattern(key, parts=listed([ordinal(at) for at in wrong]))
    return replace(shared, message=f"{where.message} {shared.message}") if shared else where
