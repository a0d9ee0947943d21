"""Sheets, as an LMS writes them and as a spreadsheet saves them again."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.errors import UsageError
from grader.reports.text import safe
from grader.storage import write_atomically

MAX_MB = 20
_HEADER_WITHIN = 50
_MOST_ROWS, _MOST_COLUMNS = 100_000, 200  # of a workbook
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u202d\u2060\ufeff"))
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FORMULA_START = r"(?=[\s\"]*[=+\-@＝＋－＠])"
_FORMULA = re.compile(rf"(^|;){_FORMULA_START}")


@dataclass(slots=True)
class Row:
    line: int
    cells: list[str]
    text: str  # exactly as in the file

    def __getitem__(self, column: int | None) -> str:
        return self.as_written(column).translate(_INVISIBLE).strip()

    def as_written(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.cells) else self.cells[column]

    @property
    def is_blank(self) -> bool:
        return not "".join(self.cells).strip()

    @property
    def keys(self) -> list[str]:
        return [key(cell) for cell in self.cells]

    def columns(self, *names: str) -> list[int]:
        """Those with these headers, in the order asked for. "学号/工号" and "ID (required)" count as well."""
        keys = self.keys
        exact = [column for name in map(key, names) for column, found in enumerate(keys) if found == name]
        first_parts = [re.split(r"[/(]", found)[0] for found in keys]
        return exact + [
            column
            for name in map(key, names)
            for column, found in enumerate(first_parts)
            # Canvas puts a number in brackets after an assignment's title.
            if found == name and column not in exact and not re.search(r"\(\d+\)$", keys[column])
        ]


IsHeader = Callable[[Row, Row], bool]  # sees a row, and the next that is not empty


@dataclass
class Sheet:
    path: Path
    rows: list[Row]
    header: Row
    delimiter: str
    encoding: str

    @property
    def body(self) -> list[Row]:
        """The rows below the header, less empty ones and repeats of the header."""
        header = self.header
        return [
            row
            for row in self.rows
            if row.line > header.line and not row.is_blank and row.cells != header.cells
        ]

    def columns(self, *names: str) -> list[int]:
        return self.header.columns(*names)

    def column(self, *names: str) -> int | None:
        return next(iter(self.columns(*names)), None)

    def problem(self, row: Row, text: str) -> UsageError:
        return UsageError(f"{self.path} line {row.line}: {text}")

    def put(self, row: Row, column: int, value: str) -> None:
        """Change one cell of the file's text, and no other character."""
        field = re.compile(rf' *"[^"]*(?:""[^"]*)*"|[^{self.delimiter}\r\n]*')
        text = row.text.rstrip("\r\n")
        ending = row.text[len(text) :]
        text += self.delimiter * (column + 1 - len(row.cells))
        start = end = -1
        for _ in range(column + 1):
            found = field.match(text, end + 1)
            assert found
            start, end = found.span()
        needs_quotes = re.search(rf'[{self.delimiter}" \r\n]', value)
        written = '"' + value.replace('"', '""') + '"' if needs_quotes else value
        row.text = text[:start] + written + text[end:] + ending
        row.cells += [""] * (column + 1 - len(row.cells))
        row.cells[column] = value

    def to_bytes(self) -> bytes:
        return "".join(row.text for row in self.rows).encode(self.encoding)


def key(header: str) -> str:
    return re.sub(r"[\s_.:*\-]", "", unicodedata.normalize("NFKC", header).translate(_INVISIBLE)).casefold()


def number(text: str) -> float | None:
    """With a decimal point or a decimal comma. Where it has both, the first marks the thousands."""
    text = unicodedata.normalize("NFKC", text)
    if grouped := re.fullmatch(r"\d{1,3}([.,])\d{3}(?!\1)[.,]\d+", text):
        text = text.replace(grouped[1], "")
    plain = re.fullmatch(r"[-+]?(\d{1,15}([.,]\d*)?|[.,]\d+)([eE][-+]?\d{1,2})?", text.strip())
    return float(plain[0].replace(",", ".")) if plain else None


def read_sheet(
    path: Path, is_header: IsHeader, wanted: str, may_be_blank: bool = False, may_be_workbook: bool = False
) -> Sheet:
    """`wanted` says what a header looks like."""
    with path.open("rb") as stream:
        data = stream.read((MAX_MB << 20) + 1)
    if len(data) > MAX_MB << 20:
        raise UsageError(f"{path} is larger than {MAX_MB} MB, the limit for a sheet.")
    if may_be_workbook and data.startswith(_ZIP):
        for rows in _worksheets(data, path):
            if header := _header(rows, is_header):
                return Sheet(path, rows, header, ",", "utf_8")
        raise UsageError(f"{path} has no header row with {wanted}.")
    text, encoding = _decoded(data, path)
    if may_be_blank and not text.strip(" \t\r\n,;\ufeff"):
        return Sheet(path, [], Row(0, [], ""), ",", encoding)
    sheets, errors = [], []
    for delimiter in ",;\t":
        try:
            rows = list(_rows(text, delimiter, path))
        except UsageError as error:
            errors.append((text.count(delimiter), str(error)))
            continue
        if header := _header(rows, is_header):
            sheets.append(Sheet(path, rows, header, delimiter, encoding))
    if sheets:
        return max(sheets, key=lambda sheet: len(sheet.header.cells))
    if errors and max(errors)[0] == max(map(text.count, ",;\t")):
        raise UsageError(max(errors)[1])
    raise UsageError(f"{path} has no header row with {wanted}.")


def write_sheet(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except PermissionError:
        if not path.exists():
            raise
        # Windows lets nobody replace a file that Excel has open.
        raise UsageError(
            f"{path} cannot be replaced. If it is open in Excel, close it and run the same command again."
        ) from None


def for_spreadsheet(rows: Iterable[Iterable[str]]) -> bytes:
    """Excel needs the byte-order mark to read UTF-8. No cell is a formula, even if split at semicolons."""
    text = io.StringIO()
    csv.writer(text).writerows([as_text(_one_line(cell)) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_text(cell: str) -> str:
    return _FORMULA.sub(r"\1'", safe(cell))


def from_text(cell: str) -> str:
    """Takes off the marks that `as_text` put on."""
    return re.sub(rf"(^|;)'{_FORMULA_START}", r"\1", cell)


def _one_line(text: str) -> str:
    return re.sub(r"[\t\r\n]+", " ", text)


def _header(rows: list[Row], is_header: IsHeader) -> Row | None:
    top = [row for row in rows[:_HEADER_WITHIN] if not row.is_blank]
    pairs = zip(top, [*top[1:], Row(0, [], "")], strict=False)
    headers = [row for row, below in pairs if is_header(row, below)]
    # A title can be a column's name too, but stands alone in its row.
    return min(headers, key=lambda row: sum(map(bool, row.keys)) == 1, default=None)


def _worksheets(data: bytes, path: Path) -> list[list[Row]]:
    import openpyxl  # type: ignore[import-untyped]

    try:
        if sum(info.file_size for info in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_MB << 20:
            raise UsageError(f"{path} unpacks to more than {MAX_MB} MB, the limit for a sheet.")
        with warnings.catch_warnings(action="ignore"):
            found = []
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs state a wrong size
                rows = zip(range(1, _MOST_ROWS), sheet.iter_rows(), strict=False)
                found.append(
                    [Row(line, list(map(_text_of, cells[:_MOST_COLUMNS])), "") for line, cells in rows]
                )
            return found
    except UsageError:
        raise
    except Exception:
        raise UsageError(
            f'{path} is not a whole .xlsx file. Save it again as that, or as "CSV UTF-8".'
        ) from None


def _text_of(cell: Any) -> str:
    """A workbook's cell as the spreadsheet shows it, where that matters."""
    value = cell.value
    if (
        isinstance(value, datetime)
        and "h" not in cell.number_format.lower()
        and not (value.hour or value.minute)
    ):
        return value.date().isoformat()  # a day alone is not its midnight
    if isinstance(value, int | float) and value == int(value):
        return str(int(value)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return "" if value is None else str(value)


def _decoded(data: bytes, path: Path) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    readings = from_bytes(
        data, steps=1, chunk_size=30_000, threshold=100, cp_isolation=["utf_8", "utf_16", "gb18030", "cp1252"]
    )
    # The library's own ranking can put a rare Chinese name in valid UTF-8 below a misreading.
    best = min(readings, key=lambda item: ("utf_8" not in item.could_be_from_charset, item), default=None)
    if best is None or "\0" in str(best) or data.startswith((_ZIP, _OLD_OFFICE)):
        raise UsageError(f'{path} is not a CSV file. In a spreadsheet, save it as "CSV UTF-8".')
    return str(best), "utf_8_sig" if best.bom and best.encoding == "utf_8" else best.encoding


def _rows(text: str, delimiter: str, path: Path) -> Iterator[Row]:
    csv.field_size_limit(MAX_MB << 20)
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 0
    try:
        for cells in reader:
            yield Row(start + 1, cells, "".join(lines[start : reader.line_num]))
            start = reader.line_num
    except csv.Error:
        raise UsageError(f"{path} line {start + 1}: a quoted cell is not closed properly.") from None
