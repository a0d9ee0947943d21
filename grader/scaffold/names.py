"""Which names a new unit or exercise may have."""

import builtins
import keyword
import re
import sys
from collections.abc import Iterable

from grader.course.folder import Course
from grader.course.libraries import ALWAYS_ALLOWED
from grader.course.names import scan
from grader.course.reading import read_references
from grader.errors import UsageError
from grader.scaffold.changes import template

_LONGEST = 60
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*")
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # no file can have these on Windows
# A course's other files and pages have these names.
_RESERVED_UNITS = ("derivations", "figures", "glossary", "index", "maths", "questions", "reference")
# A student's UNIT.py would hide such a module from NumPy too. NumPy has no need of `statistics`.
_MODULES = {*sys.stdlib_module_names, *ALWAYS_ALLOWED, "grader"} - {"statistics"}


def check_spelling(name: str, kind: str) -> None:
    if not _NAME.fullmatch(name) or len(name) > _LONGEST:
        raise UsageError(
            f"{name[:80]!r} cannot name {kind}. Start with a letter, and use at most {_LONGEST} English "
            "letters and digits, with single underscores between words."
        )
    if keyword.iskeyword(name):
        raise UsageError(f"{name} cannot name {kind}: it is a keyword of Python.")
    if _DEVICES.fullmatch(name):
        raise UsageError(f"{name} cannot name {kind}: Windows allows no file of that name.")


def check_new_unit(course: Course, unit: str) -> None:
    check_spelling(unit, "a unit")
    if unit.lower() in _RESERVED_UNITS or unit.lower().endswith("_derivations"):
        raise UsageError(f"{unit} cannot name a unit: a course uses that name for other files.")
    if unit.lower() in _MODULES:
        raise UsageError(f"{unit} cannot name a unit: {unit}.py would hide the Python module of that name.")
    _require_free(course, unit)
    for path in sorted(course.root.glob(f"tests/*/test_{unit}*.py")):
        owner = course.unit_of(path)
        if owner and len(owner) < len(unit) and f"{path.stem}_".startswith(f"test_{unit}_"):
            raise UsageError(f"A unit {unit} would take {path} from the unit {owner}. Choose another name.")


def check_new_exercise(course: Course, unit: str, name: str, is_function: bool) -> None:
    check_spelling(name, "an exercise")
    if name.lower() == unit.lower():
        raise UsageError("An exercise needs another name than its unit, since commands take either.")
    _require_free(course, name)
    if not is_function:
        return
    if hasattr(builtins, name):
        raise UsageError(f"{name} cannot name an exercise: it would hide Python's own {name}.")
    if name in names_bound(template("marking", name=name)):
        raise UsageError(f"{name} cannot name an exercise: its marking file uses that name.")
    for file in read_references(course.layers, unit) if unit in begun_units(course) else ():
        if name in names_bound("\n".join(file.lines)):
            raise UsageError(f"{name} already means something else in {file.path}. Choose another name.")


def begun_units(course: Course) -> list[str]:
    """An author may have listed others in course.toml ahead of their files."""
    return [unit for unit in course.unit_names if course.solution_file(unit).is_file()]


def names_bound(source: str) -> set[str]:
    return scan(compile(source, "<course>", "exec")).binds


def _require_free(course: Course, name: str) -> None:
    """Capitals do not count, since file names differ by them only on some systems."""
    for taken, meaning in _names_in(course):
        if taken.lower() == name.lower():
            raise UsageError(f"The name {name} is taken: {taken} is {meaning}. Choose another.")


def _names_in(course: Course) -> Iterable[tuple[str, str]]:
    yield from ((name, "a unit") for name in course.unit_names)
    for unit in map(course.unit, begun_units(course)):
        yield from ((item.name, f"an exercise of {unit.name}") for item in unit.exercises)
    yield from ((name, f"a derivation of {unit}") for name, unit in course.derivation_units.items())
