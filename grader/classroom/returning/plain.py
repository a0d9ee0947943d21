"""`grader export --to plain`: one assignment's scores, or a term's totals, in a sheet of our own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.marks import Mark
from grader.classroom.returning.reading import ClassMarks, read_marks
from grader.classroom.returning.summary import Summary
from grader.classroom.returning.tables import Cell, check_table_name, write_table
from grader.classroom.returning.term import join_classes
from grader.errors import UsageError
from grader.messages import counted

_HEADER = (
    "student",
    "name",
    "score",
    "max_score",
    "status",
    "roster_id",
    "email",
    "group",
    "late",
    "late_percent",
)


@dataclass(frozen=True)
class Scale:
    points: float | None = None  # of each assignment, in place of its own
    missing_as_zero: bool = False

    def score(self, mark: Mark) -> float | None:
        if mark.is_missing:
            return 0.0 if self.missing_as_zero else None
        if mark.score is None or not self.points:
            return mark.score
        return round(mark.score * self.points / mark.max_score, 4)


def export_plain(roots: Sequence[Path], scale: Scale, out: Path) -> Summary:
    check_table_name(out)
    for root, count in Counter(root.resolve() for root in roots).items():
        if count > 1:
            raise UsageError(f"{root} is given twice, so its scores would count twice.")
    classes, summary = [read_marks(root, out) for root in roots], Summary()
    table = _term(classes, scale, summary) if len(classes) > 1 else _assignment(classes[0], scale, summary)
    write_table(out, table)
    summary.head = (
        f"Wrote {counted(len(table) - 1, 'student')} and {counted(len(classes), 'assignment')}: {out}"
    )
    return summary


def _status(mark: Mark) -> str:
    if mark.is_missing:
        return "missing"
    if mark.score is None:
        return "unmarked" if mark.unmarked else "grader failed"
    return "graded"


def _list_doubts(mark: Mark, label: str, summary: Summary) -> None:
    if mark.score is None:
        summary.add_unscored("Given no score", mark, label)
    summary.add_checks(mark, label)


def _assignment(found: ClassMarks, scale: Scale, summary: Summary) -> list[list[Cell]]:
    table: list[list[Cell]] = [[*_HEADER, *found.graded.worth]]
    for mark in found.marks:
        student, person = mark.student, mark.student.person
        _list_doubts(mark, person.label, summary)
        has_parts = not (mark.is_missing or mark.has_only_a_total)
        table.append(
            [
                *(person.id, person.name, scale.score(mark), scale.points or mark.max_score, _status(mark)),
                *(person.roster_id or person.id, person.address),
                *(student.group, student.late, round(100 * student.penalty, 4) or None),
                *(mark.items[name].score if has_parts else None for name in found.graded.worth),
            ]
        )
    summary.notes += found.notes
    return table


def _term(classes: list[ClassMarks], scale: Scale, summary: Summary) -> list[list[Cell]]:
    titles = _titles(classes)
    most = round(sum(scale.points or found.graded.max_score for found in classes), 4)
    table: list[list[Cell]] = [["student", "name", *titles, "total", "max_score", "email", "notes"]]
    for row in join_classes(dict(zip(titles, (found.marks for found in classes), strict=True)), summary):
        cells: list[Cell] = []
        for title in titles:
            if mark := row.marks.get(title):
                _list_doubts(mark, f"{row.person.label}, {title}", summary)
                score = scale.score(mark)
                cells.append(_status(mark) if score is None else score)
            else:
                cells.append(None)
        is_known = all(mark.score is not None for mark in row.marks.values())
        total = round(sum(cell for cell in cells if isinstance(cell, int | float)), 4) if is_known else None
        if absent := [title for title in titles if title not in row.marks]:
            summary.add("Not in every folder", row.person.label, f"not in {', '.join(absent)}")
        person = row.person
        table.append([person.id, person.name, *cells, total, most, person.address, " ".join(row.notes)])
    for title, found in zip(titles, classes, strict=True):
        summary.notes += [f"{title}: {note}" for note in found.notes]
    return table


def _titles(classes: list[ClassMarks]) -> list[str]:
    """The first way of naming the assignments that tells them all apart."""
    roots = [found.graded.folder.root.resolve() for found in classes]
    titles = [found.graded.record.title or root.name for found, root in zip(classes, roots, strict=True)]
    with_folders = [f"{title} ({root.name})" for title, root in zip(titles, roots, strict=True)]
    numbered = [f"{title} ({number})" for number, title in enumerate(titles, 1)]
    return next(names for names in (titles, with_folders, numbered) if len(set(names)) == len(classes))
