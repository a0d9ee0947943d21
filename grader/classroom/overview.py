"""The class as a whole, gathered one mark at a time so that no two results are held at once."""

import statistics
from collections import Counter
from dataclasses import dataclass, field

from grader.classroom.marks import Mark
from grader.classroom.students import Student
from grader.result import ExerciseResult

_BINS = 10
_EXAMPLE_LENGTH = 300
_UNATTEMPTED = ("not_started", "missing")


@dataclass(slots=True)
class Line:
    student: Student
    page: str
    score: float | None
    passed: int
    overridden: bool
    grader_failed: bool
    attention: tuple[str, ...]


@dataclass(slots=True)
class Group:
    """Students whose answer has one named mistake, or else behaves in one way."""

    exercise: str
    mistake: str | None
    message: str  # the first member's
    false_line: str  # the first member's, in a derivation
    is_shared: bool = True  # whether all members were told just that
    members: list[Line] = field(default_factory=list)


@dataclass
class Tally:
    unit: str
    name: str
    points: float
    statuses: Counter[str] = field(default_factory=Counter)
    total: float = 0.0
    fingerprints: set[str] = field(default_factory=set)  # of the cases that it was marked on

    @property
    def count(self) -> int:
        return self.statuses.total()

    @property
    def unattempted(self) -> int:
        return sum(self.statuses[status] for status in _UNATTEMPTED)


@dataclass
class Overview:
    title: str
    max_score: float
    warnings: list[str]
    lines: list[Line] = field(default_factory=list)
    tallies: dict[str, Tally] = field(default_factory=dict)
    isolation: str = "sandbox"
    _groups: dict[tuple[str, str], Group] = field(default_factory=dict)

    def add(self, mark: Mark, page: str) -> None:
        result = mark.result
        passed = sum(exercise.status == "passed" for exercise in result.exercises)
        line = Line(
            mark.student,
            page,
            mark.score,
            passed,
            bool(mark.overrides),
            result.has_grader_error,
            tuple(mark.attention),
        )
        self.lines.append(line)
        if result.isolation == "process":
            self.isolation = "process"
        for exercise in result.exercises:
            tally = self.tallies.setdefault(
                exercise.name, Tally(exercise.unit, exercise.name, exercise.max_score)
            )
            if exercise.cases_fingerprint:
                tally.fingerprints.add(exercise.cases_fingerprint)
            if not mark.student.absent and exercise.status != "grader_error":
                tally.statuses[exercise.status] += 1
                tally.total += exercise.score
                if (kind := group_key(exercise)) is not None:
                    self._group(kind, exercise, line)

    @property
    def scores(self) -> list[float]:
        return [line.score for line in self.lines if line.score is not None and not line.student.absent]

    @property
    def averages(self) -> dict[str, float]:
        scores = self.scores
        return {"mean": statistics.fmean(scores), "median": statistics.median(scores)} if scores else {}

    @property
    def histogram(self) -> list[int]:
        """Tenths of the maximum. The last includes full marks."""
        bins = Counter(min(int(round(score / self.max_score * _BINS, 9)), _BINS - 1) for score in self.scores)
        return [bins[position] for position in range(_BINS)]

    @property
    def needing_attention(self) -> list[Line]:
        flagged = [line for line in self.lines if line.attention or line.grader_failed]
        return sorted(flagged, key=lambda line: not line.grader_failed)

    @property
    def absent(self) -> list[Line]:
        return [line for line in self.lines if line.student.absent]

    @property
    def groups(self) -> list[Group]:
        return sorted(self._groups.values(), key=lambda group: -len(group.members))

    def _group(self, kind: str, exercise: ExerciseResult, line: Line) -> None:
        own = new_group(exercise)
        group = self._groups.setdefault((exercise.name, kind), own)
        if own.message != group.message:
            group.is_shared = False
        group.members.append(line)


def group_key(exercise: ExerciseResult) -> str | None:
    """The same for two answers to one exercise that have one mistake. None for an answer in no group."""
    if exercise.status in ("passed", "grader_error", *_UNATTEMPTED):
        return None
    return exercise.mistake or f"{exercise.status} {exercise.behaviour or _headline(exercise)}"


def new_group(exercise: ExerciseResult) -> Group:
    """With this answer as its example, and no member yet."""
    lines = exercise.source.split("\n") if exercise.steps else []
    false_rows = [step.row for step in exercise.steps if step.verdict == "false"]
    false_line = "".join(lines[row] for row in false_rows if row < len(lines)).strip()[:_EXAMPLE_LENGTH]
    return Group(exercise.name, exercise.mistake, _headline(exercise), false_line)


def _headline(exercise: ExerciseResult) -> str:
    message = exercise.message.partition("\n")[0][:_EXAMPLE_LENGTH]
    if exercise.cause == "false_step":  # its first sentence is one student's line number
        return message.partition(". ")[2]
    return message
