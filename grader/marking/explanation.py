"""What a student is told about one exercise."""

from dataclasses import dataclass

from grader.course.model import Exercise
from grader.messages import say
from grader.result import ExerciseResult, Status
from grader.settings import Feedback


@dataclass(frozen=True)
class Explanation:
    message: str  # safe for summary feedback: nothing in it is the answer's choice or a hidden value
    mistake: str | None = None
    cause: str = ""
    detail: str = ""  # for full feedback only
    is_only_a_slip: bool = False  # a slip in Python, whose repair passes every check
    full_message: str = ""  # for full feedback, in place of the message and the detail
    line: int | None = None  # the faulty one, where it is known
    cell: int | None = None

    @property
    def in_full(self) -> str:
        return self.full_message or f"{self.message} {self.detail}".strip()

    def write_into(self, result: ExerciseResult, feedback: Feedback = "full") -> None:
        result.mistake, result.cause = self.mistake, self.cause
        result.message = self.in_full if feedback == "full" else self.message
        if result.failures and feedback == "full":
            result.failures[0].line, result.failures[0].cell = self.line, self.cell


def because(key: str, detail: str = "", **values: object) -> Explanation:
    """One that names no mistake."""
    return Explanation(say(key, **values), None, key, detail)


def pattern(key: str, detail: str = "", **values: object) -> Explanation:
    """One of the mistakes that any exercise can have."""
    return Explanation(say(key, **values), key.partition(".")[0], key, detail)


def unrun(exercise: Exercise, status: Status, explanation: Explanation) -> ExerciseResult:
    result = ExerciseResult(
        unit=exercise.unit, name=exercise.name, status=status, max_score=exercise.points, kind=exercise.kind
    )
    explanation.write_into(result)
    return result
