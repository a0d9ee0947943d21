"""Drawing a check's cases with Hypothesis, and recording what the reference does with each."""

import contextlib
import functools
import inspect
import random
import warnings
from collections.abc import Callable
from typing import Any
from unittest import mock

import hypothesis
import numpy as np
from hypothesis.errors import UnsatisfiedAssumption
from hypothesis.internal.conjecture import providers

from grader.cases.bodies import EXAMPLE_TITLE, example_body
from grader.cases.recording import FORMAT, Case, Check, Recording
from grader.course.code import load_module, reference_function
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.errors import GraderError
from grader.testing.literals import as_code
from grader.testing.marks import mark_of
from grader.testing.trial import Trial, local_runner
from grader.wire.values import decode, encode

_ROUNDS = 3  # further draws make up for cases that Hypothesis repeats


class _Stop(BaseException):
    """Leaves Hypothesis at once. It would shrink on an Exception."""


def draw_checks(course: Course, exercise: Exercise, suite: str, seed: int) -> Recording:
    reference = reference_function(course, exercise)
    checks = []
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        if suite == "public":
            cases = _draw(example_body(exercise), 1, reference, "", f"the example of {exercise.name}")
            checks.append(Check("", "example", "core", EXAMPLE_TITLE, cases))
        for path in course.test_files(exercise.unit, suite):
            file = path.relative_to(course.root).as_posix()
            for name, test in vars(load_module(path)).items():
                if (mark := mark_of(test)) and mark.exercise == exercise.name:
                    cases = _draw(
                        test, mark.cases, reference, f"{seed} {exercise.name} {name}", f"{file}::{name}"
                    )
                    title = " ".join((inspect.getdoc(test) or name).partition("\n\n")[0].split())
                    checks.append(Check(file, name, mark.kind, title, cases))
    if not any(check.kind == "core" for check in checks):
        raise GraderError(f'tests/{suite}/test_{exercise.unit}.py has no @core("{exercise.name}") check')
    return Recording(FORMAT, checks)


def _draw(test: Any, count: int, reference: Callable, seed: str, label: str) -> list[Case]:
    drawn: dict[bytes, tuple[tuple[int, int], Case]] = {}
    body = test.hypothesis.inner_test if hasattr(test, "hypothesis") else test
    wanted = count + len(getattr(test, "hypothesis_explicit_examples", ()))

    @functools.wraps(body)
    def recorder(**inputs: object) -> None:
        encoded = encode(inputs)
        try:
            if encoded not in drawn:
                drawn[encoded] = _record_case(body, encoded, reference)
        except UnsatisfiedAssumption:
            raise
        except Exception as error:
            shown = ", ".join(f"{name}={as_code(value)}" for name, value in inputs.items())
            raise _Stop(f"{type(error).__name__}: {error} [{shown}]") from error
        if len(drawn) >= wanted:
            raise _Stop

    try:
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


def _run_hypothesis(test: Any, recorder: Callable, seed: str) -> None:
    with contextlib.ExitStack() as patches:
        patches.enter_context(mock.patch.object(test.hypothesis, "inner_test", recorder))
        # Hypothesis mixes in constants from whichever local modules happen to be imported.
        patches.enter_context(mock.patch.object(providers, "_get_local_constants", providers.Constants))
        providers.CONSTANTS_CACHE.cache.clear()
        seeds = random.Random(seed)
        for _ in range(_ROUNDS):
            hypothesis.seed(seeds.getrandbits(64))(test)()


def _record_case(body: Callable, inputs: bytes, reference: Callable) -> tuple[tuple[int, int], Case]:
    """The case, after a measure of its size."""
    trial = Trial(local_runner(reference), lambda: reference)
    with trial:
        body(**decode(inputs))
    if not trial.made:
        raise GraderError("the test never calls the student's function")
    for made in trial.made:
        made.call.reference = made.outcome
    calls = [made.call for made in trial.made]
    if any(made.callables for made in trial.made):
        case = Case("live", inputs, calls)
    else:
        case = Case("replay", inputs, calls) if trial.needs_body else Case("compare", b"", calls)
    written = len(as_code(trial.made[0].arguments))
    return (written, len(inputs)), case
