"""Recognising one of the course's mistakes by its outputs."""

import dataclasses

import numpy as np
from msgspec.structs import replace

from grader.cases.comparison import is_numeric, normalise
from grader.cases.model import Cases, Mistake
from grader.cases.values import decode, encode
from grader.course.marks import MOST_SHARE
from grader.marking.checks import outcomes_on
from grader.marking.diagnosis.forms import plainest_reader
from grader.marking.diagnosis.samples import Observation
from grader.messages import say

# Two codings of one misconception can part ways where a formula blows up or a guard fires.
_TOLERATED = 0.1


def matching_mistake(cases: Cases, seen: list[Observation], in_corner: bool) -> Mistake | None:
    """The mistake that the function behaves like, if need be once its results are in the asked form."""
    if (found := _best_match(cases, seen, in_corner)) or in_corner:
        return found
    if (reformed := _in_asked_form(seen)) and (found := _best_match(cases, reformed, in_corner)):
        message = say("also_in_another_form", message=found.message)
        return replace(found, message=message, share=found.share and found.share * MOST_SHARE)
    return None


def _in_asked_form(seen: list[Observation]) -> list[Observation]:
    """Empty unless the results are misshapen. Only the plainest reading is tried, as others are guesses."""
    if not seen or any(item.got.error or item.right.error for item in seen):
        return []
    last = seen[-1].sample()
    if isinstance(last.right, tuple) or not is_numeric(last.right):
        return []
    if is_numeric(last.got) and np.shape(last.got) == np.shape(last.right):
        return []
    samples = [item.sample() for item in seen]
    reader = plainest_reader(samples)
    return [
        dataclasses.replace(item, got=replace(item.got, value=encode(reader(sample))))
        for item, sample in zip(seen, samples, strict=True)
        if reader
    ]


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
