"""Taking some functions out of a Python file with all that they need, and adding code to another."""

import ast
from collections.abc import Collection
from typing import NamedTuple

from grader.course.names import Names
from grader.course.reading import names_in


class Part(NamedTuple):
    """A top-level statement, with the comment lines just above it."""

    node: ast.stmt
    text: str
    names: Names

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)


def parts_of(source: str) -> list[Part]:
    lines, parts, done = source.split("\n"), [], 0
    for node in ast.parse(source).body:
        start = min(item.lineno for item in (node, *getattr(node, "decorator_list", ()))) - 1
        while start > done and lines[start - 1].startswith("#") and "GIVEN" not in lines[start - 1].upper():
            start -= 1
        start, done = max(start, done), node.end_lineno or node.lineno
        # A function's last line may be a comment, such as `# END SOLUTION`.
        for row in range(done, len(lines)):
            if lines[row][:1].strip() and "SOLUTION" not in lines[row].upper().partition("#")[2]:
                break
            done = row + 1 if lines[row].strip() else done
        parts.append(Part(node, "\n".join(lines[start:done]), names_in(node)))
    return parts


def needed_by(parts: list[Part], names: Collection[str], leaving_out: Collection[str] = ()) -> list[Part]:
    """Those that bind the names, or anything that these lead to, in the file's order."""
    wanted, kept = set(names), set[int]()
    while True:
        found = [row for row, part in enumerate(parts) if row not in kept and _affects(part, wanted)]
        if not found:
            return [parts[row] for row in sorted(kept)]
        kept.update(found)
        wanted.update(name for row in found for name in parts[row].names.uses if name not in leaving_out)


def _affects(part: Part, names: set[str]) -> bool:
    """A statement such as `CASES.append(case)` changes a value without binding its name."""
    if isinstance(part.node, ast.ImportFrom) and (
        part.node.module == "__future__" or part.node.names[0].name == "*"
    ):
        return True
    may_change = isinstance(part.node, ast.For | ast.While) or not part.names.binds
    return bool(part.names.binds & names or (may_change and part.names.uses & names))


def joined(parts: list[Part]) -> str:
    """With the usual blank lines."""
    text = ""
    for before, part in zip([None, *parts], parts, strict=False):
        if before and any(isinstance(item.node, ast.FunctionDef | ast.ClassDef) for item in (before, part)):
            text += "\n\n"
        elif before and (before.node.end_lineno or 0) + 1 < part.node.lineno:
            text += "\n"
        text += f"{part.text}\n"
    return text


def with_code_added(source: str, code: str) -> str:
    """Its imports go below the file's own, unless it has them already, and the rest goes at the end."""
    own, added = parts_of(source), parts_of(code)
    bound = {name for part in own for name in part.names.binds}
    imports = [
        part for part in added if part.is_import and not (part.names.binds and part.names.binds <= bound)
    ]
    if imports:
        lines, head = source.rstrip("\n").split("\n"), _head(own)
        end = (head[-1].node.end_lineno or 0) if head else 0 if own else len(lines)
        new = joined(imports).rstrip("\n")
        spaced = [new] if head and head[-1].is_import else ["", new] if end else [new, ""]
        source = "\n".join([*lines[:end], *spaced, *lines[end:]])
    rest = [part for part in added if not part.is_import]
    gap = (
        "\n\n" if not isinstance(rest[0].node, ast.FunctionDef) and len(_head(own)) == len(own) else "\n\n\n"
    )
    return source.rstrip() + gap + joined(rest)


def _head(parts: list[Part]) -> list[Part]:
    """The docstring and the imports with which a file starts."""
    for row, part in enumerate(parts):
        if not (part.is_import or (row == 0 and isinstance(part.node, ast.Expr))):
            return parts[:row]
    return parts
