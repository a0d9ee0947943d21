"""The student's own code, as a result quotes it."""

import re

from grader.result import ExerciseResult, Helper
from grader.submission.finding import Submission
from grader.submission.planning import dependencies, plan

_LINE_SHOWN = 200
_SOURCE_SHOWN = 20_000
_HELPERS_SHOWN = 12


def add_source(result: ExerciseResult, submission: Submission) -> None:
    statement = submission.definitions[result.name].statement
    result.location, result.source_line = statement.place, statement.line
    result.source = statement.text[:_SOURCE_SHOWN]
    result.helpers = _helpers(submission, result.name)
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
