"""Checking a function that lives in this process, as one in a notebook does."""

import builtins
import contextlib
import dis
import functools
import importlib.util
import inspect
import linecache
import pickle
import sys
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

from grader.cases.calls import LocalAnswer
from grader.cases.store import CaseStore
from grader.cases.versions import Version, define
from grader.course.libraries import Forbidden, LibraryRule
from grader.course.model import Exercise
from grader.course.names import scan
from grader.errors import UsageError
from grader.isolation.sandbox.imports import Bans, Placeholder
from grader.learner.workspace import Workspace
from grader.marking.exercise import grade_exercise
from grader.marking.explanation import because, unrun
from grader.marking.repair.code import Code, Piece, Source
from grader.marking.source import blame_signature
from grader.result import ExerciseResult
from grader.settings import Limits
from grader.submission.sources import Cell
from grader.submission.starters import mark_untouched
from grader.submission.statements import read_statements


def mark_live(workspace: Workspace, function: Callable, name: str = "") -> ExerciseResult:
    """`name` is the exercise's, where it may not be the function's own."""
    course, settings = workspace.course, workspace.settings
    exercise = workspace.exercise(name or getattr(function, "__name__", "")).priced(settings)
    own = inspect.unwrap(function)
    if not isinstance(own, FunctionType):
        raise UsageError(f"{exercise.name} must be a function written with `def`.")
    if _is_stub(own) or _is_untouched_starter(own, exercise):
        return unrun(exercise, "not_started", because("not_started"))
    cases = CaseStore(course, settings.suite, settings.seed).get(exercise)
    answer = live_answer(workspace, exercise, function, settings.limits)

    def find_source() -> Source | None:
        helpers = [item for item in _globals_used(own)[0][1:] if not course.find(item.__name__)]
        code = _live_code([*helpers, own]) if function is own else None
        return Source(code, lambda: contextlib.nullcontext(answer)) if code else None

    result = grade_exercise(exercise, cases, answer, settings.feedback, settings.scoring, find_source)
    blame_signature(result, exercise, inspect.signature(function, follow_wrapped=False))
    for failure in result.failures:
        if failure.line:
            failure.code = linecache.getline(own.__code__.co_filename, failure.line).strip()
    return result


def live_answer(workspace: Workspace, exercise: Exercise, function: Callable, limits: Limits) -> LocalAnswer:
    """The function, held to the unit's rule on libraries."""
    own = inspect.unwrap(function)
    rule = workspace.course.library_rule(exercise.unit, workspace.settings)
    functions, others = _globals_used(own)
    packages = {name: _package_of(value) for name, value in others.items()}
    barred = {name: Placeholder(Forbidden, item) for name, item in packages.items() if _is_barred(item, rule)}

    def guard(callee: Callable, namespace: dict[str, Any], *arguments: object) -> object:
        with _under_rule(rule, namespace, barred):
            return callee(*arguments)

    def define_guarded(version: Version) -> Callable:
        scope = dict(own.__globals__)
        return functools.partial(guard, define(version, scope, own.__name__), scope)

    guarded = functools.partial(guard, function, own.__globals__)
    labels = {item.__code__.co_filename: f"the source of {item.__name__}," for item in reversed(functions)}
    return LocalAnswer(guarded, limits, labels, define_guarded)


def _live_code(functions: list[FunctionType]) -> Code | None:
    """None unless each is a plain top-level `def` whose source Python still has."""
    pieces = []
    for function in functions:
        try:
            lines, first = inspect.getsourcelines(function)
        except OSError:
            return None
        if not lines[0].startswith("def "):
            return None
        pieces.append(Piece(function.__name__, function.__code__.co_filename, first, "".join(lines)))
    return Code(tuple(pieces), frozenset(functions[-1].__globals__))


def _globals_used(function: FunctionType) -> tuple[list[FunctionType], dict[str, object]]:
    """The function with its helpers, and the other global values that they use, by name."""
    namespace, functions, others = function.__globals__, [function], {}
    for item in functions:
        for name in sorted(scan(item.__code__).uses & namespace.keys()):
            value = namespace[name]
            if not (isinstance(value, FunctionType) and value.__globals__ is namespace):
                others[name] = value
            elif value not in functions:
                functions.append(value)
    return functions, others


@contextlib.contextmanager
def _under_rule(rule: LibraryRule, namespace: dict[str, Any], barred: dict[str, Any]) -> Iterator[None]:
    """As in a worker, importing what is not allowed is free, and using it raises Forbidden."""

    def guarded_import(name: str, globals: Any = None, *more: Any, **keywords: Any) -> Any:
        if globals is namespace and _is_barred(package := name.partition(".")[0], rule):
            return Placeholder(Forbidden, package)
        return usual_import(name, globals, *more, **keywords)

    usual_import, originals, bans = builtins.__import__, {name: namespace[name] for name in barred}, Bans()
    try:
        bans.set(rule.banned)
        namespace.update(barred)
        vars(builtins)["__import__"] = guarded_import
        yield
    finally:
        builtins.__import__ = usual_import
        namespace.update(originals)
        bans.set([])


def _package_of(value: Any) -> str:
    if inspect.ismodule(value):
        return value.__name__.partition(".")[0]
    if not callable(value):
        return "builtins"
    module = pickle.whichmodule(value, getattr(value, "__name__", ""))  # type: ignore[attr-defined]
    return module.partition(".")[0]


def _is_barred(package: str, rule: LibraryRule) -> bool:
    """The learner's own modules are told from libraries by where they lie."""
    if rule.allows(package) or package in ("", "__main__"):
        return False
    found = sys.modules.get(package) or importlib.util.find_spec(package)
    return found is None or "-packages" in str(
        getattr(found, "__file__", None) or getattr(found, "origin", "")
    )


def _is_untouched_starter(function: FunctionType, exercise: Exercise) -> bool:
    try:
        source = inspect.getsource(function) if exercise.has_starter else ""
    except OSError:
        return False
    statements, _ = read_statements(Cell("", source))
    mark_untouched(statements, [exercise])
    return any(item.is_stub for item in statements)


def _is_stub(function: FunctionType) -> bool:
    """By its bytecode, since a live function may have no source."""
    code = function.__code__
    uses_arguments = any(item.opname.startswith("LOAD_FAST") for item in dis.get_instructions(code))
    is_empty = not code.co_names and set(code.co_consts) <= {function.__doc__, None}
    return not uses_arguments and (is_empty or code.co_names == ("NotImplementedError",))
