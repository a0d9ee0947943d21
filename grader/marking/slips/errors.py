"""Python's error at one expression, in the task's terms. This needs no repair to be true."""

import ast

from grader.cases.tracing import Value
from grader.marking.explanation import Explanation, because
from grader.marking.repair.sizes import has_symbols, in_symbols
from grader.marking.repair.traced import TracedCode, last_name
from grader.marking.slips.arrays import operands, silent_broadcasts
from grader.messages import listed, say

_LONGEST_QUOTE = 50
_TELLING = ("error.matmul", "error.entrywise", "error.not_square", "error.undefined", "error.attribute")


def translated(code: TracedCode) -> Explanation | None:
    """Its message is general, and its detail is about this code."""
    node = code.failing
    if node is None:
        return None
    parts = _parts(node)
    if code.raised("NameError", "UnboundLocalError"):
        return _name_error(code, node)
    nothing = [
        part for part in parts if code.value(part).kind == "none" and not isinstance(part, ast.Constant)
    ]
    if nothing and code.raised("TypeError", "AttributeError"):
        return because("error.none", say("is_none", code=_quoted(code, nothing[0])))
    if code.raised("ZeroDivisionError"):
        return because("error.zero_division")
    if code.raised("OverflowError"):
        return because("error.overflow")
    if code.raised("AttributeError") and isinstance(node, ast.Attribute):
        return because("error.attribute", say("not_known", code=_quoted(code, node)))
    if (array := _lacking_axes(code, node)) and code.axes(array) == 1:
        return because("error.not_a_matrix", _shapes(code, [array]))
    if array and code.axes(array):
        return because("error.other_axes", _shapes(code, [array]))
    return _by_operation(code, node, parts)


def detail_of_failure(code: TracedCode) -> str:
    """Empty unless the error is about shapes or a name."""
    found = translated(code)
    return found.detail if found and found.cause in _TELLING else ""


def broadcast_notice(code: TracedCode) -> tuple[ast.expr, Explanation] | None:
    """A product of a column and a row is often meant, but their sum or difference seldom is."""
    for node in silent_broadcasts(code):
        if isinstance(node, ast.Compare) or isinstance(node.op, ast.Add | ast.Sub):
            result = say("gives_shape", shape=in_symbols(code.value(node).shape, code.sizes))
            return node, because("error.broadcast", f"{_shapes(code, operands(node))} {result}")
    return None


def _name_error(code: TracedCode, node: ast.AST) -> Explanation | None:
    name = node.target if isinstance(node, ast.AugAssign) else node
    if not isinstance(name, ast.Name):
        return None
    if name.id in code.variables(name):
        return because("error.unset", say("the_name", name=name.id))
    return because("error.undefined", say("not_known", code=name.id))


def _lacking_axes(code: TracedCode, node: ast.AST) -> ast.expr | None:
    """The value of which the failing operation asks for axes that it does not have."""
    assert code.error
    match node:
        case ast.Subscript(ast.Attribute(value, "shape"), ast.Constant(1)):
            return value
        case ast.Assign(
            [ast.Tuple()], ast.Attribute(value, "shape") | ast.Call(ast.Attribute(_, "shape"), [value])
        ):
            return value
        case ast.Subscript(value, ast.Tuple()) if "too many indices" in code.error.text:
            return value
        case ast.Call() if code.error.name == "AxisError":
            return next(filter(code.axes, _parts(node)), None)
    return None


def _by_operation(code: TracedCode, node: ast.AST, parts: list[ast.expr]) -> Explanation | None:
    assert code.error
    shapes, is_of_value = _shapes(code, parts), code.raised("ValueError")
    match node:
        case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.BoolOp(_, [test, *_]) if code.axes(test):
            return because("slip.if_on_array", _shapes(code, [test]))
        case ast.BinOp(op=ast.MatMult()) if is_of_value:
            return because("error.matmul", shapes)
        case ast.BinOp() | ast.Compare() | ast.AugAssign() if is_of_value and any(map(code.axes, parts)):
            return because("error.entrywise", shapes)
        case ast.BinOp() | ast.Compare() | ast.AugAssign() | ast.UnaryOp() if code.raised("TypeError"):
            return because("error.operands", shapes)
        case ast.Subscript(_, index) if "arrays used as indices" in code.error.text:
            indices = index.elts if isinstance(index, ast.Tuple) else [index]
            decimal = [item for item in indices if code.axes(item) and not code.value(item).is_whole]
            return because("error.decimal_index", _shapes(code, decimal))
        case ast.Subscript() | ast.Assign([ast.Subscript()]) if code.raised("IndexError", "TypeError"):
            return because("error.index", shapes)
        case ast.Assign([ast.Subscript()]) if is_of_value:
            return because("error.store", shapes)
        case ast.Assign([ast.Tuple(targets) | ast.List(targets)]) if code.raised("ValueError", "TypeError"):
            return because("error.unpack", f"{shapes} {say('names_on_left', count=len(targets))}")
        case ast.Call(function):
            return _call_error(code, function, shapes)
    return None


def _call_error(code: TracedCode, function: ast.expr, shapes: str) -> Explanation | None:
    assert code.error
    name = last_name(function)
    if code.value(function).kind in ("number", "array", "list", "tuple"):
        return because("error.not_callable", _shapes(code, [function]))
    if "Singular" in code.error.text:
        return because("error.singular", shapes)
    if code.error.name == "LinAlgError" or (name in ("solve", "lstsq") and code.raised("ValueError")):
        return because("error.not_square", shapes)
    if name in ("dot", "matmul") and code.raised("ValueError"):
        return because("error.matmul", shapes)
    if code.raised("ValueError") and name in ("log", "log1p", "sqrt", "lgamma", "gamma", "pow"):
        return because("error.domain")
    if name in ("float", "int") and code.raised("TypeError"):
        return because("slip.number_from_array", shapes)
    if code.raised("TypeError", "ValueError", "IndexError") and name not in code.code.global_names:
        return because("error.arguments", f"{shapes} {say('python_says', error=code.error.text[:200])}")
    return None


def _parts(node: ast.AST) -> list[ast.expr]:
    """The values that the failing operation was given."""
    match node:
        case ast.BinOp() | ast.Compare() | ast.AugAssign():
            return operands(node)
        case ast.Call(ast.Attribute(owner), arguments):
            return [owner, *arguments]
        case ast.Assign([ast.Subscript(owner)], value):
            return [owner, value]
        case ast.Call(_, arguments):
            return arguments
        case ast.Subscript(owner, ast.Name() as index):
            return [owner, index]
        case ast.Subscript(value) | ast.Attribute(value) | ast.Assign(_, value) | ast.UnaryOp(_, value):
            return [value]
        case ast.For(iter=value):
            return [value]
    return []


def _shapes(code: TracedCode, parts: list[ast.expr]) -> str:
    parts = [
        item for part in parts for item in (part.elts if isinstance(part, ast.List | ast.Tuple) else [part])
    ]
    told = [
        _described(code, part)
        for part in parts[:4]
        if _value(code, part).kind not in ("module", "unseen", "other") and not isinstance(part, ast.Constant)
    ]
    # Plain numbers hold for one input only, which may not be the one that is shown.
    is_general = all(has_symbols(_value(code, part).shape, code.sizes) for part in parts[:4])
    return say("here" if is_general else "on_one_input", facts=listed(told)) if told else ""


def _value(code: TracedCode, node: ast.expr) -> Value:
    is_target = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    return code.variables(node)[last_name(node)] if is_target else code.value(node)


def _described(code: TracedCode, node: ast.expr) -> str:
    value = _value(code, node)
    shape = in_symbols(value.shape, code.sizes)
    return say(f"value.{value.kind}", code=_quoted(code, node), shape=shape, length=shape.strip("(,)"))


def _quoted(code: TracedCode, node: ast.expr) -> str:
    text = " ".join(code.text(node).split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]} ..."
