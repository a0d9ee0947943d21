"""An answer's Markdown in the pieces that a page sets in different ways."""

import re
from dataclasses import dataclass
from typing import Literal

from grader.derivation.faults import Refusal
from grader.derivation.reading import segments as markdown
from grader.derivation.reading.tokens import tokens_of
from grader.derivation.reading.words import Speller

_ANY_LETTER = tuple("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")


@dataclass(frozen=True)
class Segment:
    kind: Literal["prose", "inline", "display", "bare"]  # a bare line is mathematics without delimiters
    text: str
    row: int  # the line that it starts on, from 0


def segments(text: str) -> list[Segment]:
    found, row, counted = [], 0, 0
    speller = Speller(_ANY_LETTER, (), "", {})
    for piece in markdown.segments(text):
        row, counted = row + text.count("\n", counted, piece.start), piece.start
        if piece.kind == "inline" or piece.kind == "display":
            found.append(Segment(piece.kind, piece.text, row))
        elif piece.kind == "text":
            whole_lines = set(text[max(0, piece.start - 1) : piece.start + len(piece.text) + 1].split("\n"))
            for number, line in enumerate(piece.text.split("\n")):
                is_bare = line in whole_lines and _is_mathematics(line, speller)
                found.append(Segment("bare" if is_bare else "prose", line, row + number))
    return found


def _is_mathematics(line: str, speller: Speller) -> bool:
    if not re.search("[=∝<>≤≥＝]|propto", line):
        return False
    try:
        return all(token.kind != "TEXT" for token in tokens_of(line, 0, speller, is_delimited=False))
    except (Refusal, RecursionError):
        return False
