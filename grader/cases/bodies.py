"""Finding the code behind a check."""

import ast
import re
from collections.abc import Callable
from types import CodeType
from typing import Any

import numpy as np

from grader.cases.recording import Check
from grader.course.code import load_module
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.testing import assert_close, student

EXAMPLE_TITLE = "It gives the example in its docstring."
_FOUR_DIGITS = 5e-4
_DECLARATIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign)


def body_of(course: Course, exercise: Exercise, check: Check) -> Callable:
    if not check.file:
        return example_body(exercise)
    path = course.root / check.file
    test = getattr(load_module(path, _without_drawing), check.test, None) or getattr(
        load_module(path), check.test
    )
    return test.hypothesis.inner_test if hasattr(test, "hypothesis") else test


def _without_drawing(tree: ast.Module) -> ast.Module:
    """A test file less all that depends on Hypothesis, which takes longer to load than a check to run.

    A check whose body depends on it is left out too.
    """
    dropped: set[str] = set()
    tests = [node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name.startswith("test")]
    decorators = {node: node.decorator_list for node in tests}
    for test in tests:
        test.decorator_list = []
    names = {node: _names(node) for node in tree.body}
    while doomed := [node for node, (used, _) in names.items() if used & dropped or _imports_drawing(node)]:
        for node in doomed:
            used, bound = names.pop(node)
            # A loop or a call may have changed anything that it names.
            dropped |= bound if isinstance(node, _DECLARATIONS) else used | bound
    for test in tests:
        test.decorator_list = [item for item in decorators[test] if not _is_drawn(item, dropped)]
    return ast.Module(list(names), [])


def _is_drawn(decorator: ast.expr, dropped: set[str]) -> bool:
    # Looking at the function first spares a walk through every listed example.
    return any(_names(part)[0] & dropped for part in (getattr(decorator, "func", decorator), decorator))


def _imports_drawing(node: ast.stmt) -> bool:
    is_import = isinstance(node, ast.Import | ast.ImportFrom)
    return is_import and bool(re.search(r"\b(hypothesis|strategies)\b", ast.unparse(node)))


def _names(node: ast.AST) -> tuple[set[str], set[str]]:
    """Those that a statement mentions, and those that it may bind."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        return set(), {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return _outer_names(compile(ast.Module([node], []), "<test>", "exec")), {node.name}
    used = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
    return used, {
        part.id
        for target in getattr(node, "targets", ())
        for part in ast.walk(target)
        if isinstance(part, ast.Name)
    }


def _outer_names(code: CodeType) -> set[str]:
    """Globals and attributes, but no local variable, which may well be named like a strategy."""
    inner = [_outer_names(item) for item in code.co_consts if isinstance(item, CodeType)]
    return set(code.co_names).union(*inner)


def example_body(exercise: Exercise) -> Callable[[], None]:
    """The docstring's `>>>` lines as a test."""

    def call(*arguments: object, **keywords: object) -> Any:
        return student(*arguments, *(keywords[name] for name in exercise.parameters[len(arguments) :]))

    def body() -> None:
        namespace = {"np": np, "array": np.array, "inf": np.inf, exercise.name: call}
        for source, shown in examples(exercise.docstring):
            if shown:
                assert_close(eval(source, namespace), eval(shown, namespace), "the result", 1.0, _FOUR_DIGITS)
            else:
                exec(source, namespace)

    return body


def examples(docstring: str) -> list[tuple[str, str]]:
    """Each `>>>` line's code, and the text under it. The doctest module is too slow to import for this."""
    found = []
    for block in f"\n{docstring}".split("\n>>> ")[1:]:
        first, *rest = block.partition("\n\n")[0].split("\n")
        source = [first, *(line[4:] for line in rest if line.startswith("... "))]
        found.append(
            ("\n".join(source), "\n".join(line for line in rest if not line.startswith("... ")).strip())
        )
    return found
