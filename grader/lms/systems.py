"""The supported systems. Where a name or a sheet fits two, the first wins."""

from grader.lms import blackboard, canvas, moodle
from grader.lms.model import Lms

SYSTEMS: dict[str, Lms] = {"blackboard": blackboard, "moodle": moodle, "canvas": canvas}
