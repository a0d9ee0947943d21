"""Grading the submissions whose stored result is out of date."""

import errno
import functools
import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.classroom.folder import ClassFolder
from grader.classroom.lms.downloads import Download, Entry
from grader.classroom.students import Student
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.engine import digest, engine_digest
from grader.errors import GraderError, UsageError, describe
from grader.result import ExerciseResult, Result, Status
from grader.settings import Settings
from grader.submission.intake import Files

if TYPE_CHECKING:
    from grader.grading.grader import Grader

Progress = Callable[[str, int, int], None]  # what is being done, how much is done, how much there is
Submission = tuple[Student, Entry]
DISK_FULL = (errno.ENOSPC, errno.EDQUOT)


@dataclass
class ClassGrader:
    """What needs NumPy is imported only once there is something to grade."""

    course: Course
    exercises: list[Exercise]
    settings: Settings
    download: Download
    folder: ClassFolder

    @functools.cached_property
    def points(self) -> dict[str, float]:
        return {item.name: self.settings.points.get(item.name, item.points) for item in self.exercises}

    def is_current(self, student: Student, entry: Entry) -> bool:
        result = self.folder.read_result(student.person.id)
        if result is None or result.has_grader_error:
            return False
        try:
            return result.key == self._key(student, self.download.files(entry, self.settings.limits))
        except GraderError:
            return False

    def check_machine(self) -> None:
        """Refuse now what would fail every submission."""
        from grader.isolation.launcher import choose_isolation
        from grader.isolation.packages import importable

        choose_isolation(self.settings.isolation)
        for item in self.exercises:
            importable(tuple(name for name in self.settings.allowed_in(item.unit) if "." not in name))

    def grade(
        self, submissions: list[Submission], jobs: int | None, progress: Progress
    ) -> Iterator[tuple[Student, Result, str]]:
        """Each student with a result and its key, as they finish."""
        from grader.cases.store import CaseStore
        from grader.jobs import run_jobs, usable_cores

        settings = self.settings
        present = [(student, entry) for student, entry in submissions if not student.absent]
        unreadable: list[tuple[Student, GraderError]] = []

        def tasks() -> Iterator[tuple[Student, Files]]:
            # The jobs are starting meanwhile.
            cases = CaseStore(self.course, settings.suite, settings.seed, self.folder.cases)
            cases.prepare(self.exercises, progress)
            progress("Grading", 0, len(submissions))
            for student, entry in present:
                try:
                    yield student, self.download.files(entry, settings.limits)
                except GraderError as error:
                    unreadable.append((student, error))

        setup = functools.partial(_open_grader, settings, self.folder.cases)
        count = min(jobs or usable_cores(), len(present))
        for (student, files), product in run_jobs(setup, _grade_one, tasks(), count):
            result = product if isinstance(product, Result) else self._failure(student, product)
            yield student, result, self._key(student, files)
        for student, error in unreadable:
            yield student, self._failure(student, error), ""
        for student, _ in submissions:
            if student.absent:
                result = self._ungraded(student, "missing", "Nothing was handed in.")
                yield student, result, self._key(student, Files(settings.limits))

    def _failure(self, student: Student, error: GraderError) -> Result:
        message = "The grader failed here. This is not the student's fault."
        result = self._ungraded(student, "grader_error", message)
        result.attention = [f"The grader failed: {error}. The next run tries again."]
        return result

    def _ungraded(self, student: Student, status: Status, message: str) -> Result:
        from grader.isolation.launcher import choose_isolation

        exercises = [
            ExerciseResult(unit=item.unit, name=item.name, status=status, max_score=points, message=message)
            for item, points in zip(self.exercises, self.points.values(), strict=True)
        ]
        return Result(
            student=student.person.id,
            score=0.0,
            max_score=round(sum(self.points.values()), 4),
            seed=self.settings.seed,
            isolation=choose_isolation(self.settings.isolation),
            exercises=exercises,
        )

    def _key(self, student: Student, files: Files) -> str:
        """Changes with anything that the result depends on."""
        sizes = [(name, len(data)) for name, data in files.contents.items()]
        key = hashlib.sha256(ascii([self._rules_key, sizes, files.refusals, student.absent]).encode())
        for data in files.contents.values():
            key.update(data)
        return key.hexdigest()[:32]

    @functools.cached_property
    def _rules_key(self) -> str:
        """The same wherever the course lies, and however the selection was spelt."""
        rules = replace(self.settings, course=None, units=(), exercises=(), points=self.points)
        return digest([], engine_digest(), self.course.fingerprint(self.exercises), rules)


def _open_grader(settings: Settings, cases: Path) -> "Grader":
    from grader.grading.grader import Grader

    return Grader(settings, cases)


def _grade_one(grader: "Grader", task: tuple[Student, Files]) -> Result | GraderError:
    student, files = task
    try:
        return grader.grade(files, student.person.id)
    except Exception as error:
        # What would fail every later submission too stops the run.
        if isinstance(error, UsageError) or getattr(error, "errno", 0) in DISK_FULL:
            raise
        return GraderError(describe(error))
