"""What each LMS's module says of a download's names and of a sheet."""

from collections.abc import Callable, Sequence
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
    status: Callable[[Row], Status] = lambda row: Status()
    is_locked: Callable[[Row], bool] = lambda row: False


class Lms(Protocol):
    HEADER: str

    def labels(self, names: Sequence[str], read: ReadReceipt) -> dict[str, Label]: ...
    def is_header(self, row: Row, below: Row) -> bool: ...
    def layout(self, sheet: Sheet) -> Layout: ...
