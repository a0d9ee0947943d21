"""From a submission's files to a Result. One `Grader` serves any number of submissions, one at a time."""

import contextlib
import copy
import functools
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Self

from grader.cases.model import Cases
from grader.cases.store import CaseStore
from grader.course.corrections import check_targets, dropped_targets, points_of
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.course.written import check_names
from grader.errors import MachineFault, UsageError, describe
from grader.grading.corrections import apply_corrections, check_parts, dropped_checks, without_checks
from grader.grading.derivations import DerivationGrader, unselected_notes
from grader.grading.follow_through import stand_in, wrong_dependencies
from grader.isolation.answer import IsolatedCode
from grader.isolation.launcher import Launcher
from grader.isolation.sandbox.resources import memory_ceiling
from grader.marking.exercise import grade_exercise, grade_unparsed
from grader.marking.explanation import because, unrun
from grader.marking.repair.code import Depth, Source
from grader.marking.repair.own_code import own_code, with_broken_code_planned
from grader.marking.source import blame_source, result_without_running
from grader.messages import say
from grader.result import ExerciseResult, Helper, Result, result_of
from grader.settings import Correction, Feedback, Progress, Settings, no_progress
from grader.submission.finding import Submission
from grader.submission.intake import Handed
from grader.submission.notes import capped
from grader.submission.planning import dependencies, plan
from grader.submission.statements import Statement

_LINE_SHOWN = 200
_SOURCE_SHOWN = 20_000
_HELPERS_SHOWN = 12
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
        settings = self.settings
        selected = self.course.select(settings.units, settings.exercises, settings.derivations)
        check_names(settings.questions, self.course)
        check_targets(settings.corrections, points_of(selected, settings))
        check_parts(settings.corrections, selected, self.course, self.cases)
        return selected

    def grade(self, handed: Handed, student: str, exercises: Sequence[Exercise] | None = None) -> Result:
        """`exercises` takes the place of the settings' selection."""
        chosen = {item.name: item.priced(self.settings) for item in exercises or self.exercises}
        functions = [item for item in chosen.values() if item.kind == "function"]
        questions = self.settings.questions
        course = None if exercises and len(functions) == len(chosen) and not questions else self.course
        submission = Submission(handed, list(chosen.values()), self.settings.limits, course, questions)
        results: dict[str, ExerciseResult] = {}
        for exercise in functions:
            siblings = [item.name for item in self.course.unit(exercise.unit).exercises]
            if unmarked := result_without_running(exercise, submission, siblings):
                results[exercise.name] = unmarked
        runnable = [item for item in functions if item.name not in results]
        self.cases.prepare(runnable, self._progress)
        credits = []
        with self.isolate(submission, runnable) as code:
            for exercise in runnable:
                failed = [name for name, item in results.items() if item.status != "passed"]
                # An edit of the formula could make up for a fault that lies in another exercise.
                calls_wrong = wrong_dependencies(submission, exercise.name, [*failed, exercise.name])
                results[exercise.name] = self._mark(exercise, code, [], "slips" if calls_wrong else "formula")
            wrong = [name for name, item in results.items() if item.status not in ("passed", "grader_error")]
            for exercise in runnable if self.course.has_solutions else ():
                if others := wrong_dependencies(submission, exercise.name, wrong):
                    again = self._mark(exercise, code, [chosen[name] for name in others], "slips")
                    if again.status == "grader_error":
                        results[exercise.name] = again
                    elif again.score > results[exercise.name].score or again.status == "passed":
                        first, results[exercise.name] = results[exercise.name], again
                        if again.cause.startswith("slip.") and again.cause == first.cause:
                            again.message, again.failures = first.message, first.failures
                        credits.append(
                            f"{exercise.name} calls your {' and '.join(others)}, which did not pass; "
                            "it was graded with a right version in place"
                        )
            # With `wrong` as it was, so that a dropped check takes no stand-in from another exercise.
            for exercise in runnable:
                if exercise.name in wrong and (drops := dropped_checks(self.settings.corrections, exercise)):
                    others = wrong_dependencies(submission, exercise.name, wrong)
                    results[exercise.name] = self._mark_without(
                        drops, results[exercise.name], exercise, code, [chosen[name] for name in others]
                    )
            for exercise in functions:
                if results[exercise.name].cause == "syntax_error":
                    planned = with_broken_code_planned(submission, exercise.name)
                    others = wrong_dependencies(
                        planned, exercise.name, wrong if self.course.has_solutions else []
                    )
                    called = [chosen[name] for name in others]
                    repair = functools.partial(
                        self._repair_syntax, results[exercise.name], exercise, code, called
                    )
                    results[exercise.name] = _retried(repair, exercise, code, self.settings.feedback)
        for name, definition in submission.definitions.items():
            _add_source(results[name], definition.statement, submission)
            results[name].helpers = _helpers(submission, name)
        for exercise in chosen.values():
            if exercise.kind == "derivation":
                results[exercise.name] = self.derivations.grade(exercise, submission)
        unselected = [] if exercises else unselected_notes(submission, chosen)
        if all(item.status == "missing" for item in results.values()):
            handed_in = {Path(name).stem for name in submission.sources.cells}
            left_out = set(self.course.optional_units) - {item.unit for item in chosen.values()}
            unselected += [say("optional_unit", unit=unit) for unit in sorted(left_out & handed_in)]
        apply_corrections(results.values(), self.settings.corrections)
        result = result_of(
            student,
            [results[name] for name in chosen],
            self.settings.seed,
            self.launcher.isolation,
            self.settings.scoring,
        )
        result.questions = submission.answers
        result.dropped_checks = dropped_targets(self.settings.corrections)
        result.notes = capped(unselected + credits + submission.notes + code.notes)
        result.attention = capped(submission.attention)
        return result

    def isolate(self, submission: Submission, exercises: Sequence[Exercise]) -> IsolatedCode:
        rules = {item.name: self.course.library_rule(item.unit, self.settings) for item in exercises}
        data = self.course.data_files({item.unit for item in exercises})
        return IsolatedCode(self.launcher, self.settings, submission, rules, data)

    def close(self) -> None:
        self.launcher.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _mark_without(
        self,
        drops: list[Correction],
        before: ExerciseResult,
        exercise: Exercise,
        code: IsolatedCode,
        others: list[Exercise],
    ) -> ExerciseResult:
        """Whoever passed a dropped check would have a smaller share without it, and keeps the larger."""
        cases, sentence = without_checks(self.cases.get(exercise), drops)
        attempts = [self._mark(exercise, code, [], "slips" if others else "formula", cases)]
        if others:
            attempts.append(self._mark(exercise, code, others, "slips", cases))
        if failed := [item for item in attempts if item.status == "grader_error"]:
            return failed[0]
        best = max([*attempts, before], key=lambda item: item.score)
        if best is not before:
            best.correction = sentence
        return best

    def _mark(
        self,
        exercise: Exercise,
        code: IsolatedCode,
        others: list[Exercise],
        depth: Depth,
        cases: Cases | None = None,  # in place of the exercise's own
    ) -> ExerciseResult:
        """With the references in place of the student's `others`."""
        # Code that has seen the reference's answers may not speak to the student.
        feedback = "summary" if others else self.settings.feedback
        used = cases or self.cases.get(exercise)

        def attempt() -> ExerciseResult:
            result = self._attempt(exercise, used, code, others, feedback, depth)
            blame_source(result, exercise, code.submission, code.rules[exercise.name], feedback)
            result.cases_fingerprint = used.fingerprint
            return result

        return _retried(attempt, exercise, code, feedback)

    def _attempt(
        self,
        exercise: Exercise,
        cases: Cases,
        code: IsolatedCode,
        others: list[Exercise],
        feedback: Feedback,
        depth: Depth,
    ) -> ExerciseResult:
        with self._stand_ins(code, others) as replaced:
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
                return None if is_broken and not others else self._source(exercise, code, replaced, depth)

            with memory_ceiling(_MARKING_MEMORY_MB):
                scoring = self.settings.scoring
                return grade_exercise(exercise, cases, answer, feedback, scoring, find_source, restart)

    def _repair_syntax(
        self, unparsed: ExerciseResult, exercise: Exercise, code: IsolatedCode, others: list[Exercise]
    ) -> ExerciseResult:
        """`others` are the wrong exercises that it calls. With them replaced, only the mark is taken."""

        def repair(result: ExerciseResult, replaced: dict[str, Callable]) -> None:
            cases, answer = self.cases.get(exercise), code.answer(exercise)
            find_source = functools.partial(
                self._source, exercise, code, replaced, "slips" if others else "formula"
            )
            with memory_ceiling(_MARKING_MEMORY_MB):
                grade_unparsed(result, exercise, cases, answer, self.settings, find_source)

        result, again = copy.deepcopy(unparsed), copy.deepcopy(unparsed)
        repair(result, {})
        if others and not result.score:
            with self._stand_ins(code, others) as replaced:
                repair(again, replaced)
            result.score, result.credit = again.score, again.credit
        return result

    def _source(
        self, exercise: Exercise, code: IsolatedCode, replaced: dict[str, Callable], depth: Depth
    ) -> Source | None:
        submission = with_broken_code_planned(code.submission, exercise.name)
        rule = self.course.library_rule(exercise.unit, self.settings)
        own = own_code(submission, exercise.name, rule, [*submission.definitions])
        open_answer = functools.partial(code.editable_answer, submission, exercise, rule, replaced)
        return Source(own, open_answer, depth) if own else None

    @contextlib.contextmanager
    def _stand_ins(self, code: IsolatedCode, others: list[Exercise]) -> Iterator[dict[str, Callable]]:
        with contextlib.ExitStack() as stack:
            replaced = {}
            for other in others:
                # The references run in workers too, since the student's code chooses their arguments.
                solution = Submission(self.course.reference_submission(other), [other], self.settings.limits)
                reference = stack.enter_context(self.isolate(solution, [other])).answer(other)
                replaced[other.name] = stand_in(reference, other, code.submission.definitions.get(other.name))
            yield replaced


def _add_source(result: ExerciseResult, statement: Statement, submission: Submission) -> None:
    result.location, result.source_line = statement.place, statement.line
    result.source = statement.text[:_SOURCE_SHOWN]
    for failure in result.failures:
        if failure.line:
            label = re.sub(r" cell \d+$", f" cell {failure.cell}", statement.label)
            failure.code = submission.source_line(label, failure.line)[:_LINE_SHOWN]


def _helpers(submission: Submission, name: str) -> list[Helper]:
    """Less the other exercises, which are shown in their own places."""
    used = dependencies(submission, name) - submission.definitions.keys()
    statements = [item for item in plan(submission, [name]).statements if item.binds & used]
    return [
        Helper(item.text[:_SOURCE_SHOWN], f"{item.label} line {item.line}", item.line)
        for item in statements
        if not item.is_import and name not in item.binds
    ][:_HELPERS_SHOWN]


def _retried(
    attempt: Callable[[], ExerciseResult], exercise: Exercise, code: IsolatedCode, feedback: Feedback
) -> ExerciseResult:
    for _ in range(_ATTEMPTS):
        try:
            return attempt()
        except (UsageError, OSError):
            raise
        except Exception as error:
            code.discard_exercise()
            cause = describe(error)
            if feedback == "summary" and not isinstance(error, MachineFault):
                cause = f"{type(error).__name__}; grade it with full feedback to see more"
    code.submission.attention.append(f"The grader failed on {exercise.name}: {cause}")
    return unrun(exercise, "grader_error", because("grader_error"))
