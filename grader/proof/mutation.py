"""Mutants of a reference: one operator, constant, axis or comparison changed in each."""

import ast
import copy
from collections import Counter
from collections.abc import Iterator

from grader.course.names import scan

_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div, ast.Add),
    ast.Div: (ast.Mult, ast.FloorDiv),
    ast.FloorDiv: (ast.Mult,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.MatMult: (ast.Mult,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
}
_PARTNERS = {
    "sum": "mean",
    "min": "max",
    "minimum": "maximum",
    "argmin": "argmax",
    "zeros": "ones",
    "any": "all",
}
_PARTNERS |= {second: first for first, second in _PARTNERS.items()}


def mutants(source: str, exercise: str) -> dict[str, str]:
    """The whole file's source for each mutant of an exercise and the private helpers that it uses.

    An id reads "before -> after", so it outlives edits elsewhere in the file.
    """
    tree = ast.parse(source)
    found: dict[str, str] = {}
    repeats: Counter[str] = Counter()
    for statement in [item for function in _functions(tree, exercise) for item in function.body]:
        for parent in ast.walk(statement):
            children = list(ast.iter_child_nodes(parent))
            for node in [statement, *children] if parent is statement else children:
                for mutant in _variants(node):
                    shown = parent if isinstance(node, ast.Constant) else node
                    before, original = _first_line(shown), dict(vars(node))
                    vars(node).update(vars(mutant))
                    name = f"{before} -> {_first_line(shown)}"
                    repeats[name] += 1
                    found[name if repeats[name] == 1 else f"{name} #{repeats[name]}"] = ast.unparse(tree)
                    vars(node).update(original)
    return found


def _functions(tree: ast.Module, exercise: str) -> list[ast.FunctionDef]:
    defined = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    reached = [defined[exercise]]
    for function in reached:
        used = scan(compile(ast.Module([function], []), "<reference>", "exec")).uses
        helpers = [item for name, item in defined.items() if name in used and name.startswith("_")]
        reached += [item for item in helpers if item not in reached]
    return reached


def _variants(node: ast.AST) -> Iterator[ast.AST]:
    def changed(**fields: object) -> ast.AST:
        mutant = copy.copy(node)
        vars(mutant).update(fields)
        return mutant

    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        yield from (changed(op=kind()) for kind in _OPERATORS.get(type(node.op), ()))
    elif isinstance(node, ast.Compare):
        yield from (changed(ops=[kind(), *node.ops[1:]]) for kind in _OPERATORS.get(type(node.ops[0]), ()))
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        yield changed(op=ast.UAdd())
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield changed(value=not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        yield from (
            changed(value=node.value + step) for step in ([1, -1] if isinstance(node.value, int) else [1])
        )
    elif isinstance(node, ast.Attribute) and node.attr in _PARTNERS:
        yield changed(attr=_PARTNERS[node.attr])
    elif isinstance(node, ast.Attribute) and node.attr == "T":
        yield changed(attr="real")
    elif isinstance(node, ast.Call) and any(keyword.arg == "axis" for keyword in node.keywords):
        yield changed(keywords=[keyword for keyword in node.keywords if keyword.arg != "axis"])


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0]
