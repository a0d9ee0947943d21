"""The functions of one submission, marked so that one fault costs one exercise."""

from collections.abc import Collection, Sequence

from grader.cases.store import CaseStore
from grader.course.model import Exercise
from grader.grading.attempts import Attempts
from grader.grading.corrections import dropped_checks, without_checks
from grader.grading.follow_through import wrong_dependencies
from grader.marking.repair.code import Depth
from grader.marking.repair.own_code import with_broken_code_planned
from grader.result import ExerciseResult
from grader.submission.finding import Submission


class FunctionGrader:
    def __init__(self, exercises: Sequence[Exercise], cases: CaseStore, attempts: Attempts) -> None:
        self._exercises = {exercise.name: exercise for exercise in exercises}
        self._cases, self._attempts, self._submission = cases, attempts, attempts.code.submission
        self.notes: list[str] = []

    def grade(self, unrunnable: dict[str, ExerciseResult]) -> dict[str, ExerciseResult]:
        """`unrunnable` has the results of those that are missing, stubs or not valid Python."""
        results = dict(unrunnable)
        runnable = [item for item in self._exercises.values() if item.name not in unrunnable]
        for exercise in runnable:
            failed = [name for name, item in results.items() if item.status != "passed"]
            # An edit of the formula could make up for a fault that lies in another exercise.
            calls_wrong = wrong_dependencies(self._submission, exercise.name, [*failed, exercise.name])
            depth: Depth = "slips" if calls_wrong else "formula"
            results[exercise.name] = self._attempts.mark(exercise, self._cases.get(exercise), [], depth)
        # It stays as it is now, so that a dropped check takes no stand-in from another exercise.
        wrong = [name for name, item in results.items() if item.status not in ("passed", "grader_error")]
        for exercise in runnable:
            others = self._replaceable(self._submission, exercise, wrong)
            result = self._follow_through(results[exercise.name], exercise, others)
            results[exercise.name] = self._drop_checks(result, exercise, others)
        for name, result in unrunnable.items():
            if result.cause == "syntax_error":
                exercise = self._exercises[name]
                others = self._replaceable(with_broken_code_planned(self._submission, name), exercise, wrong)
                results[name] = self._attempts.repair_syntax(
                    result, exercise, self._cases.get(exercise), others
                )
        for result in results.values():
            self._submission.attention += result.attention
        return results

    def _replaceable(
        self, submission: Submission, exercise: Exercise, wrong: Collection[str]
    ) -> list[Exercise]:
        """The wrong exercises that it calls. A handout has no reference to put in their place."""
        if not self._attempts.course.has_solutions:
            return []
        return [self._exercises[name] for name in wrong_dependencies(submission, exercise.name, wrong)]

    def _follow_through(
        self, first: ExerciseResult, exercise: Exercise, others: list[Exercise]
    ) -> ExerciseResult:
        if not others:
            return first
        again = self._attempts.mark(exercise, self._cases.get(exercise), others, "slips")
        if again.status == "grader_error":
            return again
        if again.score <= first.score and again.status != "passed":
            return first
        if again.cause.startswith("slip.") and again.cause == first.cause:
            again.message, again.failures = first.message, first.failures
        self.notes.append(
            f"{exercise.name} calls your {' and '.join(item.name for item in others)}, which did not pass; "
            "it was graded with a right version in place"
        )
        return again

    def _drop_checks(
        self, before: ExerciseResult, exercise: Exercise, others: list[Exercise]
    ) -> ExerciseResult:
        """Whoever passed a dropped check would have a smaller share without it, and keeps the larger."""
        drops = dropped_checks(self._attempts.settings.corrections, exercise)
        if not drops or before.status == "passed":
            return before
        cases, sentence = without_checks(self._cases.get(exercise), drops)
        tried = [self._attempts.mark(exercise, cases, [], "slips" if others else "formula")]
        if others:
            tried.append(self._attempts.mark(exercise, cases, others, "slips"))
        if failed := [item for item in tried if item.status == "grader_error"]:
            return failed[0]
        best = max([*tried, before], key=lambda item: item.score)
        if best is not before:
            best.correction = sentence
        return best
