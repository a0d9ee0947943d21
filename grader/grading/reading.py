"""What can be told of an exercise from the student's code alone."""

import ast
import re
from collections.abc import Collection

from grader.course.model import Exercise
from grader.grading.marking import Marker
from grader.result import ExerciseResult, Failure
from grader.sandbox.imports import is_standard
from grader.sandbox.program import module_name
from grader.submission.finding import Answer, Submission
from grader.submission.planning import plan
from grader.submission.statements import Statement
from grader.workers.libraries import ALWAYS_ALLOWED


def verdict_without_running(marker: Marker, submission: Submission) -> ExerciseResult | None:
    exercise = marker.exercise
    answer = submission.answers.get(exercise.name)
    if answer is None:
        siblings = {item.name for item in marker.course.unit(exercise.unit).exercises}
        return marker.unrun("missing", submission.why_missing(exercise, siblings | submission.answers.keys()))
    if answer.statement.is_stub:
        return marker.unrun("not_started", "Not started.")
    if answer.statement.error:
        result = marker.unrun("error", "")
        _blame_syntax(result, answer.statement)
        return result
    return None


def blame_code(
    result: ExerciseResult, exercise: Exercise, submission: Submission, allowed: Collection[str]
) -> None:
    """Put a plainer cause in place of a failure's symptoms. No score goes up or down here."""
    if result.status not in ("failed", "error"):
        return
    answer = submission.answers[exercise.name]
    if problem := _signature_problem(answer, exercise):
        result.mistake = "changed_signature"
        result.message = (
            f"The signature was changed: {problem}. Keep {exercise.name}({', '.join(exercise.parameters)})."
        )
    elif result.status == "error" and result.score == 0:
        statements = plan(submission, [exercise.name]).statements
        own_modules = {module_name(path) for path in submission.sources.cells}
        starred = [
            match[1]
            for item in statements
            if (match := re.match(r"from\s+(\w+)[\w.]*\s+import\s*\*", item.text))
        ]
        barred = [
            name
            for name in starred
            if not is_standard(name) and name not in {*ALWAYS_ALLOWED, *allowed, *own_modules}
        ]
        if broken := next((item for item in statements if item.error), None):
            _blame_syntax(result, broken)
        elif barred:
            result.message += f" Nothing was imported from {barred[0]}, which is not allowed here."
            if "NameError" in result.message:
                result.status = "forbidden"


def _blame_syntax(result: ExerciseResult, statement: Statement) -> None:
    result.mistake = None
    result.message = f"{statement.place}: {statement.error}\n{statement.caret}"
    result.failures = [Failure("It is valid Python.", traceback=result.message)]
    result.behaviour = "syntax error"


def _signature_problem(answer: Answer, exercise: Exercise) -> str:
    node, own, wanted = answer.statement.node, answer.parameters, exercise.parameters
    if not isinstance(node, ast.FunctionDef) or own is None or node.decorator_list:
        return ""
    required = len(own) - len(node.args.defaults) + node.args.kw_defaults.count(None) * (len(wanted) + 1)
    if required > len(wanted) or (len(own) < len(wanted) and not node.args.vararg):
        return f"it cannot be called with {len(wanted)} argument{'s' * (len(wanted) != 1)}"
    if own[: len(wanted)] != wanted and set(own[: len(wanted)]) == set(wanted):
        return "its parameters are in another order"
    return ""
