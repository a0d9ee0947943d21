"""`grader feedback`: one zip that returns every student's page."""

import io
import zipfile
from collections import defaultdict
from pathlib import Path

from grader.classroom.folder import file_stem
from grader.classroom.graded import GradedClass
from grader.classroom.lms import moodle
from grader.classroom.lms.sheets import write_sheet
from grader.classroom.marks import Mark
from grader.classroom.returning.group_pages import group_marks
from grader.classroom.returning.reading import read_marks
from grader.classroom.returning.summary import Summary
from grader.classroom.returning.tables import Cell, as_csv
from grader.errors import UsageError
from grader.messages import counted

MAIL_MERGE = "mail_merge.csv"
_LEFT_OUT = "Left out"
_NO_WORK = f"{_LEFT_OUT}: no submission"
_ADVICE = {
    "canvas": "Upload it with Re-Upload Submissions, on the assignment's page. Canvas shows each page under "
    "the name of the student's own upload, so tell students to change the end of that name to .html.",
    "moodle": 'Upload it with "Upload multiple feedback files in a zip". Moodle then lists who gets each '
    "file. Check that list before you confirm.",
    "plain": f"Send each student their own page, never the zip. {MAIL_MERGE} says whose each page is.",
}
Contents = dict[str, str | bytes]  # by name in the zip


def write_feedback(root: Path, system: str, out: Path) -> Summary:
    if out.suffix.lower() != ".zip":
        raise UsageError(f"--out {out} must end in .zip.")
    found = read_marks(root, out)
    summary = Summary(notes=[*found.notes, _ADVICE[system]])
    if system == "plain":
        contents = _for_mail(found.graded, found.marks, summary)
    else:
        contents = _for_lms(found.graded, found.marks, system, summary)
    count = len(contents.keys() - {MAIL_MERGE})
    if not count:
        # Those who handed in nothing are the cause only if there is no other.
        heading, students = max(summary.lists.items(), key=lambda item: (item[0] != _NO_WORK, len(item[1])))
        raise UsageError(f"No page can be returned. {heading} ({len(students)}), such as {students[0]}")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    write_sheet(out, packed.getvalue())
    summary.head = f"Wrote {counted(count, 'page')}: {out}"
    return summary


def _is_ready(mark: Mark, summary: Summary) -> bool:
    """Lists the student if they are not."""
    student, label = mark.student, mark.student.person.label
    is_settled = student.absent and not mark.is_missing  # their page holds only the instructor's own marks
    if student.doubt and not is_settled:
        summary.add(f"{_LEFT_OUT}: it is not certain whose the work is", label, student.doubt)
    elif student.attention and not student.absent and not student.origin.system:
        # Such a folder does not say which of its notes are doubts about who is who.
        summary.add(
            f"{_LEFT_OUT}: needs attention, and was graded by an earlier version; run grade-class again",
            label,
        )
    elif mark.score is None:
        summary.add_unscored(_LEFT_OUT, mark, label)
    else:
        summary.add_checks(mark, label)
        return True
    return False


def _for_mail(graded: GradedClass, marks: list[Mark], summary: Summary) -> Contents:
    contents: Contents = {}
    rows: list[list[Cell]] = [["student", "name", "email", "score", "max_score", "status", "file"]]
    for mark in marks:
        if _is_ready(mark, summary):
            person = mark.student.person
            name = f"{file_stem(person.id)}.html"
            contents[name] = graded.page(mark)
            score, status = (None, "missing") if mark.is_missing else (mark.score, "graded")
            rows.append([person.id, person.name, person.address, score, mark.max_score, status, name])
    unaddressed = [mark.student.person.label for mark in marks if not mark.student.person.address]
    if len(unaddressed) == len(marks):
        summary.notes.append(
            "No address is known. To fill them in, grade with a --roster that has an `email` column."
        )
    elif unaddressed:
        summary.lists["No address is known"] = unaddressed
    return contents | {MAIL_MERGE: as_csv(rows)}


def _for_lms(graded: GradedClass, marks: list[Mark], system: str, summary: Summary) -> Contents:
    names = _names(graded, system)
    contents: Contents = {}
    groups = defaultdict(list)
    for mark in marks:
        student = mark.student
        name = names.get(student.person.id)
        # Canvas gives a file to the whole group, whichever member it names.
        if student.origin.system == system and (
            student.origin.names_group or system == "canvas" and student.group
        ):
            groups[student.group].append(mark)
        elif mark.is_missing:
            summary.add(_NO_WORK, student.person.label)
        elif not name:
            _list_unreachable(mark, system, summary)
        elif _is_ready(mark, summary):
            contents[name] = graded.page(mark)
    for group, shared in group_marks(graded, groups).items():
        contents |= _for_group(graded, groups[group], shared, system, summary)
    return contents


def _for_group(
    graded: GradedClass, members: list[Mark], shared: Mark, system: str, summary: Summary
) -> Contents:
    ready = [mark for mark in members if _is_ready(mark, summary)]
    if len(ready) < len(members):
        for mark in ready:
            summary.add(f"{_LEFT_OUT}: another member of their group is", mark.student.person.label)
        return {}
    if shared.score is None:
        heading = f"{_LEFT_OUT}: its members' marks differ; give the group its own line in marks.csv"
        summary.add(heading, shared.student.group)
        return {}
    for mark in members:
        if not mark.student.origin.feedback_name:
            _list_unreachable(mark, system, summary)
        elif (mark.score, mark.items) != (shared.score, shared.items):
            heading = "The group's page leaves out this member's own score or comment; --to plain has it"
            summary.add(heading, mark.student.person.label)
    names = (mark.student.origin.feedback_name for mark in members)
    return dict.fromkeys(filter(None, names), graded.page(shared))


def _list_unreachable(mark: Mark, system: str, summary: Summary) -> None:
    heading = f"{_LEFT_OUT}: {system.title()}'s download has no file of theirs to answer; use --to plain"
    summary.add(heading, mark.student.person.label)


def _names(graded: GradedClass, system: str) -> dict[str, str]:
    """By student id, the name under which the LMS gives them a file."""
    students, root = graded.record.students, graded.folder.root
    if graded.record.is_from_before_groups:
        raise UsageError(
            f"{root} was graded by an earlier version, which did not keep the download's names. Run the same "
            "grade-class command again."
        )
    names = {item.person.id: item.origin.feedback_name for item in students if item.origin.system == system}
    # The worksheet's number will do, unless Moodle could take it for a group's.
    if system == "moodle" and not any(student.person.group or student.doubt for student in students):
        for person in (student.person for student in students if system in student.person.lms_ids):
            names.setdefault(person.id, moodle.feedback_name(person.name, person.lms_ids[system]))
    if not names:
        raise UsageError(
            f"{root} was not graded from {system.title()}'s download, whose names the zip needs. Grade that "
            "download, or use --to plain."
        )
    return names
