"""Putting one function's stub back, and leaving the rest of its file as it is."""

import ast
import itertools
import json
import re
from pathlib import Path

from grader.course.model import Exercise
from grader.errors import UsageError
from grader.learner.start import stub_file
from grader.learner.work import read_work
from grader.learner.workspace import Workspace
from grader.storage import decode_text, write_atomically
from grader.submission.finding import Definition, Submission
from grader.submission.slicing import defines
from grader.submission.sources import Cell
from grader.submission.statements import Statement, read_statements

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def reset(workspace: Workspace, name: str) -> str:
    """Acts on the file whose version of the function is checked."""
    exercise = workspace.exercise(name)
    found = _definition(workspace, exercise)
    path = workspace.folder / found.script.path if found else workspace.unit_file(exercise.unit)
    shown = workspace.shown(path)
    if not path.is_file():
        if found:
            raise UsageError(f"{name} is at {found.statement.place}, where reset cannot change it.")
        write_atomically(path, stub_file(workspace, exercise.unit))
        return f"{shown} was missing, so it was written afresh."
    before = path.read_bytes()
    text = decode_text(before)
    is_notebook = path.suffix.lower() == ".ipynb" or re.match(r'\s*\{\s*"', text)
    changed = (_reset_notebook if is_notebook else _reset_script)(workspace, text, exercise, shown)
    if changed == text:
        return f"{name} in {shown} is already as it started."
    backup = _back_up(workspace, path, before)
    write_atomically(path.resolve(), _encode_like(changed, text, before))
    lines = [f"{name} is a stub again in {shown}.", f"The file as it was: {workspace.shown(backup)}"]
    if is_notebook:
        lines.append("If the notebook is open, reload it from disk before you save it.")
    if (left := _definition(workspace, exercise)) and not left.statement.is_stub:
        lines.append(f"Another version, at {left.statement.place}, is now the one that is checked.")
    return "\n".join(lines)


def _definition(workspace: Workspace, exercise: Exercise) -> Definition | None:
    limits = workspace.settings.limits
    return Submission(read_work(workspace.folder, limits), [exercise], limits).find(exercise)


def _reset_script(workspace: Workspace, text: str, exercise: Exercise, shown: str) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    stub = f"{exercise.stub}\n".replace("\n", newline)
    replaced = _replace(workspace, text, exercise, stub)
    if replaced is not None:
        return replaced
    if not text.strip():
        return stub_file(workspace, exercise.unit)
    return text.rstrip("\r\n") + newline * 3 + stub


def _reset_notebook(workspace: Workspace, text: str, exercise: Exercise, shown: str) -> str:
    try:
        notebook = json.loads(text)
        cells = notebook["cells"]
        code = [(cell, "".join(cell.get("source", ""))) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UsageError(f"{shown} cannot be read as a notebook, so it was left alone.") from None
    stub, changed = f"{exercise.stub}\n", False
    for cell, source in code:
        replaced = _replace(workspace, source, exercise, stub)
        if replaced is not None:
            stub = ""
            if replaced.rstrip("\n") != source.rstrip("\n"):
                cell["source"], changed = _LINE.findall(replaced.removesuffix("\n")), True
    if stub:
        cell = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": []}
        # Cells have ids from format 4.5 on, and may not have them before.
        if any("id" in item for item in cells):
            cell["id"] = f"stub-{len(cells)}-{exercise.name}"[:64]
        cells.append(cell | {"source": _LINE.findall(exercise.stub)})
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n" if changed or stub else text


def _replace(workspace: Workspace, text: str, exercise: Exercise, stub: str) -> str | None:
    """The first definition becomes `stub` and any others go. None if there is no definition."""
    lines = _LINE.findall(text)
    statements, _ = read_statements(Cell("", "\n".join(line.rstrip("\r\n") for line in lines)))
    spans = [_span(item, lines) for item in statements if _is_definition(item, exercise.name)]
    for span in reversed(spans):
        for other in re.findall(r"(?m)^\s*def\s+(\w+)", "".join(lines[span])):
            if other != exercise.name and workspace.lookup(other):
                raise UsageError(
                    f"{other} is indented inside {exercise.name}. Move it out, then reset again."
                )
        lines[span] = [stub if span is spans[0] else ""]
    return "".join(lines) if spans else None


def _is_definition(statement: Statement, name: str) -> bool:
    """One inside an `if` or a `try` is left, since other code may share that block."""
    alone = statement.node is None or isinstance(
        statement.node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Assign | ast.AnnAssign
    )
    return alone and not statement.under_main and defines(statement, name)


def _span(statement: Statement, lines: list[str]) -> slice:
    """With its decorators and indented comments, and without the blank lines and comments below it."""
    start = (
        min([statement.line, *(node.lineno for node in getattr(statement.node, "decorator_list", []))]) - 1
    )
    end = min(statement.line + statement.text.count("\n"), len(lines))
    while end < len(lines) and re.match(r"\s*$|\s+#", lines[end]):
        end += 1
    while end > start + 1 and re.match(r"\s*$|#", lines[end - 1]):
        end -= 1
    return slice(start, end)


def _back_up(workspace: Workspace, path: Path, content: bytes) -> Path:
    names = (
        workspace.state / "backups" / f"{path.stem}-{number}{path.suffix}" for number in itertools.count(1)
    )
    backup = next(name for name in names if not name.exists())
    write_atomically(backup, content)
    return backup


def _encode_like(text: str, old_text: str, old: bytes) -> bytes:
    """In the file's own encoding, which its editor or its `coding` line expects."""
    fitting = (
        name
        for name in ("utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")
        if old_text.encode(name, "replace") == old
    )
    return text.encode(next(fitting, "utf-8"), "backslashreplace")
