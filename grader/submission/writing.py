"""A written answer: the lines of Markdown under a derivation's heading."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    text: str
    number: int  # in the file, or in the cell
    cell: int | None = None


@dataclass(frozen=True)
class Writing:
    path: str
    lines: tuple[Line, ...]  # the heading comes first

    @classmethod
    def of(cls, text: str, path: str = "answer.md") -> "Writing":
        """From a text that is one answer, whose first line stands for the heading."""
        return cls(path, tuple(Line(line, number) for number, line in enumerate(text.split("\n"), 1)))

    def place(self, line: Line) -> str:
        cell = "" if line.cell is None else f" cell {line.cell}"
        return f"{self.path}{cell} line {line.number}"
