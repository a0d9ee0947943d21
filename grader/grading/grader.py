"""From a submission's files to a Result. One `Grader` serves any number of submissions, one at a time."""

import contextlib
import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from grader.cases.store import CaseStore
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.errors import MachineFault, UsageError, describe
from grader.grading.derivations import DerivationGrader, unselected_notes
from grader.grading.follow_through import stand_in, wrong_dependencies
from grader.isolation.answer import IsolatedCode
from grader.isolation.launcher import Launcher
from grader.isolation.sandbox.resources import memory_ceiling
from grader.marking.exercise import grade_exercise
from grader.marking.explanation import because, unrun
from grader.marking.source import blame_source, result_without_running
from grader.messages import say
from grader.result import ExerciseResult, Result, result_of
from grader.settings import Feedback, Progress, Settings, no_progress
from grader.submission.finding import Submission
from grader.submission.intake import Handed
from grader.submission.notes import capped

_SOURCE_SHOWN = 20_000
_ATTEMPTS = 3
_MARKING_MEMORY_MB = 512  # in a check's body, a result of the wrong shape can broadcast into a huge array


class Grader:
    def __init__(
        self,
        settings: Settings,
        case_folder: Path | None = None,
        progress: Progress = no_progress,
        course: Course | None = None,  # that of the settings, where the caller has read it already
    ) -> None:
        self.course = course or Course(settings.course)
        self.settings = self.course.with_rules(settings)
        self.cases = CaseStore(self.course, settings.suite, settings.seed, case_folder)
        self.launcher = Launcher(settings.isolation)
        self.derivations = DerivationGrader(self.course, self.settings)
        self._progress = progress

    @functools.cached_property
    def exercises(self) -> list[Exercise]:
        for name in self.settings.points:
            self.course.exercise(name)  # refuses a misspelt one
        return self.course.select(self.settings.units, self.settings.exercises, self.settings.derivations)

    def grade(self, handed: Handed, student: str, exercises: Sequence[Exercise] | None = None) -> Result:
        """`exercises` takes the place of the settings' selection."""
        chosen = {item.name: item.priced(self.settings) for item in exercises or self.exercises}
        functions = [item for item in chosen.values() if item.kind == "function"]
        course = None if exercises and len(functions) == len(chosen) else self.course
        submission = Submission(handed, list(chosen.values()), self.settings.limits, course)
        results: dict[str, ExerciseResult] = {}
        for exercise in functions:
            siblings = [item.name for item in self.course.unit(exercise.unit).exercises]
            if unmarked := result_without_running(exercise, submission, siblings):
                results[exercise.name] = unmarked
        runnable = [item for item in functions if item.name not in results]
        self.cases.prepare(runnable, self._progress)
        credits = []
        with self.isolate(submission, runnable) as code:
            results |= {exercise.name: self._mark(exercise, code, []) for exercise in runnable}
            wrong = [name for name, item in results.items() if item.status not in ("passed", "grader_error")]
            for exercise in runnable if self.course.has_solutions else ():
                if others := wrong_dependencies(submission, exercise.name, wrong):
                    again = self._mark(exercise, code, [chosen[name] for name in others])
                    if again.status == "grader_error":
                        results[exercise.name] = again
                    elif again.score > results[exercise.name].score or again.status == "passed":
                        results[exercise.name] = again
                        credits.append(
                            f"{exercise.name} calls your {' and '.join(others)}, which did not pass; "
                            "it was graded with a right version in place"
                        )
        for name, definition in submission.definitions.items():
            results[name].location = definition.statement.place
            results[name].source = definition.statement.text[:_SOURCE_SHOWN]
        for exercise in chosen.values():
            if exercise.kind == "derivation":
                results[exercise.name] = self.derivations.grade(exercise, submission)
        unselected = [] if exercises else unselected_notes(submission, chosen)
        if all(item.status == "missing" for item in results.values()):
            handed_in = {Path(name).stem for name in submission.sources.cells}
            left_out = set(self.course.optional_units) - {item.unit for item in chosen.values()}
            unselected += [say("optional_unit", unit=unit) for unit in sorted(left_out & handed_in)]
        result = result_of(
            student,
            [results[name] for name in chosen],
            self.settings.seed,
            self.launcher.isolation,
            self.settings.scoring,
        )
        result.notes = capped(unselected + credits + submission.notes + code.notes)
        result.attention = capped(submission.attention)
        return result

    def isolate(self, submission: Submission, exercises: Sequence[Exercise]) -> IsolatedCode:
        rules = {item.name: self.course.library_rule(item.unit, self.settings) for item in exercises}
        return IsolatedCode(self.launcher, self.settings, submission, rules)

    def close(self) -> None:
        self.launcher.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _mark(self, exercise: Exercise, code: IsolatedCode, others: list[Exercise]) -> ExerciseResult:
        """With the references in place of the student's `others`."""
        # Code that has seen the reference's answers may not speak to the student.
        feedback = "summary" if others else self.settings.feedback
        fingerprint = self.cases.get(exercise).fingerprint
        for _ in range(_ATTEMPTS):
            try:
                result = self._attempt(exercise, code, others, feedback)
            except (UsageError, OSError):
                raise
            except Exception as error:
                code.discard_exercise()
                cause = describe(error)
                if feedback == "summary" and not isinstance(error, MachineFault):
                    cause = f"{type(error).__name__}; grade it with full feedback to see more"
            else:
                blame_source(result, exercise, code.submission, code.rules[exercise.name])
                result.cases_fingerprint = fingerprint
                return result
        code.submission.attention.append(f"The grader failed on {exercise.name}: {cause}")
        return unrun(exercise, "grader_error", because("grader_error"))

    def _attempt(
        self, exercise: Exercise, code: IsolatedCode, others: list[Exercise], feedback: Feedback
    ) -> ExerciseResult:
        with contextlib.ExitStack() as stack:
            replaced: dict[str, Callable] = {}
            for other in others:
                # The references run in workers too, since the student's code chooses their arguments.
                solution = Submission(self.course.solution_file(other.unit), [other], self.settings.limits)
                reference = stack.enter_context(self.isolate(solution, [other])).answer(other)
                replaced[other.name] = stand_in(reference, other, code.submission.definitions.get(other.name))
            cases, answer = self.cases.get(exercise), code.answer(exercise, replaced)
            has_run_others = code.is_running
            with memory_ceiling(_MARKING_MEMORY_MB):
                result = grade_exercise(exercise, cases, answer, feedback, self.settings.scoring)
                # An earlier exercise may have left the worker broken or full, and a crash may be chance.
                if result.status == "error" and (has_run_others or not code.is_running):
                    code.close()
                    result = grade_exercise(exercise, cases, answer, feedback, self.settings.scoring)
            return result
