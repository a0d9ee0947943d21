"""One run of `grader grade-class`: find the students, grade what changed, and write the reports."""

from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.folder import ClassFolder, ClassRecord, file_stem, short_hash
from grader.classroom.grading import DISK_FULL, ClassGrader, Progress
from grader.classroom.lms.downloads import read_download
from grader.classroom.lms.rosters import Roster, read_roster
from grader.classroom.lms.sheets import for_spreadsheet
from grader.classroom.marks import Mark, gradebook_header
from grader.classroom.overrides import Overrides, read_overrides
from grader.classroom.overview import Overview
from grader.classroom.students import Student, class_warnings, list_students
from grader.course.assignment import Assignment, chosen_exercises
from grader.course.folder import Course
from grader.errors import UsageError
from grader.reports.html import render
from grader.storage import write_atomically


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
    graded: int = 0
    moved: list[tuple[Student, float | None, float | None]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def grade_class(request: Request, progress: Progress = lambda task, done, total: None) -> Outcome:
    settings = request.assignment.settings
    course = Course(settings.course)
    exercises = chosen_exercises(course, settings)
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
        grader = ClassGrader(course, exercises, settings, download, ClassFolder(request.out))
        try:
            with grader.folder.locked():
                return _run(request, grader, roster, progress)
        except OSError as error:
            if error.errno not in DISK_FULL:
                raise
            advice = "Finished results are kept. Make room, and run the same command again"
            raise OSError(error.errno, f"{error.strerror}. {advice}") from None


def _run(request: Request, grader: ClassGrader, roster: Roster | None, progress: Progress) -> Outcome:
    folder, download, assignment = grader.folder, grader.download, request.assignment
    title = assignment.title or grader.course.title
    before = folder.read_record() or ClassRecord()
    submissions = list_students(download, roster, assignment)
    students = [student for student, _ in submissions]
    overrides = read_overrides(folder.overrides, [student.person for student in students], grader.points)
    warnings = list(class_warnings(download, students, assignment))
    outcome = Outcome(folder, download.source, Overview(title, sum(grader.points.values()), warnings))

    folder.tidy()
    pending = [item for item in submissions if request.regrade or not grader.is_current(*item)]
    if pending:
        grader.check_machine()
    before.finished = False
    folder.write_record(before)
    if pending:
        for done, (student, result, key) in enumerate(grader.grade(pending, request.jobs, progress), 1):
            stored = folder.replace_result(result, key, before.run)
            folder.refresh_page(Mark(student, stored, overrides.get(student.person.id, {})), title)
            progress("Grading", done, len(pending))
    outcome.graded = sum(not student.absent for student, _ in pending)

    record = ClassRecord(
        title=assignment.title, source=download.source, points=grader.points, students=students
    )
    _publish(outcome, record, before, overrides)
    return outcome


def _publish(
    outcome: Outcome, record: ClassRecord, before: ClassRecord, overrides: dict[str, Overrides]
) -> None:
    """Write the pages, the report and the gradebook, and last the record, which says that they are whole."""
    folder, overview = outcome.folder, outcome.overview
    rows = [gradebook_header(record.points)]
    for mark in folder.marks(record.students, overrides):
        identifier = mark.student.person.id
        folder.refresh_page(mark, overview.title)
        overview.add(mark, f"{file_stem(identifier)}.html")
        rows.append(mark.gradebook_row())
        record.scores[identifier] = mark.score
        if identifier in before.scores and before.scores[identifier] != mark.score:
            outcome.moved.append((mark.student, before.scores[identifier], mark.score))

    folder.retire_all_but(record.scores, before.run)
    if gone := [identifier for identifier in before.scores if identifier not in record.scores]:
        outcome.notes.append(
            f"No longer in the class, and moved to {folder.earlier(before.run)}: {', '.join(gone)}."
        )
    if not before.run:
        folder.keep(folder.index, before.run)
    write_atomically(folder.index, render("class.html", overview=overview))

    book = for_spreadsheet(rows)
    old = folder.gradebook.read_bytes() if folder.gradebook.exists() else None
    if old != book:
        kept = folder.keep(folder.gradebook, before.run)
        if old is not None and short_hash(old) != before.gradebook:
            outcome.notes.append(
                f"gradebook.csv had been edited, and is kept as {kept}. Scores go in overrides.csv."
            )
        write_atomically(folder.gradebook, book)
    record.finished, record.run, record.gradebook = True, before.run + 1, short_hash(book)
    folder.write_record(record)
