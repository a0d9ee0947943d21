"""Telling code that only reads a value from code that may change it."""

import ast
import re

from grader.submission.statements import Statement

_READERS = re.compile(
    r"print|len|range|abs|min|max|round|float|int"
    r"|(np|numpy|math|plt)\.(?!.*(shuffle|fill_diagonal|put|place|copyto|\.at$|as(any)?array|reshape|ravel)).*"
)
_OPERATIONS = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.FormattedValue)


def changeable(statement: Statement) -> set[str]:
    """The global names that it uses other than in arithmetic, or as an argument that is only read."""
    read: set[ast.AST] = set()
    names = set()
    # The walk comes to a node before its children.
    for node in statement.walk():
        if isinstance(node, _OPERATIONS) or (
            node in read and isinstance(node, ast.Subscript | ast.Attribute)
        ):
            read.update(ast.iter_child_nodes(node))
        elif isinstance(node, ast.Call) and _READERS.fullmatch(_dotted(node.func)):
            read.update(node.args)
        elif isinstance(node, ast.Name) and node not in read:
            names.add(node.id)
    return names & statement.uses | statement.rebinds


def _dotted(node: ast.expr) -> str:
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([getattr(node, "id", ""), *reversed(parts)])
