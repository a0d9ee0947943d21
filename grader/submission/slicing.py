"""Which top-level statements the exercises need. The rest, a student's experiments, are never run."""

import ast
import functools
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from grader.submission.changes import changeable
from grader.submission.statements import Statement

_DYNAMIC = frozenset({"globals", "eval", "exec", "vars"})
_ALWAYS_RUN = re.compile(r"\s*from\s+[\w.]+\s+import\s*\*|.*(setrecursionlimit|getcontext)\(")
_IMMUTABLE = (ast.Constant, ast.UnaryOp, ast.BinOp, ast.Tuple, ast.operator, ast.unaryop, ast.expr_context)


class Script:
    """One file's statements."""

    def __init__(self, path: str, statements: list[Statement]) -> None:
        self.path, self.statements = path, statements
        self.binders: dict[str, list[Statement]] = defaultdict(list)
        self._patches: dict[str, list[Statement]] = defaultdict(list)
        self._rebound = {name for statement in statements for name in statement.rebinds}
        for statement in statements:
            if patched := _patched_name(statement):
                self._patches[patched].append(statement)
            for name in statement.binds:
                self.binders[name].append(statement)
        for name, binders in self.binders.items():
            # A left-over stub never replaces an answer, and a main guard only fills gaps.
            binders = [item for item in binders if not item.under_main] or binders
            if any(defines(item, name) and not item.is_stub for item in binders):
                binders = [item for item in binders if not item.is_stub]
            self.binders[name] = binders
        self._functions = {name for statement in statements for name in statement.functions}
        self._changeable, self._is_constant = functools.cache(changeable), functools.cache(_is_constant)

    def definition(self, name: str) -> Statement | None:
        """The last definition wins, as it does in Python, where one that does not parse never happens."""
        found = self.versions(name)
        return ([item for item in found if not item.error] or found or [None])[-1]  # type: ignore[list-item]

    def versions(self, name: str) -> list[Statement]:
        return [item for item in self.binders.get(name, []) if defines(item, name)]

    def reach(self, names: Iterable[str]) -> set[str]:
        """These names, and all that their definitions use."""
        reached, pending = set(), list(names)
        seen: set[Statement] = set()
        while pending:
            if (name := pending.pop()) not in reached:
                reached.add(name)
                for binder in set(self.versions(name) or self.binders.get(name, [])) - seen:
                    seen.add(binder)
                    pending += binder.uses | binder.rebinds
        return reached

    def needed(self, names: Iterable[str], graded: Collection[str] = ()) -> list[Statement]:
        """In file order. When in doubt a statement is run: a needless one costs only time.

        Calling a `graded` function is an experiment, and never sets anything up.
        """
        found = [item for item in self.statements if not item.is_definition and _ALWAYS_RUN.match(item.text)]
        chosen: set[Statement] = set()
        wanted: set[str] = set()
        pending, followed, everything = list(names), set(graded), list(self.binders)
        while found or pending:
            if found:
                if (item := found.pop()) not in chosen:
                    chosen.add(item)
                    pending += item.uses
                    if item.uses & _DYNAMIC or "sys.modules" in item.text:
                        pending += everything
                        everything = []
            elif (name := pending.pop()) not in wanted:
                wanted.add(name)
                givers = self._givers(name, name in graded)
                found += givers + self._patches.get(name, [])
                if name not in graded and self._can_change(name, givers):
                    for changer in set(self._changers(name, followed)) - chosen:
                        found.append(changer)
                        # What such a statement binds may be another name for the same data.
                        pending += changer.binds
        return [item for item in self.statements if item in chosen]

    def _givers(self, name: str, is_graded: bool) -> list[Statement]:
        """`loss = loss(y, guess)` in an experiment does not give the function its name."""
        givers = [
            item
            for item in self.binders.get(name, [])
            if not (isinstance(item.node, ast.Assign) and _calls(item.node.value, name))
        ]
        if is_graded and self.definition(name):
            return [item for item in givers if defines(item, name) or self._may_give_own_function(item)]
        return givers

    def _may_give_own_function(self, statement: Statement) -> bool:
        """As `f = cache(f)`, `f = faster_f` and an import do, and `f = np.poly1d(w)` does not."""
        if _binds_a_value(statement):
            return False
        is_alias = isinstance(getattr(statement.node, "value", None), ast.Name | ast.Attribute)
        holds_code = bool(re.search(r"\b(import|lambda)\b", statement.text))
        return is_alias or holds_code or not statement.uses.isdisjoint(self._functions)

    def _can_change(self, name: str, givers: list[Statement]) -> bool:
        return name in self._rebound or any(
            not (item.is_import or item.error or defines(item, name) or self._is_constant(item))
            for item in givers
        )

    def _changers(self, name: str, followed: set[str]) -> Iterator[Statement]:
        """The statements that could change this name's value when run, themselves or through functions.

        The callers of a function in `followed` are not looked at, and each function met is added to it.
        """
        pending = [item for item in self._users.get(name, []) if name in self._changeable(item)]
        while pending:
            item = pending.pop()
            does_something = not item.is_definition or getattr(item.node, "decorator_list", None)
            if does_something and not item.under_main and not isinstance(item.node, ast.Assert):
                yield item
            for function in item.functions - followed:
                followed.add(function)
                pending += self._users.get(function, [])

    @functools.cached_property
    def _users(self) -> dict[str, list[Statement]]:
        users = defaultdict(list)
        for statement in self.statements:
            for name in statement.uses | statement.rebinds:
                users[name].append(statement)
        return users


def defines(statement: Statement, name: str) -> bool:
    """Whether a statement makes `name` a function, rather than a value or an import."""
    return name in statement.functions


def _calls(value: ast.expr, name: str) -> bool:
    return isinstance(value, ast.Call) and isinstance(value.func, ast.Name) and value.func.id == name


def _binds_a_value(statement: Statement) -> bool:
    node = statement.node
    if isinstance(node, ast.Assign):
        return isinstance(node.value, ast.BinOp | ast.Constant)
    return isinstance(node, ast.For | ast.While | ast.AugAssign)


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
