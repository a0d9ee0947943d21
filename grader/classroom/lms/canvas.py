"""Canvas: "Download Submissions", and the gradebook's export."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Sequence

from grader.classroom.lms.model import Label, Layout, ReadReceipt
from grader.classroom.lms.people import Person
from grader.classroom.lms.sheets import Row, Sheet, number

HEADER = "Student, ID and Section, as Canvas's gradebook export has"
_FILE = r"_(?:(?P<upload>\d+)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<name>)(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+){_FILE}", re.DOTALL)
_NAMED = re.compile(rf"(?P<name>.*?)_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*){_FILE}", re.DOTALL)
_REPEAT = re.compile(r"-\d{1,3}(?=\.\w+$)")


def labels(names: Sequence[str], read: ReadReceipt, groups: Collection[str]) -> dict[str, Label]:
    found = {}
    # A group's work is named like a student's, with the group's name and one member's id.
    prefixes = sorted({re.sub(r"\W", "", group.lower()) + "_" for group in groups}, key=len, reverse=True)
    for name in names:
        # In team_1_101_900_hw.py, the 1 may be part of the group's name.
        end = next((len(prefix) - 1 for prefix in prefixes if name.startswith(prefix)), 0)
        if parts := _ANONYMOUS.fullmatch(name) or _NAMED.fullmatch(name, end) or _NAMED.fullmatch(name):
            owner = name[: parts.end("name")]
            person = Person(parts["id"], owner, flagged_late=bool(parts["late"]))
            person.lms_ids = {"canvas": person.id}
            found[name] = Label(person, parts["file"] or parts["page"])
            if upload := parts["upload"]:
                found[name].upload = upload
                found[name].feedback_name = _feedback_name(person, upload, parts.re is _ANONYMOUS)
    # Canvas renames a second upload of helper.py to helper-1.py, under which it could not be imported.
    originals = {name: (label.person.id, _REPEAT.sub("", label.file or "")) for name, label in found.items()}
    uses = Counter(originals.values())
    for name, original in originals.items():
        if uses[original] == 1:
            found[name].file = original[1]
    return found


def _feedback_name(person: Person, upload: str, is_anonymous: bool) -> str:
    """Canvas splits it at underscores. Unless it starts with anon, the first two numbers are the ids."""
    name = re.sub(r"[^\w-]|_", "", person.name)
    if not name or name.isdecimal() or name == "anon":
        name = f"student{name}"
    late = "LATE_" if person.flagged_late else ""
    owner = f"{late}anon" if is_anonymous else f"{name}_{late}".removesuffix("_")
    return f"{owner}_{person.id}_{upload}_feedback.html"


def is_header(row: Row, below: Row) -> bool:
    keys = set(row.keys)
    return {"id", "section"} <= keys and bool(keys & {"student", "lastname"})


def layout(sheet: Sheet) -> Layout:
    identifier, rows = sheet.column("ID"), sheet.body
    names = sheet.columns("Student") or sheet.columns("FirstName", "LastName")
    # "Points Possible" is the row above the students that holds numbers, whatever it is called.
    above = itertools.takewhile(lambda row: not row[identifier], rows)
    labelled = [row for row in rows if "pointspossible" in row.keys]
    points = next(iter(labelled or [row for row in above if any(map(number, row.cells))]), Row(0, [], ""))
    grades = {
        column: (title[1], points[column])
        for column, cell in enumerate(sheet.header.cells)
        if (title := re.fullmatch(r"\s*(.*?)\s*[(（]\d+[)）]\s*", cell, re.DOTALL))
    }
    students = [(row, row[identifier]) for row in rows if row[identifier] and row is not points]
    return Layout(students, names, grades)
