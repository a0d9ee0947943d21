"""Each student's feedback page, written only when it would differ."""

import contextlib

from grader.classroom.folder import ClassFolder, short_hash
from grader.classroom.marks import Mark
from grader.reports.html import feedback_page
from grader.storage import write_atomically

_STAMP_WITHIN = 200


def refresh_page(folder: ClassFolder, mark: Mark, title: str, engine: str) -> None:
    # The page goes to the student, so not even its stamp is made from the seed.
    shown = [title, engine, mark.student, mark.overrides, mark.result.notes, mark.result.exercises]
    stamp = short_hash(ascii(shown).encode())
    path = folder.page_file(mark.student.person.id)
    with contextlib.suppress(FileNotFoundError), path.open("rb") as page:
        if stamp.encode() in page.read(_STAMP_WITHIN):
            return
    write_atomically(path, feedback_page(mark=mark, title=title, stamp=stamp))
