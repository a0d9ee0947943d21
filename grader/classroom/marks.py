"""A final score: the result, then overrides of exercises, then lateness, then an override of the total."""

from dataclasses import dataclass

from grader.classroom.overrides import TOTAL, Overrides
from grader.classroom.roll import Student
from grader.result import ExerciseResult, Result


@dataclass(frozen=True)
class Mark:
    student: Student
    result: Result
    overrides: Overrides

    def score_of(self, exercise: ExerciseResult) -> float | None:
        """None where the grader failed: that is never a zero."""
        if exercise.name in self.overrides:
            return self.overrides[exercise.name].score
        return None if exercise.status == "grader_error" else exercise.score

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
        above = ["The overridden score is above the maximum."] * (
            (self.total_override or 0) > self.result.max_score
        )
        return [*self.result.attention, *self.student.attention, *above]
