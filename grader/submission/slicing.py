"""Which top-level statements the exercises need. The rest, a student's experiments, are never run."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable

from grader.submission.statements import Statement

_DYNAMIC = frozenset({"globals", "eval", "exec", "vars"})
_ALWAYS_RUN = re.compile(r"\s*from\s+[\w.]+\s+import\s*\*|.*(setrecursionlimit|getcontext)\(")
_IMMUTABLE = (ast.Constant, ast.UnaryOp, ast.BinOp, ast.Tuple, ast.operator, ast.unaryop, ast.expr_context)


class Script:
    """One file's statements."""

    def __init__(self, path: str, statements: list[Statement]) -> None:
        self.path, self.statements = path, statements
        self.binders: dict[str, list[Statement]] = defaultdict(list)
        for statement in statements:
            for name in statement.binds:
                self.binders[name].append(statement)
        for name, binders in self.binders.items():
            # A left-over stub never replaces an answer, and a main guard only fills gaps.
            binders = [item for item in binders if not item.under_main] or binders
            if any(defines(item, name) and not item.is_stub for item in binders):
                binders = [item for item in binders if not item.is_stub]
            self.binders[name] = binders
        self._effects: list[tuple[Statement, set[str]]] | None = None

    def definition(self, name: str) -> Statement | None:
        """The last definition wins, as it does in Python, where one that does not parse never happens."""
        found = [item for item in self.binders.get(name, []) if defines(item, name)]
        return ([item for item in found if not item.error] or found or [None])[-1]  # type: ignore[list-item]

    def reach(self, names: Iterable[str], through_data: bool = True) -> set[str]:
        """These names, and all that their definitions use."""
        reached, pending = set(), list(names)
        while pending:
            if (name := pending.pop()) not in reached:
                reached.add(name)
                for binder in self.binders.get(name, []):
                    if through_data or defines(binder, name):
                        pending += binder.uses | binder.rebinds
        return reached

    def needed(self, names: Iterable[str]) -> list[Statement]:
        """In file order. When in doubt a statement is run: a needless one costs only time."""
        chosen = {item for item in self.statements if not item.is_definition and _ALWAYS_RUN.match(item.text)}
        wanted = set(names)
        while True:
            size = len(chosen)
            chosen |= {
                item for name in wanted for item in self.binders.get(name, []) if self._gives(item, name)
            }
            wanted |= {name for item in chosen for name in item.uses}
            if wanted & _DYNAMIC or any("sys.modules" in item.text for item in chosen):
                wanted |= self.binders.keys()
            data = {name for name in wanted if self._can_change(name)}
            changers = {item for item, touched in self._changers() if touched & data}
            chosen |= changers
            # What such a statement binds may be another name for the same data.
            wanted |= {name for item in changers for name in item.binds}
            chosen |= {item for item in self.statements if _patched_name(item) in wanted}
            if len(chosen) == size:
                return [item for item in self.statements if item in chosen]

    def _gives(self, statement: Statement, name: str) -> bool:
        """`loss = loss(y, guess)` in an experiment does not give the function its name."""
        return not (isinstance(statement.node, ast.Assign) and _calls(statement.node.value, name))

    def _can_change(self, name: str) -> bool:
        if any(name in item.rebinds for item in self.statements):
            return True
        return any(
            not (item.is_import or item.error or defines(item, name) or _is_constant(item))
            for item in self.binders.get(name, [])
            if self._gives(item, name)
        )

    def _changers(self) -> list[tuple[Statement, set[str]]]:
        """Each statement that does something when run, with every name that it could reach."""
        if self._effects is None:
            self._effects = [
                (item, self.reach(item.uses, through_data=False))
                for item in self.statements
                if item.node and not item.under_main and not isinstance(item.node, ast.Assert)
                if not item.is_definition or getattr(item.node, "decorator_list", None)
            ]
        return self._effects


def defines(statement: Statement, name: str) -> bool:
    """Whether a statement makes `name` a function, rather than a value or an import."""
    node = statement.node
    if name not in statement.binds or statement.is_import:
        return False
    if statement.is_definition or statement.error:
        return True
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return isinstance(node.value, ast.Lambda)
    return bool(re.search(rf"\bdef\s+{re.escape(name)}\b", statement.text))


def _calls(value: ast.expr, name: str) -> bool:
    return isinstance(value, ast.Call) and isinstance(value.func, ast.Name) and value.func.id == name


def _is_constant(statement: Statement) -> bool:
    node = statement.node
    if not isinstance(node, ast.Assign | ast.AnnAssign) or node.value is None:
        return False
    return all(isinstance(part, _IMMUTABLE) for part in ast.walk(node.value))


def _patched_name(statement: Statement) -> str | None:
    """The `f` of `f.cache = {}`."""
    target = statement.node.targets[0] if isinstance(statement.node, ast.Assign) else None
    is_patch = isinstance(target, ast.Attribute) and not statement.under_main
    return getattr(getattr(target, "value", None), "id", None) if is_patch else None
