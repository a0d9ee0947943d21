"""The code behind a check: a test function, or the example in a docstring."""

import builtins
import contextlib
import re
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from grader.cases.assertions import assert_close, student
from grader.cases.comparison import FLOOR
from grader.cases.model import Check
from grader.course.code import load_for, with_data
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.course.names import scan
from grader.errors import GraderError

_FOUR_DIGITS = 5e-4
# The lines that round a variable for doctest, which compares text.
_ROUNDINGS = (
    r"round\(float\((?P<name>\w+)\)(, (?P<decimals>\d+))?\)",
    r"\(?np\.round\((?P<name>\w+), (?P<decimals>\d+)\)( \+ 0\.0\))?\.tolist\(\)",
    r"tuple\(np\.round\((\w+), (?P<decimals>\d+)\)\.tolist\(\) for \1 in (?P<name>\w+)\)",
)


def body_of(course: Course, exercise: Exercise, check: Check) -> Callable:
    if not check.file:
        return example_body(course, exercise)
    files = course.check_files(exercise, check.file.split("/")[1])
    path = files[0].with_name(check.file.rpartition("/")[2]) if files else course.root / check.file
    return with_data(course.data_folder(exercise.unit), _test_function(course, exercise, path, check.test))


def _test_function(course: Course, exercise: Exercise, path: Path, name: str) -> Callable:
    with contextlib.suppress(GraderError):
        namespace = vars(load_for(course, exercise, path, _import_without_hypothesis))
        if isinstance(body := namespace.get(name), FunctionType):
            used = [namespace.get(name) for name in scan(body.__code__).uses]
            if not any(isinstance(value, _Inert) for value in used):
                return body
    return undecorated(getattr(load_for(course, exercise, path), name))


def undecorated(test: Any) -> Callable:
    return test.hypothesis.inner_test if hasattr(test, "hypothesis") else test


def _import_without_hypothesis(name: str, *more: Any) -> Any:
    """Recorded cases need no strategy, and Hypothesis takes longer to import than a check to run."""
    if name.partition(".")[0] == "hypothesis" or name == "grader.testing.strategies":
        return _Inert()
    return builtins.__import__(name, *more)


class _Inert:
    """Stands for anything from Hypothesis. Its decorators leave a test as it is."""

    def __getattr__(self, name: str) -> Any:
        if name in ("given", "example", "settings", "seed"):
            return lambda *_, **__: lambda test: test
        return self

    def __call__(self, *_: object, **__: object) -> "_Inert":
        return self

    __or__ = __call__


def example_body(course: Course, exercise: Exercise) -> Callable[[], None]:
    """The docstring's `>>>` lines as a test. They may use the code that the unit gives to students."""
    unit, data = course.unit(exercise.unit), course.data_folder(exercise.unit)
    names = {"__name__": __name__, "__file__": str((data or course.root) / f"{unit.name}.py")}

    def body() -> None:
        namespace = {
            **names,
            "np": np,
            "array": np.array,
            "inf": np.inf,
            exercise.name: with_keywords(exercise),
        }
        if unit.has_given_code:
            exec(unit.preamble, namespace)
        for source, shown in examples(exercise.docstring):
            if shown:
                bare, scale = _unrounded(source)
                assert_close(eval(bare, namespace), eval(shown, namespace), "the result", scale, _FOUR_DIGITS)
            else:
                exec(source, namespace)

    return with_data(data, body)


def _unrounded(source: str) -> tuple[str, float]:
    """What a line rounds, and a scale that allows for the rounding. A wrong result may not bear rounding."""
    for pattern in _ROUNDINGS:
        if found := re.fullmatch(pattern, source.partition("#")[0].strip()):
            return found["name"], max(1.0, 0.5 * 10.0 ** -int(found["decimals"] or 0) / FLOOR)
    return source, 1.0


def with_keywords(exercise: Exercise) -> Callable:
    """`student`, taking the exercise's parameters by name too."""

    def call(*arguments: object, **keywords: object) -> Any:
        later = exercise.parameters[len(arguments) :]
        return student(*arguments, *(keywords[name] for name in later if name in keywords))

    return call


def examples(docstring: str) -> list[tuple[str, str]]:
    """Each `>>>` line's code, and the text under it. The doctest module is too slow to import for this."""
    found = []
    for block in f"\n{docstring}".split("\n>>> ")[1:]:
        first, *rest = block.partition("\n\n")[0].split("\n")
        source = [first, *(line[4:] for line in rest if line.startswith("... "))]
        shown = [line for line in rest if not line.startswith("... ")]
        found.append(("\n".join(source), "\n".join(shown).strip()))
    return found
