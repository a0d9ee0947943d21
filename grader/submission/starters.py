"""Telling a starter that is still as it was given from one that a student has begun."""

import ast
import functools
import itertools
from collections.abc import Iterable, Iterator

from grader.course.model import Exercise
from grader.submission.statements import Statement, is_placeholder


def mark_untouched(statements: Iterable[Statement], exercises: Iterable[Exercise]) -> None:
    """Such a function is a stub, whatever became of its layout, comments, docstring and placeholders."""
    starters = {item.name: item.stub for item in exercises if item.has_starter}
    for statement in statements if starters else ():
        if isinstance(node := statement.node, ast.FunctionDef) and node.name in starters:
            pairs = itertools.zip_longest(_outline(node), _outline_of_stub(starters[node.name]))
            if all(written == given for written, given in pairs):
                statement.is_stub = True


@functools.cache
def _outline_of_stub(stub: str) -> list[object]:
    (function,) = ast.parse(stub).body
    assert isinstance(function, ast.FunctionDef)
    return list(_outline(function))


def _outline(function: ast.FunctionDef) -> Iterator[object]:
    """All of a body's syntax but its fillers. `ast.dump` recurses, and so fails on some valid code."""
    pending: list[object] = [function.body, function.decorator_list]
    while pending:
        item = pending.pop()
        if isinstance(item, list):
            kept = [part for part in item if not _is_filler(part)]
            pending += kept
            yield len(kept)
        elif isinstance(item, ast.AST):
            pending += [value for _, value in ast.iter_fields(item)]
            yield type(item)
        else:
            yield type(item), item


def _is_filler(node: object) -> bool:
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return isinstance(node, ast.stmt) and is_placeholder(node)
