"""The one rule on a reference's errors: it may raise only what its task names."""

import re

from grader.cases.literals import as_code
from grader.cases.model import Check
from grader.cases.values import decode
from grader.course.model import Exercise
from grader.errors import GraderError


def require_stated_errors(exercise: Exercise, checks: list[Check], solution: str = "") -> None:
    """Any other error would be demanded of every student, or be met by every function alike.

    One that the `solution`'s code raises on purpose does not stop grading. Only `verify` objects to it.
    """
    named = set(re.findall(r"\w+", exercise.docstring))
    named.update(re.findall(r"\braise\s+(?:\w+\.)*(\w+)", solution))
    for check in checks:
        for call in (call for case in check.cases for call in case.calls):
            error = call.reference and call.reference.error
            if error and named.isdisjoint({error.name, error.kind}):
                arguments = ", ".join(map(as_code, decode(call.payload, lambda _: print)))
                raise GraderError(
                    f"the reference fails {check.file}::{check.test}: {exercise.name}({arguments[:300]}) "
                    f"raises {error.name}, which its docstring does not name: {error.text}"
                )
