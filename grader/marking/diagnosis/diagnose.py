"""The order in which explanations are tried: the course's mistakes, then general patterns."""

import os

from grader.cases.model import Cases
from grader.course.model import Exercise
from grader.marking.checks import CheckRun
from grader.marking.diagnosis.mistakes import matching_mistake
from grader.marking.diagnosis.patterns import corner_pattern, ordinary_pattern
from grader.marking.diagnosis.samples import observations
from grader.marking.explanation import Explanation


def diagnose(exercise: Exercise, cases: Cases, runs: list[CheckRun]) -> Explanation | None:
    try:
        # Where the hidden checks ran, the few public cases add nothing.
        return _diagnose(exercise, cases, [run for run in runs if run.check.scored])
    except Exception:
        # The mark is already known, and a failure to explain it must not take it away.
        if os.environ.get("DERIVELAB_DEBUG"):
            raise
        return None


def _diagnose(exercise: Exercise, cases: Cases, runs: list[CheckRun]) -> Explanation | None:
    core = [run for run in runs if run.check.kind == "core"]
    in_corner = not any(run.failure for run in core)
    telling = runs if in_corner else core
    seen = observations(telling)
    named_by_checks = [getattr(run.failure, "mistake", None) for run in telling]
    proved = (item for name in named_by_checks for item in cases.mistakes if item.id == name)
    if known := matching_mistake(cases, seen, in_corner) or next(proved, None):
        return Explanation(known.message, known.id)
    if not any(run.failure for run in runs):
        return None
    return corner_pattern(seen) if in_corner else ordinary_pattern(exercise, cases.reference, seen)
