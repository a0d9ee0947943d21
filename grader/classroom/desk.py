"""One job's work: grade a submission, then write its result and its page."""

import errno
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader.classroom.folder import ClassFolder
from grader.classroom.marks import Mark
from grader.classroom.overrides import Overrides
from grader.classroom.pages import refresh_page
from grader.classroom.roll import Student
from grader.errors import GraderError, UsageError
from grader.result import ExerciseResult, Result, Status
from grader.settings import Isolation, Settings
from grader.submission.intake import Files

if TYPE_CHECKING:
    from grader.grading.grader import Grader


@dataclass(frozen=True)
class Task:
    student: Student
    overrides: Overrides
    files: Files
    key: str


@dataclass(frozen=True)
class Desk:
    folder: ClassFolder
    settings: Settings
    exercises: list[tuple[str, str, float]]  # each one's unit, name and points
    isolation: Isolation
    title: str
    engine: str

    def open_grader(self) -> "Grader":
        from grader.grading.grader import Grader

        return Grader(self.settings, self.folder.cases)

    def grade(self, grader: "Grader", task: Task) -> None:
        try:
            result = grader.grade(task.files, task.student.person.id)
        except Exception as error:
            # What would fail every later submission too stops the run.
            if isinstance(error, UsageError) or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
                raise
            cause = str(error) if isinstance(error, GraderError) else f"{type(error).__name__}: {error}"
            self.record_failure(task, cause)
        else:
            self._record(task, result)

    def record_failure(self, task: Task, cause: str) -> None:
        result = self._unrun(task, "grader_error", "The grader failed here. This is not the student's fault.")
        result.attention = [f"The grader failed: {cause}. The next run tries again."]
        self._record(task, result)

    def record_absence(self, task: Task) -> None:
        self._record(task, self._unrun(task, "missing", "Nothing was handed in."))

    def _unrun(self, task: Task, status: Status, message: str) -> Result:
        exercises = [
            ExerciseResult(unit=unit, name=name, status=status, max_score=points, message=message)
            for unit, name, points in self.exercises
        ]
        return Result(
            student=task.student.person.id,
            score=0.0,
            max_score=round(sum(item.max_score for item in exercises), 4),
            seed=self.settings.seed,
            isolation=self.isolation,
            exercises=exercises,
        )

    def _record(self, task: Task, result: Result) -> None:
        stored = self.folder.write_result(result, task.key)
        refresh_page(self.folder, Mark(task.student, stored, task.overrides), self.title, self.engine)
