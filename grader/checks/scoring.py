"""From checks passed to the share of an exercise's points."""

from collections import Counter

from grader.cases.recording import Recording
from grader.checks.replay import CheckRun

SHARES = {"core": 60, "promise": 15, "corner": 20}
UNCHANGED_SHARE = 5


def earned_share(recording: Recording, runs: list[CheckRun]) -> float:
    """Exactly 1 if every check passed and no argument was changed; otherwise less."""
    counts = Counter(check.kind for check in recording.checks if check.scored)
    passed = Counter(run.check.kind for run in runs if run.check.scored and run.failure is None)
    if is_constant(runs):
        return 0.0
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
    if not any(run.failure for run in core):
        return False
    results = [(item.value, item.effects) for run in core for _, outcomes in run.seen for item in outcomes]
    return len(results) > 2 and len(set(results)) == 1
