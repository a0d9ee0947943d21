"""Blackboard: "Assignment File Download", and the Grade Center's "Work Offline" sheet."""

import contextlib
import os
import re
from collections.abc import Collection, Sequence
from datetime import datetime

from grader.classroom.lms.model import Label, Layout, ReadReceipt
from grader.classroom.lms.people import Person
from grader.classroom.lms.sheets import Row, Sheet
from grader.storage import decode_text

HEADER = "Username and a grade column, as Blackboard's Grade Center download has"
# The word "attempt" is in the site's language.
_ENTRY = re.compile(
    r"(?P<head>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.DOTALL
)
_RECEIPT = re.compile(r"[^:：\n]*[:：]\s*(?P<name>.*)[(（](?P<id>[^()（）\n]+)[)）]")
_COLUMN = re.compile(r"(?P<title>.*?)\s*(?:\[(?P<points>[^\[\]]*)\]\s*)?(?:\|\s*\d+)?", re.DOTALL)
_USERNAME_COLUMN = 2
_OWN_COLUMNS = ("lastname", "firstname", "username", "studentid", "lastaccess", "availability")


def labels(names: Sequence[str], read: ReadReceipt, groups: Collection[str]) -> dict[str, Label]:
    entries = {name: parts for name in names if (parts := _ENTRY.fullmatch(name))}
    # Both the assignment's title and a username may hold underscores. A receipt tells where they meet.
    known, titles = {}, []
    for name, parts in entries.items():
        head, lines = parts["head"], [] if parts["file"] else decode_text(read(name)).splitlines()
        receipt = _RECEIPT.match(lines[0]) if lines else None
        if receipt and head.endswith(f"_{receipt['id']}"):
            known[head] = (receipt["id"], receipt["name"].strip())
            titles.append(head.removesuffix(receipt["id"]))
        else:
            stated = (re.split("[:：]", line, maxsplit=1)[-1].strip() + "_" for line in lines[:2])
            titles += [title for title in stated if head.startswith(title)]
    shared = os.path.commonprefix(titles or [parts["head"] for parts in entries.values()])
    title = shared[: shared.rfind("_") + 1]
    if not titles and all(
        re.fullmatch(r"\d{1,3}", parts["head"][len(title) :]) for parts in entries.values()
    ):
        # 01 and 02 are the ends of usernames such as student_01.
        title = title[: title.rfind("_", 0, -1) + 1] or title
    found = {}
    for name, parts in entries.items():
        head = parts["head"]
        username = head.removeprefix(title) if title and head.startswith(title) else head.rpartition("_")[2]
        with contextlib.suppress(ValueError):
            time = datetime.strptime(parts["time"], "%Y-%m-%d-%H-%M-%S")
            username, full_name = known.get(head, (username, ""))
            person = Person(username, full_name, handed_in=time, lms_ids={"blackboard": username})
            found[name] = Label(person, parts["file"])
    return found


def is_header(row: Row, below: Row) -> bool:
    has_grades = any(re.search(r"\|\s*\d+\s*$|\[total pts:", cell, re.IGNORECASE) for cell in row.cells)
    if has_grades:
        return "username" in row.keys or len(row.cells) > _USERNAME_COLUMN + 1
    return tuple(row.keys[:3]) == _OWN_COLUMNS[:3]


def layout(sheet: Sheet) -> Layout:
    usernames = sheet.columns("Username")
    username = usernames[0] if usernames else _USERNAME_COLUMN
    grades = {}
    for column in range(len(sheet.header.cells)):
        parts = _COLUMN.fullmatch(sheet.header[column])
        assert parts
        stated = parts["points"] or ""
        # "up to" marks a total that Blackboard calculates.
        if parts["title"] != sheet.header[column] and "up to" not in stated.casefold():
            points = re.search(r"\d[\d.,]*", stated)
            grades[column] = (parts["title"], points[0] if points else "")
    # A column that the instructor added has neither points nor a number.
    grades = grades or {
        column: (sheet.header[column], "")
        for column, name in enumerate(sheet.header.keys)
        if name and name not in _OWN_COLUMNS and not re.search(r"[\[|]", name)
    }
    names = sheet.columns("First Name", "Last Name") if usernames else [1, 0]
    return Layout([(row, row[username]) for row in sheet.body if row[username]], names, grades)
