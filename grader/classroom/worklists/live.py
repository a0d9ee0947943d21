"""A class that stays open for marking, while other programs may change its folder."""

import contextlib
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.folder import short_hash
from grader.classroom.graded import GradedClass, graded_folder, open_class, read_class
from grader.classroom.publishing import Outcome, refresh_reports
from grader.classroom.worklists.drafts import GONE, Draft, Reply, save_drafts
from grader.classroom.worklists.lists import Worklist, worklists_of
from grader.classroom.worklists.rubrics import RubricItem, change_rubric
from grader.errors import FolderInUse, UsageError
from grader.messages import counted
from grader.storage import write_atomically

_BUSY = "Another command, such as grade-class, is using the class's folder."
_UNFINISHED = "grade-class is still running on this folder. If it was interrupted, run it again."


@dataclass(frozen=True)
class Snapshot:
    graded: GradedClass
    lists: dict[str, Worklist]
    run: str  # differs once the results may have
    sheet: bytes  # marks.csv


class LiveClass:
    """Holds the folder's lock only while it writes. `snapshot` is the class as it could last be read."""

    def __init__(self, root: Path) -> None:
        self.folder = graded_folder(root)
        self.snapshot: Snapshot | None = None
        self.problem = ""  # why the files cannot be read as they are now
        self._lost: dict[Path, set[tuple[str, str]]] = {}  # by the copy of marks.csv that still has them
        self._read_at = self._refreshed_at = ""
        self._writes = 0
        self._reading = threading.RLock()

    def stamp(self) -> str:
        """Differs once a page should look again, even if another program has undone a save byte for byte."""
        return f"{self._contents()} {self._writes}"

    def read(self) -> Snapshot | None:
        with self._reading:
            before = self.snapshot
            self._catch_up()
            if before and self.snapshot and self.snapshot is not before:
                self._keep_lost_marks(before, self.snapshot)
            return self.snapshot

    def save(self, drafts: Sequence[Draft]) -> list[Reply]:
        replies: dict[int, Reply] = {}
        for key in dict.fromkeys(draft.list for draft in drafts):
            own = {position: draft for position, draft in enumerate(drafts) if draft.list == key}
            replies.update(zip(own, self._save_in(key, list(own.values())), strict=True))
        return [replies[position] for position in range(len(drafts))]

    def change_rubric(self, name: str, seen: Mapping[str, float], items: Sequence[RubricItem]) -> list[str]:
        with self._writing() as (graded, _):
            return change_rubric(graded, name, seen, items)

    def refresh_reports(self) -> Outcome:
        with self._writing() as (graded, _):
            outcome = refresh_reports(graded)
            self._refreshed_at = self._contents()
        return outcome

    @property
    def has_fresh_reports(self) -> bool:
        return self._refreshed_at == self._contents()

    @property
    def warning(self) -> str:
        """Of marks that another program took out of the file, until they are given again."""
        return " ".join(
            f"Another program has saved marks.csv without {counted(len(lost), 'mark')} that it had. "
            f"If that was not meant, the file as it was before is kept as {kept}."
            for kept, lost in self._lost.items()
        )

    def _save_in(self, key: str, drafts: list[Draft]) -> list[Reply]:
        try:
            with self._writing() as (graded, lists):
                return save_drafts(graded, lists[key], drafts) if key in lists else [GONE] * len(drafts)
        except (UsageError, OSError) as error:
            return [Reply("waiting", _cause(error))] * len(drafts)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[tuple[GradedClass, dict[str, Worklist]]]:
        """With a class of its own, since writing changes the one that it is given."""
        try:
            with open_class(self.folder.root) as graded, self._reading:
                snapshot = self.read()
                if snapshot is None or self.problem:
                    raise UsageError(self.problem)
                yield graded, snapshot.lists
                self._writes += 1
                self._catch_up()
        except FolderInUse:
            raise FolderInUse(_BUSY) from None

    def _contents(self) -> str:
        """Their hashes, since a quick edit can leave a file's time and size as they were."""
        files = (self.folder.record_file, self.folder.marks, self.folder.overrides)
        return " ".join(short_hash(_content(path)) for path in files)

    def _catch_up(self) -> None:
        stamp = self._contents()
        if stamp == self._read_at and not self.problem:
            return
        run, sheet, old = stamp.split()[0], _content(self.folder.marks), self.snapshot
        try:
            graded = read_class(self.folder)
            lists = old.lists if old and old.run == run else worklists_of(graded)
            self.snapshot, self.problem = Snapshot(graded, lists, run, sheet), ""
            marked = _marked(graded)
            self._lost = {kept: lost - marked for kept, lost in self._lost.items() if lost - marked}
        except (UsageError, OSError) as error:
            record = self.folder.read_record()
            self.problem = _UNFINISHED if record and not record.finished else _cause(error)
        self._read_at = stamp

    def _keep_lost_marks(self, before: Snapshot, now: Snapshot) -> None:
        """A spreadsheet that was opened earlier saves the file without the marks that were given since."""
        if before.sheet == now.sheet:
            return
        if lost := _marked(before.graded) - _marked(now.graded):
            kept = self.folder.earlier(before.graded.record.run) / f"marks~{short_hash(before.sheet)}.csv"
            write_atomically(kept, before.sheet)
            self._lost = self._lost | {kept: lost}


def _marked(graded: GradedClass) -> set[tuple[str, str]]:
    return {
        (student, name)
        for student in graded.students.by_id
        for name, mark in graded.by_hand.of(student).items()
        if mark.score is not None
    }


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:  # reading the class gives the cause, if it is more than that the file is not there yet
        return b""


def _cause(error: UsageError | OSError) -> str:
    return f"{error.filename or 'A file'}: {error.strerror}." if isinstance(error, OSError) else str(error)
