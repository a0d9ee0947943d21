"""Mathematics as a tree, with every name resolved."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any, Literal

from msgspec import Struct

Operation = Literal[
    "number",  # label: its value
    "name",  # label: a key of `Names.meanings`
    "index",  # label: its letter
    "constant",  # an unnamed one. label: 0.0 where it is added, 1.0 where it multiplies
    "identity",
    "sum",
    "negative",
    "product",
    "dotted",  # a factor after `·`, `*` or `@`, where a vector before it may stand for its transpose
    "quotient",
    "power",
    "transpose",
    "function",  # label: its name in `FUNCTIONS`
    "entry",  # (array, index) or (matrix, row, column). A matrix's row comes as a column
    "size",  # (array). label: the axis
    "series",  # (term, first, last). label: the index
    "series_product",
    "stack",  # (entry, first, last) as one array. label: the index
    "when",  # (value, left, right, otherwise). label: how left and right must compare
    "derivative",  # (body), or (body, index) for one entry of the variable. label: the variable
    "slope",  # (body, by): the derivative by an expression. label: the variable that both depend on
    "differential",  # (body): its change as the variable moves in one fixed direction. label: the variable
    "at",  # (body, *values). label: the names that take those values
    "solved",  # (body), with each unknown at its solution
    "expectation",  # (body). label: the random symbols averaged over, or None for all
    "covariance",  # (left, right). label: the same
    "integral",  # (body, from, to). label: the variable
    "optimiser",  # (body). label: (variable, 1 for a minimum or -1 for a maximum)
    "either",  # the readings of ambiguous notation, the likeliest first
]
_BINDS_INDEX = ("series", "series_product", "stack")


class Expression(Struct, frozen=True, cache_hash=True):
    operation: Operation
    parts: tuple["Expression", ...] = ()
    label: Any = None


def node(operation: Operation, *parts: Expression, label: Any = None) -> Expression:
    return Expression(operation, parts, label)


def number(value: float) -> Expression:
    return Expression("number", (), float(value))


def name(key: str) -> Expression:
    return Expression("name", (), key)


def function(label: str, *parts: Expression) -> Expression:
    return Expression("function", parts, label)


def joined(operation: Literal["sum", "product"], *parts: Expression) -> Expression:
    flat = [inner for part in parts for inner in (part.parts if part.operation == operation else (part,))]
    return flat[0] if len(flat) == 1 else Expression(operation, tuple(flat))


def difference(left: Expression, right: Expression) -> Expression:
    return node("sum", left, node("negative", right))


def either(*options: Expression) -> Expression:
    different = tuple(dict.fromkeys(options))
    return different[0] if len(different) == 1 else Expression("either", different)


ZERO, ONE, TWO = number(0), number(1), number(2)
NO_VALUE = node("quotient", ONE, ZERO)  # an instance on which it is reached proves nothing


def walk(expression: Expression) -> Iterator[Expression]:
    """Every node, once for each place where it stands. Of an `either`, only the likeliest reading."""
    pending = [expression]
    while pending:
        item = pending.pop()
        if item.operation == "either":
            pending.append(item.parts[0])
        else:
            yield item
            pending += reversed(item.parts)


def names_in(expression: Expression) -> set[str]:
    return {item.label for item in walk(expression) if item.operation == "name"}


def contains(expression: Expression, *operations: Operation) -> bool:
    return any(item.operation in operations for item in walk(expression))


def rewritten(expression: Expression, rule: Callable[[Expression], Expression]) -> Expression:
    """With the rule applied to each node, from the leaves up."""
    known: dict[int, Expression] = {}  # readings share their parts, which are rewritten once

    def visit(item: Expression) -> Expression:
        if id(item) not in known:
            known[id(item)] = rule(Expression(item.operation, tuple(map(visit, item.parts)), item.label))
        return known[id(item)]

    return visit(expression)


def without_hats(expression: Expression) -> Expression:
    return rewritten(expression, lambda item: item.parts[0] if item.operation == "solved" else item)


def readings(expression: Expression, most: int) -> list[Expression]:
    """The expression with each ambiguity settled, in up to `most` ways, the likeliest first."""
    known: dict[int, list[Expression]] = {}  # readings share their parts, which are worked out once

    def settle(item: Expression) -> list[Expression]:
        if not item.parts:
            return [item]
        if id(item) not in known:
            options = [settle(part) for part in item.parts]
            if item.operation == "either":
                found = list(dict.fromkeys(itertools.chain(*options)))[:most]
            else:
                choices = itertools.islice(itertools.product(*options), most)
                found = [_settled(item, parts) for parts in choices]
            known[id(item)] = found
        return known[id(item)]

    return settle(expression)


def _settled(item: Expression, parts: tuple[Expression, ...]) -> Expression:
    if item.operation in ("sum", "product"):
        return joined(item.operation, *parts)
    return Expression(item.operation, parts, item.label)


def free_indices(expression: Expression) -> dict[str, Expression | None]:
    """Each index that no sum binds, with the size of what it indexes, where it indexes something."""
    if expression.operation == "index":
        return {expression.label: None}
    found: dict[str, Expression | None] = {}
    if expression.operation == "entry":
        array, *indices = expression.parts
        for axis, index in enumerate(indices):
            if index.operation == "index":
                found[index.label] = node("size", array, label=axis)
    elif expression.operation == "derivative" and expression.parts[-1].operation == "index":
        found[expression.parts[-1].label] = node("size", name(expression.label), label=0)
    for part in expression.parts[:1] if expression.operation == "either" else expression.parts:
        for letter, size in free_indices(part).items():
            found[letter] = found.get(letter) or size
    if expression.operation in _BINDS_INDEX:
        found.pop(expression.label, None)
    return found
