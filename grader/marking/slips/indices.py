"""Indices and ranges as MATLAB and R count them: from 1, and up to and including the end."""

import ast
from collections.abc import Iterator

from grader.marking.repair.code import Edit
from grader.marking.repair.traced import Changes, TracedCode, last_name, number_in
from grader.marking.slips.slip import doubtful, slip

_TAKE_COUNTS = ("range", "zeros", "ones", "eye", "identity", "permutation", "array_split", "vander")


def _from_one(code: TracedCode) -> Iterator[Edit]:
    def counted(changes: Changes, rank: int = 1) -> Edit:
        """Without an index past the end, a wrong count could be a matter of mathematics."""
        is_past_end = code.raised("IndexError")
        return slip("from_one", changes, rank=rank) if is_past_end else doubtful("from_one", changes, rank)

    for call in _ranges(code):
        if len(call.args) == 2 and number_in(call.args[0]) == 1:
            end, function = call.args[1], code.text(call.func)
            if isinstance(end, ast.BinOp) and isinstance(end.op, ast.Add) and number_in(end.right) == 1:
                yield counted(code.put(call, f"{function}({code.text(end.left)})"))
            yield counted(code.put(call, f"{function}({code.text(end)})"))
    indices = [
        (node, part)
        for node in code.every(ast.Subscript)
        for part in (node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice])
    ]
    lowered: dict[str, Changes] = {}
    counted_from_zero = {code.text(node.value) for node, part in indices if number_in(part) == 0}
    for node, part in indices:
        if (number := number_in(part)) and number > 0 and code.text(node.value) not in counted_from_zero:
            key, changes = code.text(node.value), code.put(part, str(number - 1))
        elif (
            code.raised("IndexError")
            and code.value(part).kind in ("number", "unseen")
            and isinstance(part, ast.Name | ast.Call)
        ):
            key, changes = code.text(part), code.wrap(part, "", " - 1")
        elif isinstance(part, ast.BinOp) and isinstance(part.op, ast.Add) and number_in(part.right) == 1:
            key, changes = code.text(part), code.put(part, code.text(part.left))
        elif isinstance(part, ast.Slice) and part.lower and number_in(part.lower) == 1:
            key, changes = ":", code.put(part.lower, "0")
        else:
            continue
        lowered[key] = lowered.get(key, ()) + changes
    yield from (counted(changes, 2) for changes in lowered.values())


def _to_the_end(code: TracedCode) -> Iterator[Edit]:
    ends = [call.args[min(len(call.args), 2) - 1] for call in _ranges(code)]
    ends += [node.upper for node in code.every(ast.Slice) if node.upper]
    for end in ends:
        if isinstance(end, ast.BinOp) and isinstance(end.op, ast.Sub) and number_in(end.right) == 1:
            yield doubtful("range_end", code.put(end, code.text(end.left)))
        else:
            yield doubtful("range_end", code.wrap(end, "", " + 1"))


def _ranges(code: TracedCode) -> list[ast.Call]:
    return [
        call for call in code.every(ast.Call) if last_name(call.func) in ("range", "arange") and call.args
    ]


def _whole_numbers(code: TracedCode) -> Iterator[Edit]:
    node = code.failing
    if not code.raised("TypeError", "IndexError"):
        return
    for quotient in code.every(ast.BinOp):
        if (
            isinstance(quotient.op, ast.Div)
            and code.value(quotient.left).is_whole
            and code.value(quotient.right).is_whole
        ):
            yield slip("whole_number", code.put_operator(quotient.left, "//"), rank=2)
    match node:
        case ast.Call(function, given) if last_name(function) in _TAKE_COUNTS:
            counts = given
        case ast.Subscript(_, index) | ast.Assign([ast.Subscript(_, index)]):
            counts = [index]
        case _:
            counts = []
    for count in counts:
        if code.value(count).kind == "number" and not code.value(count).is_whole:
            yield slip("whole_number", code.wrap(count, "int(", ")"), isinstance(count, ast.Constant))
        elif code.axes(count) and not code.value(count).is_whole:
            yield slip("whole_number", code.suffix(count, ".astype(int)"))
    loops = [
        item.iter
        for item in getattr(node, "generators", [node])
        if isinstance(item, ast.For | ast.comprehension)
    ]
    for loop in code.every(ast.For):
        if code.axes(loop.iter) and last_name(loop.target) in map(last_name, counts):
            yield slip("loop_over_values", code.wrap(loop.iter, "range(len(", "))"))
    for counted in loops:
        if code.value(counted).kind == "number":
            yield slip("loop_over_number", code.wrap(counted, "range(", ")"), True)
    if isinstance(node, ast.Call) and last_name(node.func) == "range":
        for argument in filter(code.axes, node.args):
            yield slip("range_of_array", code.wrap(argument, "len(", ")"))
            yield slip("range_of_array", code.put(node, code.text(argument)))


def _columns(code: TracedCode) -> Iterator[Edit]:
    for node in code.every(ast.Subscript):
        match node:
            case ast.Subscript(ast.Subscript(matrix, ast.Slice(None, None, None)), index):
                yield slip("column_index", code.put(node, f"{code.operand(matrix)}[:, {code.text(index)}]"))
            case ast.Subscript(vector, ast.Tuple([first, second])) if (
                node is code.failing and code.axes(vector) == 1
            ):
                yield from (
                    slip("vector_index", code.put(node.slice, code.text(item))) for item in (first, second)
                )


RULES = (_from_one, _to_the_end, _whole_numbers, _columns)
