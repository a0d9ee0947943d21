"""The statements, from all of a submission's files, that some exercises need."""

import ast
import builtins
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from grader.submission.finding import Submission
from grader.submission.slicing import Script, defines
from grader.submission.sources import module_name
from grader.submission.statements import Statement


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
        trees = [item.node for item in self.statements if item.node and "import" in item.text]
        for node in (node for tree in trees for node in ast.walk(tree)):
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
        for helper in submission.imported_by(script, chosen[script]):
            used = _words(chosen[script], wanted[script]) | wanted.get(helper, set())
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
        for node in ast.walk(item.node) if item.node else ():
            if isinstance(node, ast.Attribute):
                words.add(node.attr)
            elif isinstance(node, ast.alias):
                words.add(node.name)
    return words


def reused_names(script: Script, statements: list[Statement]) -> list[str]:
    """Names such as `sum` or `np` that functions call or look into, and that other code assigns."""
    found = set()
    assigned = {
        name for item in statements if not (item.is_definition or item.is_import) for name in item.binds
    }
    for name in assigned:
        binders = script.binders[name]
        imported = any(item.is_import for item in binders)
        if imported or hasattr(builtins, name) or any(defines(item, name) for item in binders):
            users = [
                item.node for item in statements if item.node and item.is_definition and name in item.uses
            ]
            for node in (node for user in users for node in ast.walk(user)):
                match node:
                    case ast.Call(ast.Name(used)) if used == name:
                        found.add(name)
                    case ast.Attribute(ast.Name(used)) if used == name and imported:
                        found.add(name)
    return sorted(found)


def guarded_imports(statement: Statement) -> list[int]:
    """The lines of the imports whose failure the code is ready for."""
    if (
        statement.node is None
        or "import" not in statement.text
        or not re.search("try|suppress", statement.text)
    ):
        return []
    blocks = [node.body for node in ast.walk(statement.node) if _has_fallback(node)]  # type: ignore[attr-defined]
    return [
        node.lineno for block in blocks for node in block if isinstance(node, ast.Import | ast.ImportFrom)
    ]


def _has_fallback(node: ast.AST) -> bool:
    if isinstance(node, ast.With):
        return "suppress(" in ast.unparse(node.items[0])
    if not (isinstance(node, ast.Try) and node.handlers):
        return False
    # Several imports that share a mere complaint: an unused one must not take the others with it.
    only_imports = all(isinstance(item, ast.Import | ast.ImportFrom) for item in node.body)
    only_complains = all(isinstance(item, ast.Expr | ast.Raise | ast.Pass) for item in node.handlers[0].body)
    several = len(node.body) > 1 or len(getattr(node.body[0], "names", ())) > 1
    return not (only_imports and only_complains and several and not node.orelse)
