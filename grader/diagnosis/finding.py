"""What a diagnosis is made from, and what it says."""

from dataclasses import dataclass

from grader.cases.recording import Case, Check
from grader.checks.replay import CheckRun
from grader.testing.comparison import difference, outcome_difference
from grader.testing.trial import Call
from grader.wire.messages import Outcome
from grader.wire.values import decode

_LOOSE_RTOL = 1e-3  # for calls that have no stated tolerance, such as an iteration's


@dataclass(frozen=True)
class Diagnosis:
    id: str | None
    message: str  # safe for summary feedback: nothing in it is the student's choice or a hidden value
    detail: str = ""


@dataclass(slots=True, eq=False)
class Observation:
    """One recorded call, with the student's outcome and the right one."""

    check: Check
    case: Case
    position: int
    call: Call
    got: Outcome
    right: Outcome

    @property
    def rtol(self) -> float:
        return self.call.rtol if self.call.expected else _LOOSE_RTOL

    def is_wrong(self, outcome: Outcome) -> bool:
        return bool(outcome_difference(outcome, self.right, self.call.scale, self.rtol))

    def behaves_like(self, other: Outcome) -> bool:
        got = self.got
        if got.error or other.error:
            return bool(got.error and other.error and got.error.kind == other.error.kind)
        if got.effects != other.effects:
            return False
        if got.value == other.value:
            return True
        return not difference(
            decode(got.value), decode(other.value), self.call.scale, self.rtol, nan_equal=True
        )


def observations(runs: list[CheckRun]) -> list[Observation]:
    found = []
    for run in runs:
        for case, outcomes in run.seen:
            # In a live case, later calls may depend on earlier answers.
            calls = case.calls[:1] if case.mode == "live" else case.calls
            for position, (call, got) in enumerate(zip(calls, outcomes, strict=False)):
                if right := call.expected or call.reference:
                    found.append(Observation(run.check, case, position, call, got, right))
    return found
