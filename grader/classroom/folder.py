"""A class's folder. Files are replaced whole, and what a run supersedes is kept under earlier/."""

import contextlib
import hashlib
import json
import os
import re
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from grader.classroom.by_hand.model import Seen
from grader.classroom.lms.sheets import for_spreadsheet
from grader.classroom.overrides import COLUMNS, Overrides
from grader.classroom.students import Student
from grader.errors import FolderInUse, UsageError
from grader.result import Attachment, Result, to_json
from grader.settings import Correction, Question, Scoring
from grader.storage import path_from, write_atomically

FORMAT = 1
_LONGEST_STEM = 50
_LOCK_SECONDS = 0.5  # long enough for `grader mark` to save a mark
_ENDINGS = {
    "application/pdf": ".pdf",
    **{f"image/{kind}": f".{kind}" for kind in ("png", "jpeg", "gif", "webp")},
}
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
    questions: list[Question] = []
    corrections: list[Correction] = []  # those of the assignment file
    assignment_file: str = ""  # where the rubrics are written
    course: str = ""  # its folder; empty for the installed one
    course_title: str = ""
    seen_marks: dict[str, Seen] = {}  # by the signature of a line of marks.csv
    ignores_groups: bool = False  # the roster's, since it had them before they were read
    # The rest describes the last run that finished.
    run: int = 0
    scores: dict[str, float | None] = {}
    exercise_scores: dict[str, float | None] = {}  # the exercises' part of each score
    gradebook: str = ""  # its hash, which shows an edit by hand
    overrides: dict[str, Overrides] = {}
    has_lms_ids: bool = False  # the first release did not say which ids are an LMS's own
    class_overrides: list[Correction] = []  # the lines of overrides.csv that are for everyone
    warnings: list[str] = []  # on the download, the roster and the assignment

    @property
    def all_points(self) -> dict[str, float]:
        """Of the exercises and the questions, before any is dropped."""
        return self.points | {question.name: question.points for question in self.questions}

    @property
    def is_from_before_groups(self) -> bool:
        """Whether a version graded it that knew neither groups nor the names in an LMS's download."""
        return bool(self.students) and not any(student.origin.system for student in self.students)


class KeyedResult(Result, kw_only=True):
    key: str = ""  # of all that the result depends on; in the same file, so that the two never disagree


class ClassFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.cases, self.overrides = root / "cases", root / "overrides.csv"
        self.gradebook, self.index = root / "gradebook.csv", root / "index.html"
        self.marks, self.answers = root / "marks.csv", root / "answers"
        self.record_file = root / "class.json"

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """The system drops the lock when its holder dies, so none is ever left to remove."""
        import filelock

        self.root.mkdir(parents=True, exist_ok=True)
        try:
            held = filelock.FileLock(self.root / ".lock").acquire(timeout=_LOCK_SECONDS)
        except filelock.Timeout:
            raise FolderInUse(f"Another run is using {self.root}. Try again when it has finished.") from None
        with held:
            yield

    def tidy(self) -> None:
        """Remove what a killed run left half written, and offer an empty overrides.csv."""
        for folder in (self.root, self.cases, self.answers, self.root / "results", self.root / "feedback"):
            for path in folder.glob(".????????????.part"):
                path.unlink(missing_ok=True)
        if not self.overrides.exists():
            write_atomically(self.overrides, for_spreadsheet([COLUMNS]))

    def read_record(self) -> ClassRecord | None:
        version = (_read(self.record_file, dict) or {}).get("format", FORMAT)
        if version != FORMAT:
            raise UsageError(
                f"{self.record_file} has format {version}; this version of derivelab reads {FORMAT}."
            )
        record = _read(self.record_file, ClassRecord)
        if record and not record.has_lms_ids and record.source != "plain":
            for student in record.students:
                student.person.lms_ids = {} if student.absent else {record.source: student.person.id}
        return record

    def scoring(self) -> Scoring | None:
        """That of the marks in it, if it holds any."""
        results = (_read(path, KeyedResult) for path in self.root.glob("results/*.json"))
        graded = self.read_record() or next(filter(None, results), None)
        return graded.scoring if graded else None

    def write_record(self, record: ClassRecord) -> None:
        write_atomically(self.record_file, json.dumps(msgspec.to_builtins(record)))

    def path_to(self, target: Path | None) -> str:
        """As the record keeps it. A copy of a term's folder then refers to its own files."""
        return path_from(self.root, target, most_steps_up=2) if target else ""

    def result_file(self, student: str) -> Path:
        return self.root / "results" / f"{_on_disk(student)}.json"

    def page_file(self, student: str) -> Path:
        return self.root / "feedback" / f"{_on_disk(student)}.html"

    def attachment_file(self, attachment: Attachment) -> Path:
        """Named by its content, so that a student chooses no part of the path."""
        return self.answers / f"{attachment.digest[:32]}{_ENDINGS.get(attachment.media_type, '')}"

    def read_result(self, student: str) -> KeyedResult | None:
        return _read(self.result_file(student), KeyedResult)

    def replace_result(self, result: Result, key: str, run: int) -> None:
        """Keeps the result and the page that it supersedes."""
        self.keep(self.result_file(result.student), run)
        self.keep(self.page_file(result.student), run)
        keyed = msgspec.convert(msgspec.to_builtins(result) | {"key": key}, KeyedResult)
        write_atomically(self.result_file(result.student), to_json(keyed) + "\n")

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
