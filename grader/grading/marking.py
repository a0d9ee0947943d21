"""One exercise's result, from running its checks on one function."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, replace

import msgspec

from grader.cases.recording import Recording
from grader.checks.replay import CheckRun, Replay
from grader.checks.scoring import earned_share
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.diagnosis.diagnose import diagnose
from grader.diagnosis.finding import Diagnosis
from grader.grading.failures import SourceLine, changed_names, describe_change, describe_failure
from grader.result import ExerciseResult, Failure, Status
from grader.settings import Feedback
from grader.testing.literals import as_text
from grader.testing.trial import Runner
from grader.wire.messages import Error
from grader.wire.values import WireError, decode
from grader.workers.watchdog import Fault

_BEHAVIOUR_CASES = 12


@dataclass
class Marker:
    course: Course
    exercise: Exercise
    recording: Recording
    points: float

    def unrun(self, status: Status, message: str) -> ExerciseResult:
        exercise = self.exercise
        return ExerciseResult(
            unit=exercise.unit, name=exercise.name, status=status, max_score=self.points, message=message
        )

    def mark(
        self,
        runner: Runner,
        feedback: Feedback = "full",
        source_line: SourceLine = lambda label, line: "",
        sayable: Collection[str] = (),
    ) -> ExerciseResult:
        """Summary feedback holds nothing that the function chose, beyond the words in `sayable`."""
        replay = Replay(self.course, self.exercise)
        runs = replay.run(self.recording, runner)
        failed = [run for run in runs if run.failure]
        changing = next((run.changing for run in runs if run.changing), None)
        full = feedback == "full"
        result = self.unrun("passed", "")
        result.cases = sum(len(run.check.cases) for run in runs)
        printed = (
            item.output for run in runs for _, outcomes in run.seen for item in outcomes if item.output
        )
        result.output = next(printed, "") if full else ""
        if not failed and not changing:
            result.score = self.points
            return result

        result.score = round(self.points * earned_share(self.recording, runs), 4)
        result.failures = [describe_failure(self.exercise, run, source_line) for run in failed]
        result.failures += [describe_change(self.exercise, changing)] if changing else []
        result.behaviour = _behaviour(runs)
        result.status, found = self._cause(replay, runs, sayable)
        if result.status == "forbidden":
            result.score = 0.0
        if found is None and failed:
            first = result.failures[0]
            detail = first.traceback.rpartition("\n")[2] if result.status == "error" else first.reason
            found = Diagnosis(None, f"This check fails: {first.check}", detail)
        if found is None:
            assert changing
            detail = f"It changed {changed_names(self.exercise, changing)}."
            found = Diagnosis(
                "changes_argument",
                "The values are right, but it changes an argument. Work on a copy.",
                detail,
            )
        result.mistake = found.id
        result.message = f"{found.message} {found.detail}".strip() if full else found.message
        if not full:
            result.failures = [Failure(failure.check) for failure in result.failures]
        return result

    def _cause(
        self, replay: Replay, runs: list[CheckRun], sayable: Collection[str]
    ) -> tuple[Status, Diagnosis | None]:
        fault = runs[-1].failure
        if isinstance(fault, Fault):
            if fault.status == "forbidden":
                name = fault.detail if fault.detail in sayable else "a library or function"
                detail = "" if fault.detail in sayable else f"It asked for {fault.detail}."
                return "forbidden", Diagnosis(None, f"It uses {name}, which is not allowed here.", detail)
            stopped = Diagnosis(None, f"It {fault.text}.", f"({fault.detail})" if fault.detail else "")
            earlier = diagnose(replay, self.recording, runs[:-1]) if _fails_ordinarily(runs[:-1]) else None
            return fault.status, replace(
                earlier, detail=f"On other input, it {fault.text}."
            ) if earlier else stopped
        found = diagnose(replay, self.recording, runs)
        error = _ordinary_error(runs)
        if error is None:
            return "failed", found
        if error.kind == "NotImplementedError" and not found:
            found = Diagnosis(None, "It reaches a `raise NotImplementedError`, so something is unfinished.")
        return "error", found or Diagnosis(
            None, "It raises an error on ordinary input.", f"{error.name}: {error.text}"
        )


def _fails_ordinarily(runs: list[CheckRun]) -> bool:
    return any(run.failure and run.check.kind == "core" for run in runs)


def _ordinary_error(runs: list[CheckRun]) -> Error | None:
    for run in runs:
        if run.failure and run.check.kind == "core" and run.evidence and run.evidence[-1].outcome:
            return run.evidence[-1].outcome.error
    return None


def _behaviour(runs: list[CheckRun]) -> str:
    """Salted with hidden inputs, so that the outputs cannot be guessed back from it."""
    parts: list[object] = [(run.check.test, run.failure is None, run.changing is None) for run in runs]
    for run in [run for run in runs if run.failure][:1]:
        parts += [getattr(run.failure, "text", ""), *(made.call.payload for made in run.evidence)]
        for case, outcomes in run.seen[:: max(1, len(run.seen) // _BEHAVIOUR_CASES)]:
            try:
                shown = [
                    item.error.kind if item.error else as_text(decode(item.value), 4) for item in outcomes
                ]
            except WireError:
                shown = []
            parts += [case.calls[0].payload, shown]
    return hashlib.sha256(msgspec.msgpack.encode(parts)).hexdigest()[:12]
