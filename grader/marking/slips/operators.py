"""Operators that mean something else in Python than on paper, in MATLAB or in R."""

import ast
import itertools
import re
from collections.abc import Iterator

from grader.marking.repair.code import Edit
from grader.marking.repair.traced import Changes, TracedCode, last_name, number_in
from grader.marking.slips.slip import doubtful, slip, together_and_alone


def _carets(code: TracedCode) -> Iterator[Edit]:
    carets = [node for node in code.every(ast.BinOp) if isinstance(node.op, ast.BitXor)]
    fails = code.raised("TypeError") and any(
        part is code.failing for node in carets for part in ast.walk(node)
    )
    is_evident = fails or any(number_in(_leftmost(node.right)) is not None for node in carets)
    # `^` binds so loosely that the exponent as it was meant is only the start of the right operand.
    transposes = [node for node in carets if _is_transpose_sign(code, _leftmost(node.right))]
    if transposes:
        yield slip("caret_transpose", sum((_as_transpose(code, node) for node in transposes), ()), True)
    elif carets:
        yield slip("caret", sum((code.put_operator(node.left, "**") for node in carets), ()), is_evident)
    for update in code.every(ast.AugAssign):
        if isinstance(update.op, ast.BitXor):
            yield slip("caret", code.put_operator(update.target, "**="), update is code.failing)
    for node in code.every(ast.BinOp):
        if isinstance(node.op, ast.Pow) and _is_transpose_sign(code, node.right):
            yield slip("caret_transpose", _as_transpose(code, node), True)
        elif isinstance(node.op, ast.Pow) and last_name(node.left) == "exp" and node is code.failing:
            yield slip(
                "exp_as_power", code.put(node, f"{code.text(node.left)}({code.text(node.right)})"), True
            )


def _leftmost(node: ast.expr) -> ast.expr:
    return _leftmost(node.left) if isinstance(node, ast.BinOp) else node


def _is_transpose_sign(code: TracedCode, node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id in ("T", "t") and node.id not in code.variables(node)


def _as_transpose(code: TracedCode, node: ast.BinOp) -> Changes:
    return code.put_at(node, code.operator_span(node.left)[0], code.span(_leftmost(node.right))[1], ".T")


def _products(code: TracedCode) -> Iterator[Edit]:
    stars = [
        node
        for node in code.every(ast.BinOp)
        if isinstance(node.op, ast.Mult) and code.axes(node.left) and code.axes(node.right)
    ]
    of_matrices = [node for node in stars if 2 in (code.axes(node.left), code.axes(node.right))]
    # Between two plain vectors, `@` would supply a sum that the student may not have thought of.
    of_rows = [node for node in stars if node in of_matrices or _is_row(code, node.left)]
    for chosen in (of_matrices, of_rows):
        yield from together_and_alone(
            "star_for_matmul", [code.put_operator(node.left, "@") for node in chosen]
        )
    yield from (doubtful("star_for_matmul", code.put_operator(node.left, "@")) for node in stars)
    for call in code.every(ast.Call):
        if last_name(call.func) == "multiply":
            yield doubtful("star_for_matmul", code.rename(call.func, "dot"))


def _is_row(code: TracedCode, node: ast.expr) -> bool:
    """Whether the student takes this vector for a row: it is transposed, or a row of a matrix."""
    match node:
        case ast.BinOp(left, ast.MatMult(), right):
            return _is_row(code, left) or _is_row(code, right)
        case ast.BinOp(_, ast.Mult(), right):
            return _is_row(code, right)
        case ast.Subscript(matrix):
            return code.axes(matrix) == 2
    return last_name(getattr(node, "func", node)) in ("T", "transpose")


def _other_products(code: TracedCode) -> Iterator[Edit]:
    for node in code.every(ast.BinOp):
        left, right = node.left, node.right
        if isinstance(node.op, ast.Mult) and number_in(right) == 2:
            yield doubtful("star_for_power", code.put_operator(left, "**"))
        elif isinstance(node.op, ast.MatMult):
            if node is code.failing and "number" in (code.value(left).kind, code.value(right).kind):
                yield slip("matmul_of_number", code.put_operator(left, "*"), True)
            else:
                yield doubtful("matmul_for_star", code.put_operator(left, "*"))


def _outer_products(code: TracedCode) -> Iterator[Edit]:
    """On paper `u v^T` is a matrix, but `.T` does nothing to a vector."""
    pairs: list[tuple[ast.expr, ast.expr, ast.expr]] = [
        (node, node.left, node.right)
        for node in code.every(ast.BinOp)
        if isinstance(node.op, ast.Mult | ast.MatMult)
    ]
    for call in code.every(ast.Call):
        if last_name(call.func) in ("dot", "matmul") and isinstance(call.func, ast.Attribute):
            operands = [call.func.value, *call.args][-2:]
            pairs += [(call, operands[0], operands[-1])]
    meant = []
    for node, left, right in pairs:
        if code.axes(left) == code.axes(right) == 1:
            is_transposed = isinstance(right, ast.Attribute) and right.attr == "T"
            second = right.value if isinstance(right, ast.Attribute) and is_transposed else right
            changes = code.put(node, f"np.outer({code.text(left)}, {code.text(second)})")
            if is_transposed or last_name(getattr(right, "func", right)) == "transpose":
                meant.append(changes)
            else:
                yield doubtful("outer_product", changes)
    yield from together_and_alone("outer_product", meant)


def _inverses(code: TracedCode) -> Iterator[Edit]:
    for node in code.every(ast.BinOp):
        left, right = node.left, node.right
        if isinstance(node.op, ast.Pow) and _is_square(code, left) and number_in(right) == -1:
            yield slip("entrywise_inverse", code.put(node, f"np.linalg.inv({code.text(left)})"))
        elif isinstance(node.op, ast.Div) and _is_square(code, right) and number_in(left) == 1:
            yield slip("entrywise_inverse", code.put(node, f"np.linalg.inv({code.text(right)})"))
        elif isinstance(node.op, ast.Div) and _is_square(code, right) and code.axes(left):
            solved = f"np.linalg.solve({code.text(right)}, {code.text(left)})"
            yield doubtful("entrywise_inverse", code.put(node, solved))


def _is_square(code: TracedCode, node: ast.expr) -> bool:
    return code.axes(node) == 2 and len(set(code.value(node).shape)) == 1


def _divisions(code: TracedCode) -> Iterator[Edit]:
    floors = [node for node in code.every(ast.BinOp) if isinstance(node.op, ast.FloorDiv)]
    yield from together_and_alone("floor_division", [code.put_operator(node.left, "/") for node in floors])
    for node in code.every(ast.BinOp):
        if not isinstance(node.op, ast.Div):
            continue
        if isinstance(power := node.left, ast.BinOp) and isinstance(power.op, ast.Pow):
            yield doubtful("fraction_in_exponent", _bracketed(code, power.left, node), 1)
        starts, ends = _free_ends(code, node)
        for start, end in itertools.product([None, *starts], [None, *ends]):
            top = _bracketed_between(code, node, start, code.span(node.left)[1]) if start is not None else ()
            bottom = _bracketed(code, node.left, end) if end else ()
            is_product = not top and isinstance(getattr(end, "op", None), ast.Mult)
            yield doubtful("denominator" if is_product else "fraction", top + bottom, 1)


def _free_ends(code: TracedCode, quotient: ast.BinOp) -> tuple[list[int], list[ast.expr]]:
    """Where the numerator may be meant to start, and with which expression the denominator to end."""
    (first, last), starts, ends = code.span(quotient), [], []
    for outer in itertools.takewhile(lambda item: isinstance(item, ast.BinOp), code.ancestors(quotient)):
        assert isinstance(outer, ast.BinOp)
        (start, end), text = code.span(outer), code.text(outer)
        if start < first and _is_closed(text[: first - start]) and isinstance(outer.op, ast.Add | ast.Sub):
            starts.append(start)
        if end > last and _is_closed(text[last - start :]):
            ends.append(outer)
    return starts, list(ends)


def _is_closed(text: str) -> bool:
    depths = list(itertools.accumulate((sign == "(") - (sign == ")") for sign in text))
    return min(depths) == 0 == depths[-1]


def _bracketed_between(code: TracedCode, node: ast.expr, start: int, end: int) -> Changes:
    return code.put_at(node, start, start, "(") + code.put_at(node, end, end, ")")


def _bracketed(code: TracedCode, before: ast.expr, until: ast.expr) -> Changes:
    """From the operator that follows `before` to the end of `until`."""
    start, end = code.operator_span(before)[0] + len(code.operator(before)), code.span(until)[1]
    inside = code.text(until)[start - code.span(until)[0] :]
    return _bracketed_between(code, until, start + len(inside) - len(inside.lstrip()), end)


def _pairs(code: TracedCode) -> Iterator[Edit]:
    for node in code.every(ast.BoolOp):
        if isinstance(code.parent[node], ast.Return):
            yield slip("and_for_comma", code.put(node, ", ".join(map(code.text, node.values))))
    for group in code.every(ast.Tuple):
        if len(group.elts) == 1 and isinstance(code.parent[group], ast.Assign | ast.Return):
            yield slip("stray_comma", code.put(group, code.text(group.elts[0])))
        elif re.fullmatch(r".*\d,\d.*", text := code.text(group)):
            yield slip("decimal_comma", code.put(group, re.sub(r"(?<=\d),(?=\d)", ".", text)))


def _grouping(code: TracedCode) -> Iterator[Edit]:
    groups = [
        node
        for node in code.nodes
        if isinstance(node, ast.List | ast.Set) and len(node.elts) == 1 and number_in(node.elts[0]) is None
        if isinstance(code.parent[node], ast.BinOp | ast.UnaryOp)
    ]
    for node in groups:
        is_evident = code.parent[node] is code.failing and isinstance(node.elts[0], ast.BinOp)
        yield slip("grouping", code.put(node, f"({code.text(node.elts[0])})"), is_evident)
    for test in code.every(ast.Compare):
        if isinstance(test.ops[0], ast.Is) and code.value(test.comparators[0]).kind != "none":
            yield slip("is_for_equals", code.put_operator(test.left, "=="))


RULES = (_carets, _products, _other_products, _outer_products, _inverses, _divisions, _grouping, _pairs)
