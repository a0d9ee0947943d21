"""A class's folder. Files are replaced whole, and what a run supersedes is kept under earlier/."""

import contextlib
import hashlib
import json
import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.lms.sheets import for_spreadsheet
from grader.classroom.marks import Mark
from grader.classroom.overrides import COLUMNS, Overrides, read_overrides
from grader.classroom.students import Student
from grader.engine import engine_digest
from grader.errors import UsageError
from grader.reports.html import render
from grader.result import Result, to_json
from grader.settings import Scoring
from grader.storage import write_atomically

FORMAT = 1
_LONGEST_STEM = 50
_STAMP_WITHIN = 200
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
Stored = TypeVar("Stored")


class ClassRecord(Struct, kw_only=True):
    """class.json: what `export` and the next run need."""

    format: int = FORMAT
    finished: bool = False
    title: str = ""
    source: str = "plain"
    points: dict[str, float] = {}
    students: list[Student] = []
    scoring: Scoring = "strict"  # as in every folder that was graded before there was a choice
    # The rest describes the last run that finished.
    run: int = 0
    scores: dict[str, float | None] = {}
    gradebook: str = ""  # its hash, which shows an edit by hand
    overrides: dict[str, Overrides] = {}
    has_lms_ids: bool = False  # the first release did not say which ids are an LMS's own


class KeyedResult(Result, kw_only=True):
    key: str = ""  # of all that the result depends on; in the same file, so that the two never disagree


class ClassFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.cases, self.overrides = root / "cases", root / "overrides.csv"
        self.gradebook, self.index = root / "gradebook.csv", root / "index.html"
        self._record = root / "class.json"

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """The system drops the lock when its holder dies, so none is ever left to remove."""
        import filelock

        self.root.mkdir(parents=True, exist_ok=True)
        try:
            held = filelock.FileLock(self.root / ".lock").acquire(timeout=0)
        except filelock.Timeout:
            raise UsageError(f"Another run is using {self.root}. Try again when it has finished.") from None
        with held:
            yield

    def tidy(self) -> None:
        """Remove what a killed run left half written, and offer an empty overrides.csv."""
        for folder in (self.root, self.cases, self.root / "results", self.root / "feedback"):
            for path in folder.glob(".????????????.part"):
                path.unlink(missing_ok=True)
        if not self.overrides.exists():
            write_atomically(self.overrides, for_spreadsheet([COLUMNS]))

    def read_record(self) -> ClassRecord | None:
        version = (_read(self._record, dict) or {}).get("format", FORMAT)
        if version != FORMAT:
            raise UsageError(
                f"{self._record} has format {version}; this version of derivelab reads {FORMAT}."
            )
        record = _read(self._record, ClassRecord)
        if record and not record.has_lms_ids and record.source != "plain":
            for student in record.students:
                student.person.lms_ids = {} if student.absent else {record.source: student.person.id}
        return record

    def scoring(self) -> Scoring | None:
        """That of the marks in it, if it holds any."""
        results = (_read(path, KeyedResult) for path in self.root.glob("results/*.json"))
        graded = self.read_record() or next(filter(None, results), None)
        return graded.scoring if graded else None

    def read_overrides(
        self, students: Iterable[Student], points: dict[str, float], before: ClassRecord
    ) -> dict[str, Overrides]:
        people = [student.person for student in students]
        return read_overrides(self.overrides, people, points, before.points, before.overrides)

    def write_record(self, record: ClassRecord) -> None:
        write_atomically(self._record, json.dumps(msgspec.to_builtins(record)))

    def result_file(self, student: str) -> Path:
        return self.root / "results" / f"{_on_disk(student)}.json"

    def page_file(self, student: str) -> Path:
        return self.root / "feedback" / f"{_on_disk(student)}.html"

    def read_result(self, student: str) -> KeyedResult | None:
        return _read(self.result_file(student), KeyedResult)

    def replace_result(self, result: Result, key: str, run: int) -> None:
        """Keeps the result and the page that it supersedes."""
        self.keep(self.result_file(result.student), run)
        self.keep(self.page_file(result.student), run)
        keyed = msgspec.convert(msgspec.to_builtins(result) | {"key": key}, KeyedResult)
        write_atomically(self.result_file(result.student), to_json(keyed) + "\n")

    def marks(self, students: Iterable[Student], overrides: dict[str, Overrides]) -> Iterator[Mark]:
        for student in students:
            identifier = student.person.id
            result = self.read_result(identifier)
            if result is None:
                path = self.result_file(identifier)
                raise UsageError(f"{path} is missing or damaged. Run grade-class again.")
            yield Mark(student, result, overrides.get(identifier, {}))

    def refresh_page(self, mark: Mark, title: str) -> None:
        """Write the student's page, unless its stamp shows that it would not change."""
        # The page goes to the student, so not even its stamp is made from the seed.
        exercises = [replace(item, behaviour="", cases_fingerprint="") for item in mark.result.exercises]
        shown = [title, mark.student, mark.overrides, mark.result.notes, exercises]
        stamp = short_hash(ascii([engine_digest(), shown]).encode())
        path = self.page_file(mark.student.person.id)
        with contextlib.suppress(FileNotFoundError), path.open("rb") as page:
            # The stamp comes last, so a page that was cut short has none.
            page.seek(max(page.seek(0, os.SEEK_END) - _STAMP_WITHIN, 0))
            if page.read().endswith(f"<!-- {stamp} -->".encode()):
                return
        write_atomically(path, render("feedback.html", mark=mark, title=title, stamp=stamp))

    def earlier(self, run: int) -> Path:
        return self.root / "earlier" / f"run-{run}"

    def keep(self, path: Path, run: int) -> Path:
        """Copy a file that is about to be replaced, beside any other version kept from the same run."""
        kept = self.earlier(run) / path.relative_to(self.root)
        with contextlib.suppress(FileNotFoundError):
            content = path.read_bytes()
            if kept.exists() and kept.read_bytes() != content:
                kept = kept.with_stem(f"{kept.stem}~{short_hash(content)}")
            write_atomically(kept, content)
        return kept

    def retire_all_but(self, students: Collection[str], run: int) -> None:
        stems = set(map(_on_disk, students))
        for pattern in ("results/*.json", "feedback/*.html"):
            for path in [path for path in self.root.glob(pattern) if path.stem not in stems]:
                self.keep(path, run)
                path.unlink()


def file_stem(student: str) -> str:
    """The id where every file system takes it and tells it from all others; else tidied, with a hash."""
    # Lower case and no accents, since some file systems ignore the one and respell the other.
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", student).casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    tidy = re.sub(r"[^\w.@-]+", "-", bare)[:_LONGEST_STEM].strip("-.")
    if tidy and tidy == student and not _DEVICE.match(tidy):
        return student
    return f"{tidy.replace('.', '-') or 'student'}~{short_hash(student.encode(errors='surrogatepass'))}"


def short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _on_disk(student: str) -> str:
    """In UTF-8 whatever the locale, which is how a browser follows a link to it."""
    return os.fsdecode(file_stem(student).encode())


def _read(path: Path, kind: type[Stored]) -> Stored | None:
    try:
        # msgspec's own decoder refuses the lone surrogates that a student's text may hold.
        return msgspec.convert(json.loads(path.read_bytes()), kind)
    except (FileNotFoundError, NotADirectoryError, ValueError, msgspec.ValidationError):
        return None
