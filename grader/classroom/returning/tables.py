"""A table of our own, as a .csv or an .xlsx file."""

import io
from collections.abc import Sequence
from pathlib import Path

from grader.classroom.by_hand.sheet import plain_number
from grader.classroom.lms.sheets import for_spreadsheet, write_sheet
from grader.errors import UsageError
from grader.reports.text import safe

Cell = str | float | None
Table = Sequence[Sequence[Cell]]  # the first row is the header
_NARROWEST, _WIDEST = 8, 40  # a column, in characters


def check_table_name(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise UsageError(f"--out {path} must end in .csv or .xlsx.")


def write_table(path: Path, table: Table) -> None:
    write_sheet(path, as_xlsx(table) if path.suffix.lower() == ".xlsx" else as_csv(table))


def as_csv(table: Table) -> bytes:
    return for_spreadsheet(map(_text, row) for row in table)


def as_xlsx(table: Table) -> bytes:
    import openpyxl  # type: ignore[import-untyped]
    from openpyxl.styles import Font  # type: ignore[import-untyped]

    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "Scores", "C2"
    for line, row in enumerate(table, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(line, column)
            if not isinstance(value, str):
                cell.value = value
            elif value:
                # XML cannot hold these two characters.
                cell.value = safe(value).replace("\ufffe", "").replace("\uffff", "")
                # Otherwise =1+1 is a formula, and 00123 becomes a number once it is edited.
                cell.data_type, cell.number_format = "s", "@"
    for cell, values in zip(sheet[1], zip(*table, strict=True), strict=True):
        cell.font = Font(bold=True)
        longest = max(len(_text(value)) for value in values)
        sheet.column_dimensions[cell.column_letter].width = min(max(longest + 2, _NARROWEST), _WIDEST)
    packed = io.BytesIO()
    book.save(packed)
    return packed.getvalue()


def _text(cell: Cell) -> str:
    if cell is None:
        return ""
    return cell if isinstance(cell, str) else plain_number(cell)
