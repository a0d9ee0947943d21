"""A file's top-level statements, each with the names that it binds and uses."""

import __future__

import ast
import re
import unicodedata
import warnings
from dataclasses import dataclass, field
from types import CodeType

from grader.course.names import scan
from grader.submission.parsing import Broken, Splitter
from grader.submission.sources import RUNS_ITS_BODY, Cell

_BOUND_IN_BROKEN = re.compile(
    r"^[ \t]{0,3}(?:def|class)\s+(\w+)|^(\w+)\s*=[^=]"
    r"|^(?:def\s*|[Dd]\w{1,3} +)?(\w+)\s*\([^)\n]*\).*:[ \t]*$",
    re.M,
)
_MAIN_GUARD = re.compile(r"__name__ == '__main__'|'__main__' == __name__")
_SHOWN_COLUMNS = 70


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

    @property
    def place(self) -> str:
        return f"{self.label} line {self.error_line or self.line}"

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_stub(self) -> bool:
        """A function with nothing in it but a docstring, `pass`, `...` or `raise NotImplementedError`."""
        if not isinstance(self.node, ast.FunctionDef):
            return False
        for node in self.node.body:
            if isinstance(node, ast.Raise) and node.exc and "NotImplemented" in ast.dump(node.exc):
                return node is self.node.body[-1]
            if not isinstance(node, ast.Pass) and not (
                isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            ):
                return False
        return True


def read_statements(cell: Cell) -> tuple[list[Statement], list[str]]:
    """The statements, and a note for each notebook command that was left out."""
    splitter = Splitter(cell.text)
    statements: list[Statement] = []
    with warnings.catch_warnings(action="ignore"):
        for part in splitter.parts:
            if isinstance(part, Broken):
                statements.append(_broken(cell.label, splitter.lines, part))
            elif _is_main_guard(part):
                assert isinstance(part, ast.If)
                statements += [_compiled(cell.label, splitter.lines, node, True) for node in part.body]
                statements += [_compiled(cell.label, splitter.lines, node, False) for node in part.orelse]
            elif body := _exported_cell(part):
                statements += read_statements(Cell(cell.label, "\n" * (part.lineno - 1) + body))[0]
            else:
                statements.append(_compiled(cell.label, splitter.lines, part, False))
    return statements, [
        f"{cell.label} line {line}: {text[:60]} was skipped" for line, text in splitter.magics
    ]


def _exported_cell(node: ast.stmt) -> str:
    """The code of a `%%time` cell, which Jupyter's export to a script turns into a string."""
    match node:
        case ast.Expr(
            ast.Call(ast.Attribute(attr="run_cell_magic"), [ast.Constant(magic), _, ast.Constant(str(body))])
        ) if magic in RUNS_ITS_BODY and "run_cell_magic" not in body:
            return body
    return ""


def _is_main_guard(node: ast.stmt) -> bool:
    if not (isinstance(node, ast.If) and isinstance(node.test, ast.Compare)):
        return False
    sides = [node.test.left, *node.test.comparators]
    plain = all(isinstance(side, ast.Name | ast.Constant) for side in sides)
    return plain and bool(_MAIN_GUARD.fullmatch(ast.unparse(node.test)))


def _compiled(label: str, lines: list[str], node: ast.stmt, under_main: bool) -> Statement:
    last = node.end_lineno or node.lineno
    try:
        # Annotations are never evaluated, so one that names a missing import costs nothing.
        flags = __future__.annotations.compiler_flag
        code = compile(ast.Module([node], []), label, "exec", flags, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        described = error if isinstance(error, SyntaxError) else SyntaxError("this is too deeply nested")
        return _broken(label, lines, Broken(node.lineno, last, described))
    text = "\n".join(lines[node.lineno - 1 : last])
    if last == node.lineno and ";" in text and not hasattr(node, "body"):
        text = text.encode()[node.col_offset : node.end_col_offset].decode()
    return Statement(label, node.lineno, text, node, code, under_main=under_main, **vars(scan(code)))


def _broken(label: str, lines: list[str], part: Broken) -> Statement:
    error = part.error
    text = "\n".join(lines[part.lineno - 1 : part.end_lineno])
    line = min(max(error.lineno or part.lineno, part.lineno), part.end_lineno)
    while line > part.lineno and not lines[line - 1].strip():
        line -= 1
    statement = Statement(
        label, part.lineno, text, error=f"{type(error).__name__}: {error.msg}", error_line=line
    )
    statement.caret = _caret(lines[line - 1], (error.offset or 1) - 1 if line == error.lineno else 0)
    statement.binds = {name for match in _BOUND_IN_BROKEN.findall(text) for name in match if name}
    return statement


def _caret(line: str, column: int) -> str:
    start = max(len(line) - len(line.lstrip()), column - _SHOWN_COLUMNS + 10, 0)
    shown = line[start : start + _SHOWN_COLUMNS].replace("\t", " ")
    before = shown[: max(column - start, 0)]
    width = sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in before)
    return f"{shown}\n{' ' * width}^"
