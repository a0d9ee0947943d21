"""Recognising one of the course's mistakes by its outputs."""

import numpy as np

from grader.cases.comparison import normalise
from grader.cases.model import Cases, Mistake
from grader.cases.values import decode
from grader.marking.checks import outcomes_on
from grader.marking.diagnosis.samples import Observation

# Two codings of one misconception can part ways where a formula blows up or a guard fires.
_TOLERATED = 0.1


def matching_mistake(cases: Cases, seen: list[Observation], in_corner: bool) -> Mistake | None:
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
            if not _acts_alike(cases, mistake, item, in_corner):
                misses += 1
            if misses > tolerated:
                break
        else:
            # A later mistake must fit better than this one.
            best, tolerated = mistake, misses - 1
            if misses == 0:
                break
    return best


def _acts_alike(cases: Cases, mistake: Mistake, item: Observation, in_corner: bool) -> bool:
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
