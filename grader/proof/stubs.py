"""Keeping `exercises/` in step with `solutions/`, without touching a learner's work there."""

import ast
from pathlib import Path

from grader.course.folder import Course
from grader.course.model import Unit, derivations_name
from grader.messages import say
from grader.settings import Settings
from grader.storage import decode_text, write_atomically
from grader.submission.sources import Cell
from grader.submission.statements import read_statements


def build_stubs(settings: Settings) -> list[str]:
    """A line for each file on what was done."""
    course, lines = Course(settings.course), []
    units = settings.units or (() if settings.exercises else course.unit_names)
    for name in dict.fromkeys(item.unit for item in course.select(units, settings.exercises)):
        for path, stub in _stub_files(course, name).items():
            label = f"exercises/{path.name}"
            if holds_work(path):
                lines.append(
                    f"{label} holds someone's work and was left alone. Move it away to get fresh stubs."
                )
            elif _is_in_step(path, stub):
                lines.append(f"{label} is up to date.")
            else:
                write_atomically(path, stub)
                lines.append(f"{label} was written.")
    return lines


def out_of_step(course: Course, unit: Unit) -> list[str]:
    """The names of the unit's stub files that `grader build` would write."""
    return [path.name for path, stub in _stub_files(course, unit.name).items() if not _is_in_step(path, stub)]


def _is_in_step(path: Path, stub: str) -> bool:
    """A file that a learner has worked in cannot be judged, and counts as in step."""
    return path.is_file() and (_text(path) == stub or holds_work(path))


def holds_work(path: Path) -> bool:
    """Whether a file has anything in it that no generated stub could have."""
    if not path.is_file():
        return False
    text = _text(path)
    if path.suffix == ".md":
        return _holds_writing(text)
    statements, magics = read_statements(Cell(path.name, text))
    for item in statements:
        is_heading = isinstance(item.node, ast.Expr | ast.Assign | ast.AnnAssign) and "(" not in item.text
        is_docstring = item is statements[0] and isinstance(getattr(item.node, "value", None), ast.Constant)
        is_alias = is_heading and all(name[0].isupper() for name in item.binds) and item.uses and item.binds
        is_stub = item.is_stub and item.text.endswith("NotImplementedError")
        if not (item.is_import or is_docstring or is_alias or is_stub):
            return True
    return bool(magics) or any(line.lstrip().startswith("#") for line in text.split("\n"))


def _holds_writing(text: str) -> bool:
    opening = say("derivations_file", title="").split("\n")
    return not all(line in opening or line.startswith(("# ", "## ", ">")) for line in text.split("\n"))


def _stub_files(course: Course, name: str) -> dict[Path, str]:
    unit, folder = course.unit(name, derivations=True), course.root / "exercises"
    files = {folder / f"{name}.py": unit.stub}
    if unit.derivations:
        files[folder / derivations_name(name)] = unit.derivation_stub
    return files


def _text(path: Path) -> str:
    return decode_text(path.read_bytes()).replace("\r\n", "\n")
