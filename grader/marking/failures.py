"""A failed check, as a student reads it."""

from grader.cases.bodies import examples
from grader.cases.body_run import NOTHING, AnsweredCall, CheckFailed
from grader.cases.calls import Error, Fault, Outcome
from grader.cases.literals import as_code, as_text
from grader.cases.values import decode
from grader.course.model import Exercise
from grader.marking.checks import CheckRun
from grader.messages import say
from grader.result import Failure

_CALLS_SHOWN = 4


def describe_failure(exercise: Exercise, run: CheckRun) -> Failure:
    failure = _with_calls(run.check.title, exercise, run.evidence)
    if not run.check.file and any(item.callables for item in run.evidence):
        # An example's callables cannot print themselves as code.
        failure.reproduce = "\n".join(source for source, _ in examples(exercise.docstring))
    if isinstance(run.failure, Fault):
        failure.reason = say("stopped", fault=describe_fault(run.failure))
    elif run.failure:
        failure.reason = run.failure.reason
        _add_values(failure, run.failure, run.evidence[-1].outcome if run.evidence else Outcome())
    return failure


def describe_change(exercise: Exercise, answered: AnsweredCall) -> Failure:
    failure = _with_calls("It leaves its arguments unchanged.", exercise, [answered])
    names = [name for at, name in enumerate(exercise.parameters) if at in answered.outcome.changed]
    failure.reason = say("changed", names=" and ".join(names) or "an argument")
    return failure


def put_first(failures: list[Failure], failure: Failure) -> None:
    """In place of the failure of the same check."""
    failures.remove(next(item for item in failures if item.check == failure.check))
    failures.insert(0, failure)


def describe_fault(fault: Fault) -> str:
    return f"{fault.text} ({fault.detail})" if fault.detail else fault.text


def format_traceback(error: Error) -> str:
    lines: list[str] = []
    for frame in error.frames:
        entry = f"{frame.file} line {frame.line}, in {frame.function}\n    {frame.source[:200]}"
        if entry not in lines[-1:]:
            lines.append(entry)
    return "\n".join([*lines, f"{error.name}: {error.text}" if error.text else error.name])


def _with_calls(title: str, exercise: Exercise, calls: list[AnsweredCall]) -> Failure:
    failure = Failure(title)
    if not calls:
        return failure
    arguments = [item.arguments() for item in calls[-_CALLS_SHOWN:]]
    failure.reproduce = ", ".join(f"{exercise.name}({', '.join(map(as_code, item))})" for item in arguments)
    for position, name in enumerate(exercise.parameters):
        texts = [as_text(item[position]) for item in arguments if position < len(item)]
        failure.inputs[name] = "\nthen ".join(texts if len(set(texts)) > 1 else texts[:1])
    failure.output = calls[-1].outcome.output
    return failure


def _add_values(failure: Failure, cause: CheckFailed, last: Outcome) -> None:
    got = cause.got
    if last.error:
        failure.traceback = format_traceback(last.error)
    elif got is NOTHING and last.value and not last.effects:
        got = decode(last.value)
    for digits in (8, 17):
        failure.got = "" if got is NOTHING else as_text(got, digits)
        failure.expected = "" if cause.expected is NOTHING else as_text(cause.expected, digits)
        if failure.got != failure.expected:
            return
