"""A value that is given case by case, or block by block."""

import re
from typing import TYPE_CHECKING

from grader.derivation.expression import NO_VALUE, ONE, ZERO, Expression, either, function, name, node
from grader.derivation.faults import Unreadable
from grader.derivation.names import Names
from grader.derivation.reading.tokens import Token

if TYPE_CHECKING:
    from grader.derivation.reading.binding import Binder


def kronecker(subscript: str) -> Expression | None:
    """δ with two indices."""
    if not (found := re.fullmatch(r"([ijkl]),?([ijkl])", subscript)):
        return None
    return node("when", ONE, *(node("index", label=letter) for letter in found.groups()), ZERO, label="=")


def blocks(environment: Token, names: Names) -> list[list[Token]]:
    """The two rows of a matrix that puts something below one of the task's arrays, or else nothing."""
    top, *rest = [token for token in environment.inner if token.kind not in ("NEWLINE", "GAP")] or [
        environment
    ]
    kinds = [token.kind for token in rest]
    is_stack = kinds[:1] == ["BREAK"] and not {"BREAK", "ALIGN", "DOTS"}.intersection(kinds[1:])
    return [[top], rest[1:]] if is_stack and top.text in names.arrays else []


def by_blocks(binder: "Binder", environment: Token) -> Expression:
    if not (rows := blocks(environment, binder.names)):
        raise Unreadable("unread.symbol", environment.start)
    top, bottom = (binder.side(row, environment.start) for row in rows)
    zeros = [node("stack", ZERO, ONE, name(size), label="i") for size in reversed(binder.names.sizes)]
    return either(*(function("stacked", top, below) for below in (zeros if bottom == ZERO else [bottom])))


def by_cases(binder: "Binder", environment: Token) -> Expression:
    binder.indices |= {"i", "j"}
    rows: list[list[Token]] = [[]]
    for token in environment.inner:
        if token.kind == "BREAK":
            rows.append([])
        elif token.kind not in ("NEWLINE", "GAP", "COMMA", "STOP"):
            rows[-1].append(token)
    result = NO_VALUE
    for row in reversed([row for row in rows if row]):
        end = next((at for at, token in enumerate(row) if token.kind in ("ALIGN", "TEXT")), len(row))
        value = binder.side(row[:end], environment.start)
        condition = [token for token in row[end:] if token.kind not in ("ALIGN", "TEXT")]
        relations = [at for at, token in enumerate(condition) if token.kind == "RELATION"]
        if len(relations) == 1 and (relation := condition[relations[0]].text) in "=≠<>≤≥":
            sides = condition[: relations[0]], condition[relations[0] + 1 :]
            pair = [binder.side(side, environment.start) for side in sides]
            result = node("when", value, *pair, result, label=relation)
        elif not relations and result is NO_VALUE and end < len(row):  # "otherwise"
            result = value
        else:
            raise Unreadable("unread.symbol", environment.start)
    return result
