"""Grading the submissions whose stored result is out of date."""

import dataclasses
import errno
import functools
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.classroom.by_hand.model import answers_of
from grader.classroom.folder import ClassFolder
from grader.classroom.lms.downloads import Download, Entry
from grader.classroom.students import Student
from grader.classroom.zeros import explain_zeros
from grader.course.corrections import dropped_targets
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.engine import digest, engine_digest
from grader.errors import GraderError, UsageError, describe
from grader.messages import say
from grader.result import Attachment, ExerciseResult, Result, Status, WrittenAnswer, result_of
from grader.settings import Correction, Progress, Settings, no_progress
from grader.storage import write_atomically
from grader.submission.intake import Files

if TYPE_CHECKING:
    from grader.cases.store import CaseStore
    from grader.grading.grader import Grader

Task = tuple[Student, Entry, Files]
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
        return {item.name: item.priced(self.settings).points for item in self.exercises}

    def with_corrections(self, corrections: Sequence[Correction]) -> "ClassGrader":
        """Only a dropped check bears on a result. The rest are applied to the marks, with no regrading."""
        if any(item.part for item in corrections):
            from grader.grading.corrections import check_parts

            check_parts(corrections, self.exercises, self.course, self._cases())
        drops = tuple(item for item in corrections if item.drops_check)
        return dataclasses.replace(self, settings=replace(self.settings, corrections=drops))

    def fits(self, result: Result) -> bool:
        """Whether an earlier result can stand beside today's, when its work is not at hand."""
        return (
            {item.name: item.max_score for item in result.exercises} == self.points
            and result.scoring == self.settings.scoring
            and result.dropped_checks == dropped_targets(self.settings.corrections)
            and {item.name for item in result.questions} >= {item.name for item in self.settings.questions}
        )

    def is_current(self, student: Student, entry: Entry) -> bool:
        result = self.folder.read_result(student.person.id)
        if result is None or result.has_grader_error:
            return False
        if not all(self.folder.attachment_file(item).exists() for item in _attachments(result)):
            return False
        try:
            return result.key == self._key(student, entry, self.download.files(entry, self.settings.limits))
        except GraderError:
            return False

    def check_machine(self) -> None:
        """Refuse now what would fail every submission."""
        from grader.isolation.launcher import choose_isolation
        from grader.isolation.packages import importable

        choose_isolation(self.settings.isolation)
        for item in self.exercises:
            importable(self.course.library_rule(item.unit, self.settings).extra)

    def grade(
        self, pending: list[tuple[Student, Entry]], jobs: int | None, progress: Progress
    ) -> Iterator[tuple[Student, Result, str]]:
        """Each student with a result and its key, as they finish."""
        # A group's work is graded once, so that no time limit or random number can part its members' marks.
        sharing = defaultdict(list)
        for student, entry in pending:
            if not student.absent:
                sharing[_work_of(student, entry)].append((student, entry))
        present = [members[0] for members in sharing.values()]
        for student, entry, product, key in self._attempt_twice(present, jobs, progress):
            result = self._result_of(student, product)
            for member, _ in sharing[_work_of(student, entry)]:
                yield member, replace(result, student=member.person.id), key
        for student, entry in pending:
            if student.absent:
                result = self._ungraded(student, "missing", "Nothing was handed in.")
                yield student, result, self._key(student, entry, Files(self.settings.limits))

    def _attempt_twice(
        self, submissions: list[tuple[Student, Entry]], jobs: int | None, progress: Progress
    ) -> Iterator[tuple[Student, Entry, Result | GraderError, str]]:
        """One whose job died is tried once more."""
        from grader.jobs import JobDied, usable_cores

        count, to_retry = min(jobs or usable_cores(), len(submissions)), []
        for student, entry, product, key in self._attempt(submissions, count, progress):
            if isinstance(product, JobDied):
                to_retry.append((student, entry))
            else:
                yield student, entry, product, key
        yield from self._attempt(to_retry, count, no_progress)

    def _attempt(
        self, submissions: list[tuple[Student, Entry]], count: int, progress: Progress
    ) -> Iterator[tuple[Student, Entry, Result | GraderError, str]]:
        from grader.jobs import run_jobs

        if not submissions:
            return
        settings, unreadable = self.settings, []

        def tasks() -> Iterator[Task]:
            # The jobs are starting meanwhile.
            self._cases().prepare([item for item in self.exercises if item.kind == "function"], progress)
            progress("Grading", 0, len(submissions))
            for student, entry in submissions:
                try:
                    yield student, entry, self.download.files(entry, settings.limits)
                except GraderError as error:
                    unreadable.append((student, entry, error, ""))

        setup = functools.partial(_open_grader, self.course, settings, self.folder.cases)
        for (student, entry, files), product in run_jobs(setup, _grade_one, tasks(), count):
            if isinstance(product, Result):
                product = replace(product, attention=product.attention + explain_zeros(product, files, entry))
                self._keep_attachments(product, files)
            yield student, entry, product, self._key(student, entry, files)
        yield from unreadable

    def _cases(self) -> "CaseStore":
        from grader.cases.store import CaseStore

        return CaseStore(self.course, self.settings.suite, self.settings.seed, self.folder.cases)

    def _keep_attachments(self, result: Result, files: Files) -> None:
        from grader.submission.answers import content_of

        for attachment in _attachments(result):
            if not (path := self.folder.attachment_file(attachment)).exists():
                write_atomically(path, content_of(files, attachment))

    def _result_of(self, student: Student, product: Result | GraderError) -> Result:
        if isinstance(product, Result):
            return product
        result = self._ungraded(student, "grader_error", say("grader_error"))
        result.attention = [f"The grader failed: {product}. The next run tries again."]
        return result

    def _ungraded(self, student: Student, status: Status, message: str) -> Result:
        from grader.isolation.launcher import choose_isolation

        exercises = [
            ExerciseResult(unit=item.unit, name=item.name, status=status, max_score=points, message=message)
            for item, points in zip(self.exercises, self.points.values(), strict=True)
        ]
        isolation = choose_isolation(self.settings.isolation)
        result = result_of(student.person.id, exercises, self.settings.seed, isolation, self.settings.scoring)
        result.questions = [
            WrittenAnswer(name=item.name, max_score=item.points) for item in self.settings.questions
        ]
        return result

    def _key(self, student: Student, entry: Entry, files: Files) -> str:
        """Changes with anything that the result depends on."""
        sizes = [(name, len(data)) for name, data in files.contents.items()]
        facts = [self._rules_key, sizes, files.refusals, student.absent, entry.earlier_files]
        key = hashlib.sha256(ascii(facts).encode())
        for data in files.contents.values():
            key.update(data)
        return key.hexdigest()[:32]

    @functools.cached_property
    def _rules_key(self) -> str:
        """The same wherever the course lies, and however the selection was spelt."""
        rules = replace(
            self.settings, course=None, units=(), exercises=(), derivations=False, points=self.points
        )
        rules = replace(rules, questions=tuple(replace(item, rubric={}) for item in rules.questions))
        return digest([], engine_digest(), self.course.fingerprint(self.exercises), rules)


def _work_of(student: Student, entry: Entry) -> tuple:
    return (student.group, entry.names) if student.group else (student.person.id,)


def _attachments(result: Result) -> list[Attachment]:
    return [attachment for answer in answers_of(result).values() for attachment in answer.attachments]


def _open_grader(course: Course, settings: Settings, cases: Path) -> "Grader":
    from grader.grading.grader import Grader

    return Grader(settings, cases, course=course)


def _grade_one(grader: "Grader", task: Task) -> Result | GraderError:
    student, _, files = task
    try:
        return grader.grade(files, student.person.id)
    except Exception as error:
        # What would fail every later submission too stops the run.
        if isinstance(error, UsageError) or getattr(error, "errno", 0) in DISK_FULL:
            raise
        return GraderError(describe(error))
