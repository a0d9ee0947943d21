"""A final score: the result, then overrides of exercises, then lateness, then an override of the total."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.classroom.overrides import TOTAL, Overrides
from grader.classroom.students import Student
from grader.result import ExerciseResult, Result


@dataclass(frozen=True)
class Mark:
    student: Student
    result: Result
    overrides: Overrides

    def score_of(self, exercise: ExerciseResult) -> float | None:
        """None where the grader failed: that is never a zero, unless the exercise was dropped."""
        if exercise.name in self.overrides:
            return self.overrides[exercise.name].score
        return None if exercise.status == "grader_error" and exercise.max_score else exercise.score

    @property
    def earned(self) -> float | None:
        scores = [self.score_of(exercise) for exercise in self.result.exercises]
        return None if None in scores else round(sum(score or 0.0 for score in scores), 4)

    @property
    def total_override(self) -> float | None:
        is_an_exercise = any(exercise.name == TOTAL for exercise in self.result.exercises)
        return self.overrides[TOTAL].score if TOTAL in self.overrides and not is_an_exercise else None

    @property
    def score(self) -> float | None:
        if self.total_override is not None:
            return self.total_override
        earned = self.earned
        return None if earned is None else round(earned * (1 - self.student.penalty), 4)

    @property
    def is_missing(self) -> bool:
        return self.student.absent and not self.overrides

    @property
    def attention(self) -> list[str]:
        notes = [*self.result.attention, *self.student.attention]
        notes += [note for override in self.overrides.values() for note in override.attention]
        if (self.total_override or 0) > self.result.max_score:
            notes.append("The overridden score is above the maximum.")
        return notes

    def gradebook_row(self) -> list[str]:
        student = self.student
        overrides = [
            f"{name} set to {_cell(item.score)}" + (f": {item.reason}" if item.reason else "")
            for name, item in self.overrides.items()
        ]
        return [
            student.person.id,
            student.person.name,
            _cell(self.score),
            _cell(self.result.max_score),
            student.late,
            f"{_cell(100 * student.penalty)}%" if student.penalty else "",
            " | ".join(overrides),
            *(_cell(self.score_of(exercise)) for exercise in self.result.exercises),
            " | ".join(["No submission.", *self.attention] if student.absent else self.attention),
        ]


def gradebook_header(exercises: Iterable[str]) -> list[str]:
    first = ["student", "name", "score", "max_score", "late", "late_penalty", "override"]
    return [*first, *exercises, "attention"]


def _cell(value: float | None) -> str:
    return "" if value is None else f"{value:.4f}".rstrip("0").rstrip(".")
