"""The public tests and their recordings, with all that a student may not see taken out."""

import ast
import warnings
from collections.abc import Collection
from pathlib import Path

import msgspec
import numpy as np

from grader.cases.recording import FORMAT, Case, Check, Recording
from grader.checks.replay import Replay
from grader.course.code import load_module
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.diagnosis.matching import Catalogue
from grader.testing.marks import mark_of
from grader.wire.messages import Error, Outcome


def tests_of(path: Path, chosen: Collection[str]) -> str | None:
    """A test file without the checks of other exercises, or None if no check is left."""
    marks = {name: mark for name, test in vars(load_module(path)).items() if (mark := mark_of(test))}
    unwanted = {name for name, mark in marks.items() if mark.exercise not in chosen}
    if unwanted == marks.keys():
        return None
    text = path.read_text(encoding="utf-8-sig")
    lines = text.split("\n")
    body = ast.parse(text).body
    for before, node in reversed(list(zip(body, body[1:], strict=False))):
        if isinstance(node, ast.FunctionDef) and node.name in unwanted:
            del lines[before.end_lineno : node.end_lineno]
    return "\n".join(lines)


def for_students(course: Course, exercise: Exercise, recording: Recording) -> Recording:
    """The reference's outputs go out, and each mistake's come in to stand for its code."""
    catalogue = Catalogue(Replay(course, exercise), recording)
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        checks = [
            msgspec.structs.replace(check, cases=[_case(catalogue, check, case) for case in check.cases])
            for check in recording.checks
        ]
    return Recording(FORMAT, checks, catalogue.mistakes)


def _case(catalogue: Catalogue, check: Check, case: Case) -> Case:
    mistakes = {}
    # Where the test states no value, a mistake that is right there would give one away.
    stated = [call.expected is not None for call in case.calls]
    for mistake in catalogue.mistakes if any(stated) else ():
        first, again = (
            catalogue.outcomes(mistake.id, check, msgspec.structs.replace(case, mistakes={}))
            for _ in range(2)
        )
        # A mistake that draws unseeded random numbers has no outputs to be known by.
        if first == again:
            mistakes[mistake.id] = [
                _bare(outcome) if shown else Outcome() for outcome, shown in zip(first, stated, strict=False)
            ]
    calls = [msgspec.structs.replace(call, reference=None) for call in case.calls]
    return Case(case.mode, case.inputs, calls, mistakes)


def _bare(outcome: Outcome) -> Outcome:
    """An error's text and frames can quote the code that raised it."""
    error = outcome.error and Error(outcome.error.kind, outcome.error.kind, "")
    return Outcome(outcome.value, error, outcome.effects, outcome.changed)
