"""What a course's test files import."""

from pathlib import Path

from grader.cases.assertions import Function as function
from grader.cases.assertions import agrees, assert_close, expect, in_either_form, require, student
from grader.cases.axes import Canvas
from grader.cases.values import Seeded
from grader.course.code import reference
from grader.course.folder import Course
from grader.course.marks import core, corner, promise

__all__ = [
    "Canvas",
    "Seeded",
    "agrees",
    "assert_close",
    "core",
    "corner",
    "derivation_names",
    "expect",
    "function",
    "in_either_form",
    "promise",
    "reference",
    "require",
    "student",
]


def derivation_names(test_file: Path) -> list[str]:
    """Those of the course that holds this file of `tests/hidden`."""
    return list(Course(test_file.parents[2]).derivation_units)
