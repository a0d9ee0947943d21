"""A student's function with its own helpers, and edits of their text. No edit adds or removes a line."""

import itertools
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from grader.cases.calls import EditableAnswer
from grader.cases.versions import Definition, Version

# An edit of "either" nature may be a slip or a misconception. Its fix is shown, but it earns nothing.
Nature = Literal["python", "either", "mathematics"]
Depth = Literal["slips", "formula"]  # how far a search goes


class Piece(NamedTuple):
    """One top-level definition."""

    name: str
    label: str
    line: int
    text: str
    cell: int | None = None


class Place(NamedTuple):
    piece: int
    row: int  # counts the piece's lines from 0


class Change(NamedTuple):
    piece: int
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Edit:
    kind: str  # names its message
    changes: tuple[Change, ...]
    nature: Nature
    rank: int = 1  # the lower, the likelier that it undoes what the student did
    is_evident: bool = False  # whether the error alone shows this to be its cause
    discards: bool = False  # whether it throws away a part of the formula
    imports: str = ""  # a missing import that it adds


@dataclass(frozen=True)
class Code:
    pieces: tuple[Piece, ...]  # the exercise's function is the last
    global_names: frozenset[str] = frozenset()
    imports: frozenset[str] = frozenset()

    def version(self, is_traced: bool = False) -> Version:
        imports = Definition(self.pieces[-1].label, 1, "\n".join(sorted(self.imports)))
        own = (Definition(piece.label, piece.line, piece.text) for piece in self.pieces)
        return Version((imports, *own), is_traced)

    def edited(self, *edits: Edit) -> "Code":
        pieces, imports = list(self.pieces), {*self.imports, *(edit.imports for edit in edits)} - {""}
        for index, start, end, text in reversed(_in_order(edits)):
            old = pieces[index].text
            pieces[index] = pieces[index]._replace(text=old[:start] + text + old[end:])
            imports.update(line for prefix, line in _IMPORTS.items() if prefix in text)
        return replace(self, pieces=tuple(pieces), imports=frozenset(imports))

    def places(self, edit: Edit) -> list[Place]:
        rows = (
            Place(item.piece, self.pieces[item.piece].text.count("\n", 0, item.start))
            for item in edit.changes
        )
        return sorted(set(rows))

    def line_at(self, place: Place) -> str:
        return self.pieces[place.piece].text.split("\n")[place.row]


@dataclass(frozen=True)
class Source:
    """The code of an answer, and a way to run edits of it."""

    code: Code
    open_answer: Callable[[], AbstractContextManager[EditableAnswer]]
    depth: Depth = "formula"


_IMPORTS = {"np.": "import numpy as np", "math.": "import math"}


def overlap(*edits: Edit) -> bool:
    return any(
        first.piece == second.piece and first.end > second.start
        for first, second in itertools.pairwise(_in_order(edits))
    )


def _in_order(edits: Iterable[Edit]) -> list[Change]:
    return sorted((change for edit in edits for change in edit.changes), key=lambda change: change[:3])
