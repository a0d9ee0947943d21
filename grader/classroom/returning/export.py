"""`grader export`: writing a class's grades into the sheet that came from its LMS."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.lms import SYSTEMS, moodle
from grader.classroom.lms.matching import match
from grader.classroom.lms.model import Layout
from grader.classroom.lms.people import names_differ
from grader.classroom.lms.rosters import Roster, roster_in
from grader.classroom.lms.sheets import Row, Sheet, key, number, read_sheet, write_sheet
from grader.classroom.marks import Mark
from grader.classroom.returning.comments import with_comment
from grader.classroom.returning.reading import ClassMarks, read_marks
from grader.classroom.returning.summary import Summary
from grader.errors import UsageError
from grader.messages import counted, listed
from grader.reports.html import points

_EXCUSED = ("ex", "excused", "exempt")
_NO_GRADE = ("", "-", "needs grading", "needs marking", "in progress")  # Blackboard's words for none
_COLUMNS_SHOWN = 12
_LEFT = "Left as it was"
_ZEROS = "Given zero: no submission"
_UNKNOWN = "Not in the sheet, so not exported"
_UNCERTAIN = "Not exported: it is not certain whose row to fill"


@dataclass(frozen=True)
class Target:
    system: str
    template: Path
    column: str | None = None
    points: float | None = None  # in place of those that the sheet states
    missing_as_zero: bool = False


def export(root: Path, target: Target, out: Path) -> Summary:
    if out.suffix.lower() == ".xlsx":
        raise UsageError(
            f"{target.system.title()}'s sheet is written as text, so --out {out} cannot end in .xlsx."
        )
    found = read_marks(root, out, [target.template])
    lms = SYSTEMS[target.system]
    sheet = read_sheet(target.template, lms.is_header, lms.HEADER)
    summary = _fill(sheet, lms.layout(sheet), target, found)
    write_sheet(out, sheet.to_bytes())
    summary.head += f": {out}"
    summary.notes += found.notes
    return summary


def _fill(sheet: Sheet, layout: Layout, target: Target, found: ClassMarks) -> Summary:
    column = _column(sheet, layout, target, found.graded.record.title)
    stated = layout.grades.get(column, ("", ""))[1]
    out_of = target.points or _stated_points(sheet, column, stated) or found.graded.max_score
    roster = roster_in(sheet, layout, target.system)
    summary = Summary(notes=roster.warnings + _upload_warnings(sheet, target.system))
    if not target.points and not stated:
        summary.notes.append("The sheet states no points, so scores are not scaled. --points N scales them.")
    marks, doubted = _place(found.marks, roster, sheet, summary)

    labels = {person.id: person.label for person in roster.people}
    has_decimal_comma = re.search(r",\d\d?$", stated)
    written: dict[str, float] = {}  # by the sheet's id
    for row, identifier in layout.students:
        mark, label, cell = marks.get(identifier), labels[identifier], row[column]
        is_empty = cell.casefold() in _NO_GRADE
        if cell.casefold() in _EXCUSED or layout.is_locked(row):
            summary.add(f"{_LEFT}: excused or locked in the sheet", label)
        elif not mark and identifier in doubted:
            summary.add(f"{_LEFT}: a submission that was not exported may be theirs", label)
        elif not mark and (cell or not target.missing_as_zero):
            summary.add(f"{_LEFT}: no submission", label)
        elif mark and mark.score is None:
            summary.add_unscored(_LEFT, mark, label)
        elif not is_empty and number(cell) is None:
            summary.add(f"{_LEFT}: not a number; empty the cell to replace it", label, cell)
        else:
            text = points((mark.score or 0) * out_of / mark.max_score if mark else 0)
            if not is_empty and number(cell) != float(text):
                summary.add("An earlier grade was replaced", label, f"{cell} -> {text}")
            sheet.put(row, column, text.replace(".", ",") if has_decimal_comma else text)
            written[identifier] = float(text)
            if not mark:
                summary.add(_ZEROS, label)
            elif layout.comment is not None:
                _put_comment(sheet, row, layout.comment, mark)

    for mark in found.marks:
        summary.add_checks(mark, mark.student.person.label)
    if _ZEROS in summary.lists and (_UNKNOWN in summary.lists or _UNCERTAIN in summary.lists):
        summary.notes.append("Work that was not exported may belong to a student who was given zero.")
    if _ZEROS in summary.lists and target.system == "canvas" and _may_hide_groups(found.marks, marks, roster):
        summary.notes.append(
            "In a group assignment, Canvas's download names one member of each group. Unless you graded with "
            "the groups as --roster, the others are among those who were given zero."
        )
    if target.system == "moodle":
        by_label = {labels[identifier]: grade for identifier, grade in written.items()}
        summary.notes += moodle.import_warnings(sheet, number(stated), by_label)
        if layout.comment is None:
            summary.notes.append(
                'The worksheet has no column for comments. To get one, turn on "Feedback comments" in the '
                "assignment's settings, and download it again."
            )
    if target.system == "canvas":
        summary.notes += _group_warnings(marks, written)
    summary.head = (
        f"Wrote {counted(len(written), 'grade')} out of {points(out_of)} in {sheet.header[column]!r}"
    )
    return summary


def _put_comment(sheet: Sheet, row: Row, column: int, mark: Mark) -> None:
    comment = with_comment(row.as_written(column), mark)
    # It is HTML, so a character that the sheet's encoding lacks can be written by its number.
    sheet.put(row, column, comment.encode(sheet.encoding, "xmlcharrefreplace").decode(sheet.encoding))


def _place(
    marks: Sequence[Mark], roster: Roster, sheet: Sheet, summary: Summary
) -> tuple[dict[str, Mark], set[str]]:
    """The marks by the sheet's ids, and the ids of those whose mark may be among the rest."""
    found, doubts = {}, []
    doubted: set[str] = set()
    present = [mark for mark in marks if not mark.is_missing]
    absent = [mark.student.person for mark in marks if mark.is_missing]
    matches = match([mark.student.person for mark in present], roster.people, classmates=absent)
    for mark, item in zip(present, matches, strict=True):
        label = mark.student.person.label
        found.update({roster.people[position].id: mark for position in item.found})
        doubted.update(roster.people[position].id for position in item.doubted)
        if item.doubted:
            doubts.append(f"{label}: {item.note}")
            summary.add(_UNCERTAIN, label, item.note)
        elif not item.found:
            summary.add(_UNKNOWN, label, item.note)
        elif item.note:
            summary.add("Exported, but not proved by id and name together; check these", label, item.note)
    unsure = [mark.student.person for mark in marks if mark.is_missing and mark.student.doubt]
    for item in match(unsure, roster.people):
        doubted.update(roster.people[position].id for position in item.found + item.doubted)
    if not found:
        cause = next(iter(roster.warnings + doubts), "Is it this assignment's sheet?")
        example = (present or marks)[0].student.person.id
        raise UsageError(
            f"Nobody in {sheet.path} is known to be in this class, whose ids look like {example}. {cause}"
        )
    return found, doubted


def _may_hide_groups(everyone: Sequence[Mark], placed: dict[str, Mark], roster: Roster) -> bool:
    """Whether any work bears a name other than that of the student whose id it has."""
    names = {person.id: person.name for person in roster.people}
    pairs = [(mark.student.person.name, names[identifier]) for identifier, mark in placed.items()]
    return any(mark.student.doubt for mark in everyone) or any(names_differ(*pair) for pair in pairs)


def _group_warnings(marks: dict[str, Mark], written: dict[str, float]) -> list[str]:
    grades = defaultdict(set)
    for identifier, mark in marks.items():
        if mark.student.group and identifier in written:
            grades[mark.student.group].add(written[identifier])
    if not (uneven := [group for group, found in grades.items() if len(found) > 1]):
        return []
    return [
        f"Members have different grades in {listed(uneven)}. In a group assignment, Canvas gives one "
        "member's grade to them all, unless it is set to assign grades to each student individually."
    ]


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


def _stated_points(sheet: Sheet, column: int, stated: str) -> float | None:
    value = number(stated)
    if stated and (not value or value < 0 or re.fullmatch(r"[1-9]\d{0,2},\d{3}", stated)):
        raise UsageError(
            f"{sheet.path} gives {stated!r} as the points of {sheet.header[column]!r}. Use --points N."
        )
    return value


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
