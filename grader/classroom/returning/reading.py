"""Reading a class's marks in order to send them elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.graded import GradedClass, open_class
from grader.classroom.marks import Mark
from grader.errors import UsageError


@dataclass
class ClassMarks:
    graded: GradedClass
    marks: list[Mark]
    notes: list[str]


def read_marks(root: Path, out: Path, inputs: Sequence[Path] = ()) -> ClassMarks:
    """`out` is refused if it is one of `inputs`, or a file that the class's marks depend on."""
    with open_class(root) as graded:
        _check_out(graded, out, inputs)
        marks, notes = list(graded.marks()), graded.notes
    if any(mark.score != graded.record.scores.get(mark.student.person.id) for mark in marks):
        notes.append(
            "overrides.csv or marks.csv has changed, and this file follows it. Run grade-class to update the "
            "reports."
        )
    return ClassMarks(graded, marks, notes)


def _check_out(graded: GradedClass, out: Path, inputs: Sequence[Path]) -> None:
    folder, path = graded.folder, out.resolve()
    if out.is_dir():
        raise UsageError(f"--out {out} is a folder, not a file.")
    downloads = {Path(student.download) for student in graded.record.students if student.download}
    own = [folder.overrides, folder.marks, folder.gradebook, folder.index, folder.record_file]
    if out.exists() and any(item.exists() and out.samefile(item) for item in [*own, *downloads, *inputs]):
        raise UsageError(f"--out would overwrite {out}. Choose another name.")
    if path in (item.resolve() for item in own):
        raise UsageError(f"--out {out} is a name that the class's folder needs. Choose another.")
    inner = [folder.root / "results", folder.root / "feedback", folder.cases, folder.answers]
    if any(path.is_relative_to(item.resolve()) for item in inner):
        raise UsageError(f"--out {out} is among the class's own files. Choose another folder.")
