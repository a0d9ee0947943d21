"""Running the course's own files. They are trusted; a student's never come here."""

import ast
import functools
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.course.folder import Course
from grader.course.model import Exercise
from grader.errors import GraderError


@functools.cache
def load_module(path: Path, edit: Callable[[ast.Module], ast.Module] | None = None) -> ModuleType:
    module = ModuleType(f"derivelab_course_{len(sys.modules)}_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        source = path.read_bytes()
        exec(compile(edit(ast.parse(source)) if edit else source, path, "exec"), vars(module))
    except Exception as error:
        raise GraderError(f"{path} cannot be run: {type(error).__name__}: {error}") from error
    return module


def reference_function(course: Course, exercise: Exercise) -> Callable:
    if not course.has_solutions:
        raise GraderError("a public test asked for the reference, which a handout does not hold")
    return getattr(load_module(course.solution_file(exercise.unit)), exercise.name)


def marked_functions(course: Course, exercise: Exercise, *roles: str) -> list[Any]:
    """The functions in an exercise's marking file that carry one of these decorators."""
    module = load_module(course.marking_file(exercise))
    return [item for item in vars(module).values() if getattr(item, "__dict__", {}).get("role") in roles]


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
