"""What a course's test files import."""

from grader.course.code import reference
from grader.testing.assertions import Function as function
from grader.testing.assertions import agrees, assert_close, expect, in_either_form, require, student
from grader.testing.marks import core, corner, promise
from grader.wire.drawing import Canvas
from grader.wire.values import Seeded

__all__ = [
    "Canvas",
    "Seeded",
    "agrees",
    "assert_close",
    "core",
    "corner",
    "expect",
    "function",
    "in_either_form",
    "promise",
    "reference",
    "require",
    "student",
]
