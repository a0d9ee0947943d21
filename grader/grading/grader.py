"""Grading submissions: one `Grader` serves any number of them, one at a time."""

import contextlib
from pathlib import Path
from typing import Self

from grader.cases.store import CaseStore, Progress
from grader.course.folder import Course
from grader.grading.sitting import Sitting
from grader.result import Result
from grader.settings import Settings
from grader.submission.finding import Submission
from grader.submission.intake import Handed
from grader.submission.notes import capped
from grader.workers.launcher import Launcher


class Grader:
    def __init__(
        self,
        settings: Settings,
        case_folder: Path | None = None,
        progress: Progress | None = None,
        course: Course | None = None,
    ) -> None:
        """`course` is that of the settings, where the caller has read it already."""
        self.course = course or Course(settings.course)
        self.settings = self.course.with_rules(settings)
        self.exercises = self.course.select(settings.units, settings.exercises)
        for name in settings.points:
            self.course.exercise(name)
        suite = settings.suite if self.course.has_solutions else "public"
        self.cases = CaseStore(self.course, suite, settings.seed, case_folder)
        self._progress = progress
        self.launcher = Launcher(settings.isolation)

    def grade(self, handed: Handed, student: str, only: list[str] | None = None) -> Result:
        """`only` narrows the selection to these exercises, for this submission."""
        exercises = [item for item in self.exercises if only is None or item.name in only]
        submission = Submission(handed, exercises, self.settings.limits)
        with contextlib.closing(
            Sitting(self.course, self.settings, self.launcher, submission, exercises)
        ) as sitting:
            results = sitting.grade(self.cases, self._progress)
        return Result(
            student=student,
            score=round(sum(result.score for result in results), 4),
            max_score=round(sum(result.max_score for result in results), 4),
            seed=self.settings.seed,
            isolation=self.launcher.isolation,
            notes=capped(sitting.notes),
            attention=capped(sitting.attention),
            exercises=results,
        )

    def close(self) -> None:
        self.launcher.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
