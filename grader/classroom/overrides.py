"""The instructor's own scores, from overrides.csv."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from grader.classroom.lms.people import Person, fold
from grader.classroom.lms.sheets import Row, Sheet, number, read_sheet
from grader.errors import suggestion

COLUMNS = ("student", "exercise", "score", "reason")
TOTAL = "total"


class Override(Struct, frozen=True):
    score: float
    reason: str


Overrides = dict[str, Override]  # one student's, by exercise or TOTAL


def read_overrides(path: Path, people: Sequence[Person], points: Mapping[str, float]) -> dict[str, Overrides]:
    """By student id."""
    if not path.exists():
        return {}
    sheet = read_sheet(
        path, lambda row, _: set(COLUMNS[:3]) <= set(row.keys), ", ".join(COLUMNS), may_be_blank=True
    )
    student_at, exercise_at, score_at, reason_at = map(sheet.column, COLUMNS)
    ids, owners = {person.id for person in people}, defaultdict(set)
    for person in people:
        for alias in person.ids:
            owners[fold(alias)].add(person.id)
    exercises = {name.casefold(): name for name in [TOTAL, *points]}
    found: dict[str, Overrides] = {}
    lines: dict[tuple[str, str], int] = {}
    for row in sheet.body:
        written = row[student_at]
        if written.startswith("#") and written not in ids:
            continue
        fitting = [written] if written in ids else sorted(owners[fold(written)])
        if not fitting:
            raise sheet.problem(row, f"there is no student {written!r}.{suggestion(written, sorted(ids))}")
        if len(fitting) > 1:
            choices = " or ".join(fitting)
            raise sheet.problem(row, f"there is no single student {written!r}. It could be {choices}.")
        exercise = exercises.get(row[exercise_at].casefold())
        if exercise is None:
            hint = (
                suggestion(row[exercise_at], list(exercises.values()))
                or f" For the whole score, write {TOTAL}."
            )
            raise sheet.problem(row, f"this assignment has no exercise {row[exercise_at]!r}.{hint}")
        override = Override(
            _score(sheet, row, score_at, points.get(exercise)), _reason(sheet, row, reason_at)
        )
        first = lines.setdefault((fitting[0], exercise), row.line)
        if found.setdefault(fitting[0], {}).setdefault(exercise, override) != override:
            raise sheet.problem(
                row, f"line {first} already overrides {exercise} for {written}. Keep one of them."
            )
    return found


def _score(sheet: Sheet, row: Row, column: int | None, maximum: float | None) -> float:
    score = number(row[column])
    if score is None or score < 0 or (maximum is not None and score > maximum):
        limit = "of 0 or more" if maximum is None else f"from 0 to {maximum:g}"
        raise sheet.problem(row, f"the score {row[column]!r} is not a number {limit}.")
    assert column is not None
    is_split = sheet.delimiter == "," and row[column].isdecimal() and row[column + 1].isdecimal()
    if is_split and (len(row.cells) > len(sheet.header.cells) or column + 2 == len(row.cells)):
        raise sheet.problem(row, f"is the score {row[column]}.{row[column + 1]}? Write it with a point.")
    return score


def _reason(sheet: Sheet, row: Row, column: int | None) -> str:
    # Typed by hand, a reason with commas in it seldom gets its quotes.
    spilt = row.cells[len(sheet.header.cells) :] if column == len(sheet.header.cells) - 1 else []
    return f"{sheet.delimiter} ".join(filter(None, [row[column], *spilt]))
