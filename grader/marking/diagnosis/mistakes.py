"""Recognising one of the course's mistakes by its outputs."""

import dataclasses
import functools

import numpy as np
from msgspec.structs import replace

from grader.cases.comparison import is_numeric, normalise
from grader.cases.model import Cases, Mistake
from grader.cases.values import decode, encode
from grader.course.marks import MOST_SHARE
from grader.marking.checks import outcomes_on
from grader.marking.diagnosis.forms import Reader, as_asked, as_they_come, first_of_a_few, reads_all, total
from grader.marking.diagnosis.parts import found_parts
from grader.marking.diagnosis.samples import Observation, Sample, always
from grader.messages import say

# Two codings of one misconception can part ways where a formula blows up or a guard fires.
_TOLERATED = 0.1
# By the message that goes with each. Only the plainest readings are tried, as others are guesses.
_READERS = {"also.other_form": as_they_come, "also.more_values": first_of_a_few, "also.not_summed": total}


def matching_mistake(cases: Cases, seen: list[Observation], in_corner: bool) -> Mistake | None:
    """The mistake that the function behaves like, if need be once its results are in the asked form."""
    if (found := _best_match(cases, seen, in_corner)) or in_corner:
        return found
    samples = _misshapen_samples(seen)
    has_parts = bool(samples) and isinstance(samples[0].right, tuple)
    for key, reader in _READERS.items() if samples else ():
        if has_parts and reader is not as_they_come:
            break
        if not reads_all(reader, samples) or (reader is total and not _totals_vary(samples)):
            continue
        if found := _best_match(cases, _read(reader, seen, samples), in_corner):
            # Results that hold the right one, if only in terms, lack nothing that a mistake would name.
            if _hold_the_right_values(samples):
                return None
            share = None if reader is total or has_parts else found.share and found.share * MOST_SHARE
            return replace(found, message=say(key, message=found.message), share=share)
    return None


def _misshapen_samples(seen: list[Observation]) -> list[Sample]:
    """Empty unless the task asks for numbers or arrays, and the results have another form."""
    if not seen or any(item.got.error or item.right.error for item in seen):
        return []
    last = seen[-1].sample()
    if not all(map(is_numeric, last.right_parts)):
        return []
    if all(reads_all(functools.partial(as_asked, at=at), [last]) for at in range(len(last.right_parts))):
        return []
    return [item.sample() for item in seen]


def _read(reader: Reader, seen: list[Observation], samples: list[Sample]) -> list[Observation]:
    return [
        dataclasses.replace(item, got=replace(item.got, value=encode(reader(sample))))
        for item, sample in zip(seen, samples, strict=True)
    ]


def _totals_vary(samples: list[Sample]) -> bool:
    """Much adds up to 0 or 1 by its nature, and would match a mistake that gives a constant."""
    return not np.allclose([np.sum(total(item)) for item in samples], np.sum(total(samples[0])))


def _hold_the_right_values(samples: list[Sample]) -> bool:
    is_there = all(part and part.precision.kind == "exact" for part in found_parts(samples))
    return is_there or always(samples, lambda item: item.fits(total(item), item.right))


def _best_match(cases: Cases, seen: list[Observation], in_corner: bool) -> Mistake | None:
    """The mistake that the function behaves like wherever either of the two is wrong."""
    wrong: list[Observation] = []
    right: list[Observation] = []
    for item in seen:
        (wrong if item.is_wrong or (in_corner and item.got.changed) else right).append(item)
    if not wrong or not (in_corner or _has_real_values(wrong)):
        return None
    best, tolerated = None, int(_TOLERATED * len(wrong))
    for mistake in cases.mistakes:
        if mistake.corner and not in_corner:
            continue
        misses = 0
        for item in wrong + right:
            if not acts_alike(cases, mistake, item, in_corner):
                misses += 1
            if misses > tolerated:
                break
        else:
            # A later mistake must fit better than this one.
            best, tolerated = mistake, misses - 1
            if misses == 0:
                break
    return best


def acts_alike(cases: Cases, mistake: Mistake, item: Observation, in_corner: bool) -> bool:
    """A mistake is run on a case only when it is first compared there."""
    kept = item.case.mistakes
    if mistake.id not in kept and mistake.id in cases.mistaken_answers:
        kept[mistake.id] = outcomes_on(cases, item.check, item.case, cases.mistaken_answers[mistake.id])
    outcomes = kept.get(mistake.id, [])
    if item.position >= len(outcomes):
        return False
    theirs = outcomes[item.position]
    return item.behaves_like(theirs) and (not in_corner or item.got.changed == theirs.changed)


def _has_real_values(wrong: list[Observation]) -> bool:
    """Errors, None and NaN look alike whatever their cause."""
    real = 0
    for item in wrong:
        value = None if item.got.error else normalise(decode(item.got.value))
        is_blank = value is None or (isinstance(value, float | np.ndarray) and np.isnan(value).all())
        if item.got.effects or not is_blank:
            real += 1
        if real > min(len(wrong) / 4, 2):
            return True
    return False
