"""The headings of a Markdown text, as students write them, and the section under each that names an exercise.

A strict Markdown parser would do harm here. It takes `u = a + b` above a line of dashes for a heading, and
lets one unclosed fence swallow every later answer.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from grader.submission.formats import Cell
from grader.submission.writing import Line

_LONGEST_HEADING = 300
# Each pattern is compiled when first used, so that a submission of code alone pays for none.
_UNSEEN = "[\\\\\xad\u200b-\u200f\u2060\ufeff]"  # with the backslash of `derive\_x`
_HASHES = r"( *)(#{1,6})(?!#)(.*)"
_TAG = r" *<h([1-6])\b"
_UNDERLINE = r" {0,3}(={3,}|-{3,})\s*$"
_NO_TITLE = r"[=<>$^∝≤≥]|^\s*[-+*] |[.,:;!。]$"
# What may stand around a name on a line that has no heading's markup, as in `**2. derive_x (3 points)**`.
_AROUND_A_NAME = (
    r"(?:\*\*|__|[=-]{2,} ?)?(?:(?:problem|question|exercise|q|第|习题|问题|题)? ?"
    r"(?:\(?[\d一二三四五六七八九十][\d.]* ?题?[.):、]?|\(?[a-z]\)) ?(?:[-–—] )?)?"
    r"[*_`\[【]*\0[*_`\]】]* ?(?:\(\d[^()=]*\))?[*_:]*(?: ?[=-]{2,})?"
)
_FENCE = r"\s*(`{3,}+(?=[^`]*$)|~{3,}+)\s*(.*)"
_COMMENT = r"(?s)<!--(?:(?!<!--).)*?-->"
_RULE = r"[-*_=\s]*"


@dataclass(frozen=True)
class Heading:
    text: str  # folded
    level: int
    names: tuple[str, ...]  # the exercises that it names, in its own order
    is_marked: bool = True  # as a heading, unlike a name on a line of its own


@dataclass(frozen=True)
class Section:
    path: str
    heading: Heading
    lines: tuple[Line, ...]  # the heading comes first
    work: tuple[Line, ...]  # those that are no heading, quote, comment or blank


class Names:
    """Finds whole names in a text, whatever their case and emphasis."""

    def __init__(self, names: Collection[str]) -> None:
        self._by_folded = {folded(name): name for name in names}
        choices = "|".join(map(re.escape, sorted(self._by_folded, key=len, reverse=True)))
        self._pattern = rf"(?<![a-z0-9_])_{{0,3}}({choices})_{{0,3}}(?![a-z0-9_])"

    def may_be_in(self, text: str) -> bool:
        text = folded(text)
        return any(name in text for name in self._by_folded)

    def held_by(self, folded_line: str) -> tuple[str, ...]:
        if not any(name in folded_line for name in self._by_folded):
            return ()
        return tuple(dict.fromkeys(self._by_folded[name] for name in re.findall(self._pattern, folded_line)))

    def stands_alone(self, folded_line: str) -> bool:
        return bool(re.fullmatch(_AROUND_A_NAME, re.sub(self._pattern, "\0", folded_line.strip())))


def folded(text: str) -> str:
    return re.sub(_UNSEEN, "", unicodedata.normalize("NFKC", text)).casefold()


def sections_of(path: str, cells: Sequence[Cell], names: Names) -> list[Section]:
    """Each runs to the next heading of its level or higher, or to one that names another exercise."""
    found: list[tuple[Heading, list[Line], list[Line]]] = []
    is_open = False
    for cell in cells:
        headings = headings_of(cell.text, names)
        uncommented = re.sub(_COMMENT, lambda comment: "\n" * comment[0].count("\n"), cell.text).split("\n")
        for row, text in enumerate(cell.text.split("\n")):
            heading = headings.get(row)
            if heading and is_open:
                is_open = not _ends(found[-1][0], heading)
            if heading and heading.names and not is_open:
                found.append((heading, [], []))
                is_open = True
            if is_open:
                # An underline of `=` would read as the start of a step.
                is_underline = row - 1 in headings and re.match(_UNDERLINE, text)
                line, (_, lines, work) = Line("" if is_underline else text, row + 1, cell.number), found[-1]
                lines.append(line)
                if not (heading or is_quote(text) or re.fullmatch(_RULE, uncommented[row])):
                    work.append(line)
    return [Section(path, heading, _trimmed(lines), tuple(work)) for heading, lines, work in found]


def is_quote(line: str) -> bool:
    return line.lstrip().startswith(">")


def headings_of(text: str, names: Names) -> dict[int, Heading]:
    """By row, counted from 0."""
    lines = text.split("\n")
    candidates = dict(_candidates(lines, names))
    # An unclosed block must cost only its own answer, so then a heading that names an exercise ends it.
    named = {row for row, heading in candidates.items() if heading.names and heading.is_marked}
    enclosed, is_sound = _enclosed(lines, named, trusting=True)
    if not is_sound:
        enclosed, _ = _enclosed(lines, named, trusting=False)
    return {row: heading for row, heading in candidates.items() if row not in enclosed}


def _ends(own: Heading, later: Heading) -> bool:
    if later.names and later.names != own.names:
        return True
    return later.level <= own.level and (later.is_marked or not own.is_marked)


def _trimmed(lines: list[Line]) -> tuple[Line, ...]:
    while not lines[-1].text.strip():
        lines.pop()
    return tuple(lines)


def _candidates(lines: list[str], names: Names) -> Iterator[tuple[int, Heading]]:
    """The lines that are headings unless they stand inside a block."""
    for row, line in enumerate(lines):
        if len(line) > _LONGEST_HEADING or not line.strip() or is_quote(line):
            continue
        text = folded(line).expandtabs(4).rstrip()
        held = names.held_by(text)
        if hashes := re.fullmatch(_HASHES, text):
            indent, level, title = len(hashes[1]), len(hashes[2]), hashes[3]
            # `#heads = H` and an indented comment are a plain-text answer's own lines.
            if held or (indent < 4 and (level > 1 or title.startswith(" "))):
                yield row, Heading(text, level, held)
        elif tag := re.match(_TAG, text):
            yield row, Heading(text, int(tag[1]), held)
        elif (level := _underlined(lines, row)) and not re.search(_NO_TITLE, text):
            yield row, Heading(text, level, held)
        elif held and names.stands_alone(text):
            yield row, Heading(text, 2, held, is_marked=False)


def _underlined(lines: list[str], row: int) -> int:
    """The level that the next line gives a one-line paragraph, or 0."""
    underline = re.match(_UNDERLINE, lines[row + 1]) if row + 1 < len(lines) else None
    if not underline or (row and lines[row - 1].strip()):
        return 0
    return 1 if underline[1].startswith("=") else 2


def _enclosed(lines: list[str], named: Collection[int], trusting: bool) -> tuple[set[int], bool]:
    """The rows inside a code fence, display maths or a comment, and whether all of those were closed."""
    rows, closer, is_sound = set(), "", True
    for row, line in enumerate(lines):
        # Two unclosed `$$` look like a pair, but maths has no blank line followed by a heading.
        if row in named and (not trusting or (closer == "$$" and not lines[row - 1].strip())):
            closer = ""
        if not closer:
            closer = _closer_of(line)
            continue
        rows.add(row)
        if closer[0] not in "`~":
            closer = _closer_of(line.partition(closer)[2]) if closer in line else closer
        elif (fence := re.match(_FENCE, line)) and fence[1].startswith(closer):
            if fence[2]:
                is_sound = False  # a fence opens, so the one before was never closed
            else:
                closer = ""
    return rows, is_sound and not closer


def _closer_of(line: str) -> str:
    """What closes the block that this line leaves open."""
    if fence := re.match(_FENCE, line):
        return fence[1]
    if is_quote(line):
        return ""
    if line.rfind("<!--") > line.rfind("-->"):
        return "-->"
    if line.count("$$") % 2:
        return "$$"
    for opener, closer in (("\\[", "\\]"), ("\\begin{", "\\end{")):
        if line.lstrip().startswith(opener) and closer not in line:
            return closer
    return ""
