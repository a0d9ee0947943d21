"""Moodle: "Download all submissions", and the grading worksheet."""

import re
from collections.abc import Collection, Sequence

from grader.classroom.lms.model import Label, Layout, ReadReceipt, Status
from grader.classroom.lms.people import Person
from grader.classroom.lms.sheets import Row, Sheet, number

HEADER = "Identifier and Grade, as Moodle's grading worksheet has"
_ENTRY = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL)
_PARTICIPANT = re.compile(r"[^\W\d][^\d,;\t]*?(\d+)")
_TIME = re.compile(r"^-$|\d{4}.{0,40}\d:\d\d")
# The worksheet is in the site's language. These are English, German, Chinese, French and Spanish.
_GROUP = ("Group", "Gruppe", "小组", "群組", "Groupe", "Grupo")
_STATUS = ("Status", "状态", "狀態", "Statut", "Estado")
_COMMENT = re.compile("feedback|retroalimentaci|反馈|回饋|评语|評語")
_FILES = re.compile("file|datei|fichier|archivo|文件|檔案")
_DRAFT = re.compile(r"draft|reopened|entwurf|草稿|brouillon|borrador", re.IGNORECASE)
_ANONYMOUS = ("Participant", "Teilnehmerin", "参与者", "Participante")  # in place of a hidden name
_NO = ("no", "nein", "否", "non")


def labels(names: Sequence[str], read: ReadReceipt, groups: Collection[str]) -> dict[str, Label]:
    found = {}
    for name in names:
        if parts := _ENTRY.fullmatch(name):
            full_name = "" if parts["name"] in _ANONYMOUS else parts["name"]
            person = Person(parts["id"], full_name, lms_ids={"moodle": parts["id"]})
            found[name] = Label(person, parts["file"] or "", feedback_name(parts["name"], parts["id"]))
    return found


def feedback_name(name: str, number: str) -> str:
    """Moodle splits it at underscores, and reads the second part. Before 4.1 it needs the last underscore."""
    words = re.sub(r"[^\w'-]|_", " ", name).split() or ["Participant"]
    return f"{' '.join(words)}_{number}_assignsubmission_file_/feedback.html"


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
        changeable = sheet.column("Grade can be changed")
    else:
        maximum = max(_maxima(rows), default=None)
        # With identities hidden, the worksheet has no names.
        names = [] if sheet.column(*_STATUS) == 1 else [1]
        grade = maximum - 1 if maximum else None
        changeable = maximum + 1 if maximum else None
        after = range((maximum or 0) + 1, len(sheet.header.cells))
        times = [at for at in after if all(_TIME.search(row[at]) for row in rows)]
        handed_in = times[0] if len(times) > 1 else None  # the last is when it was graded
    points = rows[0][maximum] if rows else ""
    for row in rows:
        if number(row[maximum]) != number(points):
            raise sheet.problem(
                row, f"the maximum grade is {row[maximum]!r}, but {points!r} in the first row."
            )
    status = sheet.column(*_STATUS)
    comments = [
        at for at, key in enumerate(sheet.header.keys) if _COMMENT.search(key) and not _FILES.search(key)
    ]
    return Layout(
        students,
        names,
        {} if grade is None else {grade: (sheet.header[grade], points)},
        handed_in,
        group=sheet.column(*_GROUP),
        comment=sheet.column("Feedback comments") or next(iter(comments), None),
        status=lambda row: _status(row[status]),
        is_locked=lambda row: row[changeable].casefold() in _NO,
    )


def _status(text: str) -> Status:
    """Moodle joins several remarks in one cell. In any language, only an extension's has a time."""
    remarks = re.split(r" - |\n", text)
    status = Status(" - ".join(filter(None, remarks)), is_draft=bool(_DRAFT.search(remarks[0])))
    if "Submitted" in text:
        status.is_late = bool(re.search(r"\blate\b", text))
    for remark in remarks[1:]:
        if re.search(r"\d{4}", remark):
            status.extension = re.sub(r"^\D*[:：]", "", remark).strip()
    return status


def import_warnings(sheet: Sheet, maximum: float | None, written: dict[str, float]) -> list[str]:
    """Moodle's importer passes over these grades without a word. `written` is by student."""
    warnings = []
    if sheet.columns("Scale"):
        warnings.append(
            "This assignment is graded on a scale, and Moodle skips every grade that is not one of its "
            "words. Set the assignment's grade type to points, and download the worksheet again."
        )
    if above := [label for label, grade in written.items() if maximum and grade > maximum]:
        warnings.append(
            f"Moodle skips a grade above the maximum, {maximum:g}. That is so for: {', '.join(above)}."
        )
    warnings.append(
        "Moodle skips a student whose grade changed after this worksheet was downloaded, even by your own "
        "earlier upload. Use a fresh worksheet, or allow more recent records to be updated when you upload."
    )
    return warnings


def _maxima(rows: list[Row]) -> list[int]:
    """Columns that hold one number throughout, after a column of grades or blanks."""
    return [
        column
        for column in range(3, min((len(row.cells) for row in rows), default=0))
        if (maximum := number(rows[0][column]))
        if all(number(row[column]) == maximum for row in rows)
        if all(not row[column - 1] or number(row[column - 1]) is not None for row in rows)
    ]
