"""The order in which explanations are tried: the course's mistakes, then general patterns."""

import contextlib
import os
from collections.abc import Iterator

from grader.cases.model import Cases
from grader.course.model import Exercise
from grader.errors import MachineFault
from grader.marking.checks import CheckRun
from grader.marking.diagnosis.mistakes import matching_mistake
from grader.marking.diagnosis.patterns import corner_pattern, ordinary_pattern
from grader.marking.diagnosis.samples import observations
from grader.marking.explanation import Explanation

_SYMPTOMS = (
    *("no_return", "constant_result", "wrong_shape", "wrong_type", "wrong_parts", "imprecise"),
    *("wrong_shape.number", "wrong_shape.array", "wrong_shape.terms", "wrong_parts.some"),
    *("one_part_wrong.one", "one_part_wrong.several", "missing_term", "parameter_factor"),
    *("error_at_a_corner", "not_finite_at_a_corner", "wrong_at_a_corner", "missing_error.also", "stopped"),
)


def diagnose(exercise: Exercise, cases: Cases, runs: list[CheckRun]) -> Explanation | None:
    with explaining():
        # Where the hidden checks ran, the few public cases add nothing.
        return _diagnose(exercise, cases, [run for run in runs if run.check.scored])
    return None


@contextlib.contextmanager
def explaining() -> Iterator[None]:
    """The mark is already known, and a failure to explain it must not take it away."""
    try:
        yield
    except (MachineFault, OSError):
        raise
    except Exception:
        if os.environ.get("DERIVELAB_DEBUG"):
            raise


def is_listed(found: Explanation | None) -> bool:
    """Whether it names one of the course's own mistakes."""
    return found is not None and found.mistake is not None and not found.cause


def is_vague(found: Explanation | None) -> bool:
    """Whether it tells a symptom at most, and no cause."""
    return found is None or found.cause in _SYMPTOMS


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
