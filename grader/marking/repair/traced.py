"""Code that parses, beside what one call of it computed. Edits are chosen from this."""

import ast
import functools
import itertools
import re
from collections.abc import Iterator
from typing import TypeVar

from grader.cases.calls import Error
from grader.cases.tracing import Node, Trace, Value, computed_nodes
from grader.marking.repair.code import Change, Code, Place
from grader.marking.repair.text import masked

Changes = tuple[Change, ...]
Wanted = TypeVar("Wanted", bound=ast.AST)
_ATOMS = (ast.Name, ast.Constant, ast.Call, ast.Attribute, ast.Subscript, ast.List, ast.ListComp)
_OPERATOR = re.compile(r"[-+*/@%^&|<>=!]+|\b(?:and|or|is)\b")
_UNSEEN = Value()


class TracedCode:
    def __init__(
        self, code: Code, trace: Trace, error: Error | None, sizes: dict[str, tuple[int, str]]
    ) -> None:
        """`sizes` has, for each of the task's symbols such as n, its value and an expression for it."""
        self.code, self.error, self.sizes = code, error, sizes
        self.nodes: list[Node] = []
        self.parent: dict[ast.AST, ast.AST] = {}
        self._piece: dict[ast.AST, int] = {}
        for index, piece in enumerate(code.pieces):
            for node, parent in computed_nodes(ast.parse(piece.text)):
                self.nodes.append(node)
                self.parent[node], self._piece[node] = parent, index
        numbered = dict(enumerate(self.nodes, len(list(computed_nodes(ast.parse("\n".join(code.imports)))))))
        self._values = {numbered[at]: value for at, value in trace.values.items() if at in numbered}
        self.failing = numbered.get(trace.failing) if error and trace.failing is not None else None
        self._lines = [piece.text.split("\n") for piece in code.pieces]
        self._starts = [[0, *itertools.accumulate(len(line) + 1 for line in item)] for item in self._lines]

    def every(self, kind: type[Wanted]) -> list[Wanted]:
        return [node for node in self.nodes if isinstance(node, kind)]

    def beside(self, node: ast.AST, kind: type[Wanted]) -> list[Wanted]:
        """Those in the same top-level definition."""
        return [item for item in self.every(kind) if self._piece[item] == self._piece[node]]

    def value(self, node: ast.AST) -> Value:
        return self._values.get(node, _UNSEEN)  # type: ignore[call-overload]

    def axes(self, node: ast.AST) -> int:
        """0 for anything but an array."""
        return len(self.value(node).shape) if self.value(node).kind == "array" else 0

    def variables(self, node: ast.AST) -> dict[str, Value]:
        """Those that the node's definition binds, with what each was seen to hold."""
        index = self._piece[node]
        return self._variables[index]

    @property
    def lines_run(self) -> set[Place]:
        """Those on which a statement computed a value."""
        return {self.place(node) for node in self._values if isinstance(self.parent[node], ast.stmt)}

    @property
    def function(self) -> ast.FunctionDef | None:
        """The exercise's own, unless it is a lambda."""
        first = next((node for node in self.nodes if self.is_in_exercise(node)), None)
        return first if isinstance(first, ast.FunctionDef) else None

    @property
    def returned(self) -> list[ast.expr]:
        """What the exercise's own `return` statements give."""
        return [
            node.value
            for node in self.every(ast.Return)
            if node.value and self.function_of(node) is self.function
        ]

    @property
    def unused_parameters(self) -> list[int]:
        """The positions of those that the exercise's own function never reads."""
        if not (function := self.function):
            return []
        used = names_in(function)
        return [at for at, item in enumerate(function.args.args) if item.arg not in used]

    def definition(self, node: ast.expr) -> ast.expr:
        """The value of a name that is set only once, or only by a default. Otherwise the node."""
        if not isinstance(node, ast.Name) or not (function := self.function_of(node)):
            return node
        alike = (item for item in self.beside(node, ast.Name) if item.id == node.id)
        stores = [self.parent[item] for item in alike if isinstance(item.ctx, ast.Store)]
        defaults = zip(function.args.args[::-1], function.args.defaults[::-1], strict=False)
        match stores:
            case [ast.Assign(_, value)]:
                return value
            case []:
                return next((value for item, value in defaults if item.arg == node.id), node)
        return node

    def raised(self, *kinds: str) -> bool:
        return self.error is not None and self.error.kind in kinds

    def is_in_exercise(self, node: ast.AST) -> bool:
        return self._piece[node] == len(self.code.pieces) - 1

    def place(self, node: Node) -> Place:
        return Place(self._piece[node], node.lineno - 1)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parent:
            node = self.parent[node]
            yield node

    def span(self, node: Node) -> tuple[int, int]:
        index = self._piece[node]
        return (
            self._offset(index, node.lineno, node.col_offset),
            self._offset(index, node.end_lineno or 0, node.end_col_offset or 0),
        )

    def text(self, node: Node) -> str:
        start, end = self.span(node)
        return self.code.pieces[self._piece[node]].text[start:end]

    def operand(self, node: ast.expr) -> str:
        """Its text, in brackets unless it needs none."""
        return self.text(node) if isinstance(node, _ATOMS) else f"({self.text(node)})"

    def put(self, node: Node, text: str) -> Changes:
        return self.put_at(node, *self.span(node), text)

    def put_at(self, node: Node, start: int, end: int, text: str) -> Changes:
        """Between two offsets in the node's piece. Lines that would be lost are kept, empty."""
        index = self._piece[node]
        lost = self.code.pieces[index].text.count("\n", start, end) - text.count("\n")
        if lost > 0:
            text = "(" + text + "\n" * lost + ")" if isinstance(node, ast.expr) else text + "\n" * lost
        return (Change(index, start, end, text),)

    def wrap(self, node: Node, before: str, after: str) -> Changes:
        """What is inside stays free for another edit."""
        start, end = self.span(node)
        return Change(self._piece[node], start, start, before), Change(self._piece[node], end, end, after)

    def suffix(self, node: ast.expr, text: str) -> Changes:
        return self.wrap(node, "", text) if isinstance(node, _ATOMS) else self.wrap(node, "(", f"){text}")

    def rename(self, node: ast.expr, name: str) -> Changes:
        """A name, or the last part of a dotted one."""
        end = self.span(node)[1]
        return self.put_at(node, end - len(last_name(node)), end, name)

    def add_argument(self, call: ast.Call, text: str) -> Changes:
        end = self.span(call)[1] - 1
        return self.put_at(call, end, end, f", {text}" if call.args or call.keywords else text)

    def operator_span(self, left: ast.expr) -> tuple[int, int]:
        """Of the operator that follows this operand."""
        end = self.span(left)[1]
        found = _OPERATOR.search(self._masked[self._piece[left]], end)
        return found.span() if found else (end, end)

    def operator(self, left: ast.expr) -> str:
        start, end = self.operator_span(left)
        return _known_operator(self._masked[self._piece[left]][start:end])

    def put_operator(self, left: ast.expr, text: str) -> Changes:
        start = self.operator_span(left)[0]
        return self.put_at(left, start, start + len(self.operator(left)), text)

    def function_of(self, node: ast.AST) -> ast.FunctionDef | None:
        return next((item for item in self.ancestors(node) if isinstance(item, ast.FunctionDef)), None)

    @functools.cached_property
    def _masked(self) -> list[str]:
        return [masked(piece.text) for piece in self.code.pieces]

    @functools.cached_property
    def _variables(self) -> list[dict[str, Value]]:
        found: list[dict[str, Value]] = [{} for _ in self.code.pieces]
        for node in self.nodes:
            bound = found[self._piece[node]]
            if isinstance(node, ast.FunctionDef | ast.Lambda):
                bound.update((item.arg, _UNSEEN) for item in node.args.args if item.arg not in bound)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                parent = self.parent[node]
                bound[node.id] = self.value(parent.value) if isinstance(parent, ast.Assign) else _UNSEEN
        for node in self.every(ast.Name):
            if node.id in found[self._piece[node]] and node in self._values:
                found[self._piece[node]][node.id] = self._values[node]
        return found

    def _offset(self, index: int, line: int, column: int) -> int:
        """The parser counts a line's bytes."""
        text = self._lines[index][line - 1]
        return self._starts[index][line - 1] + (
            column if text.isascii() else len(text.encode()[:column].decode())
        )


def last_name(node: ast.AST) -> str:
    """The `log` of `log` and of `np.log`."""
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def names_in(node: ast.AST) -> set[str]:
    return {item.id for item in ast.walk(node) if isinstance(item, ast.Name)}


def number_in(node: ast.AST) -> float | None:
    match node:
        case ast.Constant(int(number) | float(number)) if not isinstance(number, bool):
            return number
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
            return -number
    return None


def _known_operator(signs: str) -> str:
    """Without the sign of the next operand, as in `**-1`."""
    return signs[0] + signs[1:].rstrip("+-") if signs else ""
