"""The Python text in a script or a notebook."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct

from grader.settings import Limits
from grader.storage import decode_text
from grader.submission.intake import Files, kind_of

_CODE_NAME = re.compile(r"\.(py|pyw|ipynb)( ?\(\d+\))?(\.txt|\.json)?$", re.IGNORECASE)
_PERHAPS_CODE_NAME = re.compile(r"(\.txt|\.zip|\.rar|(^|/)[^./]*)$", re.IGNORECASE)
_DEFINITION = re.compile(r"^def \w+\(", re.MULTILINE)
_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")
RUNS_ITS_BODY = ("time", "timeit", "capture", "prun")
# Colab's export to a script turns the whole of such a cell into comments.
_COLAB_CELL = re.compile(
    rf"(# Commented out IPython magic .{{0,80}}\n# %%(?:{'|'.join(RUNS_ITS_BODY)})\b.*\n)((?:#.*\n?)*)"
)


@dataclass(frozen=True)
class Cell:
    """A script is one cell."""

    label: str
    text: str


class _NotebookCell(Struct):
    cell_type: Any = "code"
    source: Any = ""
    input: Any = ""  # nbformat 3


class _Notebook(Struct):
    """Outputs and metadata are skipped unread."""

    cells: list[_NotebookCell] = []
    worksheets: "list[_Notebook]" = []


class Sources:
    def __init__(self, files: Files, limits: Limits) -> None:
        self.cells: dict[str, list[Cell]] = {}  # by path
        self.notes: list[str] = []
        self.refusals = list(files.refusals)
        self.others: list[str] = []  # why each remaining file is no code
        self._room = 8 * limits.source_kb * 1024
        self._limits = limits
        provided = _course_folders(files.contents)
        self.notes += [
            f"{folder} holds the course's own answers, so it was not read"
            for folder in provided
            if folder.endswith("solutions/")
        ]
        for path, data in files.contents.items():
            if path.startswith(provided):
                continue
            named_as_code = _CODE_NAME.search(path)
            if kind := kind_of(data):
                self.others.append(f"{path} is {kind}.")
            elif named_as_code or len(files.contents) == 1 or _PERHAPS_CODE_NAME.search(path):
                self._read(path, data, bool(named_as_code))
            else:
                self.others.append(f"{path} is not a .py or .ipynb file.")

    def _read(self, path: str, data: bytes, named_as_code: bool) -> None:
        text = decode_text(data)
        if re.match(r'\s*\{\s*"', text):
            try:
                notebook = msgspec.json.decode(text, type=_Notebook)
            except (msgspec.DecodeError, RecursionError, ValueError):
                if ".ipynb" in path.lower() or '"cell_type"' in text:
                    self.refusals.append(f"{path} is a damaged notebook, so it was not read.")
                    return
            else:
                self._keep(path, self._notebook_cells(path, notebook))
                return
        if named_as_code or _DEFINITION.search(_unix(text)):
            self._keep(path, [Cell(path, _COLAB_CELL.sub(_uncommented, _unix(text)))])
        else:
            self.others.append(f"{path} holds no Python function.")

    def _keep(self, path: str, cells: list[Cell]) -> None:
        size = sum(len(cell.text) + 100 for cell in cells)
        if size > min(self._limits.source_kb * 1024, self._room):
            self.refusals.append(
                f"{path} was not read: the limit is {self._limits.source_kb} kB of code a file, "
                "and 8 times that in all."
            )
        else:
            self._room -= size
            self.cells[path] = cells

    def _notebook_cells(self, path: str, notebook: _Notebook) -> list[Cell]:
        cells = []
        stored = notebook.cells + [cell for sheet in notebook.worksheets for cell in sheet.cells]
        for number, cell in enumerate(stored, 1):
            source = cell.source or cell.input or ""
            if cell.cell_type != "code" or not isinstance(source, str | list):
                continue
            label, text = f"{path} cell {number}", _unix("".join(map(str, source)))
            if magic := _CELL_MAGIC.match(text):
                text = "\n" * magic[0].count("\n") + text[magic.end() :]
                if magic[1] in ("writefile", "file") and magic[2].split():
                    self._keep(f"{path}/{magic[2].split()[-1]}", [Cell(label, text)])
                    continue
                if magic[1] not in RUNS_ITS_BODY:
                    self.notes.append(f"{label}: the %%{magic[1]} cell was skipped")
                    continue
            # Jupyter forgives a cell that is indented as a whole.
            indent = re.match(r"(?:[ \t]*\n)*([ \t]*)", text)
            cells.append(Cell(label, re.sub(f"(?m)^{indent[1]}", "", text) if indent and indent[1] else text))
        return cells


def module_name(path: str) -> str:
    """What `import` calls the file at this path."""
    *folders, file = path.split("/")
    stem = file.partition(".")[0]
    return folders[-1] if stem == "__init__" and folders else stem


def _course_folders(paths: Collection[str]) -> tuple[str, ...]:
    """Where a whole handout or checkout is handed in, its folders that hold none of the student's work."""
    folders: list[str] = []
    for suite, names in (("public", ("grader", "tests")), ("hidden", ("solutions", "docs"))):
        homes = {path.partition(f"tests/{suite}/")[0] for path in paths if f"/tests/{suite}/" in f"/{path}"}
        for home in sorted(homes):
            if any(path.startswith(f"{home}exercises/") for path in paths):
                folders += [f"{home}{name}/" for name in names]
    return tuple(folders)


def _uncommented(cell: re.Match[str]) -> str:
    return cell[1] + re.sub(r"(?m)^# ?", "", cell[2])


def _unix(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a\0")
