"""The statements, from all of a submission's files, that some exercises need."""

import ast
import builtins
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from grader.submission.finding import Submission
from grader.submission.slicing import Script
from grader.submission.sources import module_name
from grader.submission.statements import Statement

_TAKE_A_FUNCTION = ("map", "filter", "reduce", "partial", "vectorize", "apply_along_axis", "starmap")


@dataclass
class Plan:
    submission: Submission
    functions: dict[Script, list[str]]
    chosen: dict[Script, list[Statement]]

    @property
    def statements(self) -> list[Statement]:
        """A statement's position here is its step's number."""
        return [item for statements in self.chosen.values() for item in statements]

    def library_imports(self) -> Iterator[tuple[str, ast.Import | ast.ImportFrom]]:
        """Each package that the statements import, unless it is the student's own, with the import."""
        own = {
            part for path in self.submission.sources.cells for part in (module_name(path), *path.split("/"))
        }
        for node in (node for item in self.statements if "import" in item.text for node in item.walk()):
            if isinstance(node, ast.Import):
                modules = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                modules = [node.module]
            else:
                continue
            packages = [module.partition(".")[0] for module in modules]
            yield from ((package, node) for package in packages if package not in own)

    def slow_imports(self, extra_libraries: Collection[str]) -> list[str]:
        """The modules to load before the student's clock starts."""
        found = set()
        for package, node in self.library_imports():
            if package in ("matplotlib", "pylab", "mpl_toolkits"):
                found.add("matplotlib.pyplot")
            elif package in extra_libraries and isinstance(node, ast.ImportFrom):
                found |= {str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)}
            elif package in extra_libraries:
                found |= {alias.name for alias in node.names if alias.name.partition(".")[0] == package}
        return sorted(found)[:50]

    def data_files(self, max_bytes: int) -> dict[str, bytes]:
        """The submission's other files that its code names, by the path that the code would use."""
        files = {}
        for script, statements in self.chosen.items():
            text, folder = "\n".join(item.text for item in statements), script.path.rpartition("/")[0]
            for path, data in self.submission.files.contents.items():
                name = path.removeprefix(f"{folder}/")
                wanted = path not in self.submission.sources.cells and name.rpartition("/")[2] in text
                if (
                    wanted
                    and len(data) <= max_bytes
                    and ".." not in name
                    and not re.search(r"^/|[\\:]", name)
                ):
                    files[name], max_bytes = data, max_bytes - len(data)
        return files


def plan(submission: Submission, names: Collection[str]) -> Plan:
    functions: dict[Script, list[str]] = {}
    for name in names:
        functions.setdefault(submission.definitions[name].script, []).append(name)
    wanted = {script: set(own) for script, own in functions.items()}
    chosen: dict[Script, list[Statement]] = {}
    pending = list(wanted)
    while pending:
        script = pending.pop(0)
        chosen[script] = script.needed(wanted[script], functions.get(script, []))
        helpers = submission.imported_by(script, chosen[script])
        words = _words(chosen[script], wanted[script]) if helpers else set()
        for helper in helpers:
            used = words | wanted.get(helper, set())
            if wanted.get(helper) != used:
                wanted[helper] = used
                pending.append(helper)
    return Plan(submission, functions, chosen)


def dependencies(submission: Submission, name: str) -> set[str]:
    """Every name that an exercise's function may lead to, in its own file or in one that it imports."""
    whole = plan(submission, [name])
    own = submission.definitions[name].script
    reached = own.reach([name])
    for script, statements in whole.chosen.items():
        reached |= {bound for item in statements for bound in item.binds if script is not own}
    return reached - {name}


def _words(statements: list[Statement], wanted: set[str]) -> set[str]:
    """The names that these statements could take from another file."""
    words = set(wanted) if any("*" in item.text for item in statements if item.is_import) else set()
    for item in statements:
        words |= item.uses
        for node in item.walk():
            if isinstance(node, ast.Attribute):
                words.add(node.attr)
            elif isinstance(node, ast.alias):
                words.add(node.name)
    return words


def reused_names(script: Script, statements: list[Statement]) -> list[str]:
    """Names such as `sum` or `np` that functions take for code, and that other code assigns."""
    assigned = {
        name for item in statements if not (item.is_definition or item.is_import) for name in item.binds
    }
    imported = {name for name in assigned if any(item.is_import for item in script.binders[name])}
    doubtful = imported | {name for name in assigned if hasattr(builtins, name) or script.versions(name)}
    found: set[str] = set()
    functions: set[str] = set()  # the names that hold one of the student's functions at this point
    for item in statements:
        if item.functions and (names := item.uses & doubtful):
            called, looked_into, computed_with = _roles(item)
            found |= names & called | names & looked_into & imported | (names & functions) - computed_with
        functions -= item.binds
        functions |= item.functions
    return sorted(found)


def _roles(statement: Statement) -> tuple[set[str], ...]:
    """The names that it calls, those whose attributes it takes, and those that it computes with."""
    roles: tuple[list[ast.AST], ...] = ([], [], [])
    called, looked_into, computed_with = roles
    for node in statement.walk():
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [first, *_]) if name in _TAKE_A_FUNCTION:
                called += [node.func, first]
            case ast.Call(function) | ast.keyword("key", function):
                called.append(function)
            case ast.Attribute(value):
                looked_into.append(value)
                computed_with.append(value)
            case ast.BinOp() | ast.UnaryOp() | ast.Compare() | ast.Subscript() | ast.AugAssign():
                computed_with += ast.iter_child_nodes(node)
    return tuple({node.id for node in nodes if isinstance(node, ast.Name)} for nodes in roles)


def guarded_imports(statement: Statement) -> list[int]:
    """The lines of the imports whose failure the code is ready for."""
    if "import" not in statement.text or not re.search("try|suppress", statement.text):
        return []
    blocks = [node.body for node in statement.walk() if _has_fallback(node)]  # type: ignore[attr-defined]
    return [
        node.lineno for block in blocks for node in block if isinstance(node, ast.Import | ast.ImportFrom)
    ]


def _has_fallback(node: ast.AST) -> bool:
    if isinstance(node, ast.With):
        function = getattr(node.items[0].context_expr, "func", None)
        return getattr(function, "attr", getattr(function, "id", "")) == "suppress"
    if not (isinstance(node, ast.Try) and node.handlers):
        return False
    # Several imports that share a mere complaint: an unused one must not take the others with it.
    only_imports = all(isinstance(item, ast.Import | ast.ImportFrom) for item in node.body)
    only_complains = all(isinstance(item, ast.Expr | ast.Raise | ast.Pass) for item in node.handlers[0].body)
    several = len(node.body) > 1 or len(getattr(node.body[0], "names", ())) > 1
    return not (only_imports and only_complains and several and not node.orelse)
