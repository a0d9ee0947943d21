"""What Canvas, Moodle and Blackboard hand out and take back: downloads, rosters and grade sheets."""

from grader.classroom.lms import blackboard, canvas, moodle
from grader.classroom.lms.model import Lms

# Where a name or a sheet fits two, the first wins.
SYSTEMS: dict[str, Lms] = {"blackboard": blackboard, "moodle": moodle, "canvas": canvas}
