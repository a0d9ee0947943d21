"""Changing a rubric: in the assignment file, whose comments are kept, and then in the class's marks."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit
from msgspec import Struct
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from grader.classroom.graded import GradedClass
from grader.course.assignment import plain_toml, read_assignment
from grader.course.written import questions_in, rubric_of
from grader.errors import UsageError
from grader.settings import Question
from grader.storage import decode_text, encode_like, write_keeping_mode


class RubricItem(Struct):
    text: str
    points: float
    was: str | None = None  # its text until now; None for a new item


def change_rubric(
    graded: GradedClass, name: str, seen: Mapping[str, float], items: Sequence[RubricItem]
) -> list[str]:
    """`seen` is the rubric that was edited. Returns the ids of the students whose scores moved."""
    question = graded.by_hand.questions.get(name)
    if question is None:
        raise UsageError(f"This assignment has no question {name!r}.")
    if seen != question.rubric:
        raise UsageError(
            "The rubric was changed elsewhere after it was shown here. Cancel, and edit it again."
        )
    items = [RubricItem(" ".join(item.text.split()), item.points, item.was) for item in items]
    if len({item.text for item in items}) < len(items):
        raise UsageError("Two items have the same text.")
    rubric = rubric_of(name, question.points, {item.text: item.points for item in items})
    # A removed item is renamed to nothing, or its holders would get a new item that has the same text.
    renamed = dict.fromkeys(question.rubric, "") | {item.was: item.text for item in items if item.was}
    path = _assignment_file(graded, question)
    old = path.read_bytes()
    write_keeping_mode(path, with_rubric(old, name, items))
    try:
        return graded.change_rubric(name, rubric, renamed)
    except (UsageError, OSError):
        write_keeping_mode(path, old)
        raise


def with_rubric(content: bytes, name: str, items: Sequence[RubricItem]) -> bytes:
    """The assignment file, in its own encoding and with its own line endings."""
    old_text = decode_text(content)
    text = plain_toml(old_text).replace("\r\n", "\n")
    expected = tomllib.loads(text)
    _table_of(expected, name)["rubric"] = {item.text: item.points for item in items}
    questions_in(expected["questions"])
    try:
        document = tomlkit.parse(text if text.endswith("\n") else f"{text}\n")
        _edit(_table_of(document, name), items)
        new_text = document.as_string().replace("\n", "\r\n" if "\r\n" in old_text else "\n")
        new = encode_like(new_text, old_text, content)
        written = tomllib.loads(decode_text(new))
        _table_of(written, name).setdefault("rubric", {})
        if written == expected:
            return new
    except (TOMLKitError, tomllib.TOMLDecodeError):
        pass
    raise UsageError(
        "The assignment file could not be edited safely, and is unchanged. "
        "Save it as UTF-8 with the rubric under [questions.rubric], and try again."
    )


def _assignment_file(graded: GradedClass, question: Question) -> Path:
    path = (graded.folder.root / graded.record.assignment_file).resolve()
    if not path.is_file():
        raise UsageError(
            f"The rubric is kept in {path}, which is no longer there. "
            "Put it back, or run grade-class with the file where it is now."
        )
    assignment = read_assignment(path)
    written = {item.name: (item.points, item.rubric) for item in assignment.settings.questions}
    is_same = written.get(question.name) == (question.points, question.rubric)
    if not is_same or assignment.title != graded.record.title:
        raise UsageError(
            f"The title, or the question {question.name}, has changed in {path} since the class was graded. "
            "Run grade-class again first."
        )
    if not os.access(path, os.W_OK):
        raise UsageError(f"The rubric is kept in {path}, which is read-only.")
    return path


def _table_of(document: Any, name: str) -> Any:
    return next(table for table in document["questions"] if table["name"] == name)


def _edit(question: Any, items: Sequence[RubricItem]) -> None:
    if "rubric" not in question and isinstance(question, Table):
        following = _take_trailing_comments(question)
        question["rubric"] = tomlkit.table()
        question["rubric"].value.body.extend(following)
    rubric = question.setdefault("rubric", {})
    if isinstance(rubric, Table) and not rubric.is_super_table():
        _edit_lines(rubric, items)
        return
    # Written in braces or with dotted keys. Each value carries the comment at the end of its line.
    old = {" ".join(text.split()): rubric[text] for text in rubric}
    for item in items:
        rubric[item.text] = _value(item, old.get(item.was or ""))
    for text in set(rubric) - {item.text for item in items}:
        del question["rubric"][text]


def _edit_lines(rubric: Table, items: Sequence[RubricItem]) -> None:
    """tomlkit cannot rename a key where it stands, so this works on the table's list of lines."""
    following, edited = _take_trailing_comments(rubric), {item.was: item for item in items}
    lines: list[Any] = []
    for key, value in rubric.value.body:
        if key is None:
            lines.append((key, value))
        elif item := edited.get(" ".join(key.key.split())):
            lines.append((key if item.text == item.was else tomlkit.key(item.text), _value(item, value)))
    lines += [(tomlkit.key(item.text), _value(item, None)) for item in items if item.was is None]
    rubric.value.body[:] = lines + following


def _take_trailing_comments(table: Table) -> list[Any]:
    """They introduce whatever comes next, so new lines go above them."""
    body, taken = table.value.body, list[Any]()
    while body and body[-1][0] is None:
        taken.insert(0, body.pop())
    return taken


def _value(item: RubricItem, old: Any) -> Any:
    value = tomlkit.item(int(item.points) if item.points.is_integer() else item.points)
    if hasattr(old, "trivia"):
        vars(value.trivia).update(vars(old.trivia))
    return value
