"""Choosing the failing case that is shown, so that it bears out the explanation above it."""

from dataclasses import replace

from grader.cases.assertions import failure_of
from grader.cases.body_run import AnsweredCall
from grader.cases.comparison import difference
from grader.cases.model import Cases
from grader.cases.values import WireError
from grader.marking.checks import CheckRun
from grader.marking.diagnosis.mistakes import acts_alike
from grader.marking.diagnosis.samples import Observation, observations
from grader.marking.explanation import Explanation
from grader.messages.patterns import PATTERNS

_AT_A_CORNER = (
    "missing_error",
    "missing_error.also",
    "error_at_a_corner",
    "not_finite_at_a_corner",
    "wrong_at_a_corner",
)


def better_example(cases: Cases, runs: list[CheckRun], explanation: Explanation) -> CheckRun | None:
    """A failed check with a case that fits the explanation, where the first failure does not."""
    failed = [run for run in runs if run.failure]
    if not failed or not failed[0].evidence:
        return None
    shown = next(
        (item for item in observations(failed[:1]) if item.call is failed[0].evidence[-1].call), None
    )
    try:
        if shown is None or _fits(cases, explanation, shown):
            return None
        for run in failed:
            for item in observations([run]):
                # A live case cannot be shown without the callables that its body made.
                failure = item.case.mode != "live" and item.call.expected and failure_of(item.call, item.got)
                if failure and _fits(cases, explanation, item):
                    return replace(run, failure=failure, evidence=[AnsweredCall(item.call, item.got)])
    except WireError:
        return None
    return None


def _fits(cases: Cases, explanation: Explanation, item: Observation) -> bool:
    if mistake := next((known for known in cases.mistakes if known.id == explanation.mistake), None):
        return acts_alike(cases, mistake, item, in_corner=False)
    if explanation.cause in _AT_A_CORNER:
        return item.check.kind == "corner" and item.call.expected is not None
    if explanation.cause not in PATTERNS or explanation.cause == "convention.layout":
        return True
    # The other patterns are about a value, and hold for most cases but not always for all.
    if item.got.error or item.right.error:
        return False
    sample = item.sample()
    found = difference(sample.got, sample.right)
    return explanation.cause not in ("wrong_shape", "wrong_type") or bool(found and found.kind == "form")
