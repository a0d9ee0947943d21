"""Running the course's own files. They are trusted; a student's never come here."""

import builtins
import functools
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.course.folder import Course
from grader.course.marks import mark_of
from grader.course.model import Exercise
from grader.errors import GraderError


@functools.cache
def load_module(path: Path, importer: Callable | None = None) -> ModuleType:
    """`importer` takes the place of `__import__` in that file."""
    module = ModuleType(f"derivelab_course_{len(sys.modules)}_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    if importer:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": importer}
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except Exception as error:
        raise GraderError(f"{path} cannot be run: {type(error).__name__}: {error}") from error
    return module


def reference_function(course: Course, exercise: Exercise) -> Callable:
    return getattr(load_module(course.solution_file(exercise.unit)), exercise.name)


def marked_functions(course: Course, exercise: Exercise, *roles: str) -> list[Any]:
    """The functions in an exercise's marking file that carry one of these decorators."""
    module = load_module(course.marking_file(exercise))
    return [item for item in vars(module).values() if mark_of(item) in roles]


class _Reference:
    """The reference file of the unit whose test or marking file is asking."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(_reference_module(sys._getframe(1).f_globals.get("__file__", "")), name)


@functools.cache
def _reference_module(asking_file: str) -> ModuleType:
    path = Path(asking_file).resolve()
    if path.parent.parent.name == "marking":
        return load_module(path.parents[2] / f"{path.parent.name}.py")
    if path.parent.name == "hidden":
        course = Course(path.parents[2])
        if unit := course.unit_of(path):
            return load_module(course.solution_file(unit))
    raise GraderError(f"{path.name} uses `reference`, which only hidden tests and marking files have")


reference = _Reference()
