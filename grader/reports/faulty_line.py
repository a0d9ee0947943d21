"""The line that an answer's failures point at, and where it lies in the student's source."""

import re
from typing import NamedTuple

from grader.result import ExerciseResult

_LOCATION = re.compile(r"(?: cell (\d+))? line (\d+)$")


class FaultyLine(NamedTuple):
    place: str  # as "line 14" or "cell 3 line 2"
    row: int | None  # counts the lines of the result's `source` from 0; None for a line outside it
    code: str


def faulty_line(exercise: ExerciseResult) -> FaultyLine | None:
    failure = next((item for item in exercise.failures if item.line), None)
    if failure is None or failure.line is None:
        return None
    place = f"cell {failure.cell} line {failure.line}" if failure.cell else f"line {failure.line}"
    found, row = _LOCATION.search(exercise.location), failure.line - first_line(exercise)
    cell = int(found[1]) if found and found[1] else None
    is_inside = cell == failure.cell and 0 <= row <= exercise.source.count("\n")
    return FaultyLine(place, row if is_inside else None, failure.code)


def first_line(exercise: ExerciseResult) -> int:
    """The number of the first line of the result's `source`. An older result has only its location."""
    found = _LOCATION.search(exercise.location)
    return exercise.source_line or (int(found[2]) if found else 1)


def place_to_fix(exercise: ExerciseResult) -> str:
    """The answer's location, moved to its faulty line where that is known."""
    faulty = faulty_line(exercise)
    return _LOCATION.sub(f" {faulty.place}", exercise.location) if faulty else exercise.location
