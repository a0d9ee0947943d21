"""One run of `grader grade-class`."""

import errno
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom import gradebook
from grader.classroom.desk import Desk, Task
from grader.classroom.folder import ClassFolder, ClassRecord, file_stem, short_hash
from grader.classroom.keys import engine_key, rules_key, submission_key
from grader.classroom.lms.downloads import Download, Entry, read_download
from grader.classroom.lms.rosters import Roster, read_roster
from grader.classroom.lms.sheets import for_spreadsheet
from grader.classroom.marks import Mark
from grader.classroom.overrides import read_overrides
from grader.classroom.overview import Overview
from grader.classroom.pages import refresh_page
from grader.classroom.roll import Student, call_roll, class_warnings
from grader.course.assignment import Assignment, chosen_exercises
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.errors import GraderError, UsageError
from grader.reports.html import class_page
from grader.storage import write_atomically
from grader.submission.intake import Files

Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Request:
    submissions: Path
    out: Path
    assignment: Assignment
    roster: Path | None = None
    source: str | None = None  # None recognises it
    jobs: int | None = None  # None takes the usable cores
    regrade: bool = False


@dataclass
class Outcome:
    folder: ClassFolder
    source: str
    overview: Overview
    graded: int
    moved: list[tuple[Student, float | None, float | None]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def grade_class(request: Request, progress: Progress = lambda task, done, total: None) -> Outcome:
    course = Course(request.assignment.settings.course)
    exercises = chosen_exercises(course, request.assignment.settings)
    out, submissions = request.out.resolve(), request.submissions.resolve()
    if submissions == out or any(submissions.is_relative_to(out / name) for name in ("results", "feedback")):
        raise UsageError(
            f"--out {request.out} would mix the grades with the submissions. Choose another folder."
        )
    if out.is_file():
        raise UsageError(f"--out {request.out} is a file, not a folder.")
    roster = read_roster(request.roster, bool(request.assignment.due)) if request.roster else None
    ignored = [out, *out.parents, *filter(None, [request.roster])]
    listed = roster.people if roster else []
    with read_download(request.submissions, request.source, ignored, course.unit_names, listed) as download:
        run = _Run(request, course, exercises, download, roster, progress)
        try:
            with run.folder.locked():
                return run.finish()
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            advice = "Finished results are kept. Make room, and run the same command again"
            raise OSError(error.errno, f"{error.strerror}. {advice}") from None


class _Run:
    def __init__(
        self,
        request: Request,
        course: Course,
        exercises: list[Exercise],
        download: Download,
        roster: Roster | None,
        progress: Progress,
    ) -> None:
        self.folder = ClassFolder(request.out)
        self._request, self._course, self._download, self._progress = request, course, download, progress
        self._settings = settings = request.assignment.settings
        self._title = request.assignment.title or course.title
        self._exercises = exercises
        self._points = {item.name: settings.points.get(item.name, item.points) for item in self._exercises}
        self._rules = rules_key(course, self._exercises, settings)
        self._roll = call_roll(download, roster, request.assignment)
        self._students = [student for student, _ in self._roll]
        people = [student.person for student in self._students]
        self._overrides = read_overrides(self.folder.overrides, people, self._points)

    def finish(self) -> Outcome:
        record = self.folder.read_record() or ClassRecord()
        self.folder.tidy()
        pending = [item for item in self._roll if self._request.regrade or not self._is_current(*item)]
        record.finished = False
        if pending:
            self._grade(pending, record)
        self.folder.write_record(record)
        return self._publish(record, sum(not student.absent for student, _ in pending))

    def _is_current(self, student: Student, entry: Entry) -> bool:
        result = self.folder.read_result(student.person.id)
        if result is None or result.has_grader_error:
            return False
        try:
            return result.key == self._task(student, entry).key
        except GraderError:
            return False

    def _task(self, student: Student, entry: Entry) -> Task:
        files = self._download.files(entry, self._settings.limits)
        key = submission_key(self._rules, files, student.absent)
        return Task(student, self._overrides.get(student.person.id, {}), files, key)

    def _grade(self, pending: list[tuple[Student, Entry]], record: ClassRecord) -> None:
        # Imported here, so that a run with nothing to grade loads no NumPy.
        from grader.classroom.jobs import grade_all, usable_cores
        from grader.isolation.launcher import choose_isolation
        from grader.isolation.packages import importable

        settings, folder = self._settings, self.folder
        for item in self._exercises:
            importable(tuple(name for name in settings.allowed_in(item.unit) if "." not in name))
        exercises = [(item.unit, item.name, self._points[item.name]) for item in self._exercises]
        desk = Desk(
            folder, settings, exercises, choose_isolation(settings.isolation), self._title, engine_key()
        )
        folder.write_record(record)
        done = itertools.count()

        def tick() -> None:
            self._progress("Grading", next(done), len(pending))

        def prepare() -> None:
            from grader.cases.store import CaseStore

            cases = CaseStore(self._course, settings.suite, settings.seed, folder.cases)
            cases.prepare(self._exercises, self._progress)
            tick()

        def tasks() -> Iterator[Task]:
            for student, entry in pending:
                folder.keep(folder.result_file(student.person.id), record.run)
                folder.keep(folder.page_file(student.person.id), record.run)
                try:
                    task = self._task(student, entry)
                except GraderError as error:
                    desk.record_failure(Task(student, {}, Files(settings.limits), ""), str(error))
                else:
                    if not student.absent:
                        yield task
                        continue
                    desk.record_absence(task)
                tick()

        present = sum(not student.absent for student, _ in pending)
        grade_all(desk, tasks(), max(1, min(self._request.jobs or usable_cores(), present)), prepare, tick)

    def _publish(self, before: ClassRecord, graded: int) -> Outcome:
        folder, source = self.folder, self._download.source
        warnings = list(class_warnings(self._download, self._students, self._request.assignment))
        overview = Overview(self._title, round(sum(self._points.values()), 4), warnings)
        outcome = Outcome(folder, source, overview, graded)

        def rows() -> Iterator[list[str]]:
            yield gradebook.header(self._points)
            for student in self._students:
                identifier = student.person.id
                result = folder.read_result(identifier)
                if result is None:
                    raise GraderError(f"{folder.result_file(identifier)} has gone; run the command again")
                mark = Mark(student, result, self._overrides.get(identifier, {}))
                refresh_page(folder, mark, self._title, engine_key())
                overview.add(mark, f"{file_stem(identifier)}.html")
                yield gradebook.row(mark)

        book = for_spreadsheet(rows())
        scores = {line.student.person.id: line.score for line in overview.lines}
        outcome.moved = [
            (line.student, old, line.score)
            for line in overview.lines
            if (old := before.scores.get(line.student.person.id, line.score)) != line.score
        ]
        folder.retire_all_but(scores, before.run)
        if gone := [identifier for identifier in before.scores if identifier not in scores]:
            outcome.notes.append(
                f"No longer in the class, and moved to {folder.earlier(before.run)}: {', '.join(gone)}."
            )
        if not before.run:
            folder.keep(folder.index, before.run)
        write_atomically(folder.index, class_page(overview=overview))
        self._replace_gradebook(book, before, outcome)
        folder.write_record(
            ClassRecord(
                finished=True,
                title=self._request.assignment.title,
                source=source,
                points=self._points,
                students=self._students,
                run=before.run + 1,
                scores=scores,
                gradebook=short_hash(book),
            )
        )
        return outcome

    def _replace_gradebook(self, book: bytes, before: ClassRecord, outcome: Outcome) -> None:
        path = self.folder.gradebook
        old = path.read_bytes() if path.exists() else None
        if old == book:
            return
        kept = self.folder.keep(path, before.run)
        if old is not None and short_hash(old) != before.gradebook:
            outcome.notes.append(
                f"{path.name} had been edited, and is kept as {kept}. Scores go in overrides.csv."
            )
        write_atomically(path, book)
