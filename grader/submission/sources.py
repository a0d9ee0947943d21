"""Which of a submission's files hold code or Markdown, and their cells."""

import contextlib
import functools
import re
from collections.abc import Callable, Collection, Iterator

from grader.messages import say
from grader.settings import Limits
from grader.storage import decode_source
from grader.submission.formats import RUNS_ITS_BODY, document_cells, notebook_cells, script_cell
from grader.submission.formats import Cell as Cell
from grader.submission.intake import Files, kind_of

_CODE_NAME = re.compile(r"\.(py|pyw|ipynb)( ?\(\d+\))?(\.txt|\.json)?$", re.IGNORECASE)
_DOCUMENT_NAME = re.compile(r"\.(qmd|rmd|md|html?)$", re.IGNORECASE)
_PROSE_NAME = re.compile(r"\.(md|markdown|qmd|rmd|txt)$", re.IGNORECASE)
_PERHAPS_CODE_NAME = re.compile(r"(\.txt|\.zip|\.rar|(^|/)[^./]*)$", re.IGNORECASE)
_DEFINITION = re.compile(r"^def \w+\(", re.MULTILINE)
_UNREAD_DEFINITION = re.compile(rb"\n[ \t>]*+def +(\w+) *\(")
_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")


class Sources:
    def __init__(self, files: Files, limits: Limits, is_answer: Callable[[str], bool] | None = None) -> None:
        """`is_answer` tells the path of a text that answers a question, in which code is only quoted."""
        self._is_answer = is_answer
        self.cells: dict[str, list[Cell]] = {}  # by path
        self.prose: dict[str, list[Cell]] = {}  # by path: the text in which a derivation may be written
        self.fallbacks: set[str] = set()  # the paths that count only for what no real code answers
        self.notes: list[str] = []
        self.refusals = list(files.refusals)
        self.failures: dict[str, str] = {}  # the refusals that `reading` gave, by path
        self.others: dict[str, str] = {}  # why each remaining file is no code, by path
        self.skipped: list[tuple[str, str]] = []  # the place and text of each notebook command
        self._unread: dict[str, bytes] = {}  # by place
        self._room = 8 * limits.source_kb * 1024
        self._limits = limits
        provided = _course_folders(files.contents)
        self.notes += [
            f"{folder} holds the course's own answers, so it was not read"
            for folder in provided
            if folder.endswith("solutions/")
        ]
        self.own = {path: data for path, data in files.contents.items() if not path.startswith(provided)}
        for path, data in self.own.items():
            with self.reading(path):
                self._read(path, data, is_alone=len(files.contents) == 1)
        self.has_unread_files = bool(self.refusals)  # grading adds other things to that list

    @contextlib.contextmanager
    def reading(self, path: str) -> Iterator[None]:
        """Whatever a file does to the code that reads it costs only that file, and is reported."""
        try:
            yield
        except Exception as error:
            self.failures[path] = say("file_failed", path=path, error=type(error).__name__)
            self.refusals.append(self.failures[path])

    @functools.cached_property
    def unread_functions(self) -> dict[str, str]:
        """The place of each function that stands in a file or cell that is not read as code."""
        return {
            name.decode(): place
            for place, data in self._unread.items()
            for name in _UNREAD_DEFINITION.findall(b"\n" + data)
        }

    def _read(self, path: str, data: bytes, is_alone: bool) -> None:
        is_code, is_document = _CODE_NAME.search(path), _DOCUMENT_NAME.search(path)
        may_be_code = is_code or is_alone or _PERHAPS_CODE_NAME.search(path)
        if (kind := kind_of(data)) or not (may_be_code or is_document or is_prose(path)):
            self._pass_over(path, data, kind or "not a .py or .ipynb file")
            return
        text = decode_source(data).lstrip("\ufeff")
        if re.match(r'\s*\{\s*"', text):
            if (stored := notebook_cells(path, text)) is not None:
                self._keep_notebook(path, stored)
                return
            if ".ipynb" in path.lower() or '"cell_type"' in text:
                self.refusals.append(f"{path} is a damaged notebook, so it was not read.")
                return
        whole = Cell(path, text)
        if is_prose(path) or not (is_code or is_document):
            self.prose[path] = [whole]
        if is_prose(path) and self._is_answer and self._is_answer(path):
            self._pass_over(path, data, "not a .py or .ipynb file")
            return
        chunks = document_cells(whole) if is_document or text.lstrip().startswith("<") else []
        if any(_DEFINITION.search(cell.text) for cell in chunks):
            self.fallbacks.add(path)
            self._keep(path, self._runnable(path, chunks))
        elif is_code or (may_be_code and _DEFINITION.search(whole.text)):
            self._keep(path, [script_cell(whole)])
        else:
            self._pass_over(path, data, "not a .py or .ipynb file")

    def _pass_over(self, path: str, data: bytes, kind: str) -> None:
        self.others[path] = f"{path} is {kind}."
        self._unread[path] = data

    def _keep_notebook(self, path: str, stored: list[Cell]) -> None:
        self.prose[path] = [cell for cell in stored if cell.kind in ("markdown", "raw")]
        cells = self._runnable(path, stored)
        code = [cell for cell in cells if cell.kind == "code"]
        self._keep(path, code)
        # A raw cell may be a slip of a key, or code that was switched off on purpose.
        if path in self.cells and len(code) < len(cells):
            self.fallbacks.add(with_raw := f"{path} with its raw cells")
            self._keep(with_raw, cells)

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

    def _runnable(self, path: str, stored: list[Cell]) -> list[Cell]:
        cells = []
        for cell in stored:
            label, text = cell.label, cell.text
            if cell.kind != "code" and not (cell.kind == "raw" and _DEFINITION.search(text)):
                self._unread[f"{label}, a text cell"] = text.encode()
                continue
            if magic := _CELL_MAGIC.match(text):
                text = "\n" * magic[0].count("\n") + text[magic.end() :]
                if magic[1] in ("writefile", "file") and magic[2].split():
                    self._keep(f"{path}/{magic[2].split()[-1]}", [Cell(label, text)])
                    continue
                if magic[1] not in RUNS_ITS_BODY:
                    self.skipped.append((label, f"the %%{magic[1][:20]} cell"))
                    self._unread[f"{label}, a %%{magic[1][:20]} cell"] = text.encode()
                    continue
            # Jupyter forgives a cell that is indented as a whole.
            if indent := re.match(r"(?:[ \t]*+\n)*+([ \t]+)", text):
                text = "\n".join(line.removeprefix(indent[1]) for line in text.split("\n"))
            cells.append(Cell(label, text, cell.kind, cell.number))
        return cells


def is_prose(path: str) -> bool:
    return bool(_PROSE_NAME.search(path)) and not _CODE_NAME.search(path)


def module_name(path: str) -> str:
    """What `import` calls the file at this path."""
    *folders, file = path.split("/")
    stem = file.partition(".")[0]
    return folders[-1] if stem == "__init__" and folders else stem


def _course_folders(paths: Collection[str]) -> tuple[str, ...]:
    """Where a whole handout or checkout is handed in, its parts that hold none of the student's work."""
    folders: list[str] = []
    handout, checkout = ("grader/", "tests/", "README.md"), ("solutions/", "docs/")
    for sign, names in (
        ("tests/public/", handout),
        ("grader/learner/", handout),
        ("tests/hidden/", checkout),
    ):
        homes = {path.partition(sign)[0] for path in paths if f"/{sign}" in f"/{path}"}
        for home in sorted(homes):
            if any(path.startswith(f"{home}exercises/") for path in paths):
                folders += [f"{home}{name}" for name in names]
    return tuple(folders)
