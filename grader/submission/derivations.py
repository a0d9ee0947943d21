"""Where each derivation is written in a submission, found by the heading that holds its name."""

import functools
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from grader.course.folder import Course
from grader.course.model import Exercise
from grader.messages import say
from grader.settings import Limits, Question
from grader.submission.formats import Cell
from grader.submission.headings import Names, Section, folded, headings_of, is_quote, sections_of
from grader.submission.sources import Sources
from grader.submission.versions import preference
from grader.submission.writing import Writing

_SIMILAR = 0.85
_WORDS_COMPARED = 500
_LIKE_A_NAME = r"(?a)[a-z][a-z0-9]*+_\w+|[a-z]++(?:[ -][a-z]++(?!_))+"
_PASTED_IMAGE = r"(?<=;base64,)[\w+/=]{200,}"


def writing_of(section: Section) -> Writing:
    return Writing(section.path, tuple(section.lines))


def place_of(section: Section) -> str:
    return writing_of(section).place(section.lines[0])


class Writings:
    """Only a file that mentions one of the course's derivations is split into sections."""

    def __init__(
        self, sources: Sources, limits: Limits, course: Course | None, questions: Sequence[Question] = ()
    ) -> None:
        self._questions = questions  # whose headings end a derivation
        self._sources, self._limits, self._course = sources, limits, course
        self._units = course.derivation_units if course else {}
        self._cells: dict[str, list[Cell]] = {}  # by path, of the files within the limits
        self._sections: dict[str, list[Section]] = {}  # by exercise
        self.refused: dict[str, str] = {}  # why a file was not read, by the exercises that it mentions
        self._pages: dict[str, set[str]] = {}  # the lines of the course's own, by name
        self._room = 8 * limits.source_kb * 1024
        for path, cells in sources.prose.items() if self._units else ():
            with sources.reading(path):
                self._read(path, cells)

    def versions(self, name: str) -> list[Section]:
        """The one that is graded comes first. The rules are those for functions."""

        def rank(section: Section) -> tuple:
            # `## derive_b, using derive_a` stands for derive_a only where nothing else does.
            is_own = section.heading.names[0] == name
            form = (not section.is_nested, section.heading.is_marked)
            return is_own, bool(section.work), form, preference(section.path, unit)

        unit = self._units[name]
        in_files = itertools.groupby(self._sections.get(name, []), lambda section: section.path)
        last_first = [section for _, sections in in_files for section in reversed(list(sections))]
        return sorted(last_first, key=rank, reverse=True)

    def answer(self, name: str) -> Section | None:
        """The version that is graded, if it has been started."""
        return next((section for section in self.versions(name)[:1] if section.work), None)

    def rival(self, name: str) -> Section | None:
        """The likeliest other attempt, if it differs from the one that is graded."""
        best, *others = self.versions(name)
        words = _words(best)
        attempts = (
            item for item in others if item.heading.names[0] == name and item.work and not item.is_nested
        )
        return next((item for item in attempts if _words(item) != words), None)

    def started(self) -> list[str]:
        return [name for name in self._sections if name in self._units and self.answer(name)]

    def why_unwritten(self, exercise: Exercise) -> tuple[str, dict[str, str]]:
        """A key in the table of messages, and its values."""
        name, stubs = exercise.name, self.versions(exercise.name)
        if name in self.refused:
            return "writing_refused", {"why": self.refused[name]}
        if place := self._unread_headings.get(name):
            return "heading_not_read", {"name": name, "place": place}
        if near := self._misspelt_headings.get(name):
            return "heading_misspelt", {"name": name, "other": near[0], "place": near[1]}
        task = "".join(exercise.docstring.split())
        for stub in stubs:
            for line in stub.lines:
                said = "".join(line.text.split()).lstrip(">")
                if is_quote(line.text) and "=" in said and said not in task:
                    return "only_quoted", {"place": writing_of(stub).place(line)}
        return ("not_started", {}) if stubs else ("no_heading", {"name": name})

    @functools.cached_property
    def _names(self) -> Names:
        return Names(self._units, self._questions)

    def _read(self, path: str, stored: list[Cell]) -> None:
        cells = [
            Cell(item.label, re.sub(_PASTED_IMAGE, "", item.text), number=item.number) for item in stored
        ]
        text, most = "\n".join(cell.text for cell in cells), self._limits.source_kb * 1024
        if len(text) > min(most, self._room):
            refusal = say("writing_too_large", path=path, limit=self._limits.source_kb)
            if mentioned := self._names.held_by(folded(text[:most] + "\n" + text[-most:])):
                self.refused |= dict.fromkeys(mentioned, refusal)
            return
        self._cells[path] = cells
        if self._names.may_be_in(text):
            self._room -= len(text)
            for section in sections_of(path, cells, self._names):
                if not self._is_provided(path, (line.text for line in (section.lines[0], *section.work))):
                    for name in section.heading.names:
                        self._sections.setdefault(name, []).append(section)

    def _is_provided(self, path: str, lines: Iterable[str]) -> bool:
        """Whether these lines are a lesson's. Its name is not enough: an answer's file may have it too."""
        name = path.rpartition("/")[2].partition(".")[0] + ".md"
        if name not in self._pages:
            text = self._course.page(name) if self._course else ""
            self._pages[name] = {line.strip() for line in text.splitlines()}
        return all(line.strip() in self._pages[name] for line in lines)

    @functools.cached_property
    def _unread_headings(self) -> dict[str, str]:
        """The place of each heading that names a derivation, but stands in code or in a fence."""
        sections = (section for sections in self._sections.values() for section in sections)
        read = {writing.place(line) for writing in map(writing_of, sections) for line in writing.lines}
        places: dict[str, str] = {}
        for path, cells in (*self._sources.cells.items(), *self._cells.items()):
            for cell in cells:
                for number, line in enumerate(cell.text.split("\n"), 1):
                    names = self._names.held_by(folded(line)) if line.startswith("##") else ()
                    names = tuple(name for name in names if name in self._units)
                    place = f"{cell.label} line {number}"
                    if names and place not in read and not self._is_provided(path, [line]):
                        places.setdefault(names[0], place)
        return places

    @functools.cached_property
    def _misspelt_headings(self) -> dict[str, tuple[str, str]]:
        """For a derivation, the words of a heading that nearly name it, and their place."""
        import difflib

        names = {_letters(folded(name)): name for name in self._units}
        found: dict[str, tuple[str, str]] = {}
        for words, place in itertools.islice(self._words_in_headings(), _WORDS_COMPARED):
            for near in difflib.get_close_matches(_letters(words), names, 1, _SIMILAR):
                if not (self._course and self._course.find(words)):  # a function's name is no slip
                    found.setdefault(names[near], (words, place))
        return found

    def _words_in_headings(self) -> Iterator[tuple[str, str]]:
        """What looks like a name in each heading that names no derivation, and its place."""
        for path, cells in self._cells.items():
            for cell in cells:
                lines = cell.text.split("\n")
                for row, heading in headings_of(cell.text, self._names).items():
                    if not (heading.names or self._is_provided(path, [lines[row]])):
                        for words in re.findall(_LIKE_A_NAME, heading.text):
                            yield words, f"{cell.label} line {row + 1}"


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name)


def _words(section: Section) -> list[str]:
    return [word for line in section.work for word in line.text.split()]
