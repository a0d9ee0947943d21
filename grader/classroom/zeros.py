"""Why marks were lost for something other than wrong answers, so that no such zero is silent."""

import re
from collections import defaultdict

from grader.classroom.lms.downloads import Entry
from grader.classroom.students import when
from grader.result import ExerciseResult, Result
from grader.submission.intake import Files, kind_of

_CAUSES = {
    "not_started": "left as in the handout",
    "missing": "not found in the files",
    "error": "stopped by an error",
    "timeout": "stopped for taking too long",
    "forbidden": "stopped for using what is not allowed",
    "failed": "answered wrongly",
}
_ANSWERED = ("passed", "failed")
_DOCUMENT = re.compile(r"\.(pdf|docx?|odt|rtf|pages|tex|html?|[qr]md|png|jpe?g|heic|rar|7z|tar|t?gz)$", re.I)
_NAMES_SHOWN = 4
_MESSAGE_LENGTH = 160


def explain_zeros(result: Result, files: Files, entry: Entry) -> list[str]:
    """Lines for the instructor's attention."""
    units = defaultdict(list)
    for exercise in result.exercises:
        if exercise.max_score:
            units[exercise.unit].append(exercise)
    lost = defaultdict(list)  # units, by cause
    for unit, exercises in units.items():
        statuses = {exercise.status for exercise in exercises}
        has_marks = any(exercise.score for exercise in exercises)
        if not has_marks and statuses != {"failed"} and "grader_error" not in statuses:
            lost[_cause(exercises)].append(unit)
    lines = [f"No marks in {', '.join(names)}: {cause}" for cause, names in lost.items()]
    documents = [
        name
        for name, data in files.contents.items()
        if _DOCUMENT.search(name) or (data.strip() and kind_of(data))
    ]
    if lost and documents:
        lines.append(f"Handed in, but not read as code: {_some(documents)}.")
    if entry.earlier_files and any(exercise.status not in _ANSWERED for exercise in result.exercises):
        names = [f"{name} ({when(time)})" for time, name in entry.earlier_files]
        lines.append(f"An earlier attempt holds work that was not graded: {_some(names)}.")
    return lines


def _cause(exercises: list[ExerciseResult]) -> str:
    names = defaultdict(list)
    for exercise in exercises:
        names[_CAUSES[exercise.status]].append(exercise.name)
    if len(names) == 1:
        cause = f"the functions were {next(iter(names))}."
    else:
        cause = "; ".join(f"{_some(found)} {words}" for words, found in names.items()) + "."
    stopped = [exercise for exercise in exercises if exercise.status in ("error", "forbidden")]
    if stopped:
        first_line = stopped[0].message.partition("\n")[0]
        cause += f" In {stopped[0].name}: {first_line[:_MESSAGE_LENGTH]}"
    return cause


def _some(names: list[str]) -> str:
    if len(names) <= _NAMES_SHOWN:
        return ", ".join(names)
    return f"{', '.join(names[:_NAMES_SHOWN])} and {len(names) - _NAMES_SHOWN} more"
