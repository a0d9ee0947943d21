"""Reading a unit's files for an editor, and saving them without overwriting an edit made elsewhere."""

import contextlib
import hashlib
import itertools
import json
import re
from collections.abc import Iterator

from msgspec import Struct

from grader.errors import UsageError
from grader.learner.pieces import TOP, Piece, code_pieces, prose_pieces
from grader.learner.reset import is_notebook, version_in
from grader.learner.workspace import Workspace
from grader.storage import decode_text, encode_like, write_atomically
from grader.submission.sources import is_prose


class Document(Struct):
    path: str  # within `exercises/`
    version: str  # of the bytes that the pieces were cut from
    pieces: list[Piece]


class ChangedElsewhere(Exception):
    """The file is no longer the one that the editor read."""


def documents_of(workspace: Workspace, unit: str) -> list[Document]:
    """The files that hold the versions of the unit's answers that are checked."""
    exercises, files = workspace.exercises_of(unit), workspace.read_work()
    submission = workspace.submission(files, exercises)
    homes = {TOP: workspace.unit_file(unit).name}
    for item in exercises:
        found = version_in(submission, item)
        homes[item.name] = found.path if found else workspace.file_of(unit, item.kind).name
    return _documents(workspace, unit, files, homes)


def question_documents(workspace: Workspace) -> list[Document]:
    """The files that hold the headings of the questions that a person marks."""
    files, homes = workspace.read_work(), dict[str, str]()
    questions = {item.name for item in workspace.settings.questions}
    for path in sorted(files, key=lambda name: name != workspace.questions_file.name):
        if is_prose(path) or path.lower().endswith(".ipynb"):
            for piece in _pieces(workspace, None, path, decode_text(files[path])):
                if piece.name in questions:
                    homes.setdefault(piece.name, path)
    return _documents(workspace, None, files, homes)


def _documents(
    workspace: Workspace, unit: str | None, files: dict[str, bytes], homes: dict[str, str]
) -> list[Document]:
    """`homes` gives the file in which each answer is edited."""
    documents = []
    for path in dict.fromkeys(homes.values()):
        if path in files and _is_inside(workspace, path):
            pieces = _pieces(workspace, unit, path, decode_text(files[path]))
            for piece in reversed(pieces):
                if homes.get(piece.name) == path:
                    del homes[piece.name]
                else:
                    piece.name = ""
            documents.append(Document(path, _version(files[path]), pieces))
    return documents


def save(workspace: Workspace, document: Document) -> str:
    """Returns the file's new version."""
    if document.path not in workspace.read_work() or not _is_inside(workspace, document.path):
        raise ChangedElsewhere
    path = (workspace.folder / document.path).resolve()
    before = path.read_bytes()
    old_text = decode_text(before)
    if _version(before) != document.version:
        raise ChangedElsewhere
    cells = {
        number: "\n".join(piece.text for piece in pieces)
        for number, pieces in itertools.groupby(document.pieces, lambda piece: piece.cell)
    }
    if sum(map(len, cells.values())) > workspace.settings.limits.source_kb << 10:
        raise UsageError(f"{document.path} would be longer than {workspace.settings.limits.source_kb} KB.")
    try:
        text = _with_cells(old_text, cells) if is_notebook(path, old_text) else cells[None]
    except (ValueError, LookupError, TypeError):
        raise UsageError(f"Those pieces do not fit {document.path}.") from None
    text = text.replace("\n", "\r\n") if "\r\n" in old_text else text
    after = encode_like(text, old_text, before)
    if decode_text(after) != text:  # the old encoding lacks a character, such as θ
        after = text.encode()
    write_atomically(path, after)
    return _version(after)


def _is_inside(workspace: Workspace, path: str) -> bool:
    return (workspace.folder / path).resolve().is_relative_to(workspace.root.resolve())


def _version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _pieces(workspace: Workspace, unit: str | None, path: str, text: str) -> list[Piece]:
    """Without a unit, only those of prose."""
    cells = [(None, is_prose(path), text)]
    pieces = []
    for number, is_text, source in _cells(text) if is_notebook(workspace.folder / path, text) else cells:
        source = re.sub(r"\r\n?", "\n", source)
        if is_text:
            found = prose_pieces(source, workspace.names, number)
        else:
            found = code_pieces(source, workspace.course.unit(unit), number) if unit else []
        if any(piece.name for piece in found):
            pieces += found
    return pieces


def _cells(notebook: str) -> Iterator[tuple[int, bool, str]]:
    """Each one's number, whether it is text rather than code, and its source. A damaged notebook has none."""
    with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        for number, cell in enumerate(json.loads(notebook)["cells"], 1):
            yield number, cell["cell_type"] != "code", "".join(cell.get("source", ""))


def _with_cells(text: str, sources: dict[int | None, str]) -> str:
    notebook = json.loads(text)
    for number, cell in enumerate(notebook["cells"], 1):
        if number in sources:
            cell["source"] = sources[number].splitlines(keepends=True)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
