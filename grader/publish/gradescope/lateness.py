"""How late a submission is, from Gradescope's submission_metadata.json."""

import math
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.course.assignment import Assignment
from grader.errors import GraderError


class _Dates(Struct):
    due_date: datetime | None = None


class _User(Struct):
    email: str | None = None
    sid: str | int | None = None
    name: str | None = None
    assignment: _Dates | None = None  # the student's own dates, after any extension on Gradescope


class _Metadata(Struct):
    created_at: datetime
    assignment: _Dates | None = None
    users: list[_User] = []


@dataclass(frozen=True)
class Lateness:
    penalty: float = 0.0  # the share of the score that is lost
    note: str = ""


def lateness_of(assignment: Assignment, metadata_file: Path) -> Lateness:
    """An extension counts whether the assignment file or Gradescope gives it. A group has its latest."""
    if assignment.due is None:
        return Lateness()
    try:
        metadata = msgspec.json.decode(metadata_file.read_bytes(), type=_Metadata)
    except (OSError, msgspec.DecodeError) as error:
        raise GraderError(
            f"{metadata_file.name} gives no hand-in time for the late policy: {error}"
        ) from None
    ids = [str(item) for user in metadata.users for item in (user.email, user.sid, user.name) if item]
    common = metadata.assignment and metadata.assignment.due_date
    own = [user.assignment.due_date for user in metadata.users if user.assignment]
    dates = [date for date in own if date and common and date > common]
    dates.append(assignment.extension_for(ids) or assignment.due)
    theirs = replace(assignment, due=max(dates), extensions={})
    if not (seconds := theirs.seconds_late((), metadata.created_at)):
        return Lateness()
    penalty = theirs.late_penalty((), metadata.created_at)
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    cost = f", which costs {penalty * 100:g}% of the score" if penalty else ""
    return Lateness(penalty, f"Handed in {hours} h {minutes} min late{cost}.")
