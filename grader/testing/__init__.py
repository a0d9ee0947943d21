"""What a course's test files import."""

from grader.course.code import reference
from grader.testing.assertions import Function as function
from grader.testing.assertions import agrees, assert_close, expect, require, student
from grader.testing.marks import core, corner, promise
from grader.wire.drawing import Canvas

__all__ = [
    "Canvas",
    "agrees",
    "assert_close",
    "core",
    "corner",
    "expect",
    "function",
    "promise",
    "reference",
    "require",
    "student",
]
