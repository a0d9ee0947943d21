"""What a marking file imports."""

from grader.course.code import reference
from grader.course.factors import Factor, factors
from grader.course.marks import alternative, convention, corner_mistake, earns, mistake, variants

__all__ = [
    "Factor",
    "alternative",
    "convention",
    "corner_mistake",
    "earns",
    "factors",
    "mistake",
    "reference",
    "variants",
]
