"""A file's top-level statements, each with the names that it binds and uses."""

import __future__

import ast
import functools
import re
import sys
import unicodedata
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType

from grader.course.names import scan
from grader.messages import say
from grader.submission.formats import RUNS_ITS_BODY, Cell
from grader.submission.parsing import Broken, Splitter
from grader.submission.repairs import may_be_newer_syntax

_BOUND_IN_BROKEN = re.compile(
    r"^[ \t]{0,3}(?:def|class)\s+(\w+)|^(\w+)\s*=[^=]"
    r"|^(?:def\s*|[Dd]\w{1,3} +)?(\w+)\s*\([^)\n]*\).*:[ \t]*$",
    re.M,
)
_SHOWN_COLUMNS = 70
_encoded = functools.lru_cache(1)(str.encode)  # once for all the statements that share a line


@dataclass(eq=False)
class Statement:
    label: str
    line: int
    text: str
    node: ast.stmt | None = None
    code: CodeType | None = None
    error: str = ""  # a syntax error in one line
    error_line: int = 0
    caret: str = ""  # the line at fault, with a caret under it
    binds: set[str] = field(default_factory=set)
    uses: set[str] = field(default_factory=set)
    rebinds: set[str] = field(default_factory=set)  # through `global`, once it is called
    under_main: bool = False
    cell: int | None = None  # its number, in a notebook

    @property
    def place(self) -> str:
        return f"{self.label} line {self.error_line or self.line}"

    def place_of(self, node: ast.stmt | ast.expr) -> str:
        return f"{self.label} line {node.lineno}"

    def walk(self) -> Iterator[ast.AST]:
        """The one way to look inside. What recurses, as `ast.dump` does, fails on some valid code."""
        return ast.walk(self.node) if self.node else iter(())

    @functools.cached_property
    def functions(self) -> set[str]:
        """The names that it makes functions, rather than values or imports."""
        if self.is_definition or self.error:
            return self.binds
        if isinstance(self.node, ast.Assign | ast.AnnAssign):
            return self.binds if isinstance(self.node.value, ast.Lambda) else set()
        return self.binds.intersection(re.findall(r"\bdef\s+(\w+)", self.text))

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @functools.cached_property
    def is_stub(self) -> bool:
        """A function with nothing in it but a docstring, `pass`, `...` or `raise NotImplementedError`."""
        if not isinstance(self.node, ast.FunctionDef):
            return False
        for node in self.node.body:
            if is_placeholder(node):
                return node is self.node.body[-1]
            if not isinstance(node, ast.Pass) and not (
                isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            ):
                return False
        return True


def is_placeholder(node: ast.stmt) -> bool:
    raised = node.exc if isinstance(node, ast.Raise) else None
    return getattr(getattr(raised, "func", raised), "id", "").startswith("NotImplemented")


def read_statements(
    cell: Cell, notes: list[str] | None = None
) -> tuple[list[Statement], list[tuple[str, str]]]:
    """The statements, and the place and text of each notebook command that was left out."""
    statements: list[Statement] = []
    with warnings.catch_warnings(action="ignore"):
        splitter = Splitter(cell.text)
        for part in splitter.parts:
            if isinstance(part, Broken):
                statements.append(_broken(cell.label, splitter.lines, part))
            elif _is_main_guard(part):
                assert isinstance(part, ast.If)
                statements += [_compiled(cell.label, splitter.lines, node, True) for node in part.body]
                statements += [_compiled(cell.label, splitter.lines, node, False) for node in part.orelse]
            elif body := _exported_cell(part):
                for item in read_statements(Cell(f"{cell.label} (timed cell)", body))[0]:
                    item.line, item.error_line = part.lineno, 0
                    statements.append(item)
            else:
                statements.append(_compiled(cell.label, splitter.lines, part, False))
    for statement in statements:
        statement.cell = cell.number
    if splitter.had_invisible and notes is not None:
        notes.append(say("invisible", place=cell.label))
    return statements, [(f"{cell.label} line {line}", text[:60]) for line, text in splitter.magics]


def _exported_cell(node: ast.stmt) -> str:
    """The code of a `%%time` cell, which Jupyter's export to a script turns into a string."""
    match node:
        case ast.Expr(
            ast.Call(ast.Attribute(attr="run_cell_magic"), [ast.Constant(magic), _, ast.Constant(str(body))])
        ) if magic in RUNS_ITS_BODY and "run_cell_magic" not in body:
            return body
    return ""


def _is_main_guard(node: ast.stmt) -> bool:
    match node:
        case ast.If(
            ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])
            | ast.Compare(ast.Constant("__main__"), [ast.Eq()], [ast.Name("__name__")])
        ):
            return True
    return False


def _compiled(label: str, lines: list[str], node: ast.stmt, under_main: bool) -> Statement:
    last = node.end_lineno or node.lineno
    try:
        # Annotations are never evaluated, so one that names a missing import costs nothing.
        flags = __future__.annotations.compiler_flag
        code = compile(ast.Module([node], []), label, "exec", flags, dont_inherit=True)
        names = scan(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        described = error if isinstance(error, SyntaxError) else SyntaxError("this is too deeply nested")
        return _broken(label, lines, Broken(node.lineno, last, described))
    text = "\n".join(lines[node.lineno - 1 : last])
    if last == node.lineno and ";" in text and not hasattr(node, "body"):
        text = _encoded(text)[node.col_offset : node.end_col_offset].decode(errors="ignore")
    return Statement(label, node.lineno, text, node, code, under_main=under_main, **vars(names))


def _broken(label: str, lines: list[str], part: Broken) -> Statement:
    error = part.error
    text = "\n".join(lines[part.lineno - 1 : part.end_lineno])
    line = min(max(error.lineno or part.lineno, part.lineno), part.end_lineno)
    while line > part.lineno and not lines[line - 1].strip():
        line -= 1
    statement = Statement(
        label, part.lineno, text, error=f"{type(error).__name__}: {error.msg}", error_line=line
    )
    if sys.version_info < (3, 12) and ("f-string" in error.msg or may_be_newer_syntax(lines[line - 1])):
        statement.error += " " + say("newer_syntax", version="3.11")
    statement.caret = _caret(lines[line - 1], (error.offset or 1) - 1 if line == error.lineno else 0)
    statement.binds = {name for match in _BOUND_IN_BROKEN.findall(text) for name in match if name}
    return statement


def _caret(line: str, column: int) -> str:
    start = max(len(line) - len(line.lstrip()), column - _SHOWN_COLUMNS + 10, 0)
    shown = line[start : start + _SHOWN_COLUMNS].replace("\t", " ")
    before = shown[: max(column - start, 0)]
    width = sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in before)
    return f"{shown}\n{' ' * width}^"
