"""The lines of marks.csv. Writing keeps every line and column that it was not asked to change."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.lines import remark_in
from grader.classroom.lms.sheets import Row, Sheet, as_text, from_text, read_sheet, write_sheet

COLUMNS = ("student", "question", "score", "comment")
OURS = ("name", "rubric", "rubric_score", "answer")


@dataclass
class MarksSheet:
    sheet: Sheet
    _columns: dict[str, int | None] = field(init=False)

    def __post_init__(self) -> None:
        self._columns = {name: self.sheet.column(name) for name in COLUMNS + OURS}

    @classmethod
    def read(cls, path: Path) -> "MarksSheet":
        sheet = Sheet(path, [], Row(0, [], ""), ",", "utf_8")
        if path.exists():
            wanted = ", ".join(COLUMNS)
            sheet = read_sheet(path, lambda row, _: set(COLUMNS[:3]) <= set(row.keys), wanted, True)
        if not sheet.rows:
            sheet.header = Row(1, list(COLUMNS), "")
            sheet.rows = [sheet.header]
        return cls(sheet)

    def column(self, name: str) -> int | None:
        return self._columns[name]

    def text(self, row: Row, name: str) -> str:
        column = self._columns[name]
        written = remark_in(self.sheet, row, column) if name == "comment" else row[column]
        return from_text(written).replace("\r\n", "\n")

    def add(self) -> Row:
        self.sheet.rows.append(Row(self.sheet.rows[-1].line + 1, [], ""))
        return self.sheet.rows[-1]

    def put(self, row: Row, **values: str | float | None) -> None:
        for name, value in values.items():
            if value in ("", None) and self._columns[name] is None:
                continue
            column = self._column_for(name)
            if name == "comment" and column == len(self.sheet.header.cells) - 1:
                del row.cells[column:]  # with what spilt out of it
            row.cells += [""] * (column + 1 - len(row.cells))
            row.cells[column] = self._cell(value)

    def remove(self, rows: Iterable[Row]) -> None:
        lines = {row.line for row in rows}
        self.sheet.rows = [row for row in self.sheet.rows if row.line not in lines]

    def write(self) -> None:
        text = io.StringIO()
        csv.writer(text, delimiter=self.sheet.delimiter).writerows(row.cells for row in self.sheet.rows)
        write_sheet(self.sheet.path, text.getvalue().encode("utf-8-sig"))

    def _column_for(self, name: str) -> int:
        if (column := self._columns[name]) is not None:
            return column
        header, comment = self.sheet.header, self._columns["comment"]
        if comment == len(header.cells) - 1:
            for row in self.sheet.body:  # so that no spilt comment lands in the new column
                if len(row.cells) > len(header.cells):
                    row.cells[comment:] = [remark_in(self.sheet, row, comment)]
        column = self._columns[name] = max(len(row.cells) for row in self.sheet.rows)
        header.cells += [*[""] * (column - len(header.cells)), name]
        return column

    def _cell(self, value: str | float | None) -> str:
        if value is None or isinstance(value, str):
            return as_text(value or "")
        # Where sheets have semicolons, a spreadsheet reads 2.5 as a date.
        return plain_number(value).replace(".", "," if self.sheet.delimiter == ";" else ".")


def plain_number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")
