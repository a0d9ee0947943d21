"""The one result that feeds every output."""

from typing import Literal

import msgspec
from msgspec import Struct

from grader.settings import Isolation, Kind, Scoring

FORMAT = 1
Status = Literal[
    "passed", "failed", "not_started", "missing", "error", "timeout", "forbidden", "grader_error"
]


class Failure(Struct, omit_defaults=True):
    """One failed check. Summary feedback keeps only its title."""

    check: str
    reason: str = ""
    inputs: dict[str, str] = {}
    expected: str = ""
    got: str = ""
    traceback: str = ""
    reproduce: str = ""
    output: str = ""
    line: int | None = None  # the faulty line of the file, or of the cell, where it is known
    cell: int | None = None
    code: str = ""  # the text of a function's faulty line


class Step(Struct, omit_defaults=True):
    """A line of a derivation that holds mathematics. After the first false one, the rest are not reported."""

    line: int
    verdict: Literal["true", "false", "unread"]
    cell: int | None = None
    row: int = 0  # counts the lines of the result's `source` from 0


class Helper(Struct):
    """Another definition of the student's that their function uses."""

    source: str
    location: str
    line: int


class Attachment(Struct):
    name: str
    digest: str  # the SHA-256 of its bytes
    media_type: str


class ExerciseResult(Struct, kw_only=True):
    unit: str
    name: str
    status: Status
    score: float = 0.0
    max_score: float
    cases: int = 0
    mistake: str | None = None
    message: str = ""
    cause: str = ""  # the message's key in the table of messages; empty for one of the course's own
    credit: str = ""  # how a function that ran and did not pass came by its score, under fair scoring
    failures: list[Failure] = []
    location: str = ""  # where the function was found, as "hw.py line 12"
    source: str = ""  # the student's own definition
    source_line: int = (
        0  # where a function's `source` starts; the `location` of a syntax error is the error's
    )
    output: str = ""  # what it printed for the first input on which it printed
    behaviour: str = ""  # equal for two functions that fail in the same way
    # Equal for two results that were marked on the same cases. It could confirm a guess of the seed.
    cases_fingerprint: str = ""
    kind: Kind = "function"
    steps: list[Step] = []
    helpers: list[Helper] = []
    attention: list[str] = []  # those of the result's lines that a mark given by hand settles
    correction: str = ""  # what the instructor changed for the whole class, as a sentence
    attachments: list[Attachment] = []  # the PDFs and pictures that may hold a derivation, for a person

    @property
    def is_unwritten(self) -> bool:
        return self.status in ("not_started", "missing")

    @property
    def is_unwritten_derivation(self) -> bool:
        """A learner may leave a derivation for later, so this is no failure."""
        return self.kind == "derivation" and self.is_unwritten


class WrittenAnswer(Struct, kw_only=True):
    """What was handed in for a question that a person marks."""

    name: str
    max_score: float
    text: str = ""
    location: str = ""
    attachments: list[Attachment] = []
    is_named: bool = True  # False where nothing bears the question's name, and these only may answer it
    notes: list[str] = []
    marked: Literal["by_hand"] = "by_hand"  # tells a reader of the JSON why there is no score

    @property
    def is_empty(self) -> bool:
        return not (self.text or self.attachments)

    @property
    def state(self) -> Literal["answered", "unclear", "not answered"]:
        return "not answered" if self.is_empty else "answered" if self.is_named else "unclear"


class Result(Struct, kw_only=True):
    """The score and its maximum are those of the exercises. The questions are marked later, by hand."""

    format: int = FORMAT
    student: str
    score: float
    max_score: float
    seed: int
    isolation: Isolation
    scoring: Scoring = "strict"  # as in every result that was stored before there was a choice
    notes: list[str] = []
    attention: list[str] = []  # what an instructor should look at
    exercises: list[ExerciseResult]
    questions: list[WrittenAnswer] = []
    dropped_checks: list[str] = []  # each as exercise.check

    @property
    def has_grader_error(self) -> bool:
        return any(exercise.status == "grader_error" for exercise in self.exercises)


def result_of(
    student: str, exercises: list[ExerciseResult], seed: int, isolation: Isolation, scoring: Scoring = "fair"
) -> Result:
    return Result(
        student=student,
        score=round(sum(item.score for item in exercises), 4),
        max_score=round(sum(item.max_score for item in exercises), 4),
        seed=seed,
        isolation=isolation,
        scoring=scoring,
        exercises=exercises,
    )


def to_json(result: Result) -> str:
    """Indented and pure ASCII, so that it survives any console."""
    import json

    return json.dumps(msgspec.to_builtins(result), indent=2)
