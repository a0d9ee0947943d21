"""Drawing a check's cases with Hypothesis, and recording what the reference does with each."""

import contextlib
import functools
import inspect
import random
import warnings
from collections.abc import Callable, Iterator
from typing import Any
from unittest import mock

import hypothesis
import numpy as np
from hypothesis.errors import UnsatisfiedAssumption

from grader.cases.bodies import example_body, undecorated
from grader.cases.body_run import NOTHING, BodyRun, CheckFailed
from grader.cases.calls import Fault, LocalAnswer
from grader.cases.literals import as_code, as_text
from grader.cases.model import Case, Check
from grader.cases.raising import require_stated_errors
from grader.cases.values import decode, encode
from grader.course.code import checks_in, reference_function
from grader.course.folder import Course
from grader.course.marks import mark_of
from grader.course.model import Exercise
from grader.engine import working_in
from grader.errors import GraderError

_ROUNDS = 3  # further draws make up for cases that Hypothesis repeats


class _Stop(BaseException):
    """Leaves Hypothesis at once. It would shrink on an Exception."""


def draw_checks(course: Course, exercise: Exercise, suite: str, seed: int) -> list[Check]:
    reference = LocalAnswer(reference_function(course, exercise))
    checks = []
    data, paths = course.data_folder(exercise.unit), course.check_files(exercise, suite)
    for path in paths:
        file, shown = course.layers.name_of(path), course.layers.shown(path)
        for name, test in checks_in(course, exercise, path).items():
            mark = mark_of(test)
            with working_in(data):
                cases = _draw(
                    test, mark.cases, reference, f"{seed} {exercise.name} {name}", f"{shown}::{name}"
                )
            title = " ".join((inspect.getdoc(test) or name).partition("\n\n")[0].split())
            checks.append(Check(file, name, mark.kind, title, cases))
    if suite == "public" and not any(check.test == f"test_example_of_{exercise.name}" for check in checks):
        checks.insert(0, example_check(course, exercise))
    if not any(check.kind == "core" for check in checks):
        problem = f'tests/{suite}/test_{exercise.unit}.py has no @core("{exercise.name}") check'
        if checks and course.layers.depth(paths[0]):
            problem += ". A course's own checks of an exercise replace all the inherited ones"
        raise GraderError(problem)
    require_stated_errors(exercise, checks, course.reference_source(exercise))
    return checks


def example_check(course: Course, exercise: Exercise) -> Check:
    """Raises GraderError unless the reference gives the example in its docstring."""
    reference = LocalAnswer(reference_function(course, exercise))
    cases = _draw(example_body(course, exercise), 1, reference, "", f"the example of {exercise.name}")
    return Check("", "example", "core", "It gives the example in its docstring.", cases)


@contextlib.contextmanager
def without_local_constants() -> Iterator[None]:
    """Hypothesis mixes in constants from whichever local modules are imported, which no seed fixes.

    No setting turns that off. This is the only use of Hypothesis's private parts.
    """
    try:
        from hypothesis.internal.conjecture import providers

        providers.CONSTANTS_CACHE.cache.clear()
        patch = mock.patch.object(providers, "_get_local_constants", providers.Constants)
        patch.start()
    except (ImportError, AttributeError) as error:
        raise GraderError(f"Hypothesis {hypothesis.__version__} is not supported: {error}") from error
    try:
        yield
    finally:
        patch.stop()


def _draw(test: Any, count: int, reference: LocalAnswer, seed: str, label: str) -> list[Case]:
    drawn: dict[bytes, tuple[tuple[int, int], Case]] = {}
    body = undecorated(test)
    wanted = count + len(getattr(test, "hypothesis_explicit_examples", ()))

    @functools.wraps(body)
    def recorder(**inputs: object) -> None:
        encoded = encode(inputs)
        try:
            if encoded not in drawn:
                drawn[encoded] = _record_case(body, encoded, reference)
        except UnsatisfiedAssumption:
            raise
        except (Exception, Fault) as error:
            shown = ", ".join(f"{name}={as_code(value)}" for name, value in inputs.items())
            raise _Stop(f"{_described(error)} [{shown}]" if shown else _described(error)) from error
        if len(drawn) >= wanted:
            raise _Stop

    try:
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            if body is test:
                recorder()
            else:
                _run_hypothesis(test, recorder, seed)
    except _Stop as stop:
        if stop.args:
            raise GraderError(f"the reference fails {label}: {stop}") from stop.__cause__
    except Exception as error:
        raise GraderError(f"{label} cannot be drawn: {type(error).__name__}: {error}") from error
    return [case for _, case in sorted(drawn.values(), key=lambda item: item[0])]


def _described(error: BaseException) -> str:
    if not isinstance(error, CheckFailed):
        return f"{type(error).__name__}: {error}"
    if error.got is NOTHING or error.expected is NOTHING:
        return error.reason
    return " ".join(f"{error.reason} Expected {as_text(error.expected)}, got {as_text(error.got)}.".split())


def _run_hypothesis(test: Any, recorder: Callable, seed: str) -> None:
    seeds = random.Random(seed)
    with mock.patch.object(test.hypothesis, "inner_test", recorder), without_local_constants():
        for _ in range(_ROUNDS):
            hypothesis.seed(seeds.getrandbits(64))(test)()


def _record_case(body: Callable, inputs: bytes, reference: LocalAnswer) -> tuple[tuple[int, int], Case]:
    """The case, after a measure of its size."""
    with BodyRun(reference, reference) as run:
        try:
            body(**decode(inputs))
        except CheckFailed as failure:
            if run.calls and (error := run.calls[-1].outcome.error):
                failure.reason += f" {error.text}"
            raise
    if not run.calls:
        raise GraderError("the test never calls the student's function")
    for answered in run.calls:
        answered.call.reference = answered.outcome
        if answered.outcome.error:
            # A call that does not fit the signature is no test, even where the task names TypeError.
            inspect.signature(reference.function).bind(*answered.arguments())
    calls = [answered.call for answered in run.calls]
    if any(answered.callables for answered in run.calls):
        case = Case("live", inputs, calls)
    elif run.only_compares:
        case = Case("compare", b"", calls)
    else:
        case = Case("replay", inputs, calls)
    return (len(as_code(run.calls[0].arguments())), len(inputs)), case
