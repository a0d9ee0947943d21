"""What can be told of an exercise from the student's code alone. No score goes up or down here."""

import ast
import itertools
from collections.abc import Collection, Iterator
from dataclasses import replace
from inspect import Signature

from grader.course.libraries import LibraryRule
from grader.course.model import Exercise
from grader.marking.explanation import Explanation, because, pattern, unrun
from grader.messages import counted, say
from grader.result import ExerciseResult, Failure
from grader.settings import Feedback
from grader.submission.finding import Definition, Submission
from grader.submission.planning import Plan, plan
from grader.submission.statements import Statement, is_placeholder


def result_without_running(
    exercise: Exercise, submission: Submission, other_exercises: Collection[str] = ()
) -> ExerciseResult | None:
    """For a function that is missing, a stub or not valid Python."""
    definition = submission.definitions.get(exercise.name)
    is_unwritten = definition is None or definition.statement.is_stub
    if is_unwritten and (place := submission.sources.unread_functions.get(exercise.name)):
        found = because("not_read", name=exercise.name, place=place)
        submission.attention.append(found.message)
        return unrun(exercise, "not_started" if definition else "missing", found)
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
    result: ExerciseResult,
    exercise: Exercise,
    submission: Submission,
    rule: LibraryRule,
    feedback: Feedback = "full",
) -> None:
    """Put a plainer cause in place of a failure's symptoms."""
    if result.status == "passed":
        return
    definition, needed = submission.definitions[exercise.name], plan(submission, [exercise.name])
    _name_other_versions(exercise.name, needed)
    is_decorated = getattr(definition.statement.node, "decorator_list", None)
    if not is_decorated and blame_signature(result, exercise, definition.signature):
        return
    if result.score == 0 and result.status in ("error", "forbidden"):
        _blame_needs(result, needed, rule)
    if found := next(
        (idle for item in _own_functions(definition, needed) for idle in _idle_lines(item)), None
    ):
        line, idle = found
        # A diagnosis could call missing what the student can see is there, unless that is another attempt.
        is_left_over = isinstance(line, ast.Return) and result.mistake
        if result.status == "failed" and result.cause != "changes_argument" and not is_left_over:
            idle.write_into(result, feedback)
        elif is_left_over or result.cause in ("raises", "undefined_name"):
            result.message += f" {idle.message}"


def _own_functions(definition: Definition, needed: Plan) -> list[Statement]:
    """The function and its helpers. Another exercise's faults are told under that exercise."""
    helpers = {
        name: item
        for item in needed.statements
        for name in sorted(item.functions - needed.submission.definitions.keys())
    }
    return list(dict.fromkeys([definition.statement, *helpers.values()]))


def _name_other_versions(name: str, needed: Plan) -> None:
    """The student may have meant another version than the one that failed."""
    submission = needed.submission
    rivals, graded = submission.rivals.get(name, []), submission.definitions[name]
    submission.notes += [submission.rivalry(name, other) for other in rivals[:1]]
    elsewhere = [other for other in rivals if other.script is not graded.script]
    submission.attention += [submission.rivalry(name, other) for other in elsewhere[:3]]
    for statements in needed.chosen.values():
        first = {function: item for item in reversed(statements) for function in item.functions}
        last = {bound: item for item in statements for bound in item.binds}
        again = [
            say("name_reused", name=function, first=item.place, last=last[function].place)
            for function, item in sorted(first.items())
            if last[function] is not item and not (function in submission.rivals and last[function].functions)
        ]
        submission.notes += again[:3]


def _idle_lines(statement: Statement) -> Iterator[tuple[ast.stmt, Explanation]]:
    """The lines of a function that look like part of its answer, and have no effect."""
    for node in statement.walk():
        for block in (value for _, value in ast.iter_fields(node) if isinstance(value, list)):
            lines = [line for line in block if isinstance(line, ast.stmt) and not _is_filler(line)]
            for before, line in itertools.pairwise(lines):
                if isinstance(before, ast.Return | ast.Raise | ast.Continue | ast.Break):
                    word = type(before).__name__.lower()
                    yield line, _placed(statement, line, "never_runs", word=word)
                elif sign := _leading_sign(line):
                    yield line, _placed(statement, line, "value_unused", sign=sign)


def _placed(statement: Statement, line: ast.stmt, key: str, **values: str) -> Explanation:
    found = because(key, place=statement.place_of(line), **values)
    return replace(found, line=line.lineno, cell=statement.cell)


def _is_filler(line: ast.stmt) -> bool:
    match line:
        case ast.Pass() | ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return True
    return is_placeholder(line)


def _leading_sign(line: ast.stmt) -> str:
    value = line.value if isinstance(line, ast.Expr) else None
    while isinstance(value, ast.BinOp):
        value = value.left
    return {ast.UAdd: "+", ast.USub: "-"}.get(type(value.op), "") if isinstance(value, ast.UnaryOp) else ""


def _blame_needs(result: ExerciseResult, needed: Plan, rule: LibraryRule) -> None:
    """A library that is not allowed, or a syntax error in a helper."""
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
    elif result.cause == "raises":
        unguarded = {item.node for item in needed.statements if item.is_import}
        if name := next((name for name, node in barred if node in unguarded), None):
            result.message += " " + say("barred_import", name=name)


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
    result.failures = [
        Failure(
            "It is valid Python.",
            traceback=result.message,
            line=statement.error_line or None,
            cell=statement.cell,
        )
    ]
