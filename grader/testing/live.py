"""The checks under plain pytest: Hypothesis draws and shrinks live, and a worker still runs the answers."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import pytest

from grader.cases.body_run import NOTHING, BodyRun, CheckFailed
from grader.cases.calls import Answer, Fault, LocalAnswer
from grader.cases.literals import as_text
from grader.course.code import reference_function
from grader.course.derivations import as_submission
from grader.course.marks import mark_of
from grader.course.model import Exercise
from grader.engine import working_in
from grader.grading.grader import Grader
from grader.marking.failures import describe_change, describe_fault, format_traceback
from grader.marking.source import result_without_running
from grader.reports.terminal import render_details, render_notes, render_row
from grader.reports.text import Style, safe
from grader.settings import Settings
from grader.submission.finding import Submission


class LiveChecks:
    def __init__(self, submission: Path | None) -> None:
        self._path = submission
        self._graders: dict[Path, Grader] = {}  # by course

    @contextlib.contextmanager
    def testing(self, test: Any, test_file: Path) -> Iterator[None]:
        __tracebackhide__ = True
        grader = self._grader(test_file)
        course = grader.course
        exercise = course.exercise(mark_of(test).exercise)
        own = course.reference_submission(exercise) if course.has_solutions else course.root / "exercises"
        submission = Submission(self._path or own, [exercise], grader.settings.limits)
        if unmarked := result_without_running(exercise, submission):
            if self._path and unmarked.is_unwritten and exercise.unit in course.optional_units:
                pytest.skip("the submission does not answer this optional exercise")
            pytest.fail(safe(f"{exercise.name}: {unmarked.message}"), pytrace=False)
        reference = LocalAnswer(reference_function(course, exercise)) if course.has_solutions else None
        with grader.isolate(submission, [exercise]) as code:
            scope: Any = _one_case(exercise, code.answer(exercise), reference)
            if hasattr(test, "hypothesis"):
                # As a decorator, it is entered afresh for each of Hypothesis's examples.
                scope = mock.patch.object(test.hypothesis, "inner_test", scope(test.hypothesis.inner_test))
            try:
                with scope, working_in(course.data_folder(exercise.unit)):
                    yield
                return
            except Fault as fault:
                problem = f"{exercise.name} {describe_fault(fault)}."
        pytest.fail(safe(problem), pytrace=False)

    def check_derivation(self, test_file: Path, name: str) -> None:
        __tracebackhide__ = True
        grader = self._grader(test_file)
        exercise = grader.course.exercise(name)
        routes = grader.course.derivation(exercise).routes
        if not self._path and not routes:
            pytest.skip("the course has no route for this derivation")
        result = grader.grade(self._path or as_submission(name, routes[0].latex), "", [exercise])
        (marked,) = result.exercises
        if marked.is_unwritten and self._path:
            pytest.skip("the submission does not answer this derivation")
        if marked.status != "passed":
            row = render_row(marked, Style(), with_score=grader.course.has_solutions)
            report = [row.strip(), render_details(marked, Style(), 2)]
            pytest.fail("\n".join([*report, render_notes(result, Style())]).strip(), pytrace=False)

    def close(self) -> None:
        for grader in self._graders.values():
            grader.close()

    def _grader(self, test_file: Path) -> Grader:
        root = test_file.parents[2]
        if root not in self._graders:
            self._graders[root] = Grader(Settings(course=root))
        return self._graders[root]


@contextlib.contextmanager
def _one_case(exercise: Exercise, answer: Answer, reference: Answer | None) -> Iterator[None]:
    __tracebackhide__ = True
    run = BodyRun(answer, reference)
    try:
        with run, np.errstate(all="ignore"):
            yield
    except CheckFailed as failure:
        for label, value in (("expected", failure.expected), ("got", failure.got)):
            if value is not NOTHING:
                failure.add_note(safe(f"{label}: {as_text(value)}"))
        if run.calls and (error := run.calls[-1].outcome.error):
            failure.add_note(safe(format_traceback(error)))
        raise
    for answered in run.calls:
        if answered.outcome.changed:
            raise CheckFailed(describe_change(exercise, answered).reason)
