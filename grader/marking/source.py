"""What can be told of an exercise from the student's code alone. No score goes up or down here."""

import ast
from collections.abc import Collection
from inspect import Signature

from grader.course.libraries import LibraryRule
from grader.course.model import Exercise
from grader.marking.explanation import because, pattern, unrun
from grader.messages import counted, say
from grader.result import ExerciseResult, Failure
from grader.submission.finding import Submission
from grader.submission.planning import plan
from grader.submission.statements import Statement


def result_without_running(
    exercise: Exercise, submission: Submission, other_exercises: Collection[str] = ()
) -> ExerciseResult | None:
    """For a function that is missing, a stub or not valid Python."""
    definition = submission.definitions.get(exercise.name)
    if definition is None:
        key, values = submission.why_missing(exercise.name, other_exercises)
        return unrun(exercise, "missing", because(key, **values))
    if not (definition.statement.is_stub or definition.statement.error):
        return None
    result = unrun(exercise, "not_started", because("not_started"))
    if definition.statement.error:
        _blame_syntax(result, definition.statement)
    return result


def blame_source(
    result: ExerciseResult, exercise: Exercise, submission: Submission, rule: LibraryRule
) -> None:
    """Put a plainer cause in place of a failure's symptoms."""
    definition = submission.definitions[exercise.name]
    is_decorated = getattr(definition.statement.node, "decorator_list", None)
    if result.status == "passed" or (
        not is_decorated and blame_signature(result, exercise, definition.signature)
    ):
        return
    if result.score > 0 or result.status not in ("error", "forbidden"):
        return
    needed = plan(submission, [exercise.name])
    barred = [(name, node) for name, node in needed.library_imports() if not rule.allows(name)]
    starred = [
        name for name, node in barred if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
    ]
    if result.status == "forbidden":
        if result.cause == "forbidden_unnamed" and (names := {*rule.banned, *(name for name, _ in barred)}):
            result.message += " " + say("ruled_out", names=", ".join(sorted(names)))
    elif broken := next((item for item in needed.statements if item.error), None):
        _blame_syntax(result, broken)
    elif starred:
        result.message += " " + say("star_import", name=starred[0])
        if result.cause == "undefined_name":
            result.status = "forbidden"


def blame_signature(result: ExerciseResult, exercise: Exercise, signature: Signature | None) -> bool:
    """Whether a changed signature explains the failure."""
    if signature is None or result.status not in ("failed", "error"):
        return False
    wanted = exercise.parameters
    try:
        taken = tuple(signature.bind(*wanted).arguments)
    except TypeError:
        key = "changed_signature.count"
    else:
        if taken == wanted or set(taken) != set(wanted):
            return False
        key = "changed_signature.order"
    original = f"{exercise.name}({', '.join(wanted)})"
    pattern(key, signature=original, arguments=counted(len(wanted), "argument")).write_into(result)
    return True


def _blame_syntax(result: ExerciseResult, statement: Statement) -> None:
    found = because("syntax_error", place=statement.place, error=statement.error, caret=statement.caret)
    found.write_into(result)
    result.status, result.behaviour = "error", "syntax error"
    result.failures = [Failure("It is valid Python.", traceback=result.message)]
