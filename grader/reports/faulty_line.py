"""The line that a function's failures point at, found in the student's source."""

import re
from typing import NamedTuple

from grader.result import ExerciseResult

_LOCATION = re.compile(r"(?: cell (\d+))? line (\d+)$")


class FaultyLine(NamedTuple):
    place: str  # as "line 14" or "cell 3 line 2"
    row: int | None  # counts the lines of the result's `source` from 0; None for a line outside it
    text: str


def faulty_line(exercise: ExerciseResult) -> FaultyLine | None:
    failure = next((item for item in exercise.failures if item.line), None)
    if failure is None or failure.line is None:
        return None
    place = f"cell {failure.cell} line {failure.line}" if failure.cell else f"line {failure.line}"
    cell, first = start_of(exercise.location)
    row, lines = failure.line - first, re.split(r"\r\n?|\n", exercise.source)
    if exercise.source and cell == failure.cell and 0 <= row < len(lines):
        return FaultyLine(place, row, lines[row])
    return FaultyLine(place, None, "")


def start_of(location: str) -> tuple[int | None, int]:
    """The cell, if there is one, and the line."""
    found = _LOCATION.search(location)
    if not found:
        return None, 1
    return int(found[1]) if found[1] else None, int(found[2])


def place_to_fix(exercise: ExerciseResult) -> str:
    """The answer's location, moved to its faulty line where that lies in it."""
    faulty = faulty_line(exercise)
    if faulty is None or (exercise.kind == "function" and faulty.row is None):
        return exercise.location
    return _LOCATION.sub(f" {faulty.place}", exercise.location)
