"""General patterns, for a function that behaves like none of the course's mistakes."""

import itertools
from dataclasses import replace

import numpy as np

from grader.checks.replay import Replay
from grader.course.code import reference_function
from grader.diagnosis.arguments import argument_pattern
from grader.diagnosis.arithmetic import arithmetic_pattern
from grader.diagnosis.finding import Diagnosis, Observation
from grader.diagnosis.layout import form_pattern, layout_pattern
from grader.diagnosis.samples import LEAST_WRONG, Sample, always, samples_of
from grader.testing.comparison import is_numeric, normalise
from grader.wire.values import decode

_SAMPLES = 30
_VAGUE = ("imprecise", "one_part_wrong", "wrong_shape", "missing_term", "parameter_factor")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


def ordinary_pattern(replay: Replay, seen: list[Observation]) -> Diagnosis | None:
    """For a function that fails on ordinary inputs."""
    returned = [item for item in seen if not item.got.error and not item.got.effects]
    if not returned or len(returned) < 0.9 * len(seen):
        return None
    if len({item.got.value for item in returned}) == 1:
        if decode(returned[0].got.value) is None:
            return Diagnosis(
                "no_return", "It returns None. Is a `return` missing? Printing is not returning."
            )
        if len(returned) >= LEAST_WRONG:
            return Diagnosis("constant_result", "It returns the same thing whatever it is given.")
    wrong = [item for item in returned if item.is_wrong(item.got)]
    if len(wrong) < LEAST_WRONG:
        return None
    # The largest cases tell the most apart. Some that went right must fit the pattern too.
    chosen = (
        wrong[::-1][:: max(1, len(wrong) // _SAMPLES)]
        + [item for item in returned if item not in wrong][-10:]
    )
    samples = samples_of(replay.exercise, chosen)
    found = _result_pattern(samples) if samples else None
    if found and found.id not in _VAGUE:
        return found
    if replay.course.has_solutions and all(item.case.mode != "live" for item in chosen):
        reference = reference_function(replay.course, replay.exercise)
        return argument_pattern(replay.exercise, reference, chosen) or found
    return found


def corner_pattern(seen: list[Observation]) -> Diagnosis | None:
    """For a function that is right on ordinary inputs."""
    wrong = [item for item in seen if item.call.expected and item.is_wrong(item.got)]
    if not wrong or any(item.check.kind != "corner" for item in wrong):
        return None
    start = "It is right on ordinary inputs, but"
    if all(item.right.error for item in wrong):
        assert wrong[0].right.error
        wanted = wrong[0].right.error.kind
        return Diagnosis(
            "missing_error", f"{start} does not raise {wanted} where the task says that it must."
        )
    if all(item.got.error for item in wrong):
        return Diagnosis("error_at_a_corner", f"{start} raises an error at a corner of the domain.")
    values = [normalise(decode(item.got.value)) for item in wrong if not item.got.error]
    if all(is_numeric(value) and not np.isfinite(np.asarray(value, float)).all() for value in values):
        return Diagnosis(
            "not_finite_at_a_corner", f"{start} breaks down to nan or inf at a corner of the domain."
        )
    return Diagnosis("wrong_at_a_corner", f"{start} wrong at a corner of the domain that the task describes.")


def _result_pattern(samples: list[Sample]) -> Diagnosis | None:
    if isinstance(samples[0].right, tuple):
        return _parts_pattern(samples, len(samples[0].right))
    if not all(is_numeric(item.right) for item in samples):
        return None
    if all(is_numeric(item.got) for item in samples):
        samples = [
            replace(item, got=np.asarray(item.got, float), right=np.asarray(item.right, float))
            for item in samples
        ]
        shaped = all(item.got.shape == item.right.shape for item in samples)
        if found := layout_pattern(samples) or (arithmetic_pattern(samples) if shaped else None):
            return found
    return form_pattern(samples)


def _parts_pattern(samples: list[Sample], count: int) -> Diagnosis | None:
    if count > len(_ORDINALS):
        return None
    if not always(samples, lambda item: len(item.got) == len(item.right) == count):
        return Diagnosis(
            "wrong_parts", f"The task asks for {count} things to be returned together, and this is not that."
        )
    right_at = {
        (got_at, at)
        for got_at, at in itertools.product(range(count), repeat=2)
        if not any(item.part(got_at, at).is_wrong for item in samples)
    }
    if any(set(enumerate(order)) <= right_at for order in itertools.permutations(range(count))):
        return Diagnosis("parts_swapped", "Each part is right, but they are returned in the wrong order.")
    wrong = [at for at in range(count) if (at, at) not in right_at]
    found = [_result_pattern([item.part(at, at) for item in samples]) for at in wrong]
    names = " and ".join(_ORDINALS[at] for at in wrong).replace(" and", ",", max(len(wrong) - 2, 0))
    where = f"Only the {names} of the values that you return {'is' if len(wrong) == 1 else 'are'} wrong."
    if len(wrong) == count:
        return found[0] if found[0] and found[0].id != "wrong_shape" and len(set(found)) == 1 else None
    if found[0] and len(set(found)) == 1:
        return replace(found[0], message=f"{where} {found[0].message}")
    return Diagnosis("one_part_wrong", where)
