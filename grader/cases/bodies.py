"""Finding the code behind a check."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.cases.recording import Check
from grader.course.code import load_module
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.testing import assert_close, student

EXAMPLE_TITLE = "It gives the example in its docstring."
_FOUR_DIGITS = 5e-4


def body_of(course: Course, exercise: Exercise, check: Check) -> Callable:
    if not check.file:
        return example_body(exercise)
    test = getattr(load_module(course.root / check.file), check.test)
    return test.hypothesis.inner_test if hasattr(test, "hypothesis") else test


def example_body(exercise: Exercise) -> Callable[[], None]:
    """The docstring's `>>>` lines as a test."""

    def call(*arguments: object, **keywords: object) -> Any:
        return student(*arguments, *(keywords[name] for name in exercise.parameters[len(arguments) :]))

    def body() -> None:
        namespace = {"np": np, "array": np.array, "inf": np.inf, exercise.name: call}
        for source, shown in examples(exercise.docstring):
            if shown:
                assert_close(eval(source, namespace), eval(shown, namespace), "the result", 1.0, _FOUR_DIGITS)
            else:
                exec(source, namespace)

    return body


def examples(docstring: str) -> list[tuple[str, str]]:
    """Each `>>>` line's code, and the text under it. The doctest module is too slow to import for this."""
    found = []
    for block in f"\n{docstring}".split("\n>>> ")[1:]:
        first, *rest = block.partition("\n\n")[0].split("\n")
        source = [first, *(line[4:] for line in rest if line.startswith("... "))]
        found.append(
            ("\n".join(source), "\n".join(line for line in rest if not line.startswith("... ")).strip())
        )
    return found
