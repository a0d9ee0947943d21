"""One run of `grader copying`: read the class, write the page, and say what is in it."""

from collections.abc import Iterator
from pathlib import Path

from grader.classroom.copying.evidence import find_evidence, rings
from grader.classroom.copying.page import MOST_COINCIDENCES, Report, names_in, render_page
from grader.classroom.copying.wording import some_of
from grader.classroom.graded import GradedClass, open_class
from grader.classroom.students import Student
from grader.course.folder import Course
from grader.errors import UsageError
from grader.messages import counted, shortened
from grader.reports.text import Style, safe
from grader.storage import write_atomically

PAGE = "copying.html"
_MOST_PRINTED = 10
_SMALL_CLASS = 20


def write_evidence(root: Path, course_folder: Path | None, most_pairs: int) -> Report:
    with open_class(root) as graded:
        course = Course(course_folder) if course_folder else _course_of_class(graded)
        submissions = _submissions(graded.record.students)
        results = [graded.mark(members[0].person.id).result for members in submissions]
    evidence = find_evidence(results, course)
    report = Report(graded.title, submissions, evidence, list(_notes(len(submissions), evidence.unknown)))
    write_atomically(root / PAGE, render_page(report, most_pairs))
    return report


def render_summary(report: Report, root: Path, style: Style) -> str:
    evidence, labels = report.evidence, report.labels
    found = f"{counted(len(evidence.pairs), 'pair')} with" if evidence.pairs else "No pair has"
    lines = [
        style.wrap(
            f"Compared {counted(len(labels), 'submission')}. {found} more in common than chance suggests."
        )
    ]
    items = [
        f"{names_in(ring, labels)}: {some_of([item.index.name for item in ring[0].matches], 2)}"
        for ring in rings(evidence.pairs)
    ]
    lines += [style.wrap(item, 2, "- ") for item in shortened(items, _MOST_PRINTED)]
    notes = list(report.notes)
    if count := min(len(evidence.coincidences), MOST_COINCIDENCES):
        notes.append(f"The page shows {counted(count, 'weaker pair')}, of a kind that chance also produces.")
    if evidence.pairs:
        notes.append("This is evidence to read, and not a verdict.")
    if notes:
        lines += ["", *map(style.wrap, notes)]
    return "\n".join([*lines, "", safe(f"For you alone: {root / PAGE}")])


def _course_of_class(graded: GradedClass) -> Course | None:
    """None if it has moved since the class was graded."""
    try:
        return Course(graded.folder.root / graded.record.course if graded.record.course else None)
    except UsageError:
        return None


def _submissions(students: list[Student]) -> list[list[Student]]:
    """A group's members have one submission between them, so they are no pair and count once."""
    found: dict[tuple[str, str], list[Student]] = {}
    for student in students:
        if not student.absent:
            found.setdefault((student.group, "" if student.group else student.person.id), []).append(student)
    return list(found.values())


def _notes(size: int, unknown: list[str]) -> Iterator[str]:
    if unknown:
        yield (
            f"The course of {some_of(unknown, 3)} was not found, so what its handout and lessons "
            "gave may show as evidence. Name its folder with --course."
        )
    if 1 < size < _SMALL_CLASS:
        yield f"Among only {size} submissions, it is hard to tell what is rare."
