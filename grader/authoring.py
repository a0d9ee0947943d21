"""What a marking file imports."""

from collections.abc import Callable
from typing import TypeVar

from grader.course.code import reference

__all__ = ["alternative", "corner_mistake", "mistake", "reference"]
Function = TypeVar("Function", bound=Callable)


def alternative(function: Function) -> Function:
    """A right answer by another method."""
    return _with_role(function, "alternative")


def mistake(function: Function) -> Function:
    """A wrong answer. Its name is its id, and its docstring explains it to the student."""
    return _with_role(function, "mistake")


def corner_mistake(function: Function) -> Function:
    """A mistake that is right on all ordinary inputs."""
    return _with_role(function, "corner_mistake")


def _with_role(function: Function, role: str) -> Function:
    vars(function)["role"] = role
    return function
