"""What a formula may have beyond the task's: guards against overflow, and terms with their own weights."""

import ast
from collections.abc import Iterator

from grader.marking.repair.traced import Changes, TracedCode, last_name, number_in

_LARGEST_EPSILON = 1e-3
_LARGEST_WEIGHT = 0.2  # a formula's own factors, such as 1/2, are larger


def guard_removals(code: TracedCode) -> Iterator[Changes]:
    """One for each added epsilon, floor and clip."""
    for node in code.nodes:
        match node:
            case ast.BinOp(left, ast.Add(), right) if code.value(node).kind != "unseen":
                yield from (code.put(part, "0") for part in (left, right) if _is_epsilon(code, part))
            case ast.Call(function, [_, low, high]) if last_name(function) == "clip":
                if _is_fixed_bound(code, low) and _is_fixed_bound(code, high):
                    yield code.put(low, "-np.inf") + code.put(high, "np.inf")
            case ast.Call(function, [_, _] as pair) if last_name(function) in ("max", "maximum"):
                yield from (code.put(part, "-np.inf") for part in pair if _is_epsilon(code, part))


def term_removals(code: TracedCode) -> Iterator[Changes]:
    """One for each added term whose weight is typed in or is an optional parameter, as a penalty's is."""
    if code.unused_parameters:  # the weight may stand in for one of them
        return
    for node in code.nodes:
        match node:
            case ast.BinOp(_, ast.Add(), ast.BinOp() as term) | ast.AugAssign(
                _, ast.Add(), ast.BinOp() as term
            ):
                is_step = any(isinstance(item, ast.For | ast.While) for item in code.ancestors(node))
                if not is_step and _has_own_weight(code, term):
                    yield code.put(term, "0")


def _has_own_weight(code: TracedCode, node: ast.expr) -> bool:
    match node:
        case ast.BinOp(left, ast.Mult(), right):
            return _has_own_weight(code, left) or _has_own_weight(code, right)
        case ast.BinOp(left, ast.Div() | ast.MatMult(), _):
            return _has_own_weight(code, left)
    number = number_in(source := code.definition(node)) or 0
    return number > 0 and (number <= _LARGEST_WEIGHT or isinstance(code.parent[source], ast.arguments))


def _is_epsilon(code: TracedCode, node: ast.expr) -> bool:
    number = number_in(code.definition(node))
    return last_name(node).lower().startswith("eps") if number is None else 0 < number <= _LARGEST_EPSILON


def _is_fixed_bound(code: TracedCode, node: ast.expr) -> bool:
    """A bound of 0, or one that depends on the arguments, is part of the formula."""
    is_below_one = isinstance(node, ast.BinOp) and number_in(node.left) == 1 and _is_epsilon(code, node.right)
    return is_below_one or _is_epsilon(code, node) or bool(number_in(node))
