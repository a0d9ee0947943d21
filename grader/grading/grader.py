"""From a submission's files to a Result. One `Grader` serves any number of submissions, one at a time."""

import functools
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Self

from grader.cases.store import CaseStore
from grader.course.corrections import check_targets, dropped_targets, points_of, worth_of
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.course.written import check_names
from grader.grading.attempts import Attempts
from grader.grading.corrections import apply_corrections, check_parts
from grader.grading.derivations import DerivationGrader, unselected_notes
from grader.grading.functions import FunctionGrader
from grader.grading.quoting import add_source
from grader.isolation.answer import IsolatedCode
from grader.isolation.launcher import Launcher
from grader.marking.source import result_without_running
from grader.messages import say
from grader.result import ExerciseResult, Result, result_of
from grader.settings import Progress, Settings, no_progress
from grader.submission.finding import Submission
from grader.submission.intake import Handed
from grader.submission.notes import capped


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
        unrunnable = {}
        for exercise in functions:
            siblings = [item.name for item in self.course.unit(exercise.unit).exercises]
            if unmarked := result_without_running(exercise, submission, siblings):
                unrunnable[exercise.name] = unmarked
        runnable = [item for item in functions if item.name not in unrunnable]
        self.cases.prepare(runnable, self._progress)
        with self.isolate(submission, runnable) as code:
            grader = FunctionGrader(
                functions, self.cases, Attempts(self.course, self.settings, code, self.isolate)
            )
            results = grader.grade(unrunnable)
        for name in submission.definitions:
            add_source(results[name], submission)
        for exercise in chosen.values():
            if exercise.kind == "derivation":
                results[exercise.name] = self.derivations.grade(exercise, submission)
        unselected = [] if exercises else unselected_notes(submission, chosen)
        unselected += self._optional_notes(submission, results.values())
        apply_corrections(results.values(), self.settings.corrections)
        result = result_of(
            student,
            [results[name] for name in chosen],
            self.settings.seed,
            self.launcher.isolation,
            self.settings.scoring,
        )
        result.questions = submission.answers
        worth = worth_of(points_of([], self.settings), self.settings.corrections)
        for answer in result.questions:
            answer.max_score = worth[answer.name]
        result.dropped_checks = dropped_targets(self.settings.corrections)
        result.notes = capped(unselected + grader.notes + submission.notes + code.notes)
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

    def _optional_notes(self, submission: Submission, results: Collection[ExerciseResult]) -> list[str]:
        """On work in an optional unit, where it is all that was handed in."""
        if any(item.status != "missing" for item in results):
            return []
        handed_in = {Path(name).stem for name in submission.sources.cells}
        left_out = set(self.course.optional_units) - {item.unit for item in results}
        return [say("optional_unit", unit=unit) for unit in sorted(left_out & handed_in)]
