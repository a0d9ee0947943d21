"""One function of a submission, run in a worker and marked. A failure of the grader's is tried again."""

import contextlib
import copy
import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from grader.cases.model import Cases
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.errors import MachineFault, UsageError, describe
from grader.grading.follow_through import stand_in
from grader.isolation.answer import IsolatedCode
from grader.isolation.sandbox.resources import memory_ceiling
from grader.marking.exercise import grade_exercise, grade_unparsed
from grader.marking.explanation import because, unrun
from grader.marking.repair.code import Depth, Source
from grader.marking.repair.own_code import own_code, with_broken_code_planned
from grader.marking.source import blame_source
from grader.result import ExerciseResult
from grader.settings import Feedback, Settings
from grader.submission.finding import Submission
from grader.submission.planning import plan

_ATTEMPTS = 3
_MARKING_MEMORY_MB = 512  # in a check's body, a result of the wrong shape can broadcast into a huge array


@dataclass
class Attempts:
    """`others` are wrong exercises that the function calls. The references are put in their place."""

    course: Course
    settings: Settings
    code: IsolatedCode
    isolate: Callable[[Submission, Sequence[Exercise]], IsolatedCode]

    def mark(self, exercise: Exercise, cases: Cases, others: list[Exercise], depth: Depth) -> ExerciseResult:
        # Code that has seen the reference's answers may not speak to the student.
        feedback = "summary" if others else self.settings.feedback

        def attempt() -> ExerciseResult:
            result = self._run(exercise, cases, others, feedback, depth)
            blame_source(result, exercise, self.code.submission, self.code.rules[exercise.name], feedback)
            result.cases_fingerprint = cases.fingerprint
            return result

        return self._retried(attempt, exercise, feedback)

    def repair_syntax(
        self, unparsed: ExerciseResult, exercise: Exercise, cases: Cases, others: list[Exercise]
    ) -> ExerciseResult:
        """With the `others` replaced, only the mark is taken."""

        def repaired(replaced: dict[str, Callable]) -> ExerciseResult:
            result, answer = copy.deepcopy(unparsed), self.code.answer(exercise)
            find_source = functools.partial(
                self._source, exercise, replaced, "slips" if others else "formula"
            )
            with memory_ceiling(_MARKING_MEMORY_MB):
                grade_unparsed(result, exercise, cases, answer, self.settings, find_source)
            return result

        def attempt() -> ExerciseResult:
            result = repaired({})
            if others and not result.score:
                with self._stand_ins(others) as replaced:
                    again = repaired(replaced)
                result.score, result.credit = again.score, again.credit
            return result

        return self._retried(attempt, exercise, self.settings.feedback)

    def _run(
        self, exercise: Exercise, cases: Cases, others: list[Exercise], feedback: Feedback, depth: Depth
    ) -> ExerciseResult:
        code = self.code
        with self._stand_ins(others) as replaced:
            answer = code.answer(exercise, replaced)
            has_run_others = code.is_running

            def restart() -> bool:
                """An earlier exercise may have left the worker broken or full, and a crash may be chance."""
                if is_in_doubt := has_run_others or not code.is_running:
                    code.close()
                return is_in_doubt

            def find_source() -> Source | None:
                """Code that does not parse is repaired later, as a whole."""
                is_broken = any(item.error for item in plan(code.submission, [exercise.name]).statements)
                return None if is_broken and not others else self._source(exercise, replaced, depth)

            with memory_ceiling(_MARKING_MEMORY_MB):
                scoring = self.settings.scoring
                return grade_exercise(exercise, cases, answer, feedback, scoring, find_source, restart)

    def _source(self, exercise: Exercise, replaced: dict[str, Callable], depth: Depth) -> Source | None:
        submission = with_broken_code_planned(self.code.submission, exercise.name)
        rule = self.course.library_rule(exercise.unit, self.settings)
        own = own_code(submission, exercise.name, rule, [*submission.definitions])
        open_answer = functools.partial(self.code.editable_answer, submission, exercise, rule, replaced)
        return Source(own, open_answer, depth) if own else None

    @contextlib.contextmanager
    def _stand_ins(self, others: list[Exercise]) -> Iterator[dict[str, Callable]]:
        with contextlib.ExitStack() as stack:
            replaced = {}
            for other in others:
                # The references run in workers too, since the student's code chooses their arguments.
                solution = Submission(self.course.reference_submission(other), [other], self.settings.limits)
                reference = stack.enter_context(self.isolate(solution, [other])).answer(other)
                own = self.code.submission.definitions.get(other.name)
                replaced[other.name] = stand_in(reference, other, own)
            yield replaced

    def _retried(
        self, attempt: Callable[[], ExerciseResult], exercise: Exercise, feedback: Feedback
    ) -> ExerciseResult:
        for _ in range(_ATTEMPTS):
            try:
                return attempt()
            except (UsageError, OSError):
                raise
            except Exception as error:
                self.code.discard_exercise()
                cause = describe(error)
                if feedback == "summary" and not isinstance(error, MachineFault):
                    cause = f"{type(error).__name__}; grade it with full feedback to see more"
        result = unrun(exercise, "grader_error", because("grader_error"))
        result.attention = [f"The grader failed on {exercise.name}: {cause}"]
        return result
