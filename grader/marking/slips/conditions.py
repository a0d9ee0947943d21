"""`if`, `and`, `or` and `not`, which ask one question, used on a whole array."""

import ast
from collections.abc import Iterator

from grader.marking.repair.code import Edit
from grader.marking.repair.traced import TracedCode
from grader.marking.slips.slip import slip

_SIGNS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}


def _on_arrays(code: TracedCode) -> Iterator[Edit]:
    node = code.failing
    if not code.raised("ValueError", "TypeError"):
        return
    match node:
        case ast.BoolOp(_, [first, *_]) if code.axes(first):
            yield slip("logic_on_array", code.put(node, _entrywise(code, node)), True)
        case ast.UnaryOp(ast.Not(), operand) if code.axes(operand):
            yield slip("logic_on_array", code.put(node, _entrywise(code, node)), True)
        case ast.Compare(left, [_, _], [middle, _]) if code.axes(left) or code.axes(middle):
            yield slip("logic_on_array", code.put(node, _entrywise(code, node)), True)
        case ast.IfExp(test) if code.axes(test):
            yield slip("if_on_array", code.put(node, _chosen(code, node)), True)
        case ast.If(test) | ast.While(test) | ast.Assert(test) if code.axes(test):
            if isinstance(node, ast.If):
                yield from _as_where(code, node)
            yield from (slip("if_on_array", code.wrap(test, f"np.{word}(", ")")) for word in ("all", "any"))


def _masks(code: TracedCode) -> Iterator[Edit]:
    """`a > 0 & b < 1` is read as one chain of comparisons."""
    for test in code.every(ast.Compare):
        match test.comparators:
            case [ast.BinOp(left, ast.BitAnd() | ast.BitOr()) as joined, _]:
                at = code.operator_span(left)[0] - code.span(test)[0]
                text, sign = code.text(test), code.operator(left)
                before, after = text[:at].strip(), text[at + len(sign) :].strip()
                changes = code.put(test, f"({before}) {sign} ({after})")
                yield slip("mask_brackets", changes, code.failing in (test, joined))


def _entrywise(code: TracedCode, node: ast.expr) -> str:
    match node:
        case ast.BoolOp(operator, values):
            return (" & " if isinstance(operator, ast.And) else " | ").join(
                f"({code.text(item)})" for item in values
            )
        case ast.UnaryOp(ast.Not(), operand):
            return f"~{code.operand(operand)}"
        case ast.Compare(left, [first, second], [middle, right]):
            low, value, high = map(code.text, (left, middle, right))
            return f"({low} {_SIGNS.get(type(first))} {value}) & ({value} {_SIGNS.get(type(second))} {high})"
    return code.text(node)


def _chosen(code: TracedCode, node: ast.expr) -> str:
    if not isinstance(node, ast.IfExp):
        return code.text(node)
    return (
        f"np.where({_entrywise(code, node.test)}, {_chosen(code, node.body)}, {_chosen(code, node.orelse)})"
    )


def _as_where(code: TracedCode, node: ast.If) -> Iterator[Edit]:
    """Branches that each return a value, or each set the same name, become one line."""
    block = next(
        (item for _, item in ast.iter_fields(code.parent[node]) if isinstance(item, list) and node in item)
    )
    following = block[block.index(node) + 1 :]
    head, last = _head(code, node.body[0]), node

    def value(lines: list[ast.stmt]) -> str | None:
        nonlocal last
        match lines:
            case [ast.If(test, body, orelse)]:
                taken = value(body)
                if not orelse and head == "return " and following:
                    orelse = [last := following.pop(0)]
                other = value(orelse) if orelse else head.removesuffix(" = ") if head != "return " else None
                return taken and other and f"np.where({_entrywise(code, test)}, {taken}, {other})"
            case [ast.Return(ast.expr() as result) | ast.Assign([_], result) as line] if (
                _head(code, line) == head
            ):
                return code.text(result)
        return None

    if head and (text := value([node])):
        yield slip(
            "if_on_array", code.put_at(node, code.span(node)[0], code.span(last)[1], head + text), True
        )


def _head(code: TracedCode, line: ast.stmt) -> str:
    if isinstance(line, ast.Assign):
        return f"{code.text(line.targets[0])} = "
    return "return " if isinstance(line, ast.Return) else ""


RULES = (_masks, _on_arrays)
