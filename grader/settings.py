"""What to grade, and under which rules."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

Seconds = Annotated[float, Meta(gt=0, le=86_400)]
Count = Annotated[int, Meta(gt=0, le=1_000_000)]
Feedback = Literal["full", "summary"]
Scoring = Literal["strict", "fair"]  # "strict" counts only the checks that pass
Suite = Literal["hidden", "public", "both"]  # in "both", the hidden tests still give the marks
Kind = Literal["function", "derivation"]
Isolation = Literal["sandbox", "process"]
Progress = Callable[[str, int, int], None]  # what is being done, how much is done, how much there is


def no_progress(task: str, done: int, total: int) -> None:
    pass


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    """Seconds count CPU time and sleep, not time spent waiting for a busy machine."""

    call_seconds: Seconds = 2.0
    exercise_seconds: Seconds = 30.0
    submission_seconds: Seconds = 300.0
    memory_mb: Count = 1024
    output_kb: Count = 2
    result_kb: Count = 256
    scratch_mb: Count = 32
    source_kb: Count = 512
    archive_mb: Count = 100
    archive_files: Count = 2000
    archive_depth: Count = 3


class Question(Struct, frozen=True, omit_defaults=True):
    """One that a person marks."""

    name: str
    points: float
    prompt: str = ""
    rubric: dict[str, float] = {}  # each item's points, by its text

    def score_for(self, items: Iterable[str]) -> float:
        """A rubric that only takes points off starts from full marks."""
        start = 0 if any(points > 0 for points in self.rubric.values()) else self.points
        return self.within_range(start + sum(self.rubric[item] for item in items))

    def within_range(self, score: float) -> float:
        return round(min(max(score, 0.0), self.points), 4)


class Correction(Struct, frozen=True):
    """A change for the whole class."""

    name: str  # of an exercise or a question
    score: float | Literal["drop", "full"]
    part: str = ""  # the check that is dropped, or the mistake that gets the score
    reason: str = ""

    @property
    def target(self) -> str:
        return f"{self.name}.{self.part}" if self.part else self.name

    @property
    def drops_check(self) -> bool:
        return bool(self.part) and self.score == "drop"


class Settings(Struct, frozen=True):
    course: Path | None = None  # None is the course that comes with the grader
    units: tuple[str, ...] = ()
    exercises: tuple[str, ...] = ()
    seed: int = 0
    feedback: Feedback = "full"
    suite: Suite = "hidden"
    points: dict[str, float] = {}  # by exercise, in place of the course's
    limits: Limits = Limits()
    allowed: tuple[str, ...] = ()  # import names, beyond NumPy, Matplotlib and the standard library
    allowed_by_unit: dict[str, tuple[str, ...]] = {}
    isolation: Isolation | None = None  # None takes the strongest that the machine has
    worker_user: str | None = None  # the account that a grader running as root gives its workers
    derivations: bool = False  # whether a selected unit brings its derivations
    scoring: Scoring = "fair"
    questions: tuple[Question, ...] = ()
    corrections: tuple[Correction, ...] = ()

    def allowed_in(self, unit: str) -> tuple[str, ...]:
        return tuple(sorted({*self.allowed, *self.allowed_by_unit.get(unit, ())}))
