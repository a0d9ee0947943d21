"""`grader export`: writing a class's grades into the sheet that came from its LMS."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct

from grader.classroom.folder import ClassFolder, ClassRecord, short_hash
from grader.classroom.graded import open_class
from grader.classroom.lms import SYSTEMS, moodle
from grader.classroom.lms.matching import match
from grader.classroom.lms.model import Layout
from grader.classroom.lms.people import Person
from grader.classroom.lms.rosters import Roster, roster_in
from grader.classroom.lms.sheets import Sheet, key, number, read_sheet, write_sheet
from grader.errors import UsageError

_EXCUSED = ("ex", "excused", "exempt")
_NO_GRADE = ("", "-", "needs grading", "needs marking", "in progress")  # Blackboard's words for none
_COLUMNS_SHOWN = 12
_ZEROS = "Given zero: no submission"
_UNKNOWN = "Not in the sheet, so not exported"
_UNCERTAIN = "Not exported: it is not certain whose row to fill"


class Grade(Struct):
    person: Person
    score: float | None  # None where the grader failed
    absent: bool = False


@dataclass
class Filled:
    column: str
    points: float = 0.0
    count: int = 0
    notes: list[str] = field(default_factory=list)
    lists: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # students, by heading


@dataclass(frozen=True)
class Target:
    system: str
    template: Path
    column: str | None = None
    points: float | None = None  # in place of those that the sheet states
    missing_as_zero: bool = False


def export(root: Path, target: Target, out: Path) -> Filled:
    folder = ClassFolder(root)
    if folder.read_record() is None:
        raise UsageError(f"{root} holds no graded class. Give the folder that was grade-class's --out.")
    if out.resolve() in (path.resolve() for path in (target.template, folder.overrides, folder.gradebook)):
        raise UsageError(f"--out would overwrite {out}. Choose another name.")
    if out.is_dir():
        raise UsageError(f"--out {out} is a folder, not a file.")
    with open_class(root) as graded:
        record, overrides = graded.record, graded.overrides
        grades = [Grade(mark.student.person, mark.score, mark.is_missing) for mark in graded.marks()]
    lms = SYSTEMS[target.system]
    sheet = read_sheet(target.template, lms.is_header, lms.HEADER)
    filled = _fill(sheet, lms.layout(sheet), target, grades, record)
    for identifier, own in overrides.items():
        for note in (note for override in own.values() for note in override.attention):
            filled.lists["Overrides to check"].append(f"{identifier}: {note}")
    if any(grade.score != record.scores.get(grade.person.id) for grade in grades):
        filled.notes.append(
            "overrides.csv has changed, and the sheet follows it. Run grade-class to update the reports."
        )
    if folder.gradebook.exists() and short_hash(folder.gradebook.read_bytes()) != record.gradebook:
        filled.notes.append(
            "gradebook.csv was edited, but is never read. Put changed scores in overrides.csv."
        )
    write_sheet(out, sheet.to_bytes())
    return filled


def _fill(
    sheet: Sheet, layout: Layout, target: Target, grades: Sequence[Grade], record: ClassRecord
) -> Filled:
    max_score = sum(record.all_points.values())
    column = _column(sheet, layout, target, record.title)
    stated = layout.grades.get(column, ("", ""))[1]
    roster = roster_in(sheet, layout, target.system)
    filled = Filled(sheet.header[column], target.points or _points(sheet, column, stated) or max_score)
    filled.notes += roster.warnings + _upload_warnings(sheet, target.system)
    if not target.points and not stated:
        filled.notes.append("The sheet states no points, so scores are not scaled. --points N scales them.")
    found, doubted = _place(grades, roster, sheet, filled)

    labels = {person.id: person.label for person in roster.people}
    has_decimal_comma = re.search(r",\d\d?$", stated)
    written = {}
    for row, identifier in layout.students:
        grade, label, cell = found.get(identifier), labels[identifier], row[column]
        is_missing = grade is None
        is_empty = cell.casefold() in _NO_GRADE
        score = 0.0 if grade is None else grade.score
        if cell.casefold() in _EXCUSED or layout.is_locked(row):
            filled.lists["Left as it was: excused or locked in the sheet"].append(label)
        elif is_missing and identifier in doubted:
            filled.lists["Left as it was: a submission that was not exported may be theirs"].append(label)
        elif is_missing and (cell or not target.missing_as_zero):
            filled.lists["Left as it was: no submission"].append(label)
        elif score is None:
            filled.lists["Left as it was: the grader failed; run grade-class again"].append(label)
        elif not is_empty and number(cell) is None:
            filled.lists["Left as it was: not a number; empty the cell to replace it"].append(
                f"{label}: {cell}"
            )
        else:
            text = f"{score * filled.points / max_score:.2f}".rstrip("0").rstrip(".")
            if not is_empty and number(cell) != float(text):
                filled.lists["An earlier grade was replaced"].append(f"{label}: {cell} -> {text}")
            if is_missing:
                filled.lists[_ZEROS].append(label)
            sheet.put(row, column, text.replace(".", ",") if has_decimal_comma else text)
            written[label] = float(text)
    filled.count = len(written)
    if _ZEROS in filled.lists and (_UNKNOWN in filled.lists or _UNCERTAIN in filled.lists):
        filled.notes.append("Work that was not exported may belong to a student who was given zero.")
    if target.system == "moodle":
        filled.notes += moodle.import_warnings(sheet, number(stated), written)
    return filled


def _place(
    grades: Sequence[Grade], roster: Roster, sheet: Sheet, filled: Filled
) -> tuple[dict[str, Grade], set[str]]:
    """The grades by the sheet's ids, and the ids of those whose grade may be among the rest."""
    found, doubts = {}, []
    doubted: set[str] = set()
    present = [grade for grade in grades if not grade.absent]
    absent = [grade.person for grade in grades if grade.absent]
    matches = match([grade.person for grade in present], roster.people, classmates=absent)
    for grade, item in zip(present, matches, strict=True):
        line = f"{grade.person.label}: {item.note}" if item.note else grade.person.label
        found.update({roster.people[position].id: grade for position in item.found})
        doubted.update(roster.people[position].id for position in item.doubted)
        if item.doubted:
            doubts.append(line)
            filled.lists[_UNCERTAIN].append(line)
        elif not item.found:
            filled.lists[_UNKNOWN].append(line)
        elif item.note:
            filled.lists["Exported, but not proved by id and name together; check these"].append(line)
    if not found:
        cause = next(iter(roster.warnings + doubts), "Is it this assignment's sheet?")
        example = (present or grades)[0].person.id
        raise UsageError(
            f"Nobody in {sheet.path} is known to be in this class, whose ids look like {example}. {cause}"
        )
    return found, doubted


def _column(sheet: Sheet, layout: Layout, target: Target, title: str) -> int:
    asked = target.column
    exact = [column for column, found in enumerate(sheet.header.keys) if asked and found == key(asked)]
    named = exact or [
        column for column, (name, _) in layout.grades.items() if key(name) == key(asked or title)
    ]
    if len(named) == 1:
        return named[0]
    if not layout.grades:
        raise UsageError(
            f"{sheet.path} has no assignment's column. Create the assignment, and download it again."
        )
    if not asked and len(layout.grades) == 1:
        column = next(iter(layout.grades))
        # Moodle's worksheet is one assignment's, and does not give its title.
        if target.system == "moodle" or all(
            row[column].casefold() in _NO_GRADE for row, _ in layout.students
        ):
            return column
        raise UsageError(
            f"The only column in {sheet.path}, {sheet.header[column]!r}, holds grades and does not have this "
            "assignment's title. To fill it all the same, name it with --column."
        )
    choices = [repr(sheet.header[column]) for column in named or layout.grades]
    if len(choices) > _COLUMNS_SHOWN:
        choices[_COLUMNS_SHOWN:] = ["..."]
    problem = f"no single column {asked!r}" if asked else "several assignments"
    raise UsageError(f"{sheet.path} has {problem}. Choose one with --column: {', '.join(choices)}.")


def _points(sheet: Sheet, column: int, stated: str) -> float | None:
    points = number(stated)
    if stated and (not points or points < 0 or re.fullmatch(r"[1-9]\d{0,2},\d{3}", stated)):
        raise UsageError(
            f"{sheet.path} gives {stated!r} as the points of {sheet.header[column]!r}. Use --points N."
        )
    return points


def _upload_warnings(sheet: Sheet, system: str) -> list[str]:
    """The sheet keeps its form, even one that a spreadsheet gave it and that the LMS may not take."""
    faults = []
    if sheet.header is not sheet.rows[0]:
        faults.append("has rows above its header")
    if system != "blackboard" and (
        not sheet.encoding.startswith(("utf_8", "ascii")) or sheet.delimiter == "\t"
    ):
        faults.append("is not a UTF-8 CSV file")
    advice = f"If {system.title()} refuses it, export again with a freshly downloaded sheet."
    return [f"Like the template, the sheet {' and '.join(faults)}. {advice}"] if faults else []
