"""Exercises' answers as the plain functions that a figure calls."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from grader.cases.bodies import with_keywords
from grader.cases.body_run import BodyRun, CheckFailed
from grader.cases.calls import Answer, Call, Error, Fault, LocalAnswer
from grader.cases.comparison import normalise
from grader.cases.values import WireError, decode, encode
from grader.course.code import reference_function
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.errors import UsageError
from grader.isolation.answer import IsolatedCode
from grader.learner.checker import Checker
from grader.marking.failures import describe_fault
from grader.settings import Limits
from grader.submission.finding import Submission

# An experiment is far larger than a test case, and a beginner's loops must still finish it.
_GENEROUS = {
    "call_seconds": 20.0,
    "exercise_seconds": 600.0,
    "submission_seconds": 600.0,
    "memory_mb": 2048,
    "result_kb": 16_384,
}


@dataclass(frozen=True)
class Function:
    """Whatever goes wrong in the answer is raised as a UsageError that names it."""

    exercise: Exercise
    answer: Answer

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        with self._explained(), BodyRun(self.answer) as run:
            try:
                return with_keywords(self.exercise)(*arguments, **keywords)
            except CheckFailed:
                assert run.calls[-1].outcome.error
                raise self._raised(run.calls[-1].outcome.error) from None

    def each(self, rows: Iterable[Sequence[object]]) -> list[Any]:
        """The result for each row of plain arguments, in one round trip to the worker."""
        with self._explained():
            calls = [Call(encode(tuple(row))) for row in rows]
            outcomes = self.answer.run(calls) if calls else []
            if error := next((outcome.error for outcome in outcomes if outcome.error), None):
                raise self._raised(error)
            return [normalise(decode(outcome.value)) for outcome in outcomes]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            raise self._problem(describe_fault(fault)) from None
        except WireError:
            raise self._problem("gave something that cannot be drawn") from None

    def _raised(self, error: Error) -> UsageError:
        place = "".join(f" at {frame.file} line {frame.line}" for frame in error.frames[-1:])
        return self._problem(f"raised {error.name}{place}: {error.text[:200]}".removesuffix(": "))

    def _problem(self, problem: str) -> UsageError:
        return UsageError(f"{self.exercise.name} {problem.rstrip('.')}.")


class Answers:
    """Has a Function under each exercise's name. It is hashable, so a figure may cache what it computes."""

    def __init__(self, answers: Mapping[Exercise, Answer]) -> None:
        vars(self).update({item.name: Function(item, answer) for item, answer in answers.items()})


def reference_answers(course: Course, exercises: Iterable[Exercise]) -> Answers:
    return Answers({item: LocalAnswer(reference_function(course, item)) for item in exercises})


def generous_limits(usual: Limits) -> Limits:
    return replace(usual, **{name: max(value, getattr(usual, name)) for name, value in _GENEROUS.items()})


def isolated_code(checker: Checker, exercises: Sequence[Exercise], limits: Limits) -> IsolatedCode:
    """The saved functions, for a worker to run."""
    course, settings = checker.workspace.course, replace(checker.workspace.settings, limits=limits)
    rules = {item.name: course.library_rule(item.unit, settings) for item in exercises}
    submission, data = (
        Submission(checker.files, exercises, limits),
        course.data_files({item.unit for item in exercises}),
    )
    return IsolatedCode(checker.grader.launcher, settings, submission, rules, data)
