"""The line that an answer's failures point at, and where it lies in the student's source."""

import re
from typing import NamedTuple

from grader.result import ExerciseResult, Helper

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
    row = failure.line - first_line(exercise)
    is_inside = _cell_of(exercise.location) == failure.cell and 0 <= row <= exercise.source.count("\n")
    return FaultyLine(place, row if is_inside else None, failure.code)


def faulty_row(exercise: ExerciseResult, helper: Helper) -> int | None:
    """The faulty line within a helper's source, from 0. It is always in the function's own file."""
    failure = next((item for item in exercise.failures if item.line), None)
    if failure is None or failure.line is None:
        return None
    is_same_file = _LOCATION.sub("", helper.location) == _LOCATION.sub("", exercise.location)
    row = failure.line - helper.line
    is_inside = _cell_of(helper.location) == failure.cell and 0 <= row <= helper.source.count("\n")
    return row if is_same_file and is_inside else None


def first_line(exercise: ExerciseResult) -> int:
    """The number of the first line of the result's `source`. An older result has only its location."""
    found = _LOCATION.search(exercise.location)
    return exercise.source_line or (int(found[2]) if found else 1)


def place_to_fix(exercise: ExerciseResult) -> str:
    """The answer's location, moved to its faulty line where that is known."""
    faulty = faulty_line(exercise)
    return _LOCATION.sub(f" {faulty.place}", exercise.location) if faulty else exercise.location


def _cell_of(location: str) -> int | None:
    found = _LOCATION.search(location)
    return int(found[1]) if found and found[1] else None
