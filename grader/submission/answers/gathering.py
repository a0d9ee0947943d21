"""Each question's answer, gathered from all of a submission's files. What may be one is never left out."""

import functools
import posixpath
import re
from collections.abc import Iterator, Sequence

from grader.course.folder import Course
from grader.messages import say, shortened
from grader.result import Attachment, WrittenAnswer
from grader.settings import Question
from grader.submission.answers.documents import (
    DOWNLOAD,
    attachment_of,
    is_document,
    lesson_pictures,
    media_type_of,
    mentioned_in,
    resolve,
)
from grader.submission.answers.naming import FileNames, names_for
from grader.submission.answers.texts import Passage, Text
from grader.submission.headings import Section
from grader.submission.intake import Files
from grader.submission.sources import Sources, is_prose
from grader.submission.versions import preference

_INSTRUCTIONS = (
    "questions_file",
    "questions_cell",
    "derivations_file",
    "derivations_cell",
    "setup_cell",
    "figure_cell",
)
_SHOWN = 5
_MOST_LINKS = 200  # that are followed in one answer. The files of any more are shown for every question.


class Answers:
    def __init__(
        self, files: Files, sources: Sources, questions: Sequence[Question], course: Course | None
    ) -> None:
        self._files, self._sources, self._questions, self._course = files, sources, questions, course
        self._names, self._file_names = names_for(course, questions), FileNames(questions, course)
        self._named = {
            path: self._file_names.questions_in(path) for path in sorted(sources.own, key=_page_order)
        }
        self._attachments: dict[str, Attachment] = {}
        self._linked: set[str] = set()
        self._too_long: list[str] = []  # these texts are attached whole
        self._texts = list(self._read_texts())
        self._documents = [path for path in self._named if self._is_document(path)]

    def found(self) -> list[WrittenAnswer]:
        answers = [self._own_answer(question) for question in self._questions]
        # A picture that one answer shows is that one's. A PDF may go on to the next question.
        unnamed = [
            path
            for path in self._documents
            if not (self._named[path] or self._file_names.names_a_derivation(path))
            and not (path in self._linked and self._attachment(path).media_type.startswith("image/"))
        ]
        if unnamed:
            provided = lesson_pictures(self._course)
            unnamed = [path for path in unnamed if posixpath.basename(path) not in provided]
        for answer in answers:
            if answer.is_empty or not answer.is_named:
                self._add_passages(answer, self._unnamed_passages)
                answer.is_named = False
            self._attach(answer, unnamed)
            if not answer.is_named:
                answer.notes += self._why_unnamed(answer)
            answer.is_named |= answer.is_empty
            names = shortened([item.name for item in answer.attachments], _SHOWN)
            answer.location = answer.location or ", ".join(names)
            answer.notes = shortened(list(dict.fromkeys(answer.notes)), _SHOWN, "more_notes")
        return answers

    def _own_answer(self, question: Question) -> WrittenAnswer:
        answer = WrittenAnswer(name=question.name, max_score=question.points)
        passages = [item for item in self._passages(question) if item.text or item.pictures]
        self._add_passages(answer, passages)
        shown = len(answer.attachments)
        self._attach(answer, [path for path in self._documents if question.name in self._named[path]])
        answer.is_named = any(item.is_named for item in passages) or len(answer.attachments) > shown
        return answer

    def _passages(self, question: Question) -> Iterator[Passage]:
        for text in self._texts:
            if question.name in self._named[text.path] and text.path in self._sources.prose:
                yield from filter(None, [text.rest(self._sections(text), self._provided, with_code=True)])
            for section in self._sections(text):
                if question.name in section.heading.names:
                    yield text.under(section, question, self._functions)
        for text in self._texts:
            yield from text.in_comments(question)

    def _add_passages(self, answer: WrittenAnswer, passages: Sequence[Passage]) -> None:
        """Of several versions none is chosen, since the second may as well be the rest of the first."""
        parts, seen = [answer.text] if answer.text else [], set()
        for passage in passages:
            if passage.text and (words := tuple(passage.text.split())) not in seen:
                seen.add(words)
                if parts:
                    answer.notes.append(say("also_at", place=passage.place))
                parts.append(passage.text)
            answer.location = answer.location or passage.place
            answer.notes += passage.notes
            for name, data in passage.pictures.items():
                if data:
                    picture = attachment_of(name, data)
                    self._files.embedded[picture.digest] = data
                    _add(answer, picture)
                else:
                    answer.notes.append(say("picture_damaged", name=name))
            self._follow_links(answer, passage)
        answer.text = "\n\n---\n\n".join(parts)

    def _follow_links(self, answer: WrittenAnswer, passage: Passage) -> None:
        paths = []
        for target in list(dict.fromkeys(passage.links))[:_MOST_LINKS]:
            is_remote = bool(re.match(r"https?://", target))
            found = [] if is_remote else resolve(target, passage.path, self._named)
            paths += [path for path in found if path in self._documents or path not in self._sources.prose]
            if not found and is_document(target) and not (is_remote and target.endswith((".html", ".htm"))):
                answer.notes.append(say("link_missing", place=passage.place, target=target))
        names = set(map(posixpath.basename, paths))
        others = [path for path in self._documents if posixpath.basename(path) not in names]
        paths += mentioned_in(passage.text, others)
        self._attach(answer, paths)
        if passage.is_named:
            self._linked.update(paths)

    def _attach(self, answer: WrittenAnswer, paths: Sequence[str]) -> None:
        for path in paths:
            if not self._sources.own[path]:
                answer.notes.append(say("file_empty", path=path))
                continue
            _add(answer, self._attachment(path))
            if path in self._too_long:
                answer.notes.append(say("text_attached", path=path, limit=self._files.limits.source_kb))

    def _why_unnamed(self, answer: WrittenAnswer) -> list[str]:
        if answer.is_empty:
            return [say("answer_perhaps_unread")] if self._sources.refusals else []
        return [say("answer_unnamed", name=answer.name)]

    def _attachment(self, path: str) -> Attachment:
        if path not in self._attachments:
            self._attachments[path] = attachment_of(path, self._sources.own[path])
        return self._attachments[path]

    def _is_document(self, path: str) -> bool:
        sources = self._sources
        if path in self._too_long or media_type_of(sources.own[path]) != DOWNLOAD:
            return True
        if path in sources.prose and (is_prose(path) or path in sources.cells):
            return False
        return bool(self._named[path] or is_document(path)) and (
            bool(sources.own[path]) or not is_prose(path)
        )

    def _read_texts(self) -> Iterator[Text]:
        """The likeliest to be the last word come first."""
        sources, most = self._sources, self._files.limits.source_kb * 1024
        room = 8 * most
        paths = [path for path in self._named if path in sources.prose or path in sources.cells]
        for path in sorted(paths, key=lambda path: preference(path, "questions")[:3], reverse=True):
            code = [] if path in sources.fallbacks else sources.cells.get(path, [])
            text = Text(path, sources.own[path], sources.prose.get(path, []), code, self._names)
            if text.size <= min(most, room):
                room -= text.size
                yield text
            elif not self._is_data(path):
                self._too_long.append(path)

    def _sections(self, text: Text) -> list[Section]:
        """Less any that a lesson's heading opens by having a question's words in it."""

        def is_exact(section: Section) -> bool:
            return bool(re.match(rf"#+ {section.heading.names[0]}(?: \(|$)", section.lines[0].text))

        if self._knows_lessons:
            return [
                item
                for item in text.sections
                if is_exact(item)
                or not all(line.text.strip() in self._provided for line in [item.lines[0], *item.work[:1]])
            ]
        # A handout's notebook holds the only copy of its lesson, and has the exact heading too.
        exact = {item.heading.names for item in text.sections if is_exact(item) and item.lines[0].cell}
        return [item for item in text.sections if is_exact(item) or item.heading.names not in exact]

    @functools.cached_property
    def _unnamed_passages(self) -> list[Passage]:
        passages = []
        for text in self._texts if self._knows_lessons else ():
            is_script = text.path in self._sources.cells and not text.is_notebook
            if not (
                self._named[text.path]
                or is_script
                or text.path in self._documents
                or self._is_data(text.path)
            ):
                passages += filter(None, [text.rest(self._sections(text), self._provided, with_code=False)])
        for passage in passages:
            passage.is_named = False
        return passages

    def _is_data(self, path: str) -> bool:
        """Whether a text is there for a program to read."""
        name = posixpath.basename(path)
        if name.lower().startswith(("requirements", "makefile", "license")):
            return True
        return name.endswith(".txt") and any(
            re.search(rf"{re.escape(name)}[\"']", cell.text)
            for cells in self._sources.cells.values()
            for cell in cells
        )

    @property
    def _knows_lessons(self) -> bool:
        return bool(self._course and self._course.has_solutions)

    @functools.cached_property
    def _provided(self) -> set[str]:
        """Every line that a handout or a workspace comes with, outside the tasks."""
        texts = [say(key, name=self._questions[0].name, title="") for key in _INSTRUCTIONS]
        if self._course:
            texts += map(self._course.page, self._course.pages)
            texts.append(self._course.notation_page)
        return {line.strip() for text in texts for line in text.splitlines()}

    @functools.cached_property
    def _functions(self) -> set[str]:
        """The course's, among those that the submission defines."""
        code = (cell.text for cells in self._sources.cells.values() for cell in cells)
        defined = {name for text in code for name in re.findall(r"(?m)^def (\w+)", text)}
        return {name for name in defined if self._course and self._course.find(name)}


def _add(answer: WrittenAnswer, attachment: Attachment) -> None:
    if all(item.digest != attachment.digest for item in answer.attachments):
        answer.attachments.append(attachment)


def _page_order(path: str) -> list[tuple[int, str]]:
    """`scan.jpg`, then `scan-2.jpg`, then `scan-10.jpg`."""
    parts = re.findall(r"\d{1,18}|\D+", posixpath.splitext(path)[0].lower())
    return [(int(part), "") if part.isdecimal() else (-1, part) for part in parts]
