"""Changing marks.csv. The caller holds the folder's lock, and opens the class afresh afterwards."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.by_hand.model import HandMark
from grader.classroom.by_hand.reading import HandMarks
from grader.classroom.by_hand.sheet import MarksSheet
from grader.classroom.lms.sheets import Row
from grader.classroom.students import Student
from grader.errors import UsageError
from grader.settings import Question

LONGEST_COMMENT = 10_000


class MarkChanged(UsageError):
    """Another tab, or a spreadsheet, has changed a mark since it was shown."""


@dataclass(frozen=True)
class Change:
    student: str
    mark: HandMark  # with no score but with items, the rubric gives the score; an empty one clears the mark
    replaces: str  # the version of the mark that was shown


def write_blank_sheet(path: Path, students: Iterable[Student], questions: Sequence[Question]) -> None:
    """A line for each answer, to be filled in with a spreadsheet."""
    file = MarksSheet.read(path)
    present = [student.person for student in students if not student.absent]
    for question in questions:
        for person in present:
            file.put(file.add(), student=person.id, question=question.name, name=person.name)
    file.write()


def save_marks(marks: HandMarks, name: str, changes: Sequence[Change]) -> None:
    """All of them or none. Name every member of a group."""
    if name not in marks.points:
        raise UsageError(f"This assignment has no question {name!r}.")
    file, question = marks.file, marks.questions.get(name, Question(name, marks.points[name]))
    for change in changes:
        check_change(marks, question, change)
    changed = {change.student for change in changes}
    rows: dict[str, Row] = {}
    replaced = []
    for row in file.sheet.body:
        if file.text(row, "question").casefold() != name.casefold():
            continue
        named = marks.students.find(file.text(row, "student"))
        ids = [student.person.id for student in named.students]
        if ids and changed.issuperset(ids) and (named.is_group or rows.setdefault(ids[0], row) is not row):
            replaced.append(row)
    for change in changes:
        person, row = marks.students.by_id[change.student].person, rows.get(change.student) or file.add()
        file.put(row, student=person.id, question=name, comment=change.mark.comment.strip(), name=person.name)
        score = _put_score(file, row, question, change.mark.score, change.mark.rubric)
        file.put(row, answer="" if score is None else change.mark.answer)
    file.remove(replaced)
    file.write()


def follow_rubric(marks: HandMarks, new: Question, renamed: Mapping[str, str]) -> list[str]:
    """Rewrite the marks that have items of this question. Returns the ids of those whose scores moved."""
    old, moved = marks.questions[new.name], []
    lines = [line for line in marks.lines if line.name == new.name and line.mark.rubric]
    for line in lines:
        before = line.mark.score
        if before is None or not old.rubric.keys() >= set(line.mark.rubric):
            continue
        items = [
            item for item in (renamed.get(item, item) for item in line.mark.rubric) if item in new.rubric
        ]
        added = round(before - old.score_for(line.mark.rubric), 4)
        # Whoever is left with no item and had no typed score has yet to be marked.
        typed = new.within_range(new.score_for(items) + added) if added else None
        if _put_score(marks.file, line.row, new, typed, items) != before:
            moved += [student.person.id for student in line.named.students]
        marks.file.put(line.row, answer=line.mark.answer)
    if lines:
        marks.file.write()
    return moved


def check_change(marks: HandMarks, question: Question, change: Change) -> None:
    mark, student = change.mark, marks.students.by_id.get(change.student)
    if student is None:
        raise UsageError(f"This class has no student {change.student!r}.")
    if marks.of(change.student).get(question.name, HandMark()).version != change.replaces:
        raise MarkChanged("This mark was changed elsewhere after it was shown here, so yours was not saved.")
    if unknown := [item for item in mark.rubric if item not in question.rubric]:
        raise MarkChanged(f"The rubric no longer has the item “{unknown[0]}”, so the mark was not saved.")
    if mark.score is not None and not (math.isfinite(mark.score) and 0 <= mark.score <= question.points):
        raise UsageError(f"The score must be a number from 0 to {question.points:g}.")
    if len(mark.comment) > LONGEST_COMMENT:
        raise UsageError(f"A comment may have at most {LONGEST_COMMENT:,} characters.")


def _put_score(
    file: MarksSheet, row: Row, question: Question, typed: float | None, chosen: Sequence[str]
) -> float | None:
    items = [item for item in question.rubric if item in chosen]
    counted = question.score_for(items) if items else None
    score = counted if typed is None else typed
    file.put(row, score=score, rubric="\n".join(items), rubric_score=counted)
    return score
