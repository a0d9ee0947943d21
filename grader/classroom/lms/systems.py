"""The supported systems. Where a name or a sheet fits two, the first wins."""

from grader.classroom.lms import blackboard, canvas, moodle
from grader.classroom.lms.model import Lms

SYSTEMS: dict[str, Lms] = {"blackboard": blackboard, "moodle": moodle, "canvas": canvas}
