"""Keeping `exercises/` in step with `solutions/`, without touching a learner's work there."""

import ast
from pathlib import Path
from typing import NamedTuple

from grader.course.derivations import DERIVATIONS
from grader.course.folder import Course
from grader.course.model import Unit, derivations_name
from grader.generated import checksum, record_of, recorded_sums
from grader.messages import say
from grader.settings import Settings
from grader.storage import decode_text, write_atomically
from grader.submission.sources import Cell
from grader.submission.statements import read_statements

# A starter looks like someone's work, so the checksum of each file that was written with one is kept.
_RECORD = ".stubs.json"


class Built(NamedTuple):
    line: str  # on what was done with one file
    was_left_alone: bool = False


def build_stubs(settings: Settings) -> list[Built]:
    course = Course(settings.course)
    units = settings.units or (() if settings.exercises else _units_with_stubs(course))
    if not (units or settings.exercises):
        return [Built("The course has no exercises of its own, so there are no stubs to write.")]
    named = {
        *(course.unit(unit).name for unit in units),
        *(course.exercise(name).unit for name in settings.exercises),
    }
    return [
        _build(path, stub)
        for unit in course.unit_names
        if unit in named
        for path, stub in _stub_files(course, unit).items()
    ]


def built_files(root: Path, unit: str) -> list[Path]:
    """All that building a unit's stubs may write."""
    return [root / "exercises" / name for name in (f"{unit}.py", derivations_name(unit), _RECORD)]


def _build(path: Path, stub: str) -> Built:
    label, is_up_to_date = f"exercises/{path.name}", path.is_file() and _text(path) == stub
    if not is_up_to_date:
        if _is_someones(path):
            return Built(
                f"{label} holds someone's work and was left alone. Move it away to get fresh stubs.", True
            )
        write_atomically(path, stub)
    if holds_work(path):
        sums = _recorded(path.parent) | {path.name: checksum(stub.encode())}
        write_atomically(path.with_name(_RECORD), record_of(sums))
    return Built(f"{label} is up to date." if is_up_to_date else f"{label} was written.")


def _units_with_stubs(course: Course) -> list[str]:
    """A unit that is inherited as it is needs none in the course's own folder."""
    return [
        unit
        for unit in course.unit_names
        if course.layers.is_own(course.solution_file(unit))
        or any(course.root.glob(f"{DERIVATIONS}/{unit}/*.toml"))
        or (course.root / "exercises" / f"{unit}.py").is_file()
    ]


def out_of_step(course: Course, unit: Unit) -> list[str]:
    """The names of the unit's stub files that `grader build` would write."""
    files = _stub_files(course, unit.name) if unit.name in _units_with_stubs(course) else {}
    return [path.name for path, stub in files.items() if not _is_in_step(path, stub)]


def _is_in_step(path: Path, stub: str) -> bool:
    """A file that a learner has worked in cannot be judged, and counts as in step."""
    return path.is_file() and (_text(path) == stub or _is_someones(path))


def _is_someones(path: Path) -> bool:
    return holds_work(path) and _recorded(path.parent).get(path.name) != checksum(_text(path).encode())


def _recorded(folder: Path) -> dict[str, str]:
    return recorded_sums((folder / _RECORD).read_bytes()) if (folder / _RECORD).is_file() else {}


def holds_work(path: Path) -> bool:
    """Whether a file has anything in it that no stub without starter code could have."""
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
    files = {folder / f"{name}.py": unit.stub} if unit.exercises else {}
    if unit.derivations:
        files[folder / derivations_name(name)] = unit.derivation_stub
    return files


def _text(path: Path) -> str:
    return decode_text(path.read_bytes()).replace("\r\n", "\n")
