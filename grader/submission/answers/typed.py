"""The text of an answer, without what the handout put there."""

import itertools
import re
from collections.abc import Iterator, Sequence

from grader.settings import Question
from grader.submission.formats import Cell
from grader.submission.headings import COMMENT, Section, folded, is_quote, spellings
from grader.submission.writing import Line

_POINTS = r"[(\[]\s*[\d.]+\s*(?:points?|pts?\.?|marks?|分)\s*[)\]]"
_NOTHING = rf"{COMMENT}|[-*_=>#\s]+"
_COMMENT_OR_STRING = (
    r"(?m)^[ \t]*+#(?P<comment>.*)"
    r"|^(?:(?P<variable>\w{1,80}) ?= ?)?[ \t]*+[rRuU]?"
    r"(?:(?P<quotes>\"\"\"|''')(?P<long>(?s:.*?))(?P=quotes)|(?P<quote>[\"'])(?P<short>.*)(?P=quote)$)"
)


def answer_lines(section: Section, question: Question) -> list[Line]:
    """Less the name and the prompt. Whatever else the heading holds may be the answer, so it stays."""
    heading, *below = section.lines
    lines = _without_prompt(below, question.prompt)
    rest = re.split(f"(?i){spellings(question.name)}", heading.text.replace("\\_", "_"), maxsplit=1)[1:]
    said = re.sub(rf"^(?:{_POINTS}|</h\d>|[\s*_`:：.,?#=\]】–—-])*+", "", "".join(rest))
    is_short = ":" not in "".join(rest) and len(said.split()) < 4
    is_title = section.heading.is_marked and (is_short or section.heading.is_mention)
    is_prompt = _squeezed(re.sub(_POINTS, "", said)) == _squeezed(question.prompt)
    if said and not is_prompt and not is_title:
        lines.insert(0, Line(said, heading.number, heading.cell))
    return lines if re.sub(_NOTHING, "", "\n".join(line.text for line in lines)) else []


def is_only_a_quotation(section: Section, question: Question) -> bool:
    """And not of today's prompt. A blank answer looks so once the instructor has reworded that."""
    below = [line for line in section.lines[1:] if line.text.strip()]
    is_quoted = bool(below) and all(is_quote(line.text) for line in below)
    return is_quoted and answer_lines(section, question) == section.lines[1:]


def _without_prompt(lines: list[Line], prompt: str) -> list[Line]:
    """Only the whole prompt goes, from above or below the answer. A part of it may be the answer."""
    wanted = _squeezed(prompt)
    for step in (1, -1) if wanted else ():
        seen = ""
        for count, line in enumerate(lines[::step], 1):
            seen += _squeezed(line.text)[::step]
            if seen == wanted[::step]:
                return lines[count:] if step == 1 else lines[:-count]
            if not wanted[::step].startswith(seen):
                break
    return lines


def _squeezed(text: str) -> str:
    """An editor may wrap the prompt anew, or change its emphasis."""
    return re.sub(r"[\s>*_]+", "", folded(text))


def joined(lines: Sequence[Line]) -> str:
    cells = itertools.groupby(lines, lambda line: line.cell)
    texts = ("\n".join(line.text for line in own) for _, own in cells)
    return "\n\n".join(re.sub(r"\A\s*\n", "", text).rstrip() for text in texts if text.strip())


def comments_in(code: Cell) -> Iterator[tuple[int, str]]:
    """Each run of comments and strings, as Markdown, after the count of the lines above it.

    That is how a script holds an answer, and how Colab and Jupytext export a Markdown cell.
    """
    run, above, row, done = "", 0, 0, 0
    for found in re.finditer(_COMMENT_OR_STRING, code.text):
        between = code.text[done : found.start()]
        if run and (between.strip() or found["variable"]):
            yield above, run
            run = ""
        row += between.count("\n")
        if run:
            run += "\n" * between.count("\n")
        else:
            above = row
        if found["comment"] is not None:
            run += "" if found["comment"].startswith(" %%") else found["comment"].removeprefix(" ")
        else:
            run += (f"{found['variable']}: " if found["variable"] else "") + (
                found["long"] or found["short"] or ""
            )
        row, done = row + found[0].count("\n"), found.end()
    if run:
        yield above, run
