"""Checking a function that lives in this process, as one in a notebook does."""

import builtins
import contextlib
import dis
import importlib.util
import inspect
import pickle
import sys
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

from grader.cases.calls import LocalAnswer
from grader.cases.store import CaseStore
from grader.course.folder import Course
from grader.course.libraries import Forbidden, LibraryRule
from grader.course.names import scan
from grader.errors import UsageError
from grader.grading.derivations import DerivationGrader
from grader.isolation.sandbox.imports import Bans, Placeholder
from grader.learner import views
from grader.learner.workspace import Workspace, find_root, remembered_settings
from grader.marking.exercise import grade_exercise
from grader.marking.explanation import because, unrun
from grader.marking.source import blame_signature
from grader.messages import say
from grader.reports.terminal import render_note
from grader.reports.text import Style
from grader.result import ExerciseResult
from grader.submission.finding import Submission


def check_live(answer: Callable | str) -> str:
    """The feedback, or one line on what is wrong with the call."""
    style = Style()
    try:
        root = find_root() or Course().root
        workspace = Workspace(root, remembered_settings(root))
        name = answer if isinstance(answer, str) else getattr(answer, "__name__", "")
        if name in workspace.course.derivation_units or (
            isinstance(answer, str) and not workspace.course.find(name)
        ):
            result, lines = _check_saved(workspace, name, style)
        elif callable(answer):
            result = mark_live(workspace, answer)
            lines = [views.feedback(workspace, result, style)]
        else:
            return "Pass the function itself, without quotes or brackets: grader.check(my_function)."
    except UsageError as error:
        return style.wrap(str(error))
    if result.status == "passed" and not workspace.course.has_solutions:
        lines += map(style.wrap, views.caveats([result]))
    # A notebook's output is UTF-8, but a script's console may not be.
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return "\n".join(lines).encode(encoding, "backslashreplace").decode(encoding)


def _check_saved(workspace: Workspace, name: str, style: Style) -> tuple[ExerciseResult, list[str]]:
    """A kernel cannot see its notebook's Markdown cells, so a derivation is read from the saved files."""
    exercise = workspace.exercise(name).priced(workspace.settings)
    if find_root() is None:
        raise UsageError(say("no_saved_files", name=name))
    submission = Submission(workspace.read_work(), [exercise], workspace.settings.limits, workspace.course)
    submission.notes.clear()  # those so far are about code
    result = DerivationGrader(workspace.course, workspace.settings).grade(exercise, submission)
    notes = [render_note(note, style) for note in submission.notes]
    saved = say("as_last_saved", folder=workspace.folder)
    return result, [views.feedback(workspace, result, style), *notes, style.wrap(saved)]


def mark_live(workspace: Workspace, function: Callable) -> ExerciseResult:
    course, settings = workspace.course, workspace.settings
    exercise = workspace.exercise(getattr(function, "__name__", "")).priced(settings)
    own = inspect.unwrap(function)
    if not isinstance(own, FunctionType):
        raise UsageError(f"{exercise.name} must be a function written with `def`.")
    if _is_stub(own):
        return unrun(exercise, "not_started", because("not_started"))
    rule, (functions, others) = course.library_rule(exercise.unit, settings), _globals_used(own)
    packages = {name: _package_of(value) for name, value in others.items()}
    barred = {name: Placeholder(Forbidden, item) for name, item in packages.items() if _is_barred(item, rule)}

    def guarded(*arguments: object) -> object:
        with _under_rule(rule, own.__globals__, barred):
            return function(*arguments)

    labels = {item.__code__.co_filename: f"the source of {item.__name__}," for item in reversed(functions)}
    cases = CaseStore(course, settings.suite, settings.seed).get(exercise)
    result = grade_exercise(
        exercise, cases, LocalAnswer(guarded, settings.limits, labels), settings.feedback, settings.scoring
    )
    blame_signature(result, exercise, inspect.signature(function, follow_wrapped=False))
    return result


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


def _is_stub(function: FunctionType) -> bool:
    """By its bytecode, since a live function may have no source."""
    code = function.__code__
    uses_arguments = any(item.opname.startswith("LOAD_FAST") for item in dis.get_instructions(code))
    is_empty = not code.co_names and set(code.co_consts) <= {function.__doc__, None}
    return not uses_arguments and (is_empty or code.co_names == ("NotImplementedError",))
