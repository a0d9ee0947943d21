"""Running an exercise's checks against one answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.cases.assertions import failure_of
from grader.cases.body_run import AnsweredCall, BodyRun, CheckFailed
from grader.cases.calls import Answer, Call, Fault, LocalAnswer, Outcome
from grader.cases.model import Case, Cases, Check, RecordedCall
from grader.cases.values import WireError, decode
from grader.errors import GraderError
from grader.messages import say

_ORDER = ("core", "promise", "corner")  # so that a hang in a corner leaves the rest graded


@dataclass
class CheckRun:
    check: Check
    seen: list[tuple[Case, Sequence[Outcome]]] = field(default_factory=list)
    failure: CheckFailed | Fault | None = None  # the first
    evidence: list[AnsweredCall] = field(default_factory=list)  # the calls that show the failure
    changing: AnsweredCall | None = None  # the first call that changed an argument


def run_checks(cases: Cases, answer: Answer) -> list[CheckRun]:
    """One run for each check, up to and including the first that ends in a fault."""
    runs = []
    for check in sorted(cases.checks, key=lambda check: _ORDER.index(check.kind)):
        runs.append(CheckRun(check))
        try:
            _run_check(cases, runs[-1], answer)
        except (Fault, WireError) as fault:
            runs[-1].failure = fault if isinstance(fault, Fault) else Fault("garbled")
            break
    return runs


def outcomes_on(cases: Cases, check: Check, case: Case, answer: Answer) -> list[Outcome]:
    """What an answer makes of one case, whether or not it passes."""
    try:
        if case.mode != "live":
            return answer.run([Call(call.payload) for call in case.calls])
        body_run = BodyRun(answer, cases.reference, case.calls)
        _run_body(cases, check, case, body_run)
    except Fault:
        return []
    return [answered.outcome for answered in body_run.calls]


def failure_on(
    cases: Cases, check: Check, case: Case, outcomes: Sequence[Outcome], answer: Answer
) -> CheckFailed | None:
    """How one case fails, given these outcomes of its first calls. The answer makes any others."""
    if case.mode == "compare":
        return next(filter(None, map(failure_of, case.calls, outcomes)), None)
    return _run_body(cases, check, case, BodyRun(answer, cases.reference, case.calls, outcomes))


def first_call(cases: Cases, check: Check, case: Case) -> Call | None:
    """With its callables, which only the check's body can make."""
    if case.mode != "live":
        return Call(case.calls[0].payload)
    body_run = BodyRun(LocalAnswer(lambda *_: None), cases.reference, case.calls)
    _run_body(cases, check, case, body_run)
    return next((Call(item.call.payload, item.callables) for item in body_run.calls), None)


def _run_check(cases: Cases, run: CheckRun, answer: Answer) -> None:
    calls = run.check.batch
    try:
        batch = answer.run(calls) if calls else []
    except Fault as fault:
        running = calls[fault.position % len(calls)]
        run.evidence = [AnsweredCall(RecordedCall(running.payload), Outcome())]
        raise
    start, changes = 0, any(outcome.changed for outcome in batch)
    for case in run.check.cases:
        if case.mode == "live":
            answered = _judge_by_body(cases, run, case, [], answer)
            outcomes = [item.outcome for item in answered]
        else:
            outcomes = batch[start : start + len(case.calls)]
            start += len(outcomes)
            if run.failure or all(map(_is_the_references, case.calls, outcomes)):
                answered = list(map(AnsweredCall, case.calls, outcomes)) if changes else []
            elif case.mode == "compare":
                answered = _judge_by_comparison(run, case, outcomes)
            else:
                answered = _judge_by_body(cases, run, case, outcomes, answer)
        run.seen.append((case, outcomes))
        for item in answered:
            if item.outcome.changed and not run.changing:
                run.changing = item


def _is_the_references(call: RecordedCall, theirs: Outcome) -> bool:
    """The reference's own outcomes, bit for bit, passed when the case was drawn."""
    ours = call.reference
    if ours is None or ours.error or theirs.error:
        return False
    return ours.value == theirs.value and ours.effects == theirs.effects


def _judge_by_comparison(run: CheckRun, case: Case, outcomes: list[Outcome]) -> list[AnsweredCall]:
    """Returns the calls that were looked at, as does `_judge_by_body`."""
    answered = []
    for call, outcome in zip(case.calls, outcomes, strict=True):
        answered.append(AnsweredCall(call, outcome))
        if failure := failure_of(call, outcome):
            run.failure, run.evidence = failure, answered[-1:]
            break
    return answered


def _judge_by_body(
    cases: Cases, run: CheckRun, case: Case, outcomes: list[Outcome], answer: Answer
) -> list[AnsweredCall]:
    body_run = BodyRun(answer, cases.reference, case.calls, outcomes)
    try:
        failure = _run_body(cases, run.check, case, body_run)
    except Fault:
        run.evidence = body_run.calls[-1:]
        raise
    if failure and not run.failure:
        run.failure = failure
        run.evidence = body_run.calls[-1:] if failure.last_call_only else body_run.calls
    return body_run.calls


def _run_body(cases: Cases, check: Check, case: Case, body_run: BodyRun) -> CheckFailed | None:
    try:
        with body_run:
            cases.bodies[check.file, check.test](**decode(case.inputs))
    except CheckFailed as failure:
        return failure
    except (GraderError, WireError):
        raise
    except Exception as error:
        if not body_run.was_answered:
            raise GraderError(f"{check.test} raised {type(error).__name__}: {error}") from error
        # The body ran cleanly on the reference's results, so it is the student's that it cannot use.
        if isinstance(error, AssertionError):
            return CheckFailed(str(error) or say("property_broken"))
        return CheckFailed(say("unusable_result"))
    return None


def failed_core(runs: list[CheckRun]) -> list[CheckRun]:
    return [run for run in runs if run.failure and run.check.kind == "core"]
