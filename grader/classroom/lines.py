"""What a line of overrides.csv has in common with one of marks.csv: whom it names, a score and a remark."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.classroom.lms.people import Directory, fold, group_key
from grader.classroom.lms.sheets import Row, Sheet, number
from grader.classroom.students import Student
from grader.errors import suggestion


@dataclass(frozen=True)
class Named:
    students: Sequence[Student]
    doubt: str = ""  # a sentence, if the id is more than one student's
    is_group: bool = False


class ClassList:
    def __init__(self, students: Iterable[Student]) -> None:
        self.by_id = {student.person.id: student for student in students}
        self.groups: dict[str, list[Student]] = defaultdict(list)
        for student in self.by_id.values():
            if student.group:
                self.groups[student.group].append(student)
        self._directory = Directory(student.person for student in self.by_id.values())
        self._by_former_id = {
            fold(identifier): student for student in self.by_id.values() for identifier in student.former_ids
        }

    def find(self, written: str) -> Named:
        """One student by any of their ids, or else a group by its name."""
        person, doubt = self._directory.find(written)
        if person:
            return Named([self.by_id[person.id]], doubt)
        groups = [name for name in self.groups if group_key(name) == group_key(written)]
        if not doubt and len(groups) == 1:
            return Named(self.groups[groups[0]], is_group=True)
        if not doubt and (renamed := self._by_former_id.get(fold(written))):
            return Named([renamed])
        return Named([], doubt)

    def why_unknown(self, written: str) -> str:
        doubt = self.find(written).doubt
        hint = f" {doubt}" if doubt else suggestion(written, sorted([*self.by_id, *self.groups]))
        return f"there is no student {written!r}.{hint}"


def score_in(sheet: Sheet, row: Row, column: int | None, maximum: float | None) -> float:
    score = number(row[column])
    if row[column].startswith(("+", "＋")):
        raise sheet.problem(row, f"this replaces a score, and cannot add {row[column]}. Write the new score.")
    if score is None or score < 0 or (maximum is not None and score > maximum):
        limit = "of 0 or more" if maximum is None else f"from 0 to {maximum:g}"
        raise sheet.problem(row, f"the score {row[column]!r} is not a number {limit}.")
    assert column is not None
    is_split = sheet.delimiter == "," and row[column].isdecimal() and row[column + 1].isdecimal()
    if is_split and (len(row.cells) > len(sheet.header.cells) or column + 2 == len(row.cells)):
        raise sheet.problem(row, f"is the score {row[column]}.{row[column + 1]}? Write it with a point.")
    return score


def remark_in(sheet: Sheet, row: Row, column: int | None) -> str:
    # Typed by hand, a remark with commas in it seldom gets its quotes.
    spilt = row.cells[len(sheet.header.cells) :] if column == len(sheet.header.cells) - 1 else []
    return f"{sheet.delimiter} ".join(filter(None, [row[column], *spilt]))
