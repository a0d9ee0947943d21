"""`grader export`: from a class's folder to its LMS's sheet."""

from pathlib import Path

from grader.classroom.folder import ClassFolder, short_hash
from grader.classroom.lms.filling import Filled, Grade, Target, fill
from grader.classroom.marks import Mark
from grader.classroom.overrides import read_overrides
from grader.errors import UsageError
from grader.storage import write_atomically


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
        grades = []
        for student in record.students:
            result = folder.read_result(student.person.id)
            if result is None:
                path = folder.result_file(student.person.id)
                raise UsageError(f"{path} is missing or damaged. Run grade-class again.")
            mark = Mark(student, result, overrides.get(student.person.id, {}))
            grades.append(Grade(student.person, mark.score, mark.is_missing))
    filled = fill(target, grades, record.source, record.title, sum(record.points.values()))
    if any(grade.score != record.scores.get(grade.person.id) for grade in grades):
        filled.notes.append(
            "overrides.csv has changed, and the sheet follows it. Run grade-class to update the reports."
        )
    if folder.gradebook.exists() and short_hash(folder.gradebook.read_bytes()) != record.gradebook:
        filled.notes.append(
            "gradebook.csv was edited, but is never read. Put changed scores in overrides.csv."
        )
    write_atomically(out, filled.content)
    return filled
