"""The instructor's own scores, from overrides.csv."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from grader.classroom.lms.people import Directory, Person
from grader.classroom.lms.sheets import Row, Sheet, number, read_sheet
from grader.errors import suggestion

COLUMNS = ("student", "exercise", "score", "reason")
TOTAL = "total"


class Override(Struct, frozen=True):
    score: float
    reason: str
    out_of: float = 0.0  # the points when it was written
    attention: tuple[str, ...] = ()


Overrides = dict[str, Override]  # one student's, by exercise or TOTAL


def read_overrides(
    path: Path,
    people: Sequence[Person],
    points: Mapping[str, float],
    earlier_points: Mapping[str, float],
    earlier: Mapping[str, Overrides],
) -> dict[str, Overrides]:
    """By student id. The last two arguments are from the last run, and show where points have changed."""
    if not path.exists():
        return {}
    sheet = read_sheet(
        path, lambda row, _: set(COLUMNS[:3]) <= set(row.keys), ", ".join(COLUMNS), may_be_blank=True
    )
    student_at, exercise_at, score_at, reason_at = map(sheet.column, COLUMNS)
    directory = Directory(people)
    exercises = {name.casefold(): name for name in [TOTAL, *points]}
    worth = {TOTAL: round(sum(points.values()), 4), **points}
    was_worth = {TOTAL: round(sum(earlier_points.values()), 4), **earlier_points}
    found: dict[str, Overrides] = {}
    lines: dict[tuple[str, str], int] = {}
    for row in sheet.body:
        written = row[student_at]
        person, doubt = directory.find(written)
        if person is None and written.startswith("#"):
            continue
        if person is None:
            hint = f" {doubt}" if doubt else suggestion(written, sorted(item.id for item in people))
            raise sheet.problem(row, f"there is no student {written!r}.{hint}")
        exercise = exercises.get(row[exercise_at].casefold())
        if exercise is None:
            hint = suggestion(row[exercise_at], list(exercises.values()))
            hint = hint or f" For the whole score, write {TOTAL}."
            raise sheet.problem(row, f"this assignment has no exercise {row[exercise_at]!r}.{hint}")
        if worth[exercise] == 0:
            continue  # a dropped exercise counts for nobody
        score, reason = _score(sheet, row, score_at, points.get(exercise)), _reason(sheet, row, reason_at)
        old = earlier.get(person.id, {}).get(exercise)
        out_of = _out_of(score, reason, old, was_worth.get(exercise, 0), worth[exercise])
        attention = []
        if doubt:
            attention.append(f"Given the override on line {row.line} of {path.name}. {doubt}")
        if out_of != worth[exercise]:
            attention.append(
                f"The override of {exercise} was {score:g} out of {out_of:g}, and now counts as {score:g} "
                f"out of {worth[exercise]:g}. Change its score or reason on line {row.line} of {path.name}."
            )
        override = Override(score, reason, out_of, tuple(attention))
        first = found.setdefault(person.id, {}).setdefault(exercise, override)
        line = lines.setdefault((person.id, exercise), row.line)
        if (first.score, first.reason) != (score, reason):
            raise sheet.problem(
                row, f"line {line} already overrides {exercise} for {written}. Keep one of them."
            )
    return found


def _out_of(score: float, reason: str, old: Override | None, was_worth: float, worth: float) -> float:
    """The points that the instructor had in mind. Whoever edits a line has seen the present ones."""
    if old:
        return old.out_of if (old.score, old.reason) == (score, reason) else worth
    return was_worth if was_worth and score <= was_worth else worth


def _score(sheet: Sheet, row: Row, column: int | None, maximum: float | None) -> float:
    score = number(row[column])
    if row[column].startswith(("+", "＋")):
        raise sheet.problem(
            row, f"an override replaces a score, and cannot add {row[column]}. Write the new score."
        )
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
