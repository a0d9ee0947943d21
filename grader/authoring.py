"""What a marking file imports."""

from grader.course.code import reference
from grader.course.marks import alternative, corner_mistake, mistake

__all__ = ["alternative", "corner_mistake", "mistake", "reference"]
