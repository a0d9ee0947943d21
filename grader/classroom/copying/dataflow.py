"""Code as a graph of what is computed from what. Nothing is run.

A variable stands for the term that was assigned to it, and a call of a helper for the helper's body. So
names, temporaries and the order of independent statements leave no trace in the graph.
"""

import ast
import builtins
import functools
import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

Line = tuple[int, int]  # which piece of the answer, and which line of that piece, both from 0
_MOST_STEPS = 8000
_SYNONYMS = {
    "dot": "MatMult", "matmul": "MatMult", "multiply": "Mult", "add": "Add", "subtract": "Sub",
    "divide": "Div", "power": "Pow", "pow": "Pow", "negative": "USub", "transpose": "T", "asarray": "array",
    "identity": "eye", "absolute": "abs", "fabs": "abs", "amax": "max", "amin": "min", "where": "if",
}  # fmt: skip
_MIRRORED = {"Gt": "Lt", "GtE": "LtE"}


class TooLarge(Exception):
    pass


@dataclass(eq=False, slots=True)
class Term:
    label: str
    parts: Sequence["Term"]
    line: Line | None  # None for a parameter
    spelling: str = ""  # which of several ways to write the same operation


@dataclass
class _Function:
    node: ast.FunctionDef
    piece: int


Scope = dict[str, Term]


class Dataflow:
    """`terms` lists each term after its parts. The functions named in `opaque` are never looked into."""

    def __init__(self, opaque: Collection[str]) -> None:
        self.terms: list[Term] = []
        self._opaque, self._steps = opaque, 0
        self._effects: list[Term] = []
        self._returned: list[Term] = []
        self._results: list[Term] = []
        self._functions: dict[str, _Function] = {}
        self._running: list[ast.FunctionDef] = []
        self._scope: Scope = {}
        self._piece = self._row = 0

    def read(self, module: ast.Module, piece: int = 0) -> None:
        self._piece = piece
        self._block(module.body)

    def call(self, node: ast.FunctionDef) -> None:
        names = node.args.posonlyargs + node.args.args
        inputs = [Term(f"input {position}", (), None) for position in range(len(names))]
        self.terms += inputs
        self._results.append(self._inline(_Function(node, 0), inputs, {}))

    def live(self) -> set[Term]:
        """The terms on which the result, an exception or an effect on an argument depends.

        If the result depends on no parameter, as when it is printed and not returned, no term is called dead.
        """
        if all(term.line for term in self._needed_for(self._results)):
            return set(self.terms)
        return self._needed_for(self._results + self._effects)

    def _needed_for(self, ends: list[Term]) -> set[Term]:
        found = set(ends)
        for term in reversed(self.terms):
            if term in found:
                found.update(term.parts)
        return found

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise TooLarge

    def _term(self, label: str, *parts: Term, spelling: str = "") -> Term:
        self._step()
        self.terms.append(Term(label, parts, (self._piece, self._row), spelling))
        return self.terms[-1]

    def _block(self, statements: Iterable[ast.stmt]) -> bool:
        """Whether control never reaches its end."""
        return any(map(self._statement, statements))

    def _statement(self, node: ast.stmt) -> bool:
        self._step()
        self._row = node.lineno - 1
        match node:
            case ast.Assign(targets, value):
                assigned = self._value(value)
                for target in targets:
                    self._assign(target, assigned)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, self._value(value))
            case ast.AugAssign(target, operator, value):
                parts = self._values([target, value])
                self._assign(target, self._term(type(operator).__name__, *parts, spelling="in place"))
            case ast.FunctionDef(name):
                self._functions[name] = _Function(node, self._piece)
                self._scope.pop(name, None)
            case ast.Expr(ast.Call() as call):
                self._call_for_effect(call)
            case ast.Return(value):
                self._returned.append(self._value(value) if value else self._term("None"))
                return True
            case ast.Raise(error):
                self._effects.append(self._term("raise", *self._values([error])))
                return True
            case ast.Break() | ast.Continue():
                self._effects.append(self._term(type(node).__name__))
                return True
            case ast.If(ast.Constant(truth), body, otherwise):
                return self._block(body if truth else otherwise)
            case ast.If(test, body, otherwise):
                return self._branch(self._value(test), body, otherwise)
            case ast.For() | ast.While():
                self._loop(node)
            case ast.With(items, body):
                self._values(item.context_expr for item in items)
                return self._block(body)
            case ast.Try(body, handlers, otherwise, final):
                caught = self._term("except", *self._values(item.type for item in handlers))
                handling = [statement for item in handlers for statement in item.body]
                return self._branch(caught, handling, body + otherwise) | self._block(final)
            case ast.Assert(test):
                self._value(test)
        return False

    def _assign(self, target: ast.expr, value: Term) -> None:
        self._step()
        match target:
            case ast.Name(name):
                self._scope[name] = value
            case ast.Tuple(items) | ast.List(items):
                is_paired = value.label == "sequence" and len(value.parts) == len(items)
                for at, item in enumerate(items):
                    part = value.parts[at] if is_paired else self._term("item", value, self._term(str(at)))
                    self._assign(item, part)
            case ast.Subscript(base, index):
                self._assign(base, self._term("store", *self._values([base, index]), value))
            case ast.Attribute(base, name):
                self._assign(base, self._term(f"store {name}", self._value(base), value))
            case ast.Starred(inner):
                self._assign(inner, value)

    def _call_for_effect(self, call: ast.Call) -> None:
        """It changes its receiver, as in `errors.append(x)`, or its argument, as in `rng.shuffle(x)`."""
        value = self._value(call)
        if value.label == "print":
            return
        receiver = [call.func.value] if isinstance(call.func, ast.Attribute) else []
        for node in [*receiver, *call.args[:1]]:
            while isinstance(node, ast.Subscript):
                node = node.value
            if isinstance(node, ast.Name) and node.id in self._scope and self._scope[node.id].line:
                self._scope[node.id] = value
                return
        self._effects.append(value)

    def _branch(self, test: Term, body: list[ast.stmt], otherwise: list[ast.stmt]) -> bool:
        if test.label == "Not":
            test, body, otherwise = test.parts[0], otherwise, body
        row, before = self._row, self._scope
        self._scope = dict(before)
        first_leaves, first = self._block(body), self._scope
        self._scope = dict(before)
        second_leaves, second = self._block(otherwise), self._scope
        self._row = row
        if first_leaves or second_leaves:
            self._effects.append(self._term("leave if", test))
            self._scope = first if second_leaves else second
        else:
            self._scope = first | second
            for name, value in first.items():
                if second.get(name, value) is not value:
                    self._scope[name] = self._term("if", test, value, second[name], spelling="statement")
        return first_leaves and second_leaves

    def _loop(self, node: ast.For | ast.While) -> None:
        # A first pass, which is then forgotten, shows which variables the body changes.
        before, lists = dict(self._scope), (self.terms, self._effects, self._returned)
        lengths = list(map(len, lists))
        self._round(node)
        changed = [name for name, value in before.items() if self._scope.get(name) is not value]
        for items, length in zip(lists, lengths, strict=True):
            del items[length:]
        self._row = node.lineno - 1
        self._scope = before | {name: self._term("so far", before[name]) for name in changed}
        head = self._round(node)
        self._row = node.lineno - 1
        for name in changed:
            self._scope[name] = self._term("loop", head, self._scope.get(name, head))
        self._block(node.orelse)

    def _round(self, node: ast.For | ast.While) -> Term:
        if isinstance(node, ast.While):
            head = self._term("while", self._value(node.test))
        else:
            head = self._term("each", self._value(node.iter))
            self._assign(node.target, head)
        self._block(node.body)
        return head

    def _values(self, nodes: Iterable[ast.expr | None]) -> list[Term]:
        return [self._value(node) for node in nodes if node]

    def _value(self, node: ast.expr) -> Term:
        self._step()
        outer, self._row = self._row, node.lineno - 1
        value = self._expression(node)
        self._row = outer
        return value

    def _expression(self, node: ast.expr) -> Term:
        match node:
            case ast.Name(name):
                return self._scope.get(name) or self._term(self._outer_name(name))
            case ast.Constant(str() as text):
                return self._term("text", spelling=text)
            case ast.Constant(value):
                is_whole = isinstance(value, float) and value.is_integer()
                return self._term(repr(int(value) if is_whole else value), spelling=repr(value))  # type: ignore[arg-type]
            case ast.JoinedStr():
                return self._term("text")
            case ast.Attribute(base, name):
                return self._term(name) if self._is_module(base) else self._term(name, self._value(base))
            case ast.BinOp(left, operator, right):
                return self._term(type(operator).__name__, *self._values([left, right]))
            case ast.UnaryOp(operator, operand):
                return self._term(type(operator).__name__, self._value(operand))
            case ast.BoolOp(operator, values):
                return self._term(type(operator).__name__, *self._values(values))
            case ast.Compare(left, operators, others):
                label, parts = (
                    " ".join(type(item).__name__ for item in operators),
                    self._values([left, *others]),
                )
                if label in _MIRRORED:
                    return self._term(_MIRRORED[label], *reversed(parts), spelling=label)
                return self._term(label, *parts)
            case ast.IfExp(test, body, otherwise):
                return self._term("if", *self._values([test, body, otherwise]))
            case ast.Tuple(items) | ast.List(items):
                return self._term("sequence", *self._values(items))
            case ast.Subscript(base, index):
                return self._term("item", *self._values([base, index]))
            case ast.Slice(lower, upper, step):
                ends = [lower, upper, step]
                return self._term(f"slice {list(map(bool, ends))}", *self._values(ends))
            case ast.NamedExpr(target, value):
                self._assign(target, self._value(value))
                return self._value(target)
            case ast.Call():
                return self._call(node)
            case ast.Lambda() | ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                return self._in_own_scope(node)
        return self._term(type(node).__name__, *self._children(node))

    def _children(self, node: ast.expr) -> list[Term]:
        return self._values(item for item in ast.iter_child_nodes(node) if isinstance(item, ast.expr))

    def _in_own_scope(
        self, node: ast.Lambda | ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp
    ) -> Term:
        outer, self._scope, heads = self._scope, dict(self._scope), []
        if isinstance(node, ast.Lambda):
            self._scope |= {item.arg: self._term("argument") for item in node.args.args}
        else:
            for clause in node.generators:
                heads.append(self._term("each", self._value(clause.iter)))
                self._assign(clause.target, heads[-1])
                heads += self._values(clause.ifs)
        value = self._term("lambda" if not heads else "comprehension", *heads, *self._children(node))
        self._scope = outer
        return value

    def _call(self, node: ast.Call) -> Term:
        parts = self._values(node.args)
        named = {item.arg or "**": self._value(item.value) for item in node.keywords}
        match node.func:
            case ast.Name(name) if name not in self._scope:
                helper = self._functions.get(name)
                if helper and name not in self._opaque and helper.node not in self._running:
                    return self._inline(helper, parts, named)
                label, way = self._outer_name(name), "bare"
            case ast.Attribute(base, label) if self._is_module(base):
                way = "math" if ast.unparse(base) == "math" else "module"
            case ast.Attribute(base, label):
                parts, way = [self._value(base), *parts], "method"
            case callee:
                parts, label, way = [self._value(callee), *parts], "call", ""
        spelling = " ".join([way, label, *sorted(named)])
        parts += [named[name] for name in sorted(named)]
        if label == "square":
            label, parts = "Pow", [*parts, self._term("2")]
        elif label in ("range", "arange") and len(parts) == 2 and parts[0].label == "0":
            parts = parts[1:]
        return self._term(_SYNONYMS.get(label, label), *parts, spelling=spelling)

    def _inline(self, function: _Function, arguments: list[Term], named: Scope) -> Term:
        outer = self._scope, self._returned, self._piece, self._row
        self._piece, self._row, self._returned = function.piece, function.node.lineno - 1, []
        signature = function.node.args
        names = [item.arg for item in signature.posonlyargs + signature.args]
        defaults = zip(reversed(names), reversed(self._values(signature.defaults)), strict=False)
        self._scope = self._scope | dict(defaults) | dict(zip(names, arguments, strict=False)) | named
        self._running.append(function.node)
        self._block(function.node.body)
        self._running.pop()
        value = self._returned[0] if len(self._returned) == 1 else self._term("either", *self._returned)
        self._scope, self._returned, self._piece, self._row = outer
        return value

    def _is_module(self, node: ast.expr) -> bool:
        while isinstance(node, ast.Attribute):
            node = node.value
        return isinstance(node, ast.Name) and node.id not in self._scope

    def _outer_name(self, name: str) -> str:
        """A name that the student chose says nothing."""
        return name if name in self._opaque or name in _library_names() else "own name"


@functools.cache
def _library_names() -> frozenset[str]:
    import numpy as np

    return frozenset([*dir(builtins), *dir(math), *dir(np), *dir(np.linalg)])
