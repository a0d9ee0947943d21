"""Why marks were lost for something other than wrong answers, so that no such zero is silent."""

import re
from collections import defaultdict

from grader.classroom.lms.downloads import Entry
from grader.classroom.students import when
from grader.messages import say, shortened
from grader.result import ExerciseResult, Result
from grader.submission.intake import Files, kind_of

_ANSWERED = ("passed", "failed")
_DOCUMENT = re.compile(r"\.(pdf|docx?|odt|rtf|pages|tex|html?|[qr]md|png|jpe?g|heic|rar|7z|tar|t?gz)$", re.I)
_NAMES_SHOWN = 4
_MESSAGE_LENGTH = 160


def explain_zeros(result: Result, files: Files, entry: Entry) -> list[str]:
    """Lines for the instructor's attention, which follow those that the result has already."""
    lines = _lost_units(result)
    documents = [
        name
        for name, data in files.contents.items()
        if _DOCUMENT.search(name) or (data.strip() and kind_of(data))
    ]
    if lines and documents:
        found_nothing = all(exercise.status == "missing" for exercise in result.exercises)
        if found_nothing and result.attention and documents == list(files.contents):
            lines = []  # the result has said why nothing was graded
        if unnamed := [name for name in documents if not any(name in line for line in result.attention)]:
            lines.append(say("unread_documents", names=_some(unnamed)))
    if entry.earlier_files and any(exercise.status not in _ANSWERED for exercise in result.exercises):
        names = [f"{name} ({when(time)})" for time, name in entry.earlier_files]
        lines.append(say("earlier_attempt", names=_some(names)))
    return lines


def _lost_units(result: Result) -> list[str]:
    # Kinds are kept apart, so that marks for functions do not hide derivations that came as a photograph.
    units = defaultdict(list)
    for exercise in result.exercises:
        if exercise.max_score:
            units[exercise.unit, exercise.kind].append(exercise)
    lost = defaultdict(list)  # units, by cause
    for (unit, _), exercises in units.items():
        statuses = {exercise.status for exercise in exercises}
        has_marks = any(exercise.score for exercise in exercises)
        if not has_marks and statuses != {"failed"} and "grader_error" not in statuses:
            lost[_cause(exercises)].append(unit)
    return [say("no_marks", units=", ".join(names), why=cause) for cause, names in lost.items()]


def _cause(exercises: list[ExerciseResult]) -> str:
    names = defaultdict(list)
    for exercise in exercises:
        names[say(f"no_marks.{exercise.status}")].append(exercise.name)
    if len(names) == 1:
        cause = say("no_marks_alike", kind=exercises[0].kind, how=next(iter(names)))
    else:
        cause = "; ".join(f"{_some(found)} {how}" for how, found in names.items()) + "."
    stopped = [exercise for exercise in exercises if exercise.status in ("error", "forbidden")]
    if stopped:
        first_line = stopped[0].message.partition("\n")[0][:_MESSAGE_LENGTH]
        cause += " " + say("no_marks_example", name=stopped[0].name, message=first_line)
    return cause


def _some(names: list[str]) -> str:
    return ", ".join(shortened(names, _NAMES_SHOWN))
