"""A result, for a terminal."""

import itertools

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


def render_result(result: Result, style: Style) -> str:
    lines = []
    for unit, grouped in itertools.groupby(result.exercises, key=lambda item: item.unit):
        exercises = list(grouped)
        total = marks(sum(item.score for item in exercises), sum(item.max_score for item in exercises))
        untouched = {item.status for item in exercises}
        if untouched == {"not_started"} or (
            untouched == {"missing"} and not any(map(_is_explained, exercises))
        ):
            lines.append(f"{style.paint(unit, 'bold')}  {total}  {LABELS[exercises[0].status][0]}")
            continue
        lines += [""] * bool(lines and lines[-1]) + [f"{style.paint(unit, 'bold')}  {total}"]
        for exercise in exercises:
            lines.append(render_row(exercise, style))
            if _is_explained(exercise):
                lines += [render_details(exercise, style), ""]
        lines += [""] * bool(lines[-1])
    lines += [""] * bool(lines and lines[-1])
    if notes := list(dict.fromkeys(result.attention + result.notes)):
        lines += [style.paint("Notes", "bold"), *(style.wrap(note, 2, "- ") for note in notes), ""]
    lines.append(style.paint(f"{safe(result.student)}: {marks(result.score, result.max_score)}", "bold"))
    return "\n".join(lines)


def render_row(exercise: ExerciseResult, style: Style) -> str:
    label, colour = LABELS[exercise.status]
    score = marks(exercise.score, exercise.max_score)
    return f"  {style.paint(f'{label:<12}', colour)} {exercise.name:<28} {score}"


def render_details(exercise: ExerciseResult, style: Style, indent: int = 4) -> str:
    """The message, then the first failure in full, then the titles of the rest."""
    first, rest = next(iter(exercise.failures), None), exercise.failures[1:]
    if first and first.traceback == exercise.message:
        return _verbatim(exercise.message, indent)
    repeats = first and first.reason and exercise.message.startswith(f"This check fails: {first.check}")
    lines = [] if repeats else [style.paint(style.wrap(exercise.message, indent), "bold")]
    if first:
        lines += [""] * bool(lines) + _failure_lines(first, style, indent)
    lines += [style.wrap(item.check, indent, "also      ") for item in rest]
    return "\n".join(lines)


def render_output(output: str, indent: int) -> str:
    printed = output.rstrip("\n").split("\n")
    more = ["..."] * (len(printed) > _OUTPUT_LINES)
    return _verbatim("\n".join(printed[:_OUTPUT_LINES] + more), indent, "printed   ")


def marks(score: float, out_of: float) -> str:
    return f"{round(score, 2):g} / {round(out_of, 2):g}"


def _is_explained(exercise: ExerciseResult) -> bool:
    if exercise.status == "missing":
        return (
            exercise.name in exercise.message and exercise.message != f"There is no function {exercise.name}."
        )
    return exercise.status not in ("passed", "not_started")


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
