"""A result, for a terminal."""

import itertools
import re
from collections.abc import Iterable

from grader.reports.text import Style, safe
from grader.result import ExerciseResult, Failure, Result

LABELS = {
    "passed": ("pass", "green"),
    "failed": ("FAIL", "red"),
    "error": ("ERROR", "red"),
    "timeout": ("TIMEOUT", "red"),
    "forbidden": ("FORBIDDEN", "red"),
    "not_started": ("not started", "dim"),
    "missing": ("missing", "yellow"),
    "grader_error": ("GRADER ERROR", "yellow"),
}
_OUTPUT_LINES = 10
_NAME_WIDTH = 28


def render_result(result: Result, style: Style) -> str:
    lines = []
    for unit, grouped in itertools.groupby(result.exercises, key=lambda item: item.unit):
        exercises = list(grouped)
        total = marks(sum(item.score for item in exercises), sum(item.max_score for item in exercises))
        heading, statuses = f"{style.paint(unit, 'bold')}  {total}", {item.status for item in exercises}
        if statuses in ({"not_started"}, {"missing"}) and not any(map(_is_explained, exercises)):
            lines.append(f"{heading}  {LABELS[exercises[0].status][0]}")
            continue
        lines += ["", heading]
        for exercise in exercises:
            lines.append(render_row(exercise, style, exercises))
            if _is_explained(exercise):
                lines += [render_details(exercise, style), ""]
        lines.append("")
    total = style.paint(f"{safe(result.student)}: {marks(result.score, result.max_score)}", "bold")
    text = "\n".join([*lines, "", render_notes(result, style), "", total])
    return re.sub(r"\n{3,}", "\n\n", text).lstrip("\n")


def render_notes(result: Result, style: Style) -> str:
    notes = [render_note(note, style) for note in dict.fromkeys(result.attention + result.notes)]
    return "\n".join([style.paint("Notes", "bold"), *notes]) if notes else ""


def render_note(note: str, style: Style) -> str:
    """Any lines after the first quote the student and point at a place, so they are not wrapped."""
    sentence, _, quoted = note.partition("\n")
    return style.wrap(sentence, 2, "- ") + (f"\n{_verbatim(quoted, 6)}" if quoted else "")


def render_row(exercise: ExerciseResult, style: Style, beside: Iterable[ExerciseResult] = ()) -> str:
    """Its score lines up with those of the rows that it stands beside."""
    width = max([_NAME_WIDTH, *(len(item.name) for item in beside)])
    label, colour = LABELS[exercise.status]
    score = marks(exercise.score, exercise.max_score)
    return f"  {style.paint(f'{label:<12}', colour)} {exercise.name:<{width}} {score}"


def render_details(exercise: ExerciseResult, style: Style, indent: int = 4) -> str:
    """The message, then the first failure in full, then the titles of the rest."""
    if exercise.cause == "syntax_error":
        return _verbatim(exercise.message, indent)
    message = style.paint(style.wrap(exercise.message, indent), "bold")
    if not exercise.failures:
        return message
    first, *rest = exercise.failures
    if exercise.kind == "derivation":
        return "\n".join([message, *_false_step_lines(first, style, indent)])
    lines = _failure_lines(first, style, indent) + [
        style.wrap(item.check, indent, "also      ") for item in rest
    ]
    only_repeats = exercise.cause == "check_failed" and first.reason
    return "\n".join(lines if only_repeats else [message, "", *lines])


def render_output(output: str, indent: int) -> str:
    printed = output.rstrip("\n").split("\n")
    if len(printed) > _OUTPUT_LINES:
        printed[_OUTPUT_LINES:] = ["..."]
    return _verbatim("\n".join(printed), indent, "printed   ")


def marks(score: float, out_of: float) -> str:
    return f"{round(score, 2):g} / {round(out_of, 2):g}"


def _is_explained(exercise: ExerciseResult) -> bool:
    return exercise.status != "passed" and exercise.cause not in (
        "not_started",
        "missing",
        "no_heading",
        "unreadable",
    )


def _false_step_lines(failure: Failure, style: Style, indent: int) -> list[str]:
    lines = [_verbatim(failure.got.strip(), indent + 2)] if failure.got else []
    return [*lines, style.wrap(failure.reason, indent)] if failure.reason else lines


def _failure_lines(failure: Failure, style: Style, indent: int) -> list[str]:
    inputs = [
        f"{name} = " + value.replace("\n", "\n" + " " * (len(name) + 3))
        for name, value in failure.inputs.items()
    ]
    on_one_line = all(len(item) < 30 and "\n" not in item for item in inputs)
    rows = {
        "fails": failure.check,
        "because": failure.reason,
        "input": (", " if on_one_line else "\n").join(inputs),
        "expected": failure.expected,
        "got": failure.got,
    }
    lines = [style.wrap(text, indent, f"{label:<10}") for label, text in rows.items() if text]
    if failure.traceback:
        lines.append(style.wrap(failure.traceback, indent, "raised    "))
    if failure.output:
        lines.append(render_output(failure.output, indent))
    if failure.reproduce:
        # Never wrapped, so that it can be pasted.
        lines.append(_verbatim(failure.reproduce, indent, "try       "))
    return lines


def _verbatim(text: str, indent: int, label: str = "") -> str:
    lead = " " * indent + label
    return lead + safe(text).replace("\n", "\n" + " " * len(lead))
