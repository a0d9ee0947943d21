"""What each LMS's module says of a download's names and of a sheet."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from msgspec import Struct

from grader.classroom.lms.people import Person
from grader.classroom.lms.sheets import Row, Sheet

ReadReceipt = Callable[[str], bytes]  # the download's entry of this name, or nothing if it is large


class Label(Struct):
    """Whose an entry of a download is."""

    person: Person
    file: str | None  # the student's own name for it; None for the LMS's receipt
    feedback_name: str = ""  # under which the LMS would take a page back for this entry
    upload: str = ""  # the LMS's number for the file


class Origin(Struct, frozen=True, omit_defaults=True):
    """How a student's work came in, which decides how a page can go back."""

    system: str = ""  # an LMS's name, or "plain"; empty in folders from before this was kept
    feedback_name: str = ""
    names_group: bool = False  # the entry bears the group's name
    is_copy: bool = False  # the LMS repeated the group's work under this member's name
    sender: str = ""  # the id of the member who handed it in, if that is somebody else


class Status(Struct):
    """What a sheet says of one student's submission."""

    text: str = ""
    is_late: bool | None = None  # None where it does not say
    is_draft: bool = False
    extension: str = ""  # its end, as written


@dataclass
class Layout:
    """Where a sheet keeps what."""

    students: list[tuple[Row, str]]  # each student's row and id
    names: list[int] = field(default_factory=list)
    grades: dict[int, tuple[str, str]] = field(default_factory=dict)  # a column's title and its points
    handed_in: int | None = None
    group: int | None = None
    comment: int | None = None
    status: Callable[[Row], Status] = lambda row: Status()
    is_locked: Callable[[Row], bool] = lambda row: False


class Lms(Protocol):
    HEADER: str

    def labels(
        self, names: Sequence[str], read: ReadReceipt, groups: Collection[str]
    ) -> dict[str, Label]: ...
    def is_header(self, row: Row, below: Row) -> bool: ...
    def layout(self, sheet: Sheet) -> Layout: ...
