"""Moodle: "Download all submissions", and the grading worksheet."""

import re
from collections.abc import Sequence

from grader.classroom.lms.model import Label, Layout, ReadReceipt
from grader.classroom.lms.people import Person
from grader.classroom.lms.sheets import Row, Sheet, number

HEADER = "Identifier and Grade, as Moodle's grading worksheet has"
_ENTRY = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL)
_PARTICIPANT = re.compile(r"[^\W\d][^\d,;\t]*?(\d+)")
_TIME = re.compile(r"^-$|\d{4}.{0,40}\d:\d\d")


def labels(names: Sequence[str], read: ReadReceipt) -> dict[str, Label]:
    return {
        name: Label(Person(parts["id"], parts["name"]), parts["file"] or "")
        for name in names
        if (parts := _ENTRY.fullmatch(name))
    }


def is_header(row: Row, below: Row) -> bool:
    if {"identifier", "grade"} <= set(row.keys):
        return True
    # Headers are in the site's language, but the rows always have the same build.
    times = [cell for cell in below.cells if _TIME.search(cell)]
    is_student = len(times) >= 2 and bool(_PARTICIPANT.fullmatch(below[0])) and bool(_maxima([below]))
    return is_student and not _PARTICIPANT.fullmatch(row[0])


def layout(sheet: Sheet) -> Layout:
    identifier = sheet.column("Identifier") or 0
    students = [
        (row, parts[1])
        for row in sheet.body
        if (parts := _PARTICIPANT.fullmatch(row[identifier]) or re.fullmatch(r"(\d+)", row[identifier]))
    ]
    rows = [row for row, _ in students]
    if sheet.columns("Identifier") and sheet.columns("Grade"):
        names, grade = sheet.columns("Full name"), sheet.column("Grade")
        maximum, handed_in = sheet.column("Maximum grade"), sheet.column("Last modified (submission)")
    else:
        maximum = max(_maxima(rows), default=None)
        names, grade = [1], maximum and maximum - 1
        after = range((maximum or 0) + 1, len(sheet.header.cells))
        times = [at for at in after if all(_TIME.search(row[at]) for row in rows)]
        handed_in = times[0] if len(times) > 1 else None  # the last is when it was graded
    points = rows[0][maximum] if rows else ""
    for row in rows:
        if number(row[maximum]) != number(points):
            raise sheet.problem(
                row, f"the maximum grade is {row[maximum]!r}, but {points!r} in the first row."
            )
    status, changeable = sheet.column("Status"), sheet.column("Grade can be changed")
    return Layout(
        students,
        names,
        {} if grade is None else {grade: (sheet.header[grade], points)},
        handed_in,
        is_late=lambda row: bool(re.search(r"\blate\b", row[status])) if "Submitted" in row[status] else None,
        is_locked=lambda row: row[changeable].casefold() == "no",
    )


def _maxima(rows: list[Row]) -> list[int]:
    """Columns that hold one number throughout, after a column of grades or blanks."""
    return [
        column
        for column in range(3, min((len(row.cells) for row in rows), default=0))
        if (maximum := number(rows[0][column]))
        if all(number(row[column]) == maximum for row in rows)
        if all(not row[column - 1] or number(row[column - 1]) is not None for row in rows)
    ]
