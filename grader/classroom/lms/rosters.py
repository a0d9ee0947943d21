"""Who is in a class: from an LMS's own sheet, or from a plain list."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.lms import SYSTEMS
from grader.classroom.lms.model import Layout
from grader.classroom.lms.people import Person, group_key
from grader.classroom.lms.sheets import Row, Sheet, read_sheet
from grader.classroom.lms.times import UnreadableTime, is_day_first, read_time

# The headers of each column, surest first.
_EMAILS = ("email", "email address", "e-mail-adresse", "邮箱", "电子邮箱", "电子邮件", "电子邮件地址")
_IDS = (
    *("id", "student id", "student number", "student no", "sid", "user id", "matrikelnummer", "matrikelnr"),
    *("学号", "学生学号", "學號", "工号", "username", "login", "login id", "netid", "用户名", "账号"),
    *("sis user id", "sis login id", "id number", "id-nummer"),
    *_EMAILS,
)
_NAMES = ("full name", "student name", "name", "姓名", "学生姓名", "學生姓名", "名字")
_FIRST_NAMES = ("first name", "given name", "vorname", "名")
_LAST_NAMES = ("last name", "surname", "family name", "nachname", "姓")
_TIMES = (
    *("submitted", "submitted at", "submitted on", "handed in", "submission time", "submission date"),
    *("abgabe", "abgabezeit", "abgabedatum", "提交时间", "最后提交时间", "提交日期", "提交時間"),
)
_GROUPS = (
    *("team", "team name", "group", "group name", "group number", "group no", "gruppe", "groupe", "grupo"),
    *("小组", "组别", "组号", "分组", "群組"),
)
# What Moodle's worksheet, and any other list, says of a student who is in no group.
_MOODLES_NO_GROUP = re.compile(
    r"\W*|default group|not a member of any group|member of more than one group"
    r"|standard-gruppe|mitglied in mehr als einer gruppe|membre de plusieurs groupes|默认小组|預設群組",
    re.IGNORECASE,
)
_NO_GROUP = re.compile(
    r"\W*|0|#?n/?a|nan|null|none|no (group|team)|individual|solo|alone|tb[ad]|unassigned|ungrouped|keine|无",
    re.IGNORECASE,
)
_CANVAS_ID = "canvas user id"  # in Canvas's export of a group set
_NOTHING = ("", "-", "--", "—", "n/a", "未提交", "未交", "无")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d\d", re.IGNORECASE)


@dataclass
class Roster:
    people: list[Person]
    warnings: list[str]


def read_roster(path: Path, with_times: bool = False) -> Roster:
    sheet = read_sheet(path, _is_header, "a `student`, `id` or `学号` column", may_be_workbook=True)
    below = next(iter(sheet.body), sheet.header)
    source = next((name for name, lms in SYSTEMS.items() if lms.is_header(sheet.header, below)), "plain")
    layout = SYSTEMS[source].layout(sheet) if source in SYSTEMS else _plain_layout(sheet)
    if layout.group is None:
        layout.group = sheet.column(*_GROUPS)
    roster = roster_in(sheet, layout, "canvas" if sheet.columns(_CANVAS_ID) else source)
    if not roster.people:
        raise sheet.problem(sheet.header, "no student follows the header.")
    if with_times:
        _add_times(sheet, layout, {person.id: person for person in roster.people})
    return roster


def roster_in(sheet: Sheet, layout: Layout, source: str) -> Roster:
    """A student in two sections may be listed twice."""
    people: dict[str, Person] = {}
    rounded: dict[int, str] = {}  # a warning for each such column
    columns, email = sheet.columns(*_IDS), sheet.column(*_EMAILS)
    for row, identifier in layout.students:
        if _ROUNDED.fullmatch(identifier):
            raise sheet.problem(row, f"a spreadsheet has rounded the id to {identifier}. Import ids as text.")
        aliases: list[str] = []
        for column in columns:
            if _ROUNDED.fullmatch(row[column]):
                problem = f"a spreadsheet has rounded `{sheet.header[column]}` to {row[column]}"
                advice = "so it matches nobody. Download the sheet again, or import ids as text."
                rounded.setdefault(column, str(sheet.problem(row, f"{problem}, {advice}")))
            elif row[column].casefold() not in _NOTHING and row[column] not in (identifier, *aliases):
                aliases.append(row[column])
        name = " ".join(" ".join(row[column] for column in layout.names).split())
        person = Person(identifier, name, tuple(aliases))
        person.email = row[email] if "@" in row[email] else ""
        if source in SYSTEMS:
            person.lms_ids = {source: identifier}
        status = layout.status(row)
        person.flagged_late = status.is_late
        person.odd_status = status.text if status.is_draft else ""
        if (first := people.setdefault(identifier, person)).name != name:
            raise sheet.problem(row, f"the id {identifier} is given to both {first.name} and {name}.")
    return Roster(list(people.values()), [*rounded.values(), *_add_groups(layout, people, source)])


def _add_groups(layout: Layout, people: dict[str, Person], source: str) -> list[str]:
    """Each group is spelt as in its first row. Returns warnings."""
    no_group = _MOODLES_NO_GROUP if source == "moodle" else _NO_GROUP
    spellings: dict[str, str] = {}
    groups_of = defaultdict(set)
    for row, identifier in layout.students:
        written = row[layout.group]
        if source != "moodle":
            # A program that exports a column of numbers with gaps in it writes 1 as 1.0.
            written = re.sub(r"^(\d+)\.0$", r"\1", written)
        if not no_group.fullmatch(written):
            groups_of[identifier].add(spellings.setdefault(group_key(written), written))
    warnings = []
    for identifier, names in groups_of.items():
        if len(names) == 1:
            people[identifier].group = names.pop()
        else:
            listed = " and ".join(sorted(names))
            warnings.append(f"{people[identifier].label} is listed in {listed}, so counts as in no group.")
    return warnings


def _add_times(sheet: Sheet, layout: Layout, people: dict[str, Person]) -> None:
    # Brackets may name a zone, as in "Submitted (UTC)", which must not be passed over.
    plain = [column for column in sheet.columns(*_TIMES) if "(" not in sheet.header.keys[column]]
    column = plain[0] if plain else layout.handed_in
    day_first = is_day_first(row[column] for row, _ in layout.students)
    for row, identifier in layout.students:
        person, status = people[identifier], layout.status(row)
        if row[column].casefold() not in _NOTHING:
            try:
                time = read_time(row[column], day_first)
            except UnreadableTime as problem:
                raise sheet.problem(row, f"{row[column]!r} {problem}") from None
            if person.handed_in not in (None, time):
                raise sheet.problem(
                    row, f"{person.label} has a second hand-in time. Keep the one that counts."
                )
            person.handed_in = time
        if status.extension:
            try:
                person.extension = read_time(status.extension, day_first)
            except UnreadableTime:
                person.odd_status = status.text


def _is_header(row: Row, below: Row) -> bool:
    return bool(row.columns("student", _CANVAS_ID, *_IDS)) or any(
        lms.is_header(row, below) for lms in SYSTEMS.values()
    )


def _plain_layout(sheet: Sheet) -> Layout:
    first, last = sheet.columns(*_FIRST_NAMES)[:1], sheet.columns(*_LAST_NAMES)[:1]
    whole = sheet.columns(*_NAMES)[:1]
    # Beside a first name, "Name" is the surname.
    names = first + (last or whole) if first else whole or last
    if not names and sheet.columns("student") and sheet.columns("id", "student id"):
        identifier, names = sheet.column(*_IDS), sheet.columns("student")
    else:
        identifier = sheet.column(_CANVAS_ID, "student", *_IDS)
    rows = [row for row in sheet.body if re.search(r"\w", "".join(row.cells))]  # not a rule of dashes
    for row in rows:
        if not row[identifier]:
            raise sheet.problem(row, f"`{sheet.header[identifier]}` is empty.")
    return Layout([(row, row[identifier]) for row in rows], names)
