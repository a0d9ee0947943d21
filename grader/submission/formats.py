"""The cells of Python in each format that students write in or export to."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

RUNS_ITS_BODY = ("time", "timeit", "capture", "prun")
# Colab's export to a script turns the whole of such a cell into comments.
_COLAB_CELL = re.compile(
    rf"(# Commented out IPython magic .{{0,80}}\n# %%(?:{'|'.join(RUNS_ITS_BODY)})\b.*\n)((?:#.*\n?)*)"
)
_MARIMO_CELL = re.compile(
    r"^(@app\.cell.*\n(?:async )?def \w+\([^)@]*+\).*|with app\.setup.*"
    r"|@app\.(?:function|class_definition).*)"
    r"((?:\n(?:    .*|(?=\n)))*+)",
    re.MULTILINE,
)
_CHUNK = re.compile(r"^```+ ?\{(?:python|code-cell)\b.*\n((?:(?!```).*\n)*+)", re.MULTILINE)
_PRE = re.compile(r"(hl-i?python\d?\">\s{0,9})?<pre\b[^<>]*+>((?:[^<]++|<(?!/?pre\b))*+)", re.IGNORECASE)
_MAX_VALUES = 5_000_000  # in a notebook that has to be loaded whole
_Parts = TypeVar("_Parts", bound=Struct)


class Cell:
    """A script is one cell. Its text has Unix line ends, and nothing that cannot be written out."""

    def __init__(self, label: str, text: str, kind: str = "code", number: int | None = None) -> None:
        text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a\0")
        self.label, self.text, self.kind = label, text.encode(errors="replace").decode(), kind
        self.number = number  # in its notebook


class _StoredCell(Struct):
    cell_type: Any = "code"
    source: Any = ""
    input: Any = ""  # nbformat 3


class _Notebook(Struct):
    """Outputs and metadata are skipped unread."""

    cells: list[_StoredCell] = []
    worksheets: "list[_Notebook]" = []


def notebook_cells(path: str, text: str) -> list[Cell] | None:
    """None if the text is no Jupyter notebook."""
    try:
        notebook = decode_notebook(text, _Notebook)
    except (msgspec.DecodeError, RecursionError, ValueError):
        return None
    stored = notebook.cells + [cell for sheet in notebook.worksheets for cell in sheet.cells]
    return [
        Cell(f"{path} cell {number}", "".join(map(str, source)), str(cell.cell_type), number)
        for number, cell in enumerate(stored, 1)
        if isinstance(source := cell.source or cell.input or "", str | list)
    ]


def decode_notebook(text: str, parts: type[_Parts]) -> _Parts:
    try:
        return msgspec.json.decode(text, type=parts)
    except msgspec.DecodeError:
        if text.count(",") > _MAX_VALUES:
            raise
    import json

    # Jupyter's own reader is slower, but takes what strict JSON does not, such as NaN in an output.
    return msgspec.convert(json.loads(text, strict=False, parse_int=str), parts)


def script_cell(whole: Cell) -> Cell:
    """Cells that Colab or marimo wrapped are unwrapped, on the lines where they stand."""
    text = _COLAB_CELL.sub(lambda cell: cell[1] + re.sub(r"(?m)^# ?", "", cell[2]), whole.text)
    return Cell(whole.label, _MARIMO_CELL.sub(_marimo_body, text) if "import marimo" in text else text)


def _marimo_body(cell: re.Match[str]) -> str:
    body, *ending = re.split(r"(?=\n    return\b)", cell[2], maxsplit=1)
    return "\n" * cell[1].count("\n") + body.replace("\n    ", "\n") + "\n" * "".join(ending).count("\n")


def document_cells(whole: Cell) -> list[Cell]:
    """The chunks that Quarto, R Markdown or MyST would run, or else the code that a web page shows."""
    texts = _CHUNK.findall(whole.text) or _page_blocks(whole.text)
    return [Cell(f"{whole.label} cell {number}", text, number=number) for number, text in enumerate(texts, 1)]


def _page_blocks(page: str) -> Iterator[str]:
    import html

    blocks = _PRE.findall(page) if page.lstrip().startswith("<") else []
    # Jupyter's export puts outputs in <pre> too, and marks only the code as Python.
    for _, block in [block for block in blocks if block[0]] or blocks:
        yield html.unescape(re.sub(r"<[^<>]*+>", "", block))
