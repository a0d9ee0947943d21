"""Keeping `exercises/` in step with `solutions/`, without touching a learner's work there."""

import ast
from pathlib import Path

from grader.course.folder import Course
from grader.course.model import Unit
from grader.settings import Settings
from grader.storage import decode_text, write_atomically
from grader.submission.sources import Cell
from grader.submission.statements import read_statements


def build_stubs(settings: Settings) -> list[str]:
    """A line for each unit on what was done."""
    course, lines = Course(settings.course), []
    for name in dict.fromkeys(item.unit for item in course.select(settings.units, settings.exercises)):
        unit, label = course.unit(name), f"exercises/{name}.py"
        if holds_work(_path(course, unit)):
            lines.append(f"{label} holds someone's work and was left alone. Move it away to get fresh stubs.")
        elif is_in_step(course, unit):
            lines.append(f"{label} is up to date.")
        else:
            write_atomically(_path(course, unit), unit.stub)
            lines.append(f"{label} was written.")
    return lines


def is_in_step(course: Course, unit: Unit) -> bool:
    """A file that a learner has worked in cannot be judged, and counts as in step."""
    path = _path(course, unit)
    return path.is_file() and (_text(path) == unit.stub or holds_work(path))


def holds_work(path: Path) -> bool:
    """Whether a file has anything in it that no generated stub could have."""
    if not path.is_file():
        return False
    text = _text(path)
    statements, magics = read_statements(Cell(path.name, text))
    for item in statements:
        is_heading = isinstance(item.node, ast.Expr | ast.Assign | ast.AnnAssign) and "(" not in item.text
        is_docstring = item is statements[0] and isinstance(getattr(item.node, "value", None), ast.Constant)
        is_alias = is_heading and all(name[0].isupper() for name in item.binds) and item.uses and item.binds
        is_stub = item.is_stub and item.text.endswith("NotImplementedError")
        if not (item.is_import or is_docstring or is_alias or is_stub):
            return True
    return bool(magics) or any(line.lstrip().startswith("#") for line in text.split("\n"))


def _path(course: Course, unit: Unit) -> Path:
    return course.root / "exercises" / f"{unit.name}.py"


def _text(path: Path) -> str:
    return decode_text(path.read_bytes()).replace("\r\n", "\n")
