"""One run of `grader grade-class`: find the students, grade what changed, and write the reports."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from grader.classroom.by_hand.saving import write_blank_sheet
from grader.classroom.enrolment import list_students
from grader.classroom.folder import ClassFolder, ClassRecord, file_stem
from grader.classroom.graded import GradedClass
from grader.classroom.grading import DISK_FULL, ClassGrader
from grader.classroom.lms.downloads import read_download
from grader.classroom.lms.rosters import Roster, read_roster
from grader.classroom.publishing import Outcome, publish, refresh_page
from grader.classroom.students import Student
from grader.course.assignment import Assignment, chosen_exercises
from grader.course.folder import Course
from grader.course.model import derivations_name
from grader.errors import UsageError
from grader.messages import counted
from grader.result import Result
from grader.settings import Progress, no_progress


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
    assignment_file: Path | None = None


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
    folder, settings = grader.folder, grader.settings
    before = folder.read_record() or ClassRecord()
    record = ClassRecord(
        title=request.assignment.title,
        source=grader.download.source,
        points=grader.points,
        scoring=settings.scoring,
        questions=list(settings.questions),
        corrections=list(settings.corrections),
        assignment_file=folder.path_to(request.assignment_file),
        course=folder.path_to(settings.course),
        course_title=grader.course.title,
        has_lms_ids=True,
    )
    record.warnings = _check_same_assignment(folder, before, record) + _scoring_warnings(folder, record)
    graded_earlier = [
        student
        for student in before.students
        if not student.absent and folder.result_file(student.person.id).exists()
    ]
    record.ignores_groups = _ignores_groups(before, roster)
    submissions, warnings = list_students(
        grader.download, roster, request.assignment, graded_earlier, record.ignores_groups
    )
    record.students = [item.student for item in submissions]
    record.warnings += warnings
    graded = GradedClass(folder, record, before)
    grader = grader.with_corrections(graded.corrections)
    pending = []
    for item in submissions:
        if item.entry is None:
            _keep_marks(grader, item.student)
        elif request.regrade or not grader.is_current(item.student, item.entry):
            pending.append((item.student, item.entry))

    if pending:
        grader.check_machine()
    folder.tidy()
    if record.questions and not folder.marks.exists():
        write_blank_sheet(folder.marks, record.students, record.questions)
    # Before any result is replaced, since the marks were given for those that are there.
    before.seen_marks = graded.by_hand.note_answers(folder.read_result)
    before.finished, before.scoring = False, record.scoring
    folder.write_record(before)
    if pending:
        lowered: Counter[str] = Counter()
        for done, (student, result, key) in enumerate(grader.grade(pending, request.jobs, progress), 1):
            lowered.update(_lowered(folder.read_result(student.person.id), result))
            folder.replace_result(result, key, before.run)
            # Now, while the jobs are busy. At the end it would leave all cores but one idle.
            refresh_page(graded, graded.mark_for(student, result))
            progress("Grading", done, len(pending))
        record.warnings[:0] = _deselection_warnings(before, record, lowered)
    outcome = publish(graded, before)
    outcome.graded = sum(not student.absent for student, _ in pending)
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


def _ignores_groups(before: ClassRecord, roster: Roster | None) -> bool:
    """A new version must not move a folder's scores by reading a column that the old one passed over."""
    has_groups = roster is not None and any(person.group for person in roster.people)
    return has_groups and (before.is_from_before_groups or before.ignores_groups)


def _keep_marks(grader: ClassGrader, student: Student) -> None:
    """For a student whose work was graded earlier, and is not in this download."""
    result, path = grader.folder.read_result(student.person.id), grader.folder.result_file(student.person.id)
    if result is None or not grader.fits(result):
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
