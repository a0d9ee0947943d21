"""Whether one call of a submission's code could leave anything behind for the next."""

import ast

from grader.submission.planning import Plan
from grader.submission.statements import Statement

_HARMLESS_LIBRARIES = frozenset({"numpy", "math", "typing", "collections"})
_REACHING_OUT = frozenset({"open", "setattr", "delattr", "globals", "vars", "eval", "exec", "__import__"})


def keeps_no_state(needed: Plan) -> bool:
    """True only for imports, plain functions, and names for numbers or types."""
    if any(package not in _HARMLESS_LIBRARIES for package, _ in needed.library_imports()):
        return False
    return all(item.is_import or _is_stateless(item) for item in needed.statements)


def _is_stateless(statement: Statement) -> bool:
    node = statement.node
    if isinstance(node, ast.Assign):
        return isinstance(node.value, ast.Constant | ast.Attribute)
    if not isinstance(node, ast.FunctionDef) or node.decorator_list or statement.rebinds:
        return False
    defaults = filter(None, [*node.args.defaults, *node.args.kw_defaults])
    sets_attribute = any(
        isinstance(item, ast.Attribute) and not isinstance(item.ctx, ast.Load) for item in statement.walk()
    )
    has_constant_defaults = all(isinstance(item, ast.Constant) for item in defaults)
    return has_constant_defaults and not sets_attribute and _REACHING_OUT.isdisjoint(statement.uses)
