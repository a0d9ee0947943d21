"""One answer as the page shows it: its lines, with the shared ones marked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup, escape

from grader.classroom.copying.index import Index
from grader.reports.highlight import code_lines

_MOST_LINES, _LONGEST_LINE = 60, 240
_LEAST_SHARED = 0.6  # of a line's terms, for the line to be marked
_SHORTEST_FOLD = 3


@dataclass(frozen=True)
class Row:
    text: Markup
    style: str = ""  # "shared", "false", or "note" for words of ours


def rows_of(index: Index, student: int, partner: int) -> list[Row]:
    rows = list(_rows(index, student, partner))
    if len(rows) <= _MOST_LINES:
        return rows
    # Padding at the top must not push the evidence off the page.
    marked = [at for at, row in enumerate(rows) if row.style in ("shared", "false")]
    first = next((at for at in marked if rows[at].style == "false"), min(marked, default=0))
    start = max(min(first - _MOST_LINES // 4, len(rows) - _MOST_LINES), 0)
    return [
        *_left_out(start),
        *rows[start : start + _MOST_LINES],
        *_left_out(len(rows) - start - _MOST_LINES),
    ]


def _left_out(count: int) -> list[Row]:
    return [Row(escape(f"… {count} more of its lines"), "note")] if count else []


def _rows(index: Index, student: int, partner: int) -> Iterator[Row]:
    answer, shared = index.answers[student], index.shared(student, partner)
    by_line = index.features_of(answer).by_line
    given = {line.strip() for line in index.background.stub.split("\n")}
    for piece, source in enumerate(answer.pieces):
        lines = [_shortened(line) for line in re.split(r"\r\n?|\n", source.rstrip())]
        texts = list(map(escape, lines)) if answer.is_derivation else code_lines("\n".join(lines))
        folded = _task_rows(lines, given, answer.is_derivation) if piece == 0 else range(0)
        if piece:
            yield Row(Markup(""))
        for row, (line, text) in enumerate(zip(lines, texts, strict=False)):
            own = {key for key in by_line.get((piece, row), ()) if key in index.features}
            if row in folded:
                if row == folded[0]:
                    yield Row(Markup("… the task, as in the handout"), "note")
            elif piece == 0 and row == answer.false_row:
                yield Row(text, "false")
            elif own and len(own & shared) >= _LEAST_SHARED * len(own) and line.strip() not in given:
                yield Row(text, "shared")
            else:
                yield Row(text)


def _task_rows(lines: list[str], given: set[str], is_derivation: bool) -> range:
    """The docstring or the quoted task, if it is as the handout has it."""
    rows = [
        row for row, line in enumerate(lines) if (line.startswith(">") if is_derivation else '"""' in line)
    ]
    found = range(rows[0], (rows[-1] if is_derivation else rows[:2][-1]) + 1) if rows else range(0)
    is_given = all(lines[row].strip() in given for row in found)
    return found if is_given and len(found) >= _SHORTEST_FOLD else range(0)


def _shortened(line: str) -> str:
    return line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…"
