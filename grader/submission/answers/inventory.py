"""A submission's files, sorted into texts to read and documents to attach, less what the course put there."""

import functools
import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.course.folder import Course
from grader.messages import say
from grader.messages.questions import INSTRUCTIONS
from grader.settings import Limits, Question
from grader.submission.answers.documents import DOWNLOAD, is_document, media_type_of, provided_files
from grader.submission.answers.naming import FileNames, names_for
from grader.submission.answers.text_boxes import plain_text_of
from grader.submission.answers.texts import Passage, Text
from grader.submission.formats import Cell
from grader.submission.headings import Section
from grader.submission.sources import Sources, is_prose
from grader.submission.versions import preference

_MOST_SECTIONS = 1000  # in all the texts that are read
_FOR_PROGRAMS = ("requirements", "makefile", "license")


class Inventory:
    def __init__(
        self, sources: Sources, limits: Limits, questions: Sequence[Question], course: Course | None
    ) -> None:
        self._sources, self._questions, self._course = sources, questions, course
        self._file_names = FileNames(questions, course)
        self._knows_lessons = bool(course and course.has_solutions)
        # The questions that each file is named after, in the order of pages.
        self.named = {
            path: self._file_names.questions_in(path) for path in sorted(sources.own, key=_page_order)
        }
        self._text_boxes = {
            path: [Cell(path, text)]
            for path, data in sources.own.items()
            if path not in sources.cells and (text := plain_text_of(path, data)) is not None
        }
        self._prose = sources.prose | self._text_boxes
        self.too_long: set[str] = set()  # these texts are attached whole
        self._texts = {text: self._own_sections(text) for text in self._read_texts(limits)}
        self.documents = dict.fromkeys(path for path in self.named if self._is_document(path))

    def passages(self, question: Question) -> Iterator[Passage]:
        """All that is written under the question's name."""
        for text, sections in self._texts.items():
            if question.name in self.named[text.path] and text.path in self._prose:
                yield from filter(None, [text.rest(sections, self._provided, with_code=True)])
            for section in sections:
                if question.name in section.heading.names:
                    yield text.under(section, question, self._functions)
        for text in self._texts:
            yield from text.in_comments(question)

    def derivation_passages(self, name: str) -> Iterator[Passage]:
        for text, sections in self._texts.items():
            yield from (text.as_written(section) for section in sections if name in section.heading.names)

    def documents_of(self, derivation: str) -> list[str]:
        return [path for path in self.documents if derivation in self._file_names.derivations_in(path)]

    @functools.cached_property
    def unnamed_passages(self) -> list[Passage]:
        """A handout finds none, since it cannot tell them from the lesson in a notebook."""
        passages = []
        for text, sections in self._texts.items() if self._knows_lessons else ():
            path = text.path
            is_script = path in self._sources.cells and not text.is_notebook
            is_only_attached = path in self.documents and path not in self._text_boxes
            if not (self.named[path] or is_script or is_only_attached or self._is_data(path)):
                passages.append(text.rest(sections, self._provided, with_code=False))
        return [replace(passage, is_named=False) for passage in passages if passage]

    def unnamed_documents(self) -> list[str]:
        names_another = self._file_names.derivations_in
        paths = [path for path in self.documents if not (self.named[path] or names_another(path))]
        provided = provided_files(self._course) if paths else set()
        return [path for path in paths if posixpath.basename(path) not in provided]

    @functools.cached_property
    def linkable(self) -> set[str]:
        """What an answer may send its reader to, as in "see notes.txt"."""
        pages = self._course.pages if self._course else []
        sectioned = {text.path for text, sections in self._texts.items() if sections}
        return {
            path
            for path in self.named
            if path in self.documents
            or not (path in sectioned or path in self._sources.cells or posixpath.basename(path) in pages)
        }

    def _is_document(self, path: str) -> bool:
        sources = self._sources
        if path in self.too_long or media_type_of(sources.own[path]) != DOWNLOAD:
            return True
        if path in self._text_boxes:  # the file goes with its text, for the formatting
            return bool(self._text_boxes[path][0].text)
        if is_prose(path) and (path in sources.prose or not sources.own[path].strip()):
            return False
        if path in sources.prose and path in sources.cells:  # a notebook
            return False
        return bool(self.named[path]) or is_document(path) or path.lower().endswith((".rar", ".7z"))

    def _read_texts(self, limits: Limits) -> Iterator[Text]:
        """The likeliest to be the last word come first."""
        sources, names = self._sources, names_for(self._course, self._questions)
        most = limits.source_kb * 1024
        room, sections_left = 8 * most, _MOST_SECTIONS
        paths = [path for path in self.named if path in self._prose or path in sources.cells]
        for path in sorted(paths, key=lambda path: preference(path, "questions")[:3], reverse=True):
            code = [] if path in sources.fallbacks else sources.cells.get(path, [])
            text = Text(path, sources.own[path], self._prose.get(path, []), code, names)
            if text.size <= min(most, room) and text.section_count <= sections_left:
                room, sections_left = room - text.size, sections_left - text.section_count
                yield text
            elif not self._is_data(path):
                room -= text.size if text.size <= min(most, room) else 0
                self.too_long.add(path)

    def _own_sections(self, text: Text) -> list[Section]:
        """Less any that a lesson's heading opens by having a question's words in it."""
        sections = text.sections
        if text.is_notebook and not self._knows_lessons:
            # A handout's notebook holds the only copy of its lesson, so only an exact name can be trusted.
            sections = [item for item in sections if _is_as_set(item) or _has_exact_name(item)]
        return [item for item in sections if _is_as_set(item) or not self._is_provided(item)]

    def _is_provided(self, section: Section) -> bool:
        opening, work = [section.lines[0], *section.work[:1]], section.work
        return any(
            all(line.text.strip() in self._provided for line in lines) for lines in (opening, work) if lines
        )

    def _is_data(self, path: str) -> bool:
        """Whether a text is there for a program to read."""
        name = posixpath.basename(path)
        return name.lower().startswith(_FOR_PROGRAMS) or name in self._named_by_code

    @functools.cached_property
    def _code(self) -> str:
        return "\n".join(cell.text for cells in self._sources.cells.values() for cell in cells)

    @functools.cached_property
    def _named_by_code(self) -> set[str]:
        return set(re.findall(r"""["'/]([^"'/\n]{1,200}\.txt)(?=["'])""", self._code))

    @functools.cached_property
    def _functions(self) -> set[str]:
        """The course's, among those that the submission defines."""
        defined = set(re.findall(r"(?m)^def (\w+)", self._code))
        return {name for name in defined if self._course and self._course.find(name)}

    @functools.cached_property
    def _provided(self) -> set[str]:
        """Every line that a handout or a workspace comes with, outside the tasks."""
        keys = [*INSTRUCTIONS, "derivations_file"]
        example = self._questions[0].name if self._questions else ""
        texts = [say(key, name=example, names="", title="") for key in keys]
        if self._course:
            texts += [*map(self._course.page, self._course.pages), self._course.notation_page]
        return {line.strip() for text in texts for line in text.splitlines()}


def _is_as_set(section: Section) -> bool:
    """Whether its heading is the one that the handout wrote."""
    return bool(re.match(rf"#+ {section.heading.names[0]}(?: \(|\s*$)", section.lines[0].text))


def _has_exact_name(section: Section) -> bool:
    name = section.heading.names[0]
    return "_" in name and name in section.lines[0].text and f"`{name}`" not in section.lines[0].text


def _page_order(path: str) -> list[tuple[int, str]]:
    """`scan.jpg`, then `scan-2.jpg`, then `scan-10.jpg`."""
    parts = re.findall(r"\d{1,18}|\D+", posixpath.splitext(path)[0].lower())
    return [(int(part), "") if part.isdecimal() else (-1, part) for part in parts]
