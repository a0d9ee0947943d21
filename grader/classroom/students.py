"""A student of a class, as known before any code runs."""

from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct

from grader.classroom.lms.downloads import Entry
from grader.classroom.lms.model import Origin
from grader.classroom.lms.people import Person


class Student(Struct, omit_defaults=True):
    person: Person
    absent: bool = False
    late: str = ""  # in words; empty when on time
    penalty: float = 0.0  # the share of the score that is lost
    notes: tuple[str, ...] = ()  # for the student
    attention: tuple[str, ...] = ()  # for the instructor
    download: str = ""  # the path of the one that held the work
    group: str = ""  # whose one submission this is; empty for individual work
    late_rule: str = ""  # the rule that cost points, as a sentence for the student
    origin: Origin = Origin()
    doubt: str = ""  # why it is not certain whose the work is, or that there is none
    former_ids: tuple[str, ...] = ()  # from the names that their files had in earlier runs, latest first
    is_kept: bool = False  # whether the marks are those of an earlier download


@dataclass
class Submission:
    student: Student
    entry: Entry | None  # None for work that was graded earlier, and is not in this download


def when(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M %Z}".strip()


def in_order(identifier: str) -> tuple[str, str]:
    return identifier.zfill(20) if identifier.isdecimal() else identifier.casefold(), identifier
