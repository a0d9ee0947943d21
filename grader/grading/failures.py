"""A failed check, as a student reads it."""

from collections.abc import Callable

from grader.cases.bodies import examples
from grader.checks.replay import CheckRun
from grader.course.model import Exercise
from grader.result import Failure
from grader.testing.literals import as_code, as_text
from grader.testing.trial import NOTHING, CheckFailed, Made
from grader.wire.messages import Error
from grader.wire.values import decode
from grader.workers.watchdog import Fault

SourceLine = Callable[[str, int], str]  # by a file's or cell's label, and line number
UNCHANGED_TITLE = "It leaves its arguments unchanged."
_CALLS_SHOWN = 4


def describe_failure(exercise: Exercise, run: CheckRun, source_line: SourceLine) -> Failure:
    cause = run.failure
    assert cause is not None
    failure = _with_calls(Failure(run.check.title), exercise, run.evidence)
    if not run.check.file and "<lambda>" in failure.reproduce:
        failure.reproduce = "\n".join(source for source, _ in examples(exercise.docstring))
    if isinstance(cause, Fault):
        failure.reason = f"It {cause.text}{f' ({cause.detail})' if cause.detail else ''}."
        return failure
    failure.reason = cause.reason
    last = run.evidence[-1] if run.evidence else None
    if last and last.outcome and last.outcome.error:
        failure.traceback = format_traceback(last.outcome.error, source_line)
    _add_values(failure, cause, last)
    return failure


def describe_change(exercise: Exercise, made: Made) -> Failure:
    failure = _with_calls(Failure(UNCHANGED_TITLE), exercise, [made])
    failure.reason = f"It changed {changed_names(exercise, made)}."
    return failure


def changed_names(exercise: Exercise, made: Made) -> str:
    positions = made.outcome.changed if made.outcome else ()
    return (
        " and ".join(name for at, name in enumerate(exercise.parameters) if at in positions) or "an argument"
    )


def _with_calls(failure: Failure, exercise: Exercise, calls: list[Made]) -> Failure:
    shown = calls[-_CALLS_SHOWN:]
    arguments = [made.arguments for made in shown]
    failure.reproduce = ", ".join(f"{exercise.name}({', '.join(map(as_code, item))})" for item in arguments)
    for position, name in enumerate(exercise.parameters if shown else ()):
        texts = [as_text(item[position]) for item in arguments if position < len(item)]
        failure.inputs[name] = "\nthen ".join(texts) if len(set(texts)) > 1 else "".join(texts[:1])
    failure.output = next((made.outcome.output for made in reversed(shown) if made.outcome), "")
    return failure


def _add_values(failure: Failure, cause: CheckFailed, last: Made | None) -> None:
    got = cause.got
    if got is NOTHING and last and last.outcome and not last.outcome.error and not last.outcome.effects:
        got = decode(last.outcome.value)
    for digits in (8, 17):
        failure.got = "" if got is NOTHING else as_text(got, digits)
        failure.expected = "" if cause.expected is NOTHING else as_text(cause.expected, digits)
        if failure.got != failure.expected:
            return


def format_traceback(error: Error, source_line: SourceLine) -> str:
    lines: list[str] = []
    for frame in error.frames:
        code = source_line(frame.file, frame.line)[:200]
        entry = f"{frame.file} line {frame.line}, in {frame.function}\n    {code}"
        if entry not in lines[-1:]:
            lines.append(entry)
    return "\n".join([*lines, f"{error.name}: {error.text}".removesuffix(": ")])
