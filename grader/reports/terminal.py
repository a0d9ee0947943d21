"""A result, for a terminal."""

import itertools
import re
from collections.abc import Iterable, Sequence

from grader.messages import counted, say, shortened
from grader.reports.faulty_line import faulty_line
from grader.reports.text import Style, safe
from grader.result import ExerciseResult, Failure, Result, WrittenAnswer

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
_ANSWER_COLOURS = {"answered": "green", "unclear": "yellow", "not answered": "yellow"}
_FILES_SHOWN = 6
_OUTPUT_LINES = 10
_NAME_WIDTH = 28


def render_result(result: Result, style: Style) -> str:
    lines = []
    for unit, grouped in itertools.groupby(result.exercises, key=lambda item: item.unit):
        exercises = list(grouped)
        total = marks(sum(item.score for item in exercises), sum(item.max_score for item in exercises))
        heading, statuses = f"{style.paint(unit, 'bold')}  {total}", {item.status for item in exercises}
        is_plain = not any(_is_explained(item) or item.correction for item in exercises)
        if statuses in ({"not_started"}, {"missing"}) and is_plain:
            lines.append(f"{heading}  {LABELS[exercises[0].status][0]}")
            continue
        lines += ["", heading]
        for exercise in exercises:
            lines.append(render_row(exercise, style, exercises))
            if exercise.correction:
                lines.append(style.wrap(exercise.correction, 4))
            if _is_explained(exercise):
                lines += [render_details(exercise, style), ""]
        lines.append("")
    total = style.paint(f"{safe(result.student)}: {marks(result.score, result.max_score)}", "bold")
    if result.questions:
        total += f" so far. Still to be marked by hand: {points_by_hand(result.questions)}."
    questions = render_questions(result.questions, style)
    text = "\n".join([*lines, "", questions, "", render_notes(result, style), "", total])
    return re.sub(r"\n{3,}", "\n\n", text).lstrip("\n")


def render_questions(answers: Sequence[WrittenAnswer], style: Style) -> str:
    """What was found for each, which says nothing of whether it is right."""
    if not answers:
        return ""
    width = max([_NAME_WIDTH, *(len(item.name) for item in answers)])
    lines = [style.paint("Questions that a person marks by hand", "bold")]
    for answer in answers:
        label = style.paint(f"{answer.state:<12}", _ANSWER_COLOURS[answer.state])
        lines.append(f"  {label} {answer.name:<{width}} {counted(answer.max_score, 'point')}")
        lines += [style.wrap(text, 4) for text in (found_for(answer), *answer.notes) if text]
    return "\n".join(lines)


def found_for(answer: WrittenAnswer) -> str:
    typed = [f"Typed at {answer.location}."] if answer.text else []
    names = shortened([item.name for item in answer.attachments], _FILES_SHOWN)
    return " ".join([*typed, f"Attached: {'; '.join(names)}."] if names else typed)


def points_by_hand(answers: Sequence[WrittenAnswer]) -> str:
    return counted(sum(item.max_score for item in answers), "point")


def render_notes(result: Result, style: Style) -> str:
    notes = [render_note(note, style) for note in dict.fromkeys(result.attention + result.notes)]
    return "\n".join([style.paint("Notes", "bold"), *notes]) if notes else ""


def render_note(note: str, style: Style) -> str:
    """Any lines after the first quote the student and point at a place, so they are not wrapped."""
    sentence, _, quoted = note.partition("\n")
    return style.wrap(sentence, 2, "- ") + (f"\n{_verbatim(quoted, 6)}" if quoted else "")


def render_row(
    exercise: ExerciseResult, style: Style, beside: Iterable[ExerciseResult] = (), with_score: bool = True
) -> str:
    """Its score lines up with those of the rows that it stands beside."""
    width = max([_NAME_WIDTH, *(len(item.name) for item in beside)])
    label, colour = LABELS[exercise.status]
    score = marks(exercise.score, exercise.max_score) if with_score else ""
    return f"  {style.paint(f'{label:<12}', colour)} {exercise.name:<{width}} {score}".rstrip()


def render_details(exercise: ExerciseResult, style: Style, indent: int = 4, brief: bool = False) -> str:
    """The diagnosis and the first failure in full, then the titles of the rest or, if brief, their count."""
    diagnosis = render_diagnosis(exercise, style, indent)
    if not exercise.failures or exercise.kind == "derivation":
        return diagnosis
    if exercise.cause == "syntax_error":  # its one failure would only repeat the message
        return f"{diagnosis}\n{style.wrap(exercise.credit, indent)}".rstrip()
    first, *rest = exercise.failures
    lines = _failure_lines(first, style, indent)
    if brief and len(rest) > 1:
        lines.append(style.wrap(f"{len(rest)} more checks fail.", indent))
    else:
        lines += [style.wrap(f'This check fails too: "{item.check}"', indent) for item in rest]
    if exercise.credit:
        lines.append(style.wrap(exercise.credit, indent))
    if exercise.cause == "check_failed":  # the message would only repeat the first failure
        diagnosis = "\n".join(_faulty_lines(exercise, style, indent))
    return "\n".join([diagnosis, "", *lines] if diagnosis else lines)


def render_diagnosis(exercise: ExerciseResult, style: Style, indent: int) -> str:
    """What is wrong, and in which line."""
    if exercise.cause == "syntax_error":
        quoted, _, explained = exercise.message.partition("\n\n")
        advice = [style.paint(style.wrap(explained, indent), "bold")] if explained else []
        return "\n".join([_verbatim(quoted, indent), *advice])
    message = style.paint(style.wrap(exercise.message, indent), "bold")
    if exercise.kind == "derivation" and exercise.failures:
        return "\n".join([message, *_false_step_lines(exercise.failures[0], style, indent)])
    return "\n".join([message, *_faulty_lines(exercise, style, indent)])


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


def _faulty_lines(exercise: ExerciseResult, style: Style, indent: int) -> list[str]:
    faulty = faulty_line(exercise)
    if faulty is None:
        return []
    quoted = f"{faulty.place} | {faulty.code}".removesuffix(" | ")
    return [style.paint(_verbatim(quoted, indent, "> "), "red")]


def _failure_lines(failure: Failure, style: Style, indent: int) -> list[str]:
    inputs = [
        f"{name} = " + value.replace("\n", "\n" + " " * (len(name) + 3))
        for name, value in failure.inputs.items()
    ]
    on_one_line = all(len(item) < 30 and "\n" not in item for item in inputs)
    rows = {
        "because": failure.reason,
        "input": (", " if on_one_line else "\n").join(inputs),
        "expected": failure.expected,
        "got": failure.got,
    }
    lines = [style.wrap(say("check_failed", title=failure.check), indent)]
    lines += [style.wrap(text, indent, f"{label:<10}") for label, text in rows.items() if text]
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
