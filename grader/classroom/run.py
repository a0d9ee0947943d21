"""One run of `grader grade-class`: find the students, grade what changed, and write the reports."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from grader.classroom.folder import ClassFolder, ClassRecord, file_stem, short_hash
from grader.classroom.grading import DISK_FULL, ClassGrader
from grader.classroom.lms.downloads import read_download
from grader.classroom.lms.rosters import Roster, read_roster
from grader.classroom.lms.sheets import for_spreadsheet, write_sheet
from grader.classroom.marks import Mark, gradebook_header
from grader.classroom.overview import Overview
from grader.classroom.students import Student, list_students
from grader.course.assignment import Assignment, chosen_exercises
from grader.course.folder import Course
from grader.course.model import derivations_name
from grader.errors import UsageError
from grader.messages import counted
from grader.reports.html import render
from grader.result import Result
from grader.settings import Progress, no_progress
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
    keeps_scoring: bool = False  # whether a folder's own scoring wins over that of the settings


@dataclass
class Outcome:
    folder: ClassFolder
    source: str
    overview: Overview
    graded: int = 0
    moved: list[tuple[Student, float | None, float | None]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def grade_class(request: Request, progress: Progress = no_progress) -> Outcome:
    settings, folder = request.assignment.settings, ClassFolder(request.out)
    if request.keeps_scoring:
        settings = replace(settings, scoring=folder.scoring() or settings.scoring)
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
    own_files = [*course.unit_names, *(Path(derivations_name(unit)).stem for unit in course.unit_names)]
    with read_download(request.submissions, request.source, ignored, own_files, listed) as download:
        grader = ClassGrader(course, exercises, settings, download, folder)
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
    before = folder.read_record() or ClassRecord()
    record = ClassRecord(
        title=assignment.title,
        source=download.source,
        points=grader.points,
        scoring=grader.settings.scoring,
        has_lms_ids=True,
    )
    warnings = _check_same_assignment(folder, before, record) + _scoring_warnings(folder, record)
    graded_earlier = [
        student
        for student in before.students
        if not student.absent and folder.result_file(student.person.id).exists()
    ]
    submissions, class_warnings = list_students(download, roster, assignment, graded_earlier)
    record.students = [item.student for item in submissions]
    record.overrides = folder.read_overrides(record.students, record.points, before)
    pending = []
    for item in submissions:
        if item.entry is None:
            _keep_marks(folder, item.student, record)
        elif request.regrade or not grader.is_current(item.student, item.entry):
            pending.append((item.student, item.entry))

    overview = Overview(
        assignment.title or grader.course.title, sum(record.points.values()), warnings + class_warnings
    )
    outcome = Outcome(folder, download.source, overview, sum(not student.absent for student, _ in pending))
    if pending:
        grader.check_machine()
    folder.tidy()
    before.finished, before.scoring = False, record.scoring
    folder.write_record(before)
    if pending:
        lowered: Counter[str] = Counter()
        for done, (student, result, key) in enumerate(grader.grade(pending, request.jobs, progress), 1):
            lowered.update(_lowered(folder.read_result(student.person.id), result))
            folder.replace_result(result, key, before.run)
            # Now, while the jobs are busy. At the end it would leave all cores but one idle.
            mark = Mark(student, result, record.overrides.get(student.person.id, {}))
            folder.refresh_page(mark, overview.title)
            progress("Grading", done, len(pending))
        overview.warnings[:0] = _deselection_warnings(before, record, lowered)
    _publish(outcome, record, before)
    return outcome


def _check_same_assignment(folder: ClassFolder, before: ClassRecord, record: ClassRecord) -> list[str]:
    """Another homework would replace this one's marks, and inherit its overrides. Returns warnings."""
    is_renamed = bool(before.title) and before.title != record.title
    old, new = before.points.keys(), record.points.keys()
    if old and (old.isdisjoint(new) or (is_renamed and old != new)):
        held = repr(before.title) if before.title else f"one with {next(iter(old))}"
        raise UsageError(
            f"{folder.root} holds another assignment, {held}. Give each assignment its own --out folder. "
            "If this is the same one, change its title and its exercises in two runs."
        )
    if is_renamed:
        return [
            f"This folder held {before.title!r}, which has the same exercises. Its overrides and marks carry "
            "over. If this is another assignment, give it its own --out folder."
        ]
    return []


def _scoring_warnings(folder: ClassFolder, record: ClassRecord) -> list[str]:
    if (old := folder.scoring()) in (None, record.scoring):
        return []
    return [
        f"This folder was graded with {old} scoring, and is now graded with {record.scoring} scoring, as the "
        f'assignment file asks. To go back, put scoring = "{old}" in that file.'
    ]


def _keep_marks(folder: ClassFolder, student: Student, record: ClassRecord) -> None:
    """For a student whose work was graded earlier, and is not in this download."""
    result, path = folder.read_result(student.person.id), folder.result_file(student.person.id)
    points = result and {item.name: item.max_score for item in result.exercises}
    if result is None or (points, result.scoring) != (record.points, record.scoring):
        raise UsageError(
            f"The work of {student.person.label} was graded earlier and must be graded again, but is not in "
            f"this download. Give a download that holds it, or delete {path} to drop its marks."
        )
    student.attention += (
        "This work is not in the download, so the marks of an earlier run are kept. "
        f"To drop them, delete results/{file_stem(student.person.id)}.json.",
    )


def _lowered(old: Result | None, new: Result) -> list[str]:
    """The exercises in which the same code, for the same points, has earned less than before."""
    if old is None:
        return []
    earned = {(item.name, item.source, item.max_score): item.score for item in old.exercises}
    return [
        item.name
        for item in new.exercises
        if item.score < earned.get((item.name, item.source, item.max_score), 0)
    ]


def _deselection_warnings(before: ClassRecord, record: ClassRecord, lowered: Counter[str]) -> list[str]:
    dropped = ", ".join(name for name in before.points if name not in record.points)
    if not dropped or not lowered:
        return []
    fallen = ", ".join(f"{name} for {counted(count, 'student')}" for name, count in lowered.items())
    return [
        f"Leaving out {dropped} has lowered {fallen}. A function that calls a wrong one is graded with a "
        "right version in its place only while that exercise is selected. To drop an exercise and change no "
        "other mark, keep it selected and give it 0 under [points]."
    ]


def _publish(outcome: Outcome, record: ClassRecord, before: ClassRecord) -> None:
    """Write the pages, the report and the gradebook, and last the record, which says that they are whole."""
    folder, overview = outcome.folder, outcome.overview
    rows = [gradebook_header(record.points)]
    for mark in folder.marks(record.students, record.overrides):
        identifier = mark.student.person.id
        folder.refresh_page(mark, overview.title)
        overview.add(mark, f"{file_stem(identifier)}.html")
        rows.append(mark.gradebook_row())
        record.scores[identifier] = mark.score
        if identifier in before.scores and before.scores[identifier] != mark.score:
            outcome.moved.append((mark.student, before.scores[identifier], mark.score))

    if mixed := [tally.name for tally in overview.tallies.values() if len(tally.fingerprints) > 1]:
        overview.warnings.append(
            f"Not everyone was marked on the same cases of {', '.join(mixed)}, since they were drawn again. "
            "Run the command with --regrade."
        )
    folder.retire_all_but(record.scores, before.run)
    if gone := [identifier for identifier in before.scores if identifier not in record.scores]:
        overview.warnings.insert(
            0,
            f"No longer in the class: {', '.join(gone)}. They are not in this download, so what was graded "
            f"earlier is moved to {folder.earlier(before.run)}.",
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
        write_sheet(folder.gradebook, book)
    record.finished, record.run, record.gradebook = True, before.run + 1, short_hash(book)
    folder.write_record(record)
