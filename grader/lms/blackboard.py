"""Blackboard: "Assignment File Download", and the Grade Center's "Work Offline" sheet."""

import contextlib
import os
import re
from collections.abc import Sequence
from datetime import datetime

from grader.lms.model import Label, Layout, ReadStart
from grader.lms.people import Person
from grader.lms.sheets import Row, Sheet
from grader.storage import decode_text

HEADER = "Username and a grade column, as Blackboard's Grade Center download has"
# The word "attempt" is in the site's language.
_ENTRY = re.compile(
    r"(?P<head>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.DOTALL
)
_RECEIPT = re.compile(r"[^:：\n]*[:：]\s*(?P<name>.*)[(（](?P<id>[^()（）\n]+)[)）]")
_COLUMN = re.compile(r"(?P<title>.*?)\s*(?:\[(?P<points>[^\[\]]*)\]\s*)?(?:\|\s*\d+)?", re.DOTALL)
_USERNAME_COLUMN = 2


def labels(names: Sequence[str], read: ReadStart) -> dict[str, Label]:
    entries = {name: parts for name in names if (parts := _ENTRY.fullmatch(name))}
    # Both the assignment's title and a username may hold underscores. A receipt tells where they meet.
    known = {}
    for name, parts in entries.items():
        receipt = None if parts["file"] else _RECEIPT.match(decode_text(read(name).partition(b"\n")[0]))
        if receipt and parts["head"].endswith(f"_{receipt['id']}"):
            known[parts["head"]] = (receipt["id"], receipt["name"].strip())
    titles = [head.removesuffix(username) for head, (username, _) in known.items()]
    shared = os.path.commonprefix(titles or [parts["head"] for parts in entries.values()])
    found = {}
    for name, parts in entries.items():
        head = parts["head"]
        title = shared[: shared.rfind("_") + 1]
        username = head.removeprefix(title) if title and head.startswith(title) else head.rpartition("_")[2]
        with contextlib.suppress(ValueError):
            time = datetime.strptime(parts["time"], "%Y-%m-%d-%H-%M-%S")
            found[name] = Label(Person(*known.get(head, (username, "")), handed_in=time), parts["file"])
    return found


def is_header(row: Row, below: Row) -> bool:
    has_grades = any(re.search(r"\|\s*\d+\s*$|\[total pts:", cell, re.IGNORECASE) for cell in row.cells)
    return has_grades and ("username" in row.keys or len(row.cells) > _USERNAME_COLUMN + 1)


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
    names = sheet.columns("First Name", "Last Name") if usernames else [1, 0]
    return Layout([(row, row[username]) for row in sheet.body if row[username]], names, grades)
