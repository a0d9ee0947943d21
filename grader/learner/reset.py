"""Putting one exercise's stub back, and leaving the rest of its file as it is."""

import ast
import itertools
import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from grader.course.model import Exercise
from grader.errors import UsageError
from grader.learner.start import stub_file
from grader.learner.workspace import Workspace
from grader.storage import decode_text, encode_like, write_atomically
from grader.submission.derivations import place_of
from grader.submission.finding import Submission
from grader.submission.headings import sections_of
from grader.submission.slicing import defines
from grader.submission.sources import Cell
from grader.submission.statements import Statement, read_statements

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class Version(NamedTuple):
    path: str
    place: str
    is_stub: bool


def reset(workspace: Workspace, name: str) -> str:
    """Acts on the file whose version of the answer is checked."""
    exercise = workspace.exercise(name)
    found = _checked_version(workspace, exercise)
    path = workspace.folder / found.path if found else workspace.file_of(exercise.unit, exercise.kind)
    shown = workspace.shown(path)
    if not path.is_file():
        if found:
            raise UsageError(f"{name} is at {found.place}, where reset cannot change it.")
        write_atomically(path, stub_file(workspace, exercise.unit, exercise.kind))
        return f"{shown} was missing, so it was written afresh."
    before = path.read_bytes()
    text = decode_text(before)
    if is_notebook(path, text):
        changed = _reset_notebook(workspace, text, exercise, shown)
    elif exercise.kind == "derivation":
        changed = _reset_markdown(workspace, text, exercise)
    else:
        changed = _reset_script(workspace, text, exercise)
    if changed == text:
        return f"{name} in {shown} is already as it started."
    backup = _back_up(workspace, path, before)
    write_atomically(path.resolve(), encode_like(changed, text, before))
    lines = [f"{name} is a stub again in {shown}.", f"The file as it was: {workspace.shown(backup)}"]
    if is_notebook(path, text):
        lines.append("If the notebook is open, reload it from disk before you save it.")
    if (left := _checked_version(workspace, exercise)) and not left.is_stub:
        lines.append(f"Another version, at {left.place}, is now the one that is checked.")
    return "\n".join(lines)


def is_notebook(path: Path, text: str) -> bool:
    return path.suffix.lower() == ".ipynb" or bool(re.match(r'\s*\{\s*"', text))


def _checked_version(workspace: Workspace, exercise: Exercise) -> Version | None:
    return version_in(workspace.submission(workspace.read_work(), [exercise]), exercise)


def version_in(submission: Submission, exercise: Exercise) -> Version | None:
    """The version of an answer that is checked."""
    if found := submission.find(exercise):
        return Version(found.script.path, found.statement.place, found.statement.is_stub)
    if exercise.kind == "derivation" and (sections := submission.writings.versions(exercise.name)):
        return Version(sections[0].path, place_of(sections[0]), not sections[0].work)
    return None


def _reset_script(workspace: Workspace, text: str, exercise: Exercise) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    stub = f"{exercise.stub}\n".replace("\n", newline)
    replaced = _replace(workspace, text, exercise, stub)
    if replaced is not None:
        return replaced
    if not text.strip():
        return stub_file(workspace, exercise.unit)
    return text.rstrip("\r\n") + newline * 3 + stub


def _reset_markdown(workspace: Workspace, text: str, exercise: Exercise) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    if replaced := _replace_sections(workspace, {1: text}, exercise, newline):
        return replaced[1]
    if not text.strip():
        return stub_file(workspace, exercise.unit, "derivation")
    return text.rstrip("\r\n") + f"\n\n\n{exercise.stub}\n".replace("\n", newline)


def _replace_sections(
    workspace: Workspace, texts: dict[int, str], exercise: Exercise, newline: str
) -> dict[int, str]:
    """The cells' texts, with the first of a derivation's sections as its stub and any others gone.

    Empty if there is no such section. One whose heading another derivation leads is that one's.
    """
    cells = [Cell("", text, number=number) for number, text in texts.items()]
    sections = sections_of("", cells, workspace.names)
    own = [
        section for section in sections if section.heading.names[0] == exercise.name and not section.is_nested
    ]
    lines = {number: [*_LINE.findall(text), ""] for number, text in texts.items()}
    for section in own:
        stub = "#" * section.heading.level + f"{exercise.stub.lstrip('#')}\n".replace("\n", newline)
        for line in section.lines:
            assert line.cell
            lines[line.cell][line.number - 1] = stub if line is own[0].lines[0] else ""
    return {number: "".join(parts) for number, parts in lines.items()} if own else {}


def _reset_notebook(workspace: Workspace, text: str, exercise: Exercise, shown: str) -> str:
    kinds = ("code",) if exercise.kind == "function" else ("markdown", "raw")
    try:
        notebook = json.loads(text)
        cells = notebook["cells"]
        sources = {
            number: "".join(cell.get("source", ""))
            for number, cell in enumerate(cells, 1)
            if cell["cell_type"] in kinds
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UsageError(f"{shown} cannot be read as a notebook, so it was left alone.") from None
    if exercise.kind == "function":
        replaced = _replace_in_cells(workspace, sources, exercise)
    else:
        replaced = _replace_sections(workspace, sources, exercise, "\n")
    changed = [number for number in replaced if replaced[number].rstrip("\n") != sources[number].rstrip("\n")]
    for number in changed:
        cells[number - 1]["source"] = _LINE.findall(replaced[number].removesuffix("\n"))
    if not replaced:
        cell: dict[str, Any] = {"cell_type": kinds[0], "metadata": {}}
        if exercise.kind == "function":
            cell |= {"execution_count": None, "outputs": []}
        # Cells have ids from format 4.5 on, and may not have them before.
        if any("id" in item for item in cells):
            cell["id"] = f"stub-{len(cells)}-{exercise.name}"[:64]
        cells.append(cell | {"source": _LINE.findall(exercise.stub)})
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n" if changed or not replaced else text


def _replace_in_cells(workspace: Workspace, sources: dict[int, str], exercise: Exercise) -> dict[int, str]:
    """The new text of each cell that defines the function."""
    replaced: dict[int, str] = {}
    for number, source in sources.items():
        text = _replace(workspace, source, exercise, "" if replaced else f"{exercise.stub}\n")
        if text is not None:
            replaced[number] = text
    return replaced


def _replace(workspace: Workspace, text: str, exercise: Exercise, stub: str) -> str | None:
    """The first definition becomes `stub` and any others go. None if there is no definition."""
    lines = _LINE.findall(text)
    statements, _ = read_statements(Cell("", "\n".join(line.rstrip("\r\n") for line in lines)))
    spans = [span_of(item, lines) for item in statements if is_definition(item, exercise.name)]
    for span in reversed(spans):
        for other in re.findall(r"(?m)^\s*def\s+(\w+)", "".join(lines[span])):
            if other != exercise.name and workspace.lookup(other):
                raise UsageError(
                    f"{other} is indented inside {exercise.name}. Move it out, then reset again."
                )
        lines[span] = [stub if span is spans[0] else ""]
    return "".join(lines) if spans else None


def is_definition(statement: Statement, name: str) -> bool:
    """One inside an `if` or a `try` is left, since other code may share that block."""
    alone = statement.node is None or isinstance(
        statement.node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Assign | ast.AnnAssign
    )
    return alone and not statement.under_main and defines(statement, name)


def span_of(statement: Statement, lines: list[str]) -> slice:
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
