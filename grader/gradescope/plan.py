"""What the zip tells the autograder, as `autograder.json`."""

from typing import Literal

from msgspec import Struct

from grader.course.assignment import Assignment

FORMAT = 1
PLAN_FILE = "autograder.json"
Visibility = Literal["visible", "after_due_date", "after_published"]


class Plan(Struct, frozen=True):
    format: int
    assignment: Assignment  # with no course: that lies beside this file
    visibility: Visibility
