"""Who is in a class: from an LMS's own sheet, or from a plain list."""

import re
import warnings
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from grader.classroom.lms import SYSTEMS
from grader.classroom.lms.model import Layout
from grader.classroom.lms.people import Person
from grader.classroom.lms.sheets import Row, Sheet, read_sheet

_IDS = (
    *("id", "student id", "student number", "sid", "user id", "学号", "username", "login", "netid", "用户名"),
    *("sis user id", "sis login id", "id number", "email", "email address", "邮箱"),
)
_NAMES = ("name", "full name", "student name", "姓名")


@dataclass
class Roster:
    source: str
    people: list[Person]


def read_roster(path: Path, with_times: bool = False) -> Roster:
    sheet = read_sheet(path, _is_header, "a `student` or `id` column")
    below = next(iter(sheet.body), sheet.header)
    source = next((name for name, lms in SYSTEMS.items() if lms.is_header(sheet.header, below)), "plain")
    layout = SYSTEMS[source].layout(sheet) if source in SYSTEMS else _plain_layout(sheet)
    times = next(iter(sheet.columns("submitted", "submitted at", "handed in")), layout.handed_in)
    people = people_in(sheet, layout)
    for row, identifier in layout.students:
        if with_times and row[times] not in ("", "-"):
            people[identifier].handed_in = _time(sheet, row, row[times])
    if not people:
        raise sheet.problem(sheet.header, "no student follows the header.")
    return Roster(source, list(people.values()))


def people_in(sheet: Sheet, layout: Layout) -> dict[str, Person]:
    """By id. A student in two sections may be listed twice."""
    people: dict[str, Person] = {}
    columns = sheet.columns(*_IDS)
    for row, identifier in layout.students:
        if re.fullmatch(r"\d[.,]\d+E\+\d+", identifier, re.IGNORECASE):
            raise sheet.problem(row, f"a spreadsheet has rounded the id to {identifier}. Import ids as text.")
        name = " ".join(" ".join(row[column] for column in layout.names).split())
        aliases = tuple(
            dict.fromkeys(row[column] for column in columns if row[column] not in ("", identifier))
        )
        person = Person(identifier, name, aliases, flagged_late=layout.is_late(row))
        if (first := people.setdefault(identifier, person)).name != name:
            raise sheet.problem(row, f"the id {identifier} is given to both {first.name} and {name}.")
    return people


def _is_header(row: Row, below: Row) -> bool:
    is_plain = bool(Sheet(Path(), [], row, "", "").columns("student", *_IDS))
    return is_plain or any(lms.is_header(row, below) for lms in SYSTEMS.values())


def _plain_layout(sheet: Sheet) -> Layout:
    names = sheet.columns(*_NAMES)[:1] or sheet.columns("first name", "given name", "last name", "surname")
    if not names and sheet.columns("id", "student id"):
        identifier, names = sheet.column(*_IDS), sheet.columns("student")
    else:
        identifier = sheet.column("student", *_IDS)
    for row in sheet.body:
        if not row[identifier]:
            raise sheet.problem(row, f"`{sheet.header[identifier]}` is empty.")
    return Layout([(row, row[identifier]) for row in sheet.body], names)


def _time(sheet: Sheet, row: Row, text: str) -> datetime:
    from dateutil.parser import parse  # type: ignore[import-untyped]

    written = re.sub(r"(\d+)年\s*(\d+)月\s*(\d+)日\s*(?:星期\w)?", r"\1-\2-\3 ", text)
    year_first = bool(re.match(r"\d{4}", written))
    try:
        with warnings.catch_warnings(action="error"):
            # Two readings differ where day and month could be swapped, or where a part is left out.
            first, second = (
                parse(written, default=datetime(year, month, month, month), dayfirst=swap and not year_first)
                for year, month, swap in ((2000, 1, False), (2004, 3, True))
            )
    except (ValueError, OverflowError, Warning):
        problem = "is not a time that can be read"
    else:
        if first == second and 1971 <= first.year <= 2999:
            return first
        problem = "could mean more than one time"
    raise sheet.problem(row, f"{text!r} {problem}. Write it like 2027-03-01 23:59.")
