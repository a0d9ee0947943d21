"""One call of a function, with the type and shape of each expression in it, and the one that failed."""

import ast
import contextlib
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct

Node = ast.expr | ast.stmt
ValueKind = Literal["array", "number", "list", "tuple", "none", "function", "module", "other", "unseen"]
_NOT_COMPUTED = frozenset({"annotation", "returns", "pattern", "decorator_list", "type_params"})
_ENTER, _LEAVE = "_trace_enter", "_trace_leave"
_MAX_AXES = 8


class Value(Struct, array_like=True, frozen=True):
    """What an expression last came to."""

    kind: ValueKind = "unseen"
    shape: Annotated[tuple[int, ...], Meta(max_length=_MAX_AXES)] = ()  # of a list or tuple, its length
    is_whole: bool = False  # whether its type is one of integers or booleans
    module: Annotated[str, Meta(max_length=100)] = ""  # a module's name


class Trace(Struct, array_like=True):
    """Nodes are numbered in the order of `computed_nodes`, from one definition on into the next."""

    values: dict[int, Value] = {}
    failing: int | None = None


def computed_nodes(tree: ast.AST) -> Iterator[tuple[Node, ast.AST]]:
    """Each statement and expression that takes part in a result, with its parent."""
    for field, value in ast.iter_fields(tree):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in _NOT_COMPUTED and not _is_text(child):
                if isinstance(child, ast.expr | ast.stmt):
                    yield child, tree
                yield from computed_nodes(child)


def _is_text(node: ast.AST) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, ast.JoinedStr)


class Tracer(ast.NodeTransformer):
    def __init__(self, scope: dict[str, Any]) -> None:
        self._numbers: dict[ast.AST, int] = {}
        self._values: dict[int, Value] = {}
        self._running: int | None = None
        scope.update({_ENTER: self._enter, _LEAVE: self._leave})

    def instrumented(self, text: str) -> ast.Module:
        tree = ast.parse(text)
        for node, _ in computed_nodes(tree):
            self._numbers[node] = len(self._numbers)
        return ast.fix_missing_locations(self.visit(tree))

    def run(self, function: Callable, *arguments: object) -> str:
        """The call's `Trace`, as JSON."""
        self._running = None
        with contextlib.suppress(Exception):
            function(*arguments)
            self._running = None
        return msgspec.json.encode(Trace(self._values, self._running)).decode()

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if node not in self._numbers:
            return node
        number = ast.Constant(self._numbers[node])
        enter = ast.Call(ast.Name(_ENTER, ast.Load()), [number], [])
        if isinstance(node, ast.stmt):
            return [ast.Expr(enter), node]
        assert isinstance(node, ast.expr)
        is_target = not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if is_target or isinstance(node, ast.Starred | ast.Slice):
            return node
        return ast.Call(ast.Name(_LEAVE, ast.Load()), [enter, number, node], [])

    def _enter(self, number: int) -> int | None:
        outer, self._running = self._running, number
        return outer

    def _leave(self, outer: int | None, number: int, value: object) -> object:
        self._running, self._values[number] = outer, _described(value)
        return value


def _described(value: object) -> Value:
    if isinstance(value, np.ndarray) and value.ndim:
        return Value("array", value.shape[:_MAX_AXES], value.dtype.kind in "biu")
    if isinstance(value, int | float | np.generic | np.ndarray):
        return Value("number", (), isinstance(value, int | np.integer | np.bool_))
    if isinstance(value, list | tuple | range):
        return Value("tuple" if isinstance(value, tuple) else "list", (len(value),))
    if isinstance(value, ModuleType):
        return Value("module", module=value.__name__[:100])
    return Value("none" if value is None else "function" if callable(value) else "other")
