"""A file's text cut into pieces, so that each exercise can be edited by itself and no line is lost."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from grader.course.model import Unit
from grader.learner.reset import is_definition, span_of
from grader.submission.headings import Names, is_quote, sections_of
from grader.submission.sources import Cell
from grader.submission.statements import Statement, read_statements

TOP = "top-of-file"  # the piece above a script's first exercise; no function can have this name


class Piece(Struct):
    """One or more whole lines. Joined by line ends, the pieces of a cell are its text."""

    text: str
    name: str = ""  # of the exercise; empty for what lies between two
    cell: int | None = None  # its number, in a notebook


class _Span(NamedTuple):
    name: str
    start: int
    stop: int


def code_pieces(text: str, unit: Unit, cell: int | None = None) -> list[Piece]:
    """A helper goes with the exercise below it if that one uses it, and otherwise with the one above."""
    lines = text.split("\n")
    statements, _ = read_statements(Cell("", text))
    starts = {} if cell else {TOP: 0}
    previous = ""
    for position, statement in enumerate(statements):
        name = next((item.name for item in unit.exercises if is_definition(statement, item.name)), "")
        # Of two versions, the later is checked. Two in a row stay together.
        if name and name != previous:
            starts.pop(name, None)
            starts[name] = _start(_with_helpers(statements[: position + 1], unit), lines)
            previous = name
    stops = [*starts.values(), len(lines)][1:]
    spans = [_Span(name, start, stop) for (name, start), stop in zip(starts.items(), stops, strict=True)]
    return list(_cut(lines, [_trimmed(span, lines) for span in spans if span.start < span.stop], cell))


def prose_pieces(text: str, names: Names, cell: int | None = None) -> list[Piece]:
    """The piece of a derivation or a question is its answer, without the heading and the quoted task."""
    lines, spans = text.split("\n"), dict[str, _Span]()
    sections = [item for item in sections_of("", [Cell("", text)], names) if not item.is_nested]
    # Of two versions, the later is checked, unless only the earlier has been started.
    for section in sorted(sections, key=lambda item: bool(item.work)):
        name, (heading, *below) = section.heading.names[0], section.lines
        answer = [line for line in below if line.text.strip() and not is_quote(line.text)]
        stop = (below or [heading])[-1].number
        spans[name] = _Span(name, answer[0].number - 1 if answer else stop, stop)
    return list(_cut(lines, sorted(spans.values(), key=lambda span: span.start), cell))


def _with_helpers(statements: list[Statement], unit: Unit) -> Statement:
    """The first of the statements that lead up to the last one, and that it uses."""
    *above, first = statements
    text, exercises = first.text, {item.name for item in unit.exercises}
    for statement in reversed(above):
        is_used = not statement.binds.isdisjoint(re.findall(r"\w+", text))
        if not is_used or statement.binds & exercises or statement.text in unit.preamble.split("\n"):
            break
        first, text = statement, text + statement.text
    return first


def _start(statement: Statement, lines: list[str]) -> int:
    start = span_of(statement, lines).start
    while start and lines[start - 1].startswith("#"):
        start -= 1
    return start


def _trimmed(span: _Span, lines: list[str]) -> _Span:
    stop = span.stop
    while stop > span.start + 1 and not lines[stop - 1].strip():
        stop -= 1
    return span._replace(stop=stop)


def _cut(lines: list[str], spans: list[_Span], cell: int | None) -> Iterator[Piece]:
    done = 0
    for name, start, stop in spans:
        between, own = lines[done:start], lines[start:stop]
        if not own:
            # An answer that is not begun starts below a blank line, or Markdown would join it to the task.
            between, own = [*between, ""], [""]
            while stop < min(start + 2, len(lines)) and not lines[stop].strip():
                stop += 1
        if between:
            yield Piece("\n".join(between), cell=cell)
        yield Piece("\n".join(own), name, cell)
        done = stop
    if lines[done:]:
        yield Piece("\n".join(lines[done:]), cell=cell)
