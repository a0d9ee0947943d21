"""`grader export`: writing a class's grades into the sheet that came from its LMS."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct

from grader.classroom.folder import ClassFolder, ClassRecord, short_hash
from grader.classroom.lms import SYSTEMS
from grader.classroom.lms.model import Layout
from grader.classroom.lms.people import Person, match, share_an_id
from grader.classroom.lms.rosters import people_in
from grader.classroom.lms.sheets import Sheet, key, number, read_sheet
from grader.classroom.overrides import read_overrides
from grader.errors import UsageError
from grader.storage import write_atomically

_EXCUSED = ("ex", "excused", "exempt")
_COLUMNS_SHOWN = 12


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
    with folder.locked():
        record = folder.read_record()
        if record is None or not record.finished:
            raise UsageError(
                f"The last run on {root} did not finish. Run the same grade-class command again."
            )
        overrides = read_overrides(folder.overrides, [item.person for item in record.students], record.points)
        marks = folder.marks(record.students, overrides)
        grades = [Grade(mark.student.person, mark.score, mark.is_missing) for mark in marks]
    lms = SYSTEMS[target.system]
    sheet = read_sheet(target.template, lms.is_header, lms.HEADER)
    filled = _fill(sheet, lms.layout(sheet), target, grades, record)
    if any(grade.score != record.scores.get(grade.person.id) for grade in grades):
        filled.notes.append(
            "overrides.csv has changed, and the sheet follows it. Run grade-class to update the reports."
        )
    if folder.gradebook.exists() and short_hash(folder.gradebook.read_bytes()) != record.gradebook:
        filled.notes.append(
            "gradebook.csv was edited, but is never read. Put changed scores in overrides.csv."
        )
    write_atomically(out, sheet.to_bytes())
    return filled


def _fill(
    sheet: Sheet, layout: Layout, target: Target, grades: Sequence[Grade], record: ClassRecord
) -> Filled:
    source, max_score = record.source, sum(record.points.values())
    column = _column(sheet, layout, target.column, record.title)
    stated = layout.grades.get(column, ("", ""))[1]
    filled = Filled(column=sheet.header[column], notes=_upload_warnings(sheet, target.system))
    filled.points = target.points or _points(sheet, column, stated) or max_score
    if not target.points and not stated:
        filled.notes.append("The sheet states no points, so scores are not scaled. --points N scales them.")

    if source not in ("plain", target.system):
        filled.notes.append(f"The class came from {source.title()}, whose ids may mean other people here.")

    people = list(people_in(sheet, layout).values())
    pairs = match([grade.person for grade in grades], source, people, target.system)
    if not pairs:
        raise UsageError(
            f"Nobody in {target.template} is in this class, whose ids look like {grades[0].person.id}. "
            "Is it this assignment's sheet?"
        )
    found = {people[theirs].id: grades[ours] for ours, theirs in pairs.items()}
    labels = {person.id: person.label for person in people}
    for ours, grade in enumerate(grades):
        if ours not in pairs:
            filled.lists["Not in the sheet, so not exported"].append(grade.person.label)
        elif not share_an_id(grade.person, people[pairs[ours]]):
            pair = f"{grade.person.label} as {people[pairs[ours]].label}"
            filled.lists["Matched by name or by part of an id; check these"].append(pair)

    decimal_comma = re.search(r",\d\d?$", stated)
    for row, identifier in layout.students:
        ours_grade, label = found.get(identifier), labels[identifier]
        is_missing = ours_grade is None or ours_grade.absent
        score = 0.0 if ours_grade is None else ours_grade.score
        if row[column].casefold() in _EXCUSED or layout.is_locked(row):
            filled.lists["Left as it was: excused or locked in the sheet"].append(label)
        elif is_missing and (not target.missing_as_zero or number(row[column]) is not None):
            filled.lists["Left as it was: no submission"].append(label)
        elif score is None:
            filled.lists["Left as it was: the grader failed; run grade-class again"].append(label)
        else:
            text = f"{score * filled.points / max_score:.2f}".rstrip("0").rstrip(".")
            if number(row[column]) not in (None, float(text)):
                filled.lists["An earlier grade was replaced"].append(f"{label}: {row[column]} -> {text}")
            if is_missing:
                filled.lists["Given zero: no submission"].append(label)
            sheet.put(row, column, text.replace(".", ",") if decimal_comma else text)
            filled.count += 1
    return filled


def _column(sheet: Sheet, layout: Layout, asked: str | None, title: str) -> int:
    wanted = key(asked or title)
    named = [column for column, (name, _) in layout.grades.items() if key(name) == wanted]
    named = (asked and sheet.columns(asked)) or named
    if len(named) == 1:
        return named[0]
    if not asked and len(layout.grades) == 1:
        return next(iter(layout.grades))
    if not layout.grades:
        raise UsageError(
            f"{sheet.path} has no assignment's column. Create the assignment, and download it again."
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
