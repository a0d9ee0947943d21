"""Arrays that broadcast, reduce or hold numbers in another way than was meant."""

import ast
from collections.abc import Iterator

from grader.marking.repair.code import Edit
from grader.marking.repair.traced import TracedCode, last_name, number_in
from grader.marking.slips.slip import doubtful, slip, together_and_alone

REDUCTIONS = ("sum", "mean", "average", "var", "std", "max", "min", "prod", "norm", "argmax", "argmin")


def silent_broadcasts(code: TracedCode) -> list[ast.BinOp | ast.Compare]:
    """Where a column meets a vector of its own length, which gives a square matrix."""
    found: list[ast.BinOp | ast.Compare] = []
    for node in code.nodes:
        if isinstance(node, ast.BinOp | ast.Compare) and code.axes(node) == 2:
            size, other = code.value(node).shape
            shapes = {code.value(item).shape for item in operands(node)}
            if size == other > 1 and shapes in ({(size, 1), (size,)}, {(size, 1), (1, size)}):
                found.append(node)
    return found


def operands(node: ast.BinOp | ast.Compare | ast.AugAssign) -> list[ast.expr]:
    if isinstance(node, ast.AugAssign):
        return [node.target, node.value]
    return [node.left, node.right if isinstance(node, ast.BinOp) else node.comparators[0]]


def _broadcasting(code: TracedCode) -> Iterator[Edit]:
    columns = [
        (node, inner)
        for node in code.nodes
        if isinstance(node, ast.expr) and code.axes(node) == 2 and 1 in code.value(node).shape
        if (inner := _reshaped(node)) and code.axes(inner) == 1
    ]
    yield from together_and_alone(
        "column_for_vector", [code.put(node, code.operand(inner)) for node, inner in columns]
    )
    for node in silent_broadcasts(code):
        matrices = [item for item in operands(node) if code.axes(item) == 2]
        yield slip("column_for_vector", sum((code.suffix(item, ".ravel()") for item in matrices), ()), rank=2)
    for node in code.every(ast.BinOp):
        if not isinstance(node.op, ast.MatMult) and (node is code.failing or not code.error):
            for vector, other in (operands(node), reversed(operands(node))):
                fits = code.axes(other) == 1 or code.value(other).shape[:1] == code.value(vector).shape
                if code.axes(vector) == 1 and code.axes(other) and fits:
                    changes = code.suffix(vector, "[:, None]")
                    yield (
                        slip("needs_column", changes, rank=2)
                        if node is code.failing
                        else doubtful("needs_column", changes)
                    )
    if isinstance(call := code.failing, ast.Call) and last_name(call.func) in ("hstack", "concatenate"):
        yield slip(
            "needs_column", code.put(call, f"np.column_stack({code.text(call.args[0])})") if call.args else ()
        )
    for call in code.every(ast.Call):
        if last_name(call.func) == "hstack" and code.axes(call) == 1:
            yield slip("joined_end_to_end", code.rename(call.func, "column_stack"))


def _reshaped(node: ast.expr) -> ast.expr | None:
    """The `y` of `y.reshape(-1, 1)` and `y[:, None]`."""
    match node:
        case ast.Call(
            ast.Attribute(ast.Name("np" | "numpy"), "reshape" | "expand_dims" | "atleast_2d"), [inner, *_]
        ):
            return inner
        case ast.Call(ast.Attribute(inner, "reshape")) | ast.Subscript(inner, ast.Tuple()):
            return inner
    return None


def _reductions(code: TracedCode) -> Iterator[Edit]:
    lacking = []
    for call in code.every(ast.Call):
        if last_name(call.func) not in REDUCTIONS:
            continue
        is_method = isinstance(call.func, ast.Attribute) and code.axes(call.func.value) > 0
        subject = (
            call.func.value
            if isinstance(call.func, ast.Attribute) and is_method
            else next(iter(call.args), call)
        )
        axes = [item.value for item in call.keywords if item.arg == "axis"] + call.args[
            0 if is_method else 1 :
        ][:1]
        if not axes and code.axes(subject) == 2:
            lacking.append(call)
        elif axes and (axis := number_in(axes[0])) and code.axes(subject):
            changes = code.put(axes[0], str(axis - 1))
            if call is code.failing and axis == code.axes(subject):
                # On a vector, `axis=1` may as well be written for a matrix.
                yield slip("axis_from_zero", changes, axis > 1)
    for axis in (0, 1):
        each = [code.add_argument(call, f"axis={axis}") for call in lacking]
        yield from (doubtful("no_axis", changes) for changes in [*each, sum(each, ())])


def _containers(code: TracedCode) -> Iterator[Edit]:
    for node in code.nodes:
        if isinstance(node, ast.BinOp | ast.Compare):
            lists = [item for item in operands(node) if code.value(item).kind == "list"]
            changes = sum((code.wrap(item, "np.array(", ")") for item in lists), ())
            is_evident = (
                node is code.failing
                and code.raised("TypeError")
                and not any(isinstance(item, ast.List) for item in lists)
            )
            yield slip("list_for_array", changes, is_evident, 2)
        elif (
            isinstance(node, ast.Subscript) and node is code.failing and code.value(node.value).kind == "list"
        ):
            yield slip("list_for_array", code.wrap(node.value, "np.array(", ")"))
        elif (
            isinstance(node, ast.UnaryOp) and node is code.failing and code.value(node.operand).kind == "list"
        ):
            yield slip("list_for_array", code.wrap(node.operand, "np.array(", ")"), True)
        elif isinstance(node, ast.Assign) and code.axes(node.value) and isinstance(node.targets[0], ast.Name):
            if code.value(node.value).is_whole:
                yield slip("integer_array", code.suffix(node.value, ".astype(float)"))
            if isinstance(node.value, ast.Name):
                yield slip("same_array", code.suffix(node.value, ".copy()"))
    for call in code.every(ast.Call):
        if last_name(call.func) in ("matrix", "asmatrix"):
            yield slip("matrix_class", code.rename(call.func, "array"))


def _lists(code: TracedCode) -> Iterator[Edit]:
    for line in code.every(ast.Assign):
        match line:
            case ast.Assign([ast.Subscript(owner)], value) if line is code.failing and code.raised(
                "IndexError"
            ):
                if code.value(owner).kind == "list":
                    yield slip(
                        "list_does_not_grow", code.put(line, f"{code.text(owner)}.append({code.text(value)})")
                    )
            case ast.Assign([_, _, *_] as targets, value) if code.value(value).kind in ("list", "array"):
                apart = "; ".join(f"{code.text(target)} = {code.text(value)}" for target in targets)
                yield slip("same_array", code.put(line, apart))
            case ast.Assign(_, ast.BinOp(ast.List([row]), ast.Mult(), count) as rows):
                if code.value(row).kind in ("list", "array"):
                    yield slip(
                        "same_row", code.put(rows, f"[{code.text(row)} for _ in range({code.text(count)})]")
                    )


RULES = (_broadcasting, _reductions, _containers, _lists)
