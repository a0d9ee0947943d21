"""Brackets of the wrong kind, and calls that do not fit the function."""

import ast
from collections.abc import Iterator

from grader.marking.repair.code import Edit
from grader.marking.repair.traced import Changes, TracedCode, last_name, number_in
from grader.marking.slips import vocabulary
from grader.marking.slips.names import shadowed
from grader.marking.slips.slip import doubtful, slip

_TAKE_A_SHAPE = ("zeros", "ones", "empty", "full")
_TAKE_A_SEQUENCE = ("array", "concatenate", "hstack", "vstack", "column_stack", "stack")
_ENTRYWISE = {"max": "np.maximum", "min": "np.minimum", "amax": "np.maximum", "amin": "np.minimum"}
_KEYWORDS = ("axis", "keepdims", "dtype", "ddof", "increasing", "rcond", "label", "marker", "size", "ord")
_FOREIGN_KEYWORDS = {"dim": "axis", "axes": "axis"}


def _not_callable(code: TracedCode) -> Iterator[Edit]:
    call = code.failing
    if not (isinstance(call, ast.Call) and code.raised("TypeError")):
        return
    value, called = code.value(call.func), call.func
    if value.kind not in ("number", "array", "list", "tuple"):
        return
    inside = _inside(code, call)
    if isinstance(called, ast.Name) and called.id in code.variables(call):
        hidden = list(shadowed(code, called))
        yield from hidden
        if any(edit.is_evident for edit in hidden) and not isinstance(next(iter(call.args), None), ast.BinOp):
            return
    if not call.args:
        yield slip("attribute_called", code.put(call, code.text(called)), True)
        return
    is_index = value.kind != "number" and all(
        code.value(item).is_whole or code.value(item).kind in ("list", "tuple") for item in call.args
    )
    if is_index:
        alike = [item for item in code.beside(call, ast.Call) if code.text(item.func) == code.text(called)]
        yield slip("round_index", sum((_rebracketed(code, item, "[]") for item in alike), ()), True)
    elif len(call.args) == 1:
        start = code.span(call)[1] - len(inside) - 2
        signs = "@*" if value.kind == "array" and code.axes(call.args[0]) else "*"
        yield from (
            slip("implicit_product", code.put_at(call, start, start, f" {sign} "), True) for sign in signs
        )


def _inside(code: TracedCode, node: ast.Call | ast.Subscript) -> str:
    """What stands between its brackets."""
    head = node.func if isinstance(node, ast.Call) else node.value
    rest = code.text(node)[code.span(head)[1] - code.span(node)[0] :]
    return rest.lstrip(") \t\n\\")[1:-1]


def _rebracketed(code: TracedCode, node: ast.Call | ast.Subscript, pair: str) -> Changes:
    end = code.span(node)[1]
    start = end - len(_inside(code, node)) - 2
    return code.put_at(node, start, start + 1, pair[0]) + code.put_at(node, end - 1, end, pair[1])


def _not_called(code: TracedCode) -> Iterator[Edit]:
    node = code.failing
    if isinstance(node, ast.Subscript) and code.value(node.value).kind == "function":
        yield slip("square_call", _rebracketed(code, node, "()"), True)
        yield slip("square_call", code.put(node, f"{code.text(node.value)}([{_inside(code, node)}])"), True)
    for method in code.every(ast.Attribute):
        parent = code.parent[method]
        is_idle = code.value(method).kind == "function" and getattr(parent, "func", None) is not method
        if is_idle and code.value(method.value).kind != "module":
            yield slip("not_called", code.wrap(method, "", "()"), parent is code.failing)
    for product in code.every(ast.BinOp):
        if (
            product is node
            and code.value(product.left).kind == "function"
            and isinstance(product.op, ast.Mult | ast.MatMult)
        ):
            yield slip(
                "not_called", code.put(product, f"{code.text(product.left)}({code.text(product.right)})")
            )


def _math_on_arrays(code: TracedCode) -> Iterator[Edit]:
    call = code.failing
    if not (isinstance(call, ast.Call) and code.raised("TypeError") and any(map(code.axes, call.args))):
        return
    name = last_name(call.func)
    owner = code.value(call.func.value).module if isinstance(call.func, ast.Attribute) else "math"
    if owner == "math" and name in vocabulary.members("math"):
        counterpart = f"np.{name}" if name in vocabulary.members("numpy") else f"np.vectorize(math.{name})"
        yield slip("math_on_array", code.put(call.func, counterpart), True)
    elif name in ("float", "int") and isinstance(call.func, ast.Name):
        if set(code.value(call.args[0]).shape) == {1}:
            yield slip("number_from_array", code.suffix(call.args[0], ".item()"), True)
        else:
            yield slip("number_from_array", code.put(call, code.operand(call.args[0])))


def _whole_or_entrywise(code: TracedCode) -> Iterator[Edit]:
    for call in code.every(ast.Call):
        name, fails, is_built_in = last_name(call.func), call is code.failing, isinstance(call.func, ast.Name)
        axes = [code.axes(item) for item in call.args]
        if name in _ENTRYWISE and len(axes) == 2 and (any(axes) or not is_built_in):
            yield slip("entrywise_max", code.put(call.func, _ENTRYWISE[name]), fails)
        elif name in ("maximum", "minimum") and len(axes) == 1:
            yield slip("entrywise_max", code.rename(call.func, name[:3]))
        elif name in ("sum", "max", "min", "round") and is_built_in and (axes == [2] or fails and any(axes)):
            yield slip("built_in_on_array", code.put(call.func, f"np.{name}"), fails and bool(call.keywords))


def _results(code: TracedCode) -> Iterator[Edit]:
    """Calls that succeed, and give another kind of value than was meant."""
    for call in code.every(ast.Call):
        match call.args:
            case [ast.Tuple([first, second]) as shape] if last_name(call.func) in _TAKE_A_SHAPE:
                for size, other in ((first, second), (second, first)):
                    if number_in(other) == 1:
                        yield slip("column_for_vector", code.put(shape, code.text(size)))
        is_tuple = code.value(call).kind == "tuple" and isinstance(call.func, ast.Attribute)
        if is_tuple and not _is_taken_apart(code, call):
            yield from (slip("several_results", code.wrap(call, "", f"[{index}]")) for index in (0, 1))


def _signatures(code: TracedCode) -> Iterator[Edit]:
    call = code.failing
    if not (isinstance(call, ast.Call) and code.raised("TypeError", "ValueError")):
        return
    name, function, arguments = last_name(call.func), code.text(call.func), call.args
    texts = [code.text(item) for item in arguments]
    if name in _TAKE_A_SHAPE and len(arguments) > 1 and code.raised("TypeError"):
        if len(kept := [text for text in texts if text != "1"]) == 1:
            yield slip("shape_as_tuple", code.put(call, f"{function}({kept[0]})"), True)
        yield slip("shape_as_tuple", code.put(call, f"{function}(({', '.join(texts)}))"), True)
    if name in _TAKE_A_SEQUENCE and len(arguments) > 1 and code.raised("TypeError"):
        joined = code.wrap(arguments[0], "[", "")[:1] + code.wrap(arguments[-1], "", "]")[1:]
        yield slip("sequence_argument", joined, True)
    if name in _TAKE_A_SEQUENCE and len(arguments) == 1 and isinstance(spread := arguments[0], ast.Starred):
        yield slip("sequence_argument", code.put(spread, code.text(spread.value)), True)
    if name == "len" and arguments and code.value(arguments[0]).kind == "number":
        yield slip("length_of_number", code.put(call, code.operand(arguments[0])))
    if name == "append" and len(arguments) > 1:
        yield slip(
            "one_item", code.wrap(arguments[0], "(", "")[:1] + code.wrap(arguments[-1], "", ")")[1:], True
        )
    if name in ("eye", "identity") and arguments:
        yield from _identity_sizes(code, call)
    elif name in ("eye", "identity"):
        yield from (slip("identity_size", code.add_argument(call, size)) for _, size in code.sizes.values())
    if name in ("dot", "matmul") and len(arguments) > 2:
        yield slip("dot_of_three", code.put(call, f"({' @ '.join(map(code.operand, arguments))})"), True)
    for text in vocabulary.translated_calls(name, [*map(code.operand, arguments)]):
        yield slip("foreign_function", code.put(call, text))
    for keyword in call.keywords:
        word = keyword.arg or ""
        at = code.code.pieces[code.place(call).piece].text.rfind(word, 0, code.span(keyword.value)[0])
        if word in code.variables(call):
            yield slip(
                "assignment_in_test", code.put_at(call, at, code.span(keyword.value)[0], f"{word} == ")
            )
        for other in filter(None, [_FOREIGN_KEYWORDS.get(word), *vocabulary.similar(word, _KEYWORDS)]):
            yield slip("keyword", code.put_at(call, at, at + len(word), other))


def _identity_sizes(code: TracedCode, call: ast.Call) -> Iterator[Edit]:
    size, function = call.args[0], code.text(call.func)
    if code.value(size).kind == "tuple":
        text = code.text(size.elts[0]) if isinstance(size, ast.Tuple) and size.elts else ""
        for choice in [text] if text else [f"{code.operand(size)}[{axis}]" for axis in (0, 1)]:
            yield slip("identity_size", code.put(call, f"{function}({choice})"))
    elif code.axes(size):
        for axis in range(code.axes(size)):
            yield slip("identity_size", code.suffix(size, f".shape[{axis}]"))
    elif len(call.args) == 2:
        yield slip("identity_size", code.put(call, f"{function}({code.text(size)})"))


def _is_taken_apart(code: TracedCode, node: ast.expr) -> bool:
    parent = code.parent[node]
    is_unpacked = isinstance(parent, ast.Assign) and isinstance(parent.targets[0], ast.Tuple | ast.List)
    return is_unpacked or isinstance(parent, ast.Subscript | ast.Attribute)


def _shapes_as_numbers(code: TracedCode) -> Iterator[Edit]:
    for call in code.every(ast.Call):
        if last_name(call.func) == "len" and any(isinstance(item, ast.Compare) for item in call.args):
            yield doubtful("length_of_mask", code.put(call.func, "np.sum"))
    for node in code.every(ast.Attribute):
        if node.attr == "shape" and not _is_taken_apart(code, node):
            for axis in range(code.axes(node.value)):
                yield slip("shape_for_size", code.wrap(node, "", f"[{axis}]"))
        elif node.attr == "size" and code.axes(node.value) == 2:
            yield from (doubtful("size_for_length", code.rename(node, f"shape[{axis}]")) for axis in (0, 1))


RULES = (
    _not_callable,
    _not_called,
    _math_on_arrays,
    _whole_or_entrywise,
    _results,
    _signatures,
    _shapes_as_numbers,
)
