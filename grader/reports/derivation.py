"""A written answer, laid out for the feedback page: a row for each line, with its verdict."""

import bisect
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markupsafe import Markup, escape

from grader.derivation.steps import Segment, segments
from grader.reports.mathml import as_typed, typeset
from grader.result import ExerciseResult, Step

_MAX_TYPESET = 600  # formulas in one answer; any more are shown as typed
_SEVERITY = ("true", "unread", "false")
_PLAIN_WORD = re.compile(r"(?<![\\{A-Za-z])[a-z]{3}")  # such as theta, which LaTeX would set as five symbols
_PARAGRAPH = re.compile(r".+(?:\n.+)*")
_HEADING = re.compile(r"#{2,6} (.*)")
_BOLD = re.compile(r"(?<![A-Za-z0-9)])\*\*([^*]+)\*\*(?![A-Za-z0-9(])")  # not the powers of a**2 + b**2
_CONTINUES = re.compile(r"\s*(?:[=+<>∝]|\\(?:propto|le|ge|leq|geq|approx)\b)")
_LINES_OF_MATHS = (
    r"(?:align(?:ed)?(?:at)?|gather(?:ed)?|equation|eqnarray|split|multline|flalign|displaymath)\*?"
)
_LATEX = re.compile(
    rf"""(?P<layout> \\(?:begin|end)\s*\{{{_LINES_OF_MATHS}\}}(?:(?<=at\}})\{{\d\}})?
                   | \\(?:nonumber|notag)\b | \\label\{{[^{{}}]*\}} | %.* )
    | (?P<open> \\begin\b | \\left\b | \{{ )
    | (?P<close> \\end\b | \\right\b | \}} )
    | (?P<end> \\\\(?:\[[\d.]+[a-z]{{2}}\])? | \n(?![ \t]*[{{^_]) )
    | (?P<tab> & )
    | \\. | [\s\S]""",
    re.VERBOSE,
)


@dataclass
class Row:
    is_quote: bool
    start: int  # the line of the source, from 0
    parts: list[Markup] = field(default_factory=list)
    step: Step | None = None
    opens_cell: int | None = None
    has_words: bool = False


def rows_of(exercise: ExerciseResult) -> list[Row]:
    """Without the heading, the blank lines and those that only open or close a display."""
    rows: dict[int, Row] = {}
    answer, formulas = segments(exercise.source), 0
    for is_quote, found in ((False, answer), (True, _task(_quoted(exercise.source, answer).rstrip()))):
        for piece in _pieces(found):
            if piece.row in rows or piece.text.strip():
                if piece.kind != "prose":
                    formulas += 1
                row = rows.setdefault(piece.row, Row(is_quote, piece.row))
                row.has_words |= piece.kind == "prose" and any(map(str.isalpha, piece.text))
                row.parts.append(_markup(piece, can_typeset=formulas <= _MAX_TYPESET))
    starts = sorted(rows)
    # A formula may run over several lines, and shows the worst verdict on any of them.
    for step in sorted(exercise.steps, key=lambda step: _SEVERITY.index(step.verdict)):
        if position := bisect.bisect(starts, step.row):
            rows[starts[position - 1]].step = step
            first = min(bisect.bisect_left(starts, step.row - step.line + 1), position - 1)
            rows[starts[first]].opens_cell = step.cell
    return [rows[start] for start in starts]


def _quoted(source: str, answer: list[Segment]) -> str:
    """The quoted task on its own lines, without the ">". The rest is left blank."""
    taken = {
        item.row + offset
        for item in answer
        if item.text.strip()
        for offset in range(item.text.count("\n") + 1)
    }
    return "\n".join(
        line.lstrip("> ") if line.lstrip().startswith(">") and row not in taken else ""
        for row, line in enumerate(source.split("\n"))
    )


@functools.lru_cache(maxsize=256)  # every page of a class quotes the same tasks
def _task(quoted: str) -> list[Segment]:
    return segments(_reflowed(quoted))


def _reflowed(text: str) -> str:
    """With each paragraph on its first line, so that it wraps to the page's width and no line moves."""
    return _PARAGRAPH.sub(lambda found: found[0].replace("\n", " ") + "\n" * found[0].count("\n"), text)


def _prose(text: str) -> Markup:
    """Of Markdown, only what would look like clutter: the marks of a heading, and of bold words."""
    if heading := _HEADING.fullmatch(text):
        return Markup("<b>{}</b>").format(heading[1])
    return Markup(_BOLD.sub(r"<b>\1</b>", str(escape(text))))


def _markup(piece: Segment, can_typeset: bool) -> Markup:
    if piece.kind == "prose":
        return _prose(piece.text)
    if piece.kind == "inline":
        return typeset(piece.text) if can_typeset else as_typed(piece.text)
    if piece.kind == "bare" and (_PLAIN_WORD.search(piece.text) or "\\" not in piece.text):
        return Markup('<span class="formula typed">{}</span>').format(piece.text.strip())
    formula = typeset(piece.text, display=True) if can_typeset else as_typed(piece.text)
    style = "formula continued" if _CONTINUES.match(piece.text) else "formula"
    return Markup('<span class="{}">{}</span>').format(style, formula)


def _pieces(found: list[Segment]) -> Iterator[Segment]:
    """With each display cut into its rows."""
    for segment in found:
        if segment.kind == "display":
            for offset, latex in _display_rows(segment.text):
                yield Segment("display", latex, segment.row + offset)
        else:
            yield segment


def _display_rows(latex: str) -> Iterator[tuple[int, str]]:
    """Each row with the line that it starts on, from 0. A matrix or a bracket is never cut."""
    depth = line = start = 0
    row: list[str] = []
    for token in _LATEX.finditer(latex):
        kind, text = token.lastgroup, token[0]
        if kind == "open":
            depth += 1
        elif kind == "close":
            depth = max(depth - 1, 0)
        if kind == "end" and not depth:
            if row:
                yield start, "".join(row)
            row = []
        elif kind == "layout" or (kind == "tab" and not depth):
            pass
        elif row or text.strip():
            start = start if row else line
            row.append(text)
        line += text.count("\n")
    if row:
        yield start, "".join(row)
