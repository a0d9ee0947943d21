"""The headings of a Markdown text, as students write them, and the section under each that names a task.

A strict Markdown parser would do harm here. It takes `u = a + b` above a line of dashes for a heading, and
lets one unclosed fence swallow every later answer.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from grader.settings import Question
from grader.submission.formats import Cell
from grader.submission.writing import Line

_LONGEST_HEADING = 300
# Each pattern is compiled when first used, so that a submission of code alone pays for none.
_UNSEEN = "[\\\\\xad\u200b-\u200f\u2060\ufeff]"  # with the backslash of `derive\_x`
_HASHES = r"( *)(#{1,6})(?!#)(.*)"
_TAG = r" *<h([1-6])\b"
_UNDERLINE = r" {0,3}(={3,}|-{3,})\s*$"
_NO_TITLE = r"[=<>$^∝≤≥]|^\s*[-+*] |[.,:;!。]$"
_MARKUP = r"^ *#+|#+$|</?[a-z][^<>]*>"
_WHOLE = r"(?<![a-z0-9_])_{{0,3}}({})_{{0,3}}(?![a-z0-9_])"
_NUMBERING = (
    r"(?:problem|question|exercise|q|第|习题|问题|题)? ?"
    r"(?:\(?[\d一二三四五六七八九十][\d.]* ?题?[.):、]?|\(?[a-z]\)) ?(?:[-–—] )?"
)
_POINTS = r"\(\d[^()=]*\)"
# What may stand around a name on a line that has no heading's markup, as in `**2. derive_x (3 points)**`.
_AROUND_A_NAME = (
    rf"(?:\*\*|__|[=-]{{2,}} ?)?(?:{_NUMBERING})?"
    rf"[*_`\[【]*\0[*_`\]】]* ?(?:{_POINTS})?[*_:]*(?: ?[=-]{{2,}})?"
)
_TITLE_ENDS = r"(?:$|(?<=:)| ?[?.,(\[–—-])"
_LABEL_ENDS = r"(?:(?<=:)|(?<=\*\*)|(?<= )[–—-] )"
_PART = r"[\W_]*(?:(?:my |final )?(?:answer|solution|part|step|case|conclusion)\b|[a-h]\)|答|解)"
_ANOTHER_TASK = (
    r"^[\W_]*(?:problem|question|exercise|task|q|第|习题|问题|题) ?[\d一二三四五六七八九十]|[a-z]{3}_[a-z]{3}"
)
_FENCE = r"\s*(`{3,}+(?=[^`]*$)|~{3,}+)\s*(.*)"
COMMENT = r"(?s)<!--(?:(?!<!--).)*?-->"
_RULE = r"[-*_=\s]*"


@dataclass(frozen=True)
class Heading:
    text: str  # folded
    level: int
    names: tuple[str, ...]  # the derivations or questions that it names, in its own order
    is_marked: bool = True  # as a heading, unlike a name on a line of its own
    is_question: bool = False  # by its first name
    is_mention: bool = False  # it may only speak of that name, as `### Compare with derive_x` does


@dataclass
class Section:
    path: str
    heading: Heading
    lines: list[Line] = field(default_factory=list)  # the heading comes first
    work: list[Line] = field(default_factory=list)  # those that are no heading, quote, comment or blank
    is_nested: bool = False  # it starts at a mention inside another section, whose lines it shares
    next_cell: int | None = None  # in a notebook, that of the heading which ends it


class Names:
    """Finds whole names in a text, whatever their case and emphasis.

    A question may also go by its prompt, or by its name with spaces in it. One whose name has no `_` may be
    an ordinary word or a symbol, such as `proof` or `q1`, which a derivation is free to use.
    """

    def __init__(self, derivations: Collection[str], questions: Sequence[Question] = ()) -> None:
        self._spellings = {item.name: spellings(item.name) for item in questions}
        self._by_prompt = {_letters(item.prompt): item.name for item in questions if _letters(item.prompt)}
        self._by_folded = {folded(name): name for name in (*derivations, *self._spellings)}
        choices = "|".join(map(re.escape, sorted(self._by_folded, key=len, reverse=True)))
        self._pattern = _WHOLE.format(choices)
        self._spelt = _WHOLE.format("|".join(sorted(self._spellings.values(), key=len, reverse=True)))

    def may_be_in(self, text: str) -> bool:
        text = folded(text)
        if any(name in text for name in self._by_folded):
            return True
        if not self._spellings:
            return False
        letters = _letters(text)
        return bool(re.search(self._spelt, text)) or any(prompt in letters for prompt in self._by_prompt)

    def held_by(self, folded_line: str) -> tuple[str, ...]:
        if not any(name in folded_line for name in self._by_folded):
            return ()
        return tuple(dict.fromkeys(self._by_folded[name] for name in re.findall(self._pattern, folded_line)))

    def marked_heading(self, line: str, level: int) -> Heading:
        text = folded(line).expandtabs(4).rstrip()
        if not ((held := self.held_by(text)) or self._spellings):
            return Heading(text, level, ())
        title = re.sub(_MARKUP, "", text).strip()
        sure = [name for name in held if name not in self._spellings or "_" in name]
        if sure and sure[0] not in self._spellings:
            leads = re.match(_AROUND_A_NAME, re.sub(self._pattern, "\0", title))
            return Heading(text, level, tuple(sure), is_mention=not leads)
        if sure:
            questions = tuple(name for name in held if name in self._spellings)
            return Heading(text, level, questions, is_question=True)
        if name := self._question_titled(title, _TITLE_ENDS):
            # `### Bias term` may be a part of the derivation above it, and not the answer to `bias_term`.
            is_words = _is_a_word(name, line) or ("_" in name and bool(re.search(self._spelt, title)))
            return Heading(text, level, (name,), is_question=True, is_mention=is_words)
        return Heading(text, level, held, is_question=bool(held), is_mention=bool(held))

    def unmarked_heading(self, line: str) -> Heading | None:
        """A name on a line of its own, or a question's before a colon, where its answer follows."""
        is_whole = len(line) <= _LONGEST_HEADING
        if not (is_whole or self._spellings):
            return None
        text = folded(line[:_LONGEST_HEADING]).expandtabs(4).rstrip()
        held, title = self.held_by(text), text.strip()
        if is_whole and held and held[0] not in self._spellings:
            stands_alone = re.fullmatch(_AROUND_A_NAME, re.sub(self._pattern, "\0", title))
            return Heading(text, 2, held, is_marked=False) if stands_alone else None
        if is_whole and (name := self._question_titled(title, "$")):
            is_mention = _is_a_word(name, line) or (name.isalpha() and ":" in title)
            return Heading(text, 2, (name,), False, is_question=True, is_mention=is_mention)
        name = self._question_titled(title, _LABEL_ENDS) if held else ""
        if name in held and not _is_a_word(name, line):
            return Heading(text, 2, (name,), False, is_question=True, is_mention="_" not in name)
        return None

    def _question_titled(self, title: str, ending: str) -> str:
        if not self._spellings:
            return ""
        spelt = re.search(self._spelt, title)
        if spelt and re.match(_AROUND_A_NAME + ending, f"{title[: spelt.start()]}\0{title[spelt.end() :]}"):
            fitting = (name for name, pattern in self._spellings.items() if re.fullmatch(pattern, spelt[1]))
            return self._by_folded.get(spelt[1]) or next(fitting)
        unnumbered = re.sub(rf"^\W*{_NUMBERING}|{_POINTS}\W*$", "", title)
        return self._by_prompt.get(_letters(title)) or self._by_prompt.get(_letters(unnumbered), "")


def _is_a_word(name: str, line: str) -> bool:
    """As `Proof` is, where the question's name is `proof`."""
    return name.isalpha() and name not in line


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", folded(text))


def folded(text: str) -> str:
    return re.sub(_UNSEEN, "", unicodedata.normalize("NFKC", text)).casefold()


def spellings(name: str) -> str:
    """A pattern for a question's name as people write it: `why_shrink`, `why shrink` or `whyshrink`."""
    return "[ _-]?".join(re.findall(r"[a-z]+|\d+", folded(name)))


def sections_of(path: str, cells: Sequence[Cell], names: Names) -> list[Section]:
    """Each runs to the next heading of its level or higher, or to one that names something else."""
    found: list[Section] = []
    opened: list[Section] = []  # one, and perhaps another that is nested in it
    for cell in cells:
        headings = headings_of(cell.text, names)
        uncommented = re.sub(COMMENT, lambda comment: "\n" * comment[0].count("\n"), cell.text).split("\n")
        for row, text in enumerate(cell.text.split("\n")):
            if heading := headings.get(row):
                for depth, section in enumerate(opened):
                    if _ends(section, heading, cell.number):
                        for ended in opened[depth:]:
                            ended.next_cell = cell.number
                        del opened[depth:]
                        break
                if heading.names and len(opened) < 2 and heading.names not in _names_of(opened):
                    found.append(Section(path, heading, is_nested=bool(opened)))
                    opened.append(found[-1])
            if opened:
                # An underline of `=` would read as the start of a step.
                is_underline = row - 1 in headings and re.match(_UNDERLINE, text)
                line = Line("" if is_underline else text, row + 1, cell.number)
                is_work = not (heading or is_quote(text) or re.fullmatch(_RULE, uncommented[row]))
                for section in opened:
                    section.lines.append(line)
                    if is_work:
                        section.work.append(line)
    for section in found:
        while not section.lines[-1].text.strip():
            section.lines.pop()
    return found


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


def _names_of(sections: Sequence[Section]) -> list[tuple[str, ...]]:
    return [section.heading.names for section in sections]


def _ends(section: Section, later: Heading, cell: int | None) -> bool:
    own = section.heading
    is_as_high = later.level <= own.level and (later.is_marked or not own.is_marked)
    if later.names and later.names != own.names:
        if own.is_question and later.is_question and not own.is_marked:
            return not (later.is_mention and later.names[0].isalpha()) or later.is_marked  # `q1:`, then `q2:`
        is_aside = later.is_mention and (own.is_question or later.is_question)
        return not is_aside or (later.is_marked and (is_as_high or section.is_nested))
    if later.names or not own.is_question or section.is_nested:
        return is_as_high
    # Prose has headings of its own, at any level. To show too much of it is better than to cut it.
    is_begun = bool(section.work) or cell == section.lines[0].cell
    goes_on = re.match(_PART, later.text) or (is_begun and not re.search(_ANOTHER_TASK, later.text))
    return is_as_high and not goes_on


def _candidates(lines: list[str], names: Names) -> Iterator[tuple[int, Heading]]:
    """The lines that are headings unless they stand inside a block."""
    for row, line in enumerate(lines):
        if not line.strip() or is_quote(line):
            continue
        level = 0
        if len(line) <= _LONGEST_HEADING:
            text = folded(line).expandtabs(4).rstrip()
            level = _level(text, _underlined(lines, row), names)
        if heading := names.marked_heading(line, level) if level else names.unmarked_heading(line):
            yield row, heading


def _level(text: str, underlined: int, names: Names) -> int:
    """That which a line's markup gives it, or 0."""
    if hashes := re.fullmatch(_HASHES, text):
        indent, level, title = len(hashes[1]), len(hashes[2]), hashes[3]
        # `#heads = H` and an indented comment are a plain-text answer's own lines.
        is_heading = names.held_by(text) or (indent < 4 and (level > 1 or title.startswith(" ")))
        return level if is_heading else 0
    if tag := re.match(_TAG, text):
        return int(tag[1])
    return 0 if re.search(_NO_TITLE, text) else underlined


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
