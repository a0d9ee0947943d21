"""The checks under plain pytest: Hypothesis draws and shrinks live, and a worker still runs the answers."""

import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import pytest

from grader.cases.recording import FORMAT, Recording
from grader.course.code import reference_function
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.grading.failures import changed_names, format_traceback
from grader.grading.host import Host
from grader.grading.marking import Marker
from grader.grading.reading import verdict_without_running
from grader.reports.text import safe
from grader.settings import Settings
from grader.submission.finding import Submission
from grader.testing.literals import as_text
from grader.testing.trial import NOTHING, CheckFailed, Runner, Trial
from grader.workers.launcher import Launcher
from grader.workers.watchdog import Fault, submission_clock


class LiveBench:
    def __init__(self, path: Path | None) -> None:
        self._path, self._launcher = path, Launcher()
        self._course = functools.cache(Course)

    @contextlib.contextmanager
    def testing(self, test: Any, test_file: Path) -> Iterator[None]:
        __tracebackhide__ = True
        course = self._course(test_file.parents[2])
        settings = course.with_rules(Settings())
        unit = course.unit(course.unit_of(test_file) or test_file.stem)
        exercise = next(item for item in unit.exercises if item.name == test.derivelab_mark.exercise)
        default = course.solution_file(unit.name) if course.has_solutions else course.root / "exercises"
        submission = Submission(self._path or default, [exercise], settings.limits)
        if verdict := verdict_without_running(Marker(course, exercise, Recording(FORMAT, []), 0), submission):
            pytest.fail(safe(f"{exercise.name}: {verdict.message}"), pytrace=False)
        host = Host(
            course, settings, self._launcher, submission_clock(settings.limits), submission, [exercise]
        )
        with contextlib.closing(host), host.serving(exercise) as runner:
            scope: Any = _one_case(course, exercise, submission, runner)
            if hasattr(test, "hypothesis"):
                # As a decorator, it is entered afresh for each of Hypothesis's examples.
                scope = mock.patch.object(test.hypothesis, "inner_test", scope(test.hypothesis.inner_test))
            try:
                with scope:
                    yield
                return
            except Fault as fault:
                problem = f"{exercise.name} {fault.text}. {fault.detail}"
        pytest.fail(safe(problem), pytrace=False)

    def close(self) -> None:
        self._launcher.close()


@contextlib.contextmanager
def _one_case(course: Course, exercise: Exercise, submission: Submission, runner: Runner) -> Iterator[None]:
    __tracebackhide__ = True
    trial = Trial(runner, lambda: reference_function(course, exercise))
    try:
        with trial, np.errstate(all="ignore"):
            yield
    except CheckFailed as failure:
        for label, value in (("expected", failure.expected), ("got", failure.got)):
            if value is not NOTHING:
                failure.add_note(safe(f"{label}: {as_text(value)}"))
        if trial.made and (outcome := trial.made[-1].outcome) and outcome.error:
            failure.add_note(safe(format_traceback(outcome.error, submission.source_line)))
        raise
    for made in trial.made:
        if made.outcome and made.outcome.changed:
            raise CheckFailed(f"It changed {changed_names(exercise, made)}.")
