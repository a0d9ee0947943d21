"""Running the course's own files. They are trusted; a student's never come here."""

import builtins
import functools
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from grader.course.folder import Course
from grader.course.marks import CheckMark, mark_of
from grader.course.model import Exercise
from grader.course.reading import solution_name
from grader.engine import working_in
from grader.errors import GraderError

_SCOPE = "__derivelab_scope__"


class Scope(NamedTuple):
    """What a test or marking file can reach."""

    references: tuple[Path, ...] = ()  # the files behind `reference`
    data: Path | None = None  # the folder of the unit's data files, which is current while its code runs


@functools.cache
def load_module(
    path: Path, importer: Callable | None = None, scope: Scope | None = None, after: tuple[Path, ...] = ()
) -> ModuleType:
    """`importer` takes the place of `__import__`. The file starts with the names that those `after` bind."""
    module = ModuleType(f"derivelab_course_{len(sys.modules)}_{path.stem}")
    sys.modules[module.__name__] = module
    vars(module)[_SCOPE] = scope
    if importer:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": importer}
    data = scope.data if scope else None
    for file in (*after, path):
        # A student's answer finds the data files beside itself, and so do the course's answers.
        module.__file__ = str(data / file.name if data and not _suite_of(file) else file)
        try:
            with working_in(data):
                exec(compile(file.read_bytes(), file, "exec"), vars(module))
        except Exception as error:
            raise GraderError(f"{file} cannot be run: {type(error).__name__}: {error}") from error
    return module


def _suite_of(path: Path) -> str:
    """Empty unless it is a test file."""
    return path.parent.name if path.match("tests/hidden/*") or path.match("tests/public/*") else ""


def load_references(scope: Scope) -> ModuleType:
    return load_module(scope.references[-1], None, Scope((), scope.data), scope.references[:-1])


def with_data(folder: Path | None, function: Callable) -> Callable:
    return working_in(folder)(function) if folder else function


def scope_of(course: Course, unit: str, path: Path, exercise: Exercise | None = None) -> Scope:
    """A file sees the references of its own course, or of a later one that replaces the `exercise`."""
    data, layers = course.data_folder(unit), course.layers
    if _suite_of(path) == "public":
        return Scope((), data)
    depth = max(map(layers.depth, [path, *(course.reference_files(exercise) if exercise else ())]))
    files = [file for file in layers.versions(solution_name(unit)) if layers.depth(file) <= depth]
    return Scope(tuple(files), data)


def load_for(course: Course, exercise: Exercise, path: Path, importer: Callable | None = None) -> ModuleType:
    """A test or marking file, as it is used on this exercise."""
    return load_module(path, importer, scope_of(course, exercise.unit, path, exercise))


def checks_in(course: Course, exercise: Exercise, path: Path) -> dict[str, Any]:
    """The tests of one file that are marked as this exercise's checks, by name."""
    return {
        name: test
        for name, test in vars(load_for(course, exercise, path)).items()
        if isinstance(mark := mark_of(test), CheckMark) and mark.exercise == exercise.name
    }


def reference_function(course: Course, exercise: Exercise) -> Callable:
    scope = Scope(tuple(course.reference_files(exercise)), course.data_folder(exercise.unit))
    return with_data(scope.data, getattr(load_references(scope), exercise.name))


def marked_functions(course: Course, exercise: Exercise, *roles: str) -> list[Any]:
    """The functions in an exercise's marking file that carry one of these decorators."""
    module, data = (
        load_for(course, exercise, course.marking_file(exercise)),
        course.data_folder(exercise.unit),
    )
    return [with_data(data, item) for item in vars(module).values() if mark_of(item) in roles]


class _Reference:
    """The references of the unit whose test or marking file is asking."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        asking = sys._getframe(1).f_globals
        file = asking.get("__file__", "")
        scope = asking.get(_SCOPE) or scope_by_place(file)
        if not scope.references:
            raise GraderError(
                f"{Path(file).name} uses `reference`, which only hidden tests and marking files have"
            )
        return getattr(load_references(scope), name)


@functools.cache
def scope_by_place(file: str) -> Scope:
    """For a file that something else has loaded, as pytest does."""
    path = Path(file).resolve()
    if path.parent.parent.name == "marking":
        return scope_of(Course(path.parents[3]), path.parent.name, path)
    if _suite_of(path):
        course = Course(path.parents[2])
        if unit := course.unit_of(path):
            return scope_of(course, unit, path)
    return Scope()


reference = _Reference()
