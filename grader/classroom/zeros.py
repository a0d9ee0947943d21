"""Why a student has no marks, in a unit or at all, so that no zero is silent."""

import itertools
import re
from collections import defaultdict

from grader.classroom.lms.downloads import Entry
from grader.classroom.marks import Mark
from grader.classroom.overrides import TOTAL
from grader.classroom.students import when
from grader.course.corrections import with_reason
from grader.messages import say, shortened
from grader.result import ExerciseResult, Result
from grader.submission.intake import Files, kind_of

_ANSWERED = ("passed", "failed")
_DOCUMENT = re.compile(r"\.(pdf|docx?|odt|rtf|pages|tex|html?|[qr]md|png|jpe?g|heic|rar|7z|tar|t?gz)$", re.I)
_NAMES_SHOWN = 4
_MESSAGE_LENGTH = 160


def explain_zeros(result: Result, files: Files, entry: Entry) -> list[str]:
    """Lines for the instructor's attention, which follow those that the result has already."""
    lines = _note_lost_units(result)
    answers = {file.name for answer in result.questions if answer.is_named for file in answer.attachments}
    documents = [
        name
        for name, data in files.contents.items()
        if name not in answers and (_DOCUMENT.search(name) or (data.strip() and kind_of(data)))
    ]
    if lines and documents:
        found_nothing = all(exercise.status == "missing" for exercise in result.exercises)
        if found_nothing and result.attention and documents == list(files.contents):
            lines = []  # the result has said why nothing was graded
        if unnamed := [name for name in documents if not any(name in line for line in result.attention)]:
            key = "ungraded_documents" if result.questions else "unread_documents"
            lines.append(say(key, names=_some(unnamed)))
    if entry.earlier_files and any(exercise.status not in _ANSWERED for exercise in result.exercises):
        names = [f"{name} ({when(time)})" for time, name in entry.earlier_files]
        lines.append(say("earlier_attempt", names=_some(names)))
    return lines


def explain_zero_total(mark: Mark) -> str:
    """Empty unless work was handed in and has no marks. It leaves out what `mark.attention` says already."""
    scored = [item for item in mark.items.values() if item.max_score and item.score is not None]
    if mark.is_missing or mark.score or not (scored or mark.score == 0):
        return ""
    if mark.total_override is not None:
        return with_reason(say("zero.overridden"), mark.overrides[TOTAL].reason)
    opening = say("zero.so_far" if mark.score is None else "zero.total")
    if mark.student.penalty == 1:
        return f"{opening}."
    if any(item.score for item in scored):
        return ""
    explained = {item.name for lost in _lost_units(mark.result) for item in lost if mark.result.attention}
    exercises = {exercise.name: exercise for exercise in mark.result.exercises}
    names, graded = defaultdict(list), []
    for item in scored:
        if item.set_by != "grader":
            names[say(f"no_marks.{item.set_by}")].append(item.name)
        elif item.name not in explained and not mark.student.absent:
            graded.append(exercises[item.name])
            names[say(f"no_marks.{exercises[item.name].status}")].append(item.name)
    return f"{opening}: {_by_cause(names)}{_example(graded)}" if names else f"{opening}."


def _note_lost_units(result: Result) -> list[str]:
    """Each line is given to its exercises too, so that it goes once they all have other scores."""
    by_cause = defaultdict(list)
    for exercises in _lost_units(result):
        by_cause[_cause(exercises)].append(exercises)
    lines = []
    for cause, units in by_cause.items():
        lines.append(say("no_marks", units=", ".join(exercises[0].unit for exercises in units), why=cause))
        for exercise in itertools.chain(*units):
            exercise.attention = [*exercise.attention, lines[-1]]
    return lines


def _lost_units(result: Result) -> list[list[ExerciseResult]]:
    """Those with no marks, where wrong answers are not the only cause."""
    # Kinds are kept apart, so that marks for functions do not hide derivations that came as a photograph.
    units = defaultdict(list)
    for exercise in result.exercises:
        if exercise.max_score:
            units[exercise.unit, exercise.kind].append(exercise)
    lost = []
    for exercises in units.values():
        statuses = {exercise.status for exercise in exercises}
        has_marks = any(exercise.score for exercise in exercises)
        if not has_marks and statuses != {"failed"} and "grader_error" not in statuses:
            lost.append(exercises)
    return lost


def _cause(exercises: list[ExerciseResult]) -> str:
    names = defaultdict(list)
    for exercise in exercises:
        names[say(f"no_marks.{exercise.status}")].append(exercise.name)
    if len(names) == 1:
        return say("no_marks_alike", kind=exercises[0].kind, how=next(iter(names))) + _example(exercises)
    return _by_cause(names) + _example(exercises)


def _by_cause(names: dict[str, list[str]]) -> str:
    return "; ".join(f"{_some(found)} {how}" for how, found in names.items()) + "."


def _example(exercises: list[ExerciseResult]) -> str:
    stopped = [exercise for exercise in exercises if exercise.status in ("error", "forbidden")]
    if not stopped:
        return ""
    first_line = stopped[0].message.partition("\n")[0][:_MESSAGE_LENGTH]
    return " " + say("no_marks_example", name=stopped[0].name, message=first_line)


def _some(names: list[str]) -> str:
    return ", ".join(shortened(names, _NAMES_SHOWN))
