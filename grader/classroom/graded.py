"""A class with its results, and with overrides.csv and marks.csv as they are now."""

import contextlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

from grader.classroom.by_hand.reading import HandMarks
from grader.classroom.by_hand.saving import follow_rubric
from grader.classroom.folder import ClassFolder, ClassRecord, short_hash
from grader.classroom.lines import ClassList
from grader.classroom.marks import Mark
from grader.classroom.overrides import OverridesFile
from grader.classroom.students import Student
from grader.course.corrections import check_targets, worth_of
from grader.errors import UsageError
from grader.reports.html import render
from grader.result import Result
from grader.settings import Correction


class GradedClass:
    """Reads no result until one is asked for. `before` is the record of the last run that finished."""

    def __init__(self, folder: ClassFolder, record: ClassRecord, before: ClassRecord) -> None:
        self.folder, self.record = folder, record
        self.students, points = ClassList(record.students), record.all_points
        file = OverridesFile(folder.overrides, self.students, points)
        self.class_overrides = file.corrections()
        self.corrections = merged(record.corrections, self.class_overrides)
        check_targets(self.corrections, points)
        self.worth = worth_of(points, self.corrections)  # by exercise and question, with 0 for the dropped
        was_worth = worth_of(before.all_points, merged(before.corrections, before.class_overrides))
        was_named = {student.person.id: student.person.name for student in before.students}
        self.overrides = file.overrides(self.worth, was_worth, was_named, before.overrides)
        self.by_hand = HandMarks(folder.marks, self.students, record.questions, points, before.seen_marks)

    @property
    def title(self) -> str:
        return self.record.title or self.record.course_title or "Homework"

    @property
    def max_score(self) -> float:
        return round(sum(self.worth.values()), 4)

    @property
    def notes(self) -> list[str]:
        """For whoever sends the marks elsewhere."""
        notes, gradebook = self.by_hand.warnings, self.folder.gradebook
        if gradebook.exists() and short_hash(gradebook.read_bytes()) != self.record.gradebook:
            notes.append("gradebook.csv was edited, but is never read. Put changed scores in overrides.csv.")
        return notes

    def marks(self) -> Iterator[Mark]:
        return (self.mark(student.person.id) for student in self.record.students)

    def mark(self, student: str) -> Mark:
        result = self.folder.read_result(student)
        if result is None:
            raise UsageError(
                f"{self.folder.result_file(student)} is missing or damaged. Run grade-class again."
            )
        return self.mark_for(self.students.by_id[student], result)

    def mark_for(self, student: Student, result: Result) -> Mark:
        overrides, by_hand = self.overrides.get(student.person.id, {}), self.by_hand.of(student.person.id)
        return Mark(student, result, overrides, self.record.questions, self.corrections, by_hand)

    def page(self, mark: Mark, stamp: str = "") -> str:
        return render("feedback.html", mark=mark, title=self.title, stamp=stamp, render_answer=_render_answer)

    def change_rubric(self, name: str, rubric: dict[str, float], renamed: Mapping[str, str]) -> list[str]:
        """`renamed` gives new texts by old ones. Returns the ids of the students whose scores moved."""
        new = replace(self.by_hand.questions[name], rubric=rubric)
        moved = follow_rubric(self.by_hand, new, renamed)
        self.record.questions = [new if item.name == name else item for item in self.record.questions]
        self.folder.write_record(self.record)
        return moved


def merged(assignments: list[Correction], overrides: list[Correction]) -> list[Correction]:
    """Where both correct one thing, overrides.csv wins."""
    return list({item.target: item for item in assignments + overrides}.values())


def graded_folder(root: Path) -> ClassFolder:
    folder = ClassFolder(root)
    if folder.read_record() is None:
        raise UsageError(f"{root} holds no graded class. Give the folder that was grade-class's --out.")
    return folder


@contextlib.contextmanager
def open_class(root: Path) -> Iterator[GradedClass]:
    """Locks the folder of a class whose last run finished."""
    folder = graded_folder(root)
    with folder.locked():
        yield read_class(folder)


def read_class(folder: ClassFolder) -> GradedClass:
    """For reading only, unless the caller holds the lock."""
    record = folder.read_record()
    if record is None or not record.finished:
        raise UsageError(
            f"The last run on {folder.root} did not finish. Run the same grade-class command again."
        )
    graded = GradedClass(folder, record, record)
    # Only a run can tell whether a check or a mistake exists, and mark the work without a check.
    if _parts(graded.corrections) != _parts(merged(record.corrections, record.class_overrides)):
        raise UsageError(
            f"The checks or mistakes in {folder.overrides} have changed. Run grade-class again first."
        )
    return graded


def _render_answer(text: str) -> str:
    """Only a page that shows written text pays for loading the typesetter."""
    from grader.lessons.markdown import render_answer

    return render_answer(text)


def _parts(corrections: list[Correction]) -> set[tuple[str, bool]]:
    return {(item.target, item.drops_check) for item in corrections if item.part}
