"""A derivation line by line, each typeset as it was read, with its own verdict."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup
from msgspec.structs import replace

from grader.derivation.lines import ReadSide
from grader.reports.derivation import Row, rows_of
from grader.reports.mathml import typeset
from grader.result import ExerciseResult

_SEVERITY = ("", "true", "unread", "false")
_RELATIONS = {"∝": r"\propto ", "≤": r"\le ", "≥": r"\ge ", "≈": r"\approx ", "≠": r"\ne "}


@dataclass(frozen=True)
class ReadLine:
    row: int  # in the result's `source`, from 0
    written: Markup  # empty where the formulas say it all
    formulas: list[Markup]  # one for each chain of relations
    is_continued: bool  # whether it starts with a relation
    verdict: str
    why: str


def read_lines(result: ExerciseResult, sides: Sequence[ReadSide]) -> list[ReadLine]:
    rows = [row for row in rows_of(replace(result, steps=[])) if not row.is_quote]
    lines = []
    for position, row in enumerate(rows):
        stop = rows[position + 1].start if position + 1 < len(rows) else result.source.count("\n") + 1
        own = [side for side in sides if row.start <= side.row < stop]
        is_shown_above = any(side.latex and side.row < row.start <= side.last_row for side in sides)
        if own or row.has_words or not is_shown_above:
            lines.append(_line(row, own, result.source))
    return lines


def _line(row: Row, sides: list[ReadSide], source: str) -> ReadLine:
    chains: list[list[ReadSide]] = []
    for side in sides:
        if not (chains and side.relation):
            chains.append([])
        chains[-1].append(side)
    worst = max(sides, key=lambda side: _SEVERITY.index(side.verdict), default=None)
    judged = [chain for chain in chains if any(side.verdict for side in chain)]
    readable = [chain for chain in judged or chains if all(side.latex for side in chain)]
    is_complete = bool(readable) and len(readable) == len(chains) and not row.has_words
    written = Markup() if is_complete else Markup().join(row.parts)
    if worst and worst.verdict == "unread" and worst.fault_at is not None:
        written = _marked_at(source, worst.fault_at)
    return ReadLine(
        row=worst.row if worst and worst.verdict else row.start,
        written=written,
        formulas=[_formula(chain, worst) for chain in readable] if judged or is_complete else [],
        is_continued=is_complete and bool(sides[0].relation),
        verdict=worst.verdict if worst else "",
        why=worst.why if worst and worst.verdict != "true" else "",
    )


def _marked_at(source: str, offset: int) -> Markup:
    """The line as it was typed, with a mark on the symbol or word at which reading stopped."""
    before, after = source[:offset].rpartition("\n")[2], source[offset:].partition("\n")[0] or " "
    end = word.end() if (word := re.match(r"\\?[A-Za-z]+", after)) else 1
    return Markup('<span class="typed">{}<mark>{}</mark>{}</span>').format(before, after[:end], after[end:])


def _formula(chain: list[ReadSide], worst: ReadSide | None) -> Markup:
    """A formula for each side, so that a long line can break at its relations."""
    sides = []
    for side in chain:
        relation = _RELATIONS.get(side.relation, side.relation)
        formula = typeset(f"{{}}{relation}{{{side.latex}}}" if relation else side.latex, display=True)
        sides.append(
            Markup('<span class="side {}">{}</span>').format(side.verdict if side is worst else "", formula)
        )
    return Markup().join(sides)
