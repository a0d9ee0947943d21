"""Edits that keep some of the values that a function returns, so that those can be diagnosed alone."""

import ast
import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.cases.comparison import is_numeric
from grader.marking.explanation import because
from grader.marking.repair.code import Code, Edit
from grader.marking.repair.finding import Notice
from grader.marking.repair.traced import Changes, TracedCode
from grader.messages import listed, ordinal

_MOST_VALUES = 5


def selections(code: TracedCode, right: Any) -> Iterator[tuple[Code, Notice]]:
    """For each choice of values that has the shapes of `right`, the code and what to say of the choice."""
    parts = right if isinstance(right, tuple) else (right,)
    ran = [node for node in code.returned if code.value(node).kind != "unseen"]
    if not ran or not all(map(is_numeric, parts)):
        return
    values = _values(ran[0])
    if not len(parts) < len(values) <= _MOST_VALUES:
        return
    alike = [node for node in code.returned if len(_values(node)) == len(values)]
    for chosen in itertools.combinations(range(len(values)), len(parts)):
        if [code.value(values[at]).shape for at in chosen] == list(map(np.shape, parts)):
            changes = sum((_keeping(code, node, chosen) for node in alike), ())
            told = because("notice.extra_values", parts=listed([ordinal(at) for at in chosen]))
            yield code.code.edited(Edit("extra_values", changes, "either")), Notice(told, code.place(ran[0]))


def _values(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Tuple(values) | ast.List(values) | ast.Dict(_, values):
            return values
    return []


def _keeping(code: TracedCode, node: ast.expr, chosen: tuple[int, ...]) -> Changes:
    """Each value stays on its own line."""
    texts, line = [], node.lineno
    for value in (_values(node)[at] for at in chosen):
        texts.append("\n" * (value.lineno - line) + code.operand(value))
        line = value.end_lineno or line
    return code.put(node, f"({', '.join(texts)})")
