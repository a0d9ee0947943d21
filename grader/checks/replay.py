"""Running an exercise's recorded checks against one function."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from grader.cases.bodies import body_of
from grader.cases.recording import Case, Check, Recording
from grader.course.code import reference_function
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.errors import GraderError
from grader.sandbox.resources import memory_ceiling
from grader.testing.assertions import failure_of
from grader.testing.trial import Call, CheckFailed, Made, Runner, Trial
from grader.wire.messages import Outcome
from grader.wire.values import WireError, decode
from grader.workers.watchdog import Fault, garbled

_ORDER = ("core", "promise", "corner")  # so that a hang in a corner leaves the rest graded
_BODY_MEMORY_MB = 512  # a result of the wrong shape can broadcast into a huge array


@dataclass
class CheckRun:
    check: Check
    seen: list[tuple[Case, Sequence[Outcome]]] = field(default_factory=list)
    failure: CheckFailed | Fault | None = None
    evidence: list[Made] = field(default_factory=list)  # the calls that show the failure
    changing: Made | None = None  # the first call that changed an argument


@dataclass
class Replay:
    course: Course
    exercise: Exercise

    def __post_init__(self) -> None:
        self._bodies: dict[tuple[str, str], Callable] = {}

    def run(self, recording: Recording, runner: Runner) -> list[CheckRun]:
        """One run for each check, up to and including the first that ends in a fault."""
        runs = []
        with (
            np.errstate(all="ignore"),
            warnings.catch_warnings(action="ignore"),
            memory_ceiling(_BODY_MEMORY_MB),
        ):
            for check in sorted(recording.checks, key=lambda check: _ORDER.index(check.kind)):
                run = CheckRun(check)
                runs.append(run)
                try:
                    self._run_check(run, runner)
                except (Fault, WireError) as fault:
                    run.failure = fault if isinstance(fault, Fault) else garbled()
                    break
        return runs

    def observe(self, check: Check, case: Case, runner: Runner) -> list[Outcome]:
        """What a function makes of one case, whether or not it passes."""
        if case.mode != "live":
            return runner([call.payload for call in case.calls], [])
        trial = Trial(runner, self._reference, case.calls)
        self._run_body(check, case, trial)
        return [made.outcome for made in trial.made if made.outcome]

    def _run_check(self, run: CheckRun, runner: Runner) -> None:
        batch = run.check.batch
        try:
            outcomes = runner(batch.payloads, []) if batch.calls else []
        except Fault as fault:
            run.evidence = [Made(batch.calls[fault.position % len(batch.calls)])]
            raise
        right = batch.plainly_right(outcomes)
        stop, changes = 0, any(outcome.changed for outcome in outcomes)
        for case in run.check.cases:
            mode, start = case.mode, stop
            stop += 0 if mode == "live" else len(case.calls)
            own = outcomes[start:stop]
            cleared = mode == "compare" and all(right[start:stop])
            if mode == "live" or not (cleared or run.failure or _as_reference(case.calls, own)):
                made = self._judge(run, case, own, runner)
                own = own or [item.outcome for item in made if item.outcome]
            else:
                made = list(map(Made, case.calls, own)) if changes else []
            run.seen.append((case, own))
            for item in made:
                if item.outcome and item.outcome.changed and not run.changing:
                    run.changing = item

    def _judge(self, run: CheckRun, case: Case, outcomes: list[Outcome], runner: Runner) -> list[Made]:
        """The calls that were looked at. The run keeps its first failure."""
        failure, made = None, []
        if case.mode == "compare":
            for item in map(Made, case.calls, outcomes):
                made.append(item)
                if failure := failure_of(item):
                    break
        else:
            trial = Trial(runner, self._reference, case.calls, outcomes)
            try:
                failure = self._run_body(run.check, case, trial)
            except Fault:
                run.evidence = trial.made[-1:]
                raise
            made = trial.made
        if failure and not run.failure:
            run.failure, run.evidence = failure, made[-1:] if failure.last_call_only else made
        return made

    def _run_body(self, check: Check, case: Case, trial: Trial) -> CheckFailed | None:
        if (body := self._bodies.get((check.file, check.test))) is None:
            body = self._bodies[check.file, check.test] = body_of(self.course, self.exercise, check)
        try:
            with trial:
                body(**decode(case.inputs))
        except CheckFailed as failure:
            return failure
        except (GraderError, WireError):
            raise
        except Exception as error:
            # The body ran cleanly on the reference's results, so it is the student's that it cannot use.
            if not trial.made or trial.made[-1].outcome is None:
                raise GraderError(f"{check.test} raised {type(error).__name__}: {error}") from error
            if isinstance(error, AssertionError):
                return CheckFailed(str(error) or "The property does not hold.")
            return CheckFailed("The result does not have the form that the task asks for.")
        return None

    def _reference(self) -> Callable:
        return reference_function(self.course, self.exercise)


def _as_reference(calls: list[Call], outcomes: list[Outcome]) -> bool:
    """Whether the outcomes are those of the reference, bit for bit, which are known to pass."""
    for call, theirs in zip(calls, outcomes, strict=True):
        ours = call.reference
        if theirs.error or not (ours and ours.value and ours.value == theirs.value):
            return False
        if ours.effects != theirs.effects:
            return False
    return True
