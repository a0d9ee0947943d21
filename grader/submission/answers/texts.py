"""One file's part in the answers: its sections, the pictures inside it, and its text under no name."""

import functools
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

import msgspec

from grader.messages import say
from grader.settings import Question
from grader.submission.answers.documents import attachment_of, is_document, links_in
from grader.submission.answers.pictures import PASTED, PictureCell, decoded, picture_cells
from grader.submission.answers.typed import answer_lines, comments_in, is_only_a_quotation, joined
from grader.submission.formats import Cell
from grader.submission.headings import Names, Section, is_quote, sections_of
from grader.submission.writing import Line, Writing

_DEFINED_LINK = r"(?m)^ {0,3}\[([^][\n]{1,100})\]: *<?([^<>\s]{1,500}\.\w{2,5})>?(?: +\".*\")? *$"


@dataclass
class Passage:
    """Some of an answer, from one place."""

    path: str
    place: str
    text: str
    is_named: bool = True
    links: list[str] = field(default_factory=list)  # to other files
    pictures: dict[str, bytes] = field(default_factory=dict)  # from inside its own file, by name
    notes: list[str] = field(default_factory=list)


class Text:
    def __init__(
        self, path: str, data: bytes, prose: Sequence[Cell], code: Sequence[Cell], names: Names
    ) -> None:
        self.path, self._data, self._code, self._names = path, data, code, names
        self._pasted: dict[str, bytes] = {}  # by the name that stands for each in the text
        self._defined: dict[str, str] = {}  # the target of each `[label]: target`
        self._prose = [Cell(cell.label, self._lightened(cell.text), number=cell.number) for cell in prose]
        self.size = sum(len(cell.text) for cell in self._prose)

    @functools.cached_property
    def sections(self) -> list[Section]:
        """Those of derivations too."""
        is_named = any(self._names.may_be_in(cell.text) for cell in self._prose)
        return sections_of(self.path, self._prose, self._names) if is_named else []

    @property
    def section_count(self) -> int:
        return len(self.sections) + len(self._commented)

    def under(self, section: Section, question: Question, exercises: Collection[str]) -> Passage:
        """With the code cells that stand in the section, but for those of the `exercises`."""
        first, lines = section.lines[0], answer_lines(section, question)
        below = [
            cell
            for cell in self._code
            if first.cell
            and cell.number
            and first.cell < cell.number < (section.next_cell or cell.number + 1)
        ]
        code = [cell for cell in below if cell.text.strip() and not _is_for_an_exercise(cell, exercises)]
        passage = self._passage(first, lines, code)
        if lines and is_only_a_quotation(section, question):
            passage.notes.append(say("only_a_quotation", place=passage.place))
            lines = []
        # Code alone may be a scratch cell at the end of the notebook.
        passage.is_named = bool(lines or passage.pictures) and not section.is_nested
        return passage

    def as_written(self, section: Section) -> Passage:
        """A derivation's own lines, without its quoted task or any code."""
        return self._passage(section.lines[0], section.work, [])

    def in_comments(self, question: Question) -> Iterator[Passage]:
        if question.name.isalpha():  # an ordinary word, which any comment may hold
            return
        for cell, above, section in self._commented:
            if question.name in section.heading.names:
                passage = Passage(self.path, f"{cell.label} line {above + section.lines[0].number}", "")
                passage.text = joined(answer_lines(section, question))
                passage.links = links_in(passage.text)
                self._add_drawn(passage, [cell])
                yield passage

    def rest(self, taken: Sequence[Section], provided: Collection[str], with_code: bool) -> Passage | None:
        """What the student wrote outside these sections. `provided` are the course's own lines."""
        claimed = {(line.cell, line.number) for section in taken for line in section.lines}
        lines = [
            Line(text, number, cell.number)
            for cell in self._prose
            for number, text in enumerate(cell.text.split("\n"), 1)
            if (cell.number, number) not in claimed and not _is_provided(text, provided)
        ]
        written = [line for line in lines if line.text.strip()]
        code = self._code if with_code else []
        if not code and all(line.text.startswith("#") for line in written):
            return None
        return self._passage(written[0] if written else Line("", 1), lines, code)

    def _passage(self, first: Line, lines: list[Line], code: Sequence[Cell]) -> Passage:
        fenced = [Line(self._with_output(cell), 1, cell.number) for cell in code]
        text = joined(sorted([*lines, *fenced], key=lambda line: line.cell or 0))
        passage = Passage(self.path, Writing(self.path, ()).place(first), text)
        for line in lines:
            labels = re.findall(r"\[([^][\n]{1,100})\]", line.text) if self._defined else []
            defined = filter(None, (self._defined.get(label.lower()) for label in labels))
            for target in (*links_in(line.text), *defined):
                self._follow(passage, target, line.cell)
        self._add_drawn(passage, code)
        return passage

    def _with_output(self, cell: Cell) -> str:
        """As Markdown. A printed number may be the answer."""
        stored = (self._picture_cells or {}).get(cell.number) if cell.number else None
        output = f"\n\n````\n{stored.printed}\n````" if stored and stored.printed else ""
        return f"````python\n{cell.text.strip()}\n````{output}"

    def _follow(self, passage: Passage, target: str, cell: int | None) -> None:
        if target in self._pasted:
            passage.pictures[f"{self.path}, {target}"] = self._pasted[target]
        elif cell and (name := target.removeprefix("attachment:")) != target:
            stored = self._stored(passage).get(cell)
            passage.pictures[f"{self.path} cell {cell}, {name}"] = (
                stored.pasted.get(name, b"") if stored else b""
            )
        else:
            passage.links.append(target)

    def _add_drawn(self, passage: Passage, code: Sequence[Cell]) -> None:
        for number in (cell.number for cell in code if cell.number and self.is_notebook):
            stored = self._stored(passage).get(number)
            for count, (extension, data) in enumerate(stored.drawn if stored else (), 1):
                passage.pictures[f"{self.path} cell {number}, output {count}.{extension}"] = data

    def _stored(self, passage: Passage) -> dict[int, PictureCell]:
        if self._picture_cells is None and not passage.notes:
            passage.notes.append(say("pictures_unread", path=self.path))
        return self._picture_cells or {}

    @functools.cached_property
    def is_notebook(self) -> bool:
        return ".ipynb" in self.path.lower() or any(cell.number for cell in self._prose)

    @functools.cached_property
    def _picture_cells(self) -> dict[int, PictureCell] | None:
        try:
            return picture_cells(self._data)
        except (msgspec.DecodeError, RecursionError, ValueError):
            return None

    @functools.cached_property
    def _commented(self) -> list[tuple[Cell, int, Section]]:
        return [
            (cell, above, section)
            for cell in self._code
            if self._names.may_be_in(cell.text)
            for above, text in comments_in(cell)
            for section in sections_of(self.path, [Cell("", text)], self._names)
        ]

    def _lightened(self, text: str) -> str:
        """With a short name in place of each pasted picture, and without the definitions of links."""

        def keep_picture(pasted: re.Match[str]) -> str:
            data = decoded(pasted[2])
            name = f"pasted-{attachment_of('', data).digest[:8]}.{pasted[1].partition('+')[0]}"
            self._pasted[name] = data
            return name

        def keep_link(defined: re.Match[str]) -> str:
            self._defined[defined[1].lower()] = defined[2]
            # `[1]: 0.25` has the same form, and is part of an answer.
            return "" if is_document(defined[2]) and "://" not in defined[2] else defined[0]

        return re.sub(_DEFINED_LINK, keep_link, re.sub(PASTED, keep_picture, text))


def _is_for_an_exercise(cell: Cell, exercises: Collection[str]) -> bool:
    defined = re.findall(r"(?m)^def (\w+)", cell.text)
    return cell.text.lstrip().startswith("grader.check(") or any(name in exercises for name in defined)


def _is_provided(line: str, provided: Collection[str]) -> bool:
    is_notice = is_quote(line) and line.startswith(say("part_of_unit", names="").removesuffix("."))
    return is_notice or (bool(line.strip()) and line.strip() in provided)
