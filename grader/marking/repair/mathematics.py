"""Small edits of a formula. Rank 1 changes what is written, rank 2 adds to it, and rank 3 is far-fetched."""

import ast
import itertools
import math
from collections.abc import Iterator

from grader.marking.repair.additions import guard_removals, term_removals
from grader.marking.repair.code import Edit, overlap
from grader.marking.repair.traced import Changes, TracedCode, last_name, number_in
from grader.marking.slips.arrays import REDUCTIONS

_OPERATORS = {
    "+": [("-", "sign", 1), ("*", "operator", 3)],
    "-": [("+", "sign", 1), ("/", "operator", 3)],
    "*": [("/", "ratio", 1), ("+", "operator", 3)],
    "/": [("*", "ratio", 1), ("-", "operator", 3)],
    "**": [("*", "power", 2)],
    "+=": [("-=", "sign", 1), ("=", "update", 1)],
    "-=": [("+=", "sign", 1), ("=", "update", 1)],
    "*=": [("/=", "ratio", 1), ("+=", "operator", 2)],
    "/=": [("*=", "ratio", 1)],
}
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_ALIKE: dict[str, list[tuple[str, ...]]] = {
    "sum_or_mean": [("sum", "mean"), ("sum", "average")],
    "root": [("var", "std")],
    "base": [("log", "log2", "log10")],
    "function": [
        ("max", "min"),
        ("maximum", "minimum"),
        ("argmax", "argmin"),
        ("abs", "square", "sign"),
        ("log", "exp", "log1p"),
        ("ones", "zeros", "eye"),
        ("dot", "outer"),
        ("sum", "prod", "trace"),
        ("mean", "median"),
        ("floor", "ceil"),
        ("any", "all"),
        ("inv", "pinv"),
        ("det", "trace"),
        ("gamma", "lgamma"),
        ("erf", "erfc"),
    ],
}
_REMOVABLE = {
    **dict.fromkeys(("sqrt", "square"), "root"),
    **dict.fromkeys(("abs", "absolute", "fabs"), "absolute"),
    **dict.fromkeys(("log", "exp"), "logarithm"),
    **dict.fromkeys(("inv", "pinv"), "inverse"),
    **dict.fromkeys(("round", "int", "sorted", "sort", "sum", "mean"), "function"),
}
_KEYWORDS = {"var": "ddof=1", "std": "ddof=1", "norm": "ord=1", "vander": "increasing=True"}
_JOINERS = ("column_stack", "hstack", "concatenate", "c_")
_TINY = 0.1
_SIZES = ("len", "shape", "size")


def mathematical_edits(code: TracedCode, worst_rank: int) -> list[Edit]:
    guards = list(guard_removals(code))
    # They come before rank 1, since many other edits would disable a guard too, and say less.
    edits = [_edit("guard", changes, 0) for changes in guards]
    if len(guards) > 1 and not overlap(*edits):
        edits.append(_edit("guard", sum(guards, ())))
    edits += [_edit("extra_term", changes) for changes in term_removals(code)]
    rules = [_operators, _removals, _brackets, _constants, _calls, _variables, _roles, _signs_and_transposes]
    if worst_rank > 1:  # additions are most of the edits, and none has rank 1
        rules.append(_additions)
    for node in code.nodes:
        if _is_in_formula(code, node):
            for rule in rules:
                edits += rule(code, node)
    return [edit for edit in edits if edit.rank <= worst_rank]


def _edit(kind: str, changes: Changes, rank: int = 1, discards: bool = False) -> Edit:
    return Edit(kind, changes, "mathematics", rank, discards=discards)


def _is_in_formula(code: TracedCode, node: ast.AST) -> bool:
    return not any(
        isinstance(item, ast.Raise | ast.Assert)
        or (isinstance(item, ast.Call) and last_name(item.func) == "print")
        for item in code.ancestors(node)
    )


def _operators(code: TracedCode, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.BinOp(left) | ast.AugAssign(left):
            for sign, kind, rank in _OPERATORS.get(code.operator(left), []):
                yield _edit(kind, code.put_operator(left, sign), rank, discards=sign == "=")
        case ast.Compare(left, [_]) if code.operator(left) in _COMPARISONS:
            # A test such as `spread == 0` is a guard. Made to fire always, it wipes out a step elsewhere.
            is_guard = code.operator(left) == "==" and number_in(node.comparators[0]) is not None
            for sign in _COMPARISONS:
                yield _edit("comparison", code.put_operator(left, sign), 1 + is_guard, discards=is_guard)
        case ast.Assign([ast.Name() as target]) if _is_in_loop(code, node):
            yield _edit("update", code.put_operator(target, "+="))
    if isinstance(node, ast.BinOp):
        if swap := {"-": "sign", "/": "ratio", "@": "order"}.get(code.operator(node.left)):
            yield _edit(swap, _swapped(code, node.left, node.right))
        if isinstance(node.op, ast.Add | ast.Sub):
            for matrix, number in itertools.permutations((node.left, node.right)):
                if code.axes(matrix) == 2 and code.value(number).kind == "number":
                    yield _edit("identity", code.wrap(number, "(", f") * np.eye(len({code.text(matrix)}))"))


def _removals(code: TracedCode, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.UnaryOp(ast.USub(), _):
            start = code.span(node)[0]
            yield _edit("sign", code.put_at(node, start, start + 1, "+"))
        case ast.Attribute(value, "T"):
            yield _edit("transpose", code.put(node, code.operand(value)))
        case ast.Subscript(value, ast.Compare(), ast.Load()):
            yield _edit("selection", code.put(node, code.operand(value)))
        case ast.Compare(left, [ast.Gt() | ast.GtE()], [limit]) if code.axes(left) and number_in(limit):
            yield _edit("threshold", code.put(node, code.operand(left)), discards=True)
        case ast.AugAssign(_, ast.Add() | ast.Sub(), term) if not _is_in_loop(code, node):
            yield _edit("term", code.put(term, "0"), 2, discards=True)
        case ast.Call(joiner, [ast.Tuple(blocks) | ast.List(blocks), *_]) | ast.Subscript(
            joiner, ast.Tuple(blocks)
        ) if last_name(joiner) in _JOINERS and len(blocks) == 2:
            for ones, rest in (blocks, reversed(blocks)):
                if last_name(getattr(ones, "func", ones)) == "ones" and code.axes(rest) == 2:
                    yield _edit("intercept", code.put(node, code.operand(rest)))
        case ast.BinOp(left, ast.Pow(), _):
            yield _edit("power", code.put(node, code.operand(left)), 2)
        case ast.BinOp(left, ast.Mult() | ast.Div() | ast.Add() | ast.Sub() as operator, right):
            is_term = isinstance(operator, ast.Add | ast.Sub)
            for part in (left, right):
                if is_term:
                    is_one = number_in(part) == 1
                    yield _edit(
                        "one" if is_one else "term", code.put(part, "0"), 1 if is_one else 2, not is_one
                    )
                elif code.value(part).kind == "number" and number_in(part) is None:
                    is_size = _is_size(code, part)
                    yield _edit("size" if is_size else "factor", code.put(part, "1"), 1, not is_size)


def _brackets(code: TracedCode, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.BinOp):
        sign, left, right = code.operator(node.left), node.left, node.right
        if isinstance(left, ast.BinOp):
            inner = f"({code.operand(left.right)} {sign} {code.operand(right)})"
            yield _regrouped(code, node, f"{code.operand(left.left)} {code.operator(left.left)} {inner}")
        if isinstance(right, ast.BinOp):
            inner = f"({code.operand(left)} {sign} {code.operand(right.left)})"
            yield _regrouped(code, node, f"{inner} {code.operator(right.left)} {code.operand(right.right)}")
        if isinstance(left, ast.UnaryOp) and isinstance(left.op, ast.USub):
            yield _regrouped(code, node, f"-({code.operand(left.operand)} {sign} {code.operand(right)})")
        if isinstance(left, ast.Call) and left.args:
            moved = code.wrap(left.args[0], "(", f") {sign} {code.operand(right)}")
            neutral = "0" if sign in "+-" else "1"
            yield _edit("inside", moved + code.put(right, neutral), 2)
    elif isinstance(node, ast.Call) and node.args and isinstance(inside := node.args[0], ast.BinOp):
        sign = code.operator(inside.left)
        if sign == "**" and last_name(getattr(code.parent[node], "func", node)) == "sqrt":
            return  # the root would cancel the square, so the edit would delete both and move nothing
        outside = code.wrap(node, "(", f" {sign} {code.operand(inside.right)})")
        yield _edit("inside", outside + code.put(inside, code.operand(inside.left)), 2)


def _regrouped(code: TracedCode, node: ast.expr, text: str) -> Edit:
    return _edit("brackets", code.put(node, f"({text})"), 2)


def _constants(code: TracedCode, node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.Constant):
        return
    parent, number = code.parent[node], number_in(node)
    if isinstance(node.value, bool):
        yield _edit("option", code.put(node, str(not node.value)))
    elif number is not None:
        kind, others = "constant", {1, 2, number * 2, number / 2, number + 1, number - 1}
        if isinstance(parent, ast.keyword):
            kind, others = "axis" if parent.arg == "axis" else "option", {0, 1, 2}
        elif _is_reduction(parent):
            kind, others = "axis", {0, 1}
        elif isinstance(parent, ast.Subscript | ast.Slice | ast.Tuple) or _is_range(parent):
            is_size = isinstance(parent, ast.Subscript) and last_name(parent.value) == "shape"
            kind, others = "which_size" if is_size else "index", {number + 1, number - 1}
        elif isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Pow) and node is parent.right:
            kind, others = "power", {0.5, 1, 2, number + 1}
        is_factor = isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Mult | ast.Div)
        for other in sorted(others - {number} - ({0} if is_factor else set())):
            # To put any number for any other is to throw away what the student meant by it.
            discards = kind == "constant" and other not in (number * 2, number / 2, number + 1, number - 1)
            yield _edit(kind, code.put(node, f"({other})"), discards=discards or 0 < abs(number) < _TINY)


def _calls(code: TracedCode, node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.Call):
        return
    name = last_name(node.func)
    for kind, groups in _ALIKE.items():
        for other in (other for group in groups if name in group for other in group if other != name):
            is_bare = isinstance(node.func, ast.Name) and other not in ("max", "min")
            # A median is seldom wanted, and NumPy's first one costs more than all the other edits.
            rank = 2 if other == "median" else 1
            yield _edit(kind, code.rename(node.func, f"np.{other}" if is_bare else other), rank)
    if name in _REMOVABLE and node.args:
        kind = _REMOVABLE[name]
        yield _edit(kind, code.put(node, code.operand(node.args[0])), discards=kind == "function")
    if name in _KEYWORDS:
        yield _edit("option", code.add_argument(node, _KEYWORDS[name]))
    if name == "ones" and code.axes(node) == 2:
        yield _edit("identity", code.wrap(node, "np.diag(np.diag(", "))"))
    if name == "len" and node.args and code.axes(node.args[0]) == 2:
        yield _edit("which_size", code.suffix(node.args[0], ".T"))
    for first, second in itertools.combinations(node.args[:4], 2):
        yield _edit("order", _swapped(code, first, second))


def _variables(code: TracedCode, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Name) and (value := code.value(node)).kind in ("number", "array"):
        is_measured = _is_size(code, code.parent[node])
        barred = _optional_parameters(code, node) + _hiding_names(code, node)
        for name, other in code.variables(node).items():
            is_alike = other.kind == value.kind and (is_measured or other.shape == value.shape)
            if name != node.id and name not in barred and (is_alike or other.kind == "unseen" or code.error):
                yield _edit(
                    "which_size" if is_measured else "variable",
                    code.put(node, name),
                    # Passing over one of the student's own variables may pass over a fault in it.
                    discards=not is_measured and node.id not in _parameters(code, node),
                )
    if isinstance(node, ast.expr) and _is_size(code, node):
        for _, size in code.sizes.values() if code.is_in_exercise(node) else ():
            yield _edit("which_size", code.put(node, size), 2)
    if isinstance(node, ast.Tuple) and isinstance(node.ctx, ast.Store | ast.Load):
        for first, second in itertools.combinations(node.elts[:4], 2):
            if not isinstance(first, ast.Slice) and not isinstance(second, ast.Slice):
                yield _edit("order", _swapped(code, first, second))


def _hiding_names(code: TracedCode, node: ast.Name) -> list[str]:
    """These only hide an update: a total that feeds itself stays at 0, and a parameter is not returned."""
    parent = code.parent[node]
    if isinstance(parent, ast.Subscript) and isinstance(parent.ctx, ast.Store) and node is parent.value:
        return _parameters(code, node)
    return [last_name(item.target) for item in code.ancestors(node) if isinstance(item, ast.AugAssign)]


def _roles(code: TracedCode, node: ast.AST) -> Iterator[Edit]:
    """Edits that reach beyond one expression."""
    if isinstance(node, ast.FunctionDef):
        variables, names = code.variables(node), code.beside(node, ast.Name)
        for pair in itertools.combinations([item.arg for item in node.args.args], 2):
            if variables[pair[0]] == variables[pair[1]]:
                uses = [code.put(item, pair[item.id == pair[0]]) for item in names if item.id in pair]
                yield _edit("exchanged", sum(uses, ()), 2)
    if isinstance(node, ast.FunctionDef) and node is code.function:
        yield from _misread_parameters(code, node)
    if isinstance(node, ast.For):
        block, last = getattr(code.parent[node], "body", []), node.body[-1]
        for start in (line for line in block if isinstance(line, ast.Assign) and line.lineno < node.lineno):
            if number_in(start.value) is not None and last in code.parent:
                yield _edit("restart", code.wrap(last, "", f"; {code.text(start)}"), 2)


def _misread_parameters(code: TracedCode, function: ast.FunctionDef) -> Iterator[Edit]:
    """A parameter that has another meaning in all its uses. Other edits reach a single use."""
    for item in function.args.args:
        named = [node for node in code.beside(function, ast.Name) if node.id == item.arg]
        end = min((node.lineno for node in named if isinstance(node.ctx, ast.Store)), default=math.inf)
        uses = [node for node in named if isinstance(node.ctx, ast.Load) and node.lineno <= end]
        if len(uses) < 2 or item.arg in _optional_parameters(code, uses[0]):
            continue
        value, readings = code.value(uses[0]), []
        if code.axes(uses[0]) == 2:
            readings = [("layout", "{}.T")]
        elif value.kind == "number" and not value.is_whole:
            readings = [("parameter_root", "({} ** 0.5)"), ("parameter_reciprocal", "(1 / {})")]
        for kind, reading in readings:
            yield _edit(kind, sum((code.put(node, reading.format(item.arg)) for node in uses), ()), 2)


def _signs_and_transposes(code: TracedCode, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.expr) and _may_be_added_to(code, node):
        parent = code.parent[node]
        if _is_term(code, node) and not isinstance(parent, ast.UnaryOp) and not _has_own_sign(code, node):
            yield _edit("sign", code.wrap(node, "(-(", "))"))
        if code.axes(node) == 2 and not _is_reduction(parent):
            yield _edit("transpose", code.wrap(node, "((", ").T)"))


def _has_own_sign(code: TracedCode, node: ast.expr) -> bool:
    """Whether the edit of the operator before it negates it already."""
    parent = code.parent[node]
    return isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Add | ast.Sub) and node is parent.right


def _may_be_added_to(code: TracedCode, node: ast.expr) -> bool:
    parent = code.parent[node]
    is_part_of_an_operand = (
        _is_size(code, parent) or isinstance(parent, ast.Subscript) or last_name(parent) == "T"
    )
    return (
        code.value(node).kind in ("number", "array") and number_in(node) is None and not is_part_of_an_operand
    )


def _is_term(code: TracedCode, node: ast.expr) -> bool:
    parent = code.parent[node]
    return not (isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Mult | ast.Div | ast.MatMult))


def _additions(code: TracedCode, node: ast.AST) -> Iterator[Edit]:
    if not (isinstance(node, ast.expr) and _may_be_added_to(code, node)):
        return
    parent, value, is_term = code.parent[node], code.value(node), _is_term(code, node)

    def around(kind: str, before: str, after: str, rank: int = 2) -> Edit:
        return _edit(kind, code.wrap(node, f"({before}(", f"){after})"), rank)

    if is_term and not isinstance(parent, ast.UnaryOp):
        yield around("constant", "2 * ", "")
        yield around("constant", "", " / 2")
        for size in _sizes(code, node):
            yield around("size", "", f" * {size}")
            if size != code.text(node):  # that would only throw it away
                yield around("size", "", f" / {size}")
        for name, other in code.variables(node).items() if code.error and value.kind == "array" else ():
            if len(other.shape) == 2 and name in _parameters(code, node):
                yield from (around("factor", f"{matrix} @ ", "") for matrix in (name, f"{name}.T"))
        yield around("logarithm", "np.log", "", 3)
        yield around("logarithm", "np.exp", "", 3)
        yield around("absolute", "abs", "")
        for name, other in code.variables(node).items():
            if other.kind in ("number", "unseen") and name in _parameters(code, node):
                yield around("factor", "", f" * {name}", 3)
                yield around("factor", "", f" / {name}", 3)
                if isinstance(parent, ast.stmt | ast.Tuple):
                    yield around("term", "", f" + {name}", 3)
    yield around("root", "", " ** 2")
    yield around("root", "np.sqrt", "")
    if value.kind == "number":
        yield around("one", "", " + 1")
        yield around("one", "", " - 1")
    yield around("ratio", "1 / ", "", 3)
    yield around("complement", "1 - ", "", 3)
    if code.axes(node) == 2 and not _is_reduction(parent) and value.shape[0] == value.shape[1]:
        yield around("inverse", "np.linalg.inv", "")
    if value.kind == "array" and is_term:
        yield around("not_summed", "np.sum", "", 3)
        yield around("not_summed", "np.mean", "", 3)


def _swapped(code: TracedCode, first: ast.expr, second: ast.expr) -> Changes:
    return code.put(first, code.operand(second)) + code.put(second, code.operand(first))


def _parameters(code: TracedCode, node: ast.AST) -> list[str]:
    function = code.function_of(node)
    return [item.arg for item in function.args.args] if function else []


def _optional_parameters(code: TracedCode, node: ast.AST) -> list[str]:
    """These hold constants. A tiny one in another's place would drop a term, and be called a mix-up."""
    function = code.function_of(node)
    return _parameters(code, node)[::-1][: len(function.args.defaults)] if function else []


def _sizes(code: TracedCode, node: ast.AST) -> list[str]:
    """An expression for each different size that is at hand."""
    found = dict(code.sizes.values()) if code.is_in_exercise(node) else {}
    for name in _parameters(code, node):
        value = code.variables(node)[name]
        for axis, size in enumerate(value.shape if value.kind == "array" else ()):
            found.setdefault(size, f"{name}.shape[{axis}]")
    return list(found.values())


def _is_size(code: TracedCode, node: ast.AST) -> bool:
    match node:
        case ast.Call(measure) | ast.Subscript(measure):
            return last_name(measure) in _SIZES
        case ast.Attribute(attr=name):
            return name in _SIZES
        case ast.Name(name):
            value = code.value(node)
            return value.kind == "number" and value.is_whole and name not in _parameters(code, node)
    return False


def _is_reduction(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and last_name(node.func) in REDUCTIONS


def _is_range(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and last_name(node.func) in ("range", "arange")


def _is_in_loop(code: TracedCode, node: ast.AST) -> bool:
    return any(isinstance(item, ast.For | ast.While) for item in code.ancestors(node))
