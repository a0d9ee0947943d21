"""The share of the points that the passed checks earn. It is all of the strict scoring."""

from collections import Counter

from grader.cases.model import Cases
from grader.marking.checks import CheckRun, failed_core

SHARES = {"core": 60, "promise": 15, "corner": 20}
UNCHANGED_SHARE = 5


def passed_share(cases: Cases, runs: list[CheckRun]) -> float:
    if is_constant(runs):
        return 0.0
    counts = Counter(check.kind for check in cases.checks if check.scored)
    passed = Counter(run.check.kind for run in runs if run.check.scored and run.failure is None)
    # Corners and tidiness count only on top of a right formula: doing nothing would often meet them.
    core_passed = passed["core"] == counts["core"]
    earned = sum(
        SHARES[kind] * passed[kind] / counts[kind] for kind in counts if core_passed or kind != "corner"
    )
    if core_passed and not any(run.changing or (run.failure and not run.check.scored) for run in runs):
        earned += UNCHANGED_SHARE
    return earned / (sum(SHARES[kind] for kind in counts) + UNCHANGED_SHARE)


def is_constant(runs: list[CheckRun]) -> bool:
    """Whether a failing function gave one and the same result for every ordinary input."""
    core = [run for run in runs if run.check.kind == "core"]
    results = [(item.value, item.effects) for run in core for _, outcomes in run.seen for item in outcomes]
    return bool(failed_core(runs)) and len(results) > 2 and len(set(results)) == 1
