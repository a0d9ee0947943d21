"""Each question's answer, gathered from all of a submission's files. What may be one is never left out."""

import functools
import posixpath
import re
from collections.abc import Iterable, Sequence

from grader.course.folder import Course
from grader.messages import say, shortened
from grader.result import Attachment, WrittenAnswer
from grader.settings import Question
from grader.submission.answers.documents import attachment_of, is_document, mentioned_in, resolve
from grader.submission.answers.inventory import Inventory
from grader.submission.answers.texts import Passage
from grader.submission.intake import Files
from grader.submission.sources import Sources, is_prose

_SHOWN = 5
_MOST_LINKS = 300  # that are followed in one submission. The files of any more are shown for every question.


class Answers:
    def __init__(
        self, files: Files, sources: Sources, questions: Sequence[Question], course: Course | None
    ) -> None:
        self._files, self._sources = files, sources
        self._inventory = Inventory(sources, files.limits, questions, course)
        self._attachments: dict[str, Attachment] = {}  # by name
        self._followed: dict[tuple[str, str], list[str]] = {}  # by a link's target and file
        self._linked: set[str] = set()
        self._own = [self._own_answer(question) for question in questions]
        # A picture that one answer shows is that one's. A PDF may go on to the next question.
        self._unnamed = [
            path
            for path in self._inventory.unnamed_documents()
            if not (path in self._linked and self._attachment(path).media_type.startswith("image/"))
        ]

    @functools.cached_property
    def found(self) -> list[WrittenAnswer]:
        """One for each question."""
        for answer in self._own:
            if not answer.is_named:
                self._add_passages(answer, self._inventory.unnamed_passages)
            self._attach(answer, self._unnamed)
            self._finish(answer)
        return self._own

    def files_of(self, derivation: str) -> list[Attachment]:
        """The documents that bear its name, and those that are pasted or linked to under its heading."""
        answer = WrittenAnswer(name=derivation, max_score=0)
        self._add_passages(answer, list(self._inventory.derivation_passages(derivation)))
        self._attach(answer, self._inventory.documents_of(derivation))
        return _distinct(answer.attachments)

    def unnamed_files(self) -> list[Attachment]:
        return _distinct([self._attachment(path) for path in self._unnamed if self._sources.own[path]])

    def _own_answer(self, question: Question) -> WrittenAnswer:
        answer, inventory = WrittenAnswer(name=question.name, max_score=question.points), self._inventory
        passages = [item for item in inventory.passages(question) if item.text or item.pictures]
        self._add_passages(answer, passages)
        named = [path for path in inventory.documents if question.name in inventory.named[path]]
        self._attach(answer, named)
        answer.is_named = any(item.is_named for item in passages) or any(map(self._sources.own.get, named))
        return answer

    def _finish(self, answer: WrittenAnswer) -> None:
        answer.attachments = _distinct(answer.attachments)
        answer.is_named |= answer.is_empty
        if not answer.is_named:
            answer.notes.insert(0, say("answer_unnamed", name=answer.name))
        if self._sources.has_unread_files:
            answer.notes.insert(0, say("answer_perhaps_unread"))
        answer.notes = shortened(list(dict.fromkeys(answer.notes)), _SHOWN, "more_notes")
        names = shortened([item.name for item in answer.attachments], _SHOWN)
        answer.location = answer.location or ", ".join(names)

    def _add_passages(self, answer: WrittenAnswer, passages: Sequence[Passage]) -> None:
        """Of several versions none is chosen, since the second may as well be the rest of the first."""
        parts, seen, linked = [answer.text] if answer.text else [], set(), []
        for passage in passages:
            if passage.text and (words := tuple(passage.text.split())) not in seen:
                seen.add(words)
                if parts:
                    answer.notes.append(say("also_at", place=passage.place))
                parts.append(passage.text)
            answer.location = answer.location or passage.place
            answer.notes += passage.notes
            self._add_pictures(answer, passage)
            linked += self._follow_links(answer, passage)
        answer.text = "\n\n---\n\n".join(parts)
        names, inventory = set(map(posixpath.basename, linked)), self._inventory
        readable = (path for path in inventory.named if path in inventory.documents or is_prose(path))
        others = [
            path for path in readable if path in inventory.linkable and posixpath.basename(path) not in names
        ]
        linked += mentioned_in(answer.text, others)
        self._attach(answer, linked)
        if any(item.is_named for item in passages):
            self._linked.update(linked)

    def _add_pictures(self, answer: WrittenAnswer, passage: Passage) -> None:
        for name, data in passage.pictures.items():
            if not data:
                answer.notes.append(say("picture_damaged", name=name))
                continue
            picture = self._attachment(name, data)
            self._files.embedded[picture.digest] = data
            answer.attachments.append(picture)

    def _follow_links(self, answer: WrittenAnswer, passage: Passage) -> list[str]:
        paths = []
        for target in dict.fromkeys(passage.links):
            link, is_remote = (target, passage.path), bool(re.match(r"https?://", target))
            if link not in self._followed:
                if len(self._followed) == _MOST_LINKS:
                    break
                self._followed[link] = [] if is_remote else resolve(*link, self._inventory.named)
            paths += [path for path in self._followed[link] if path in self._inventory.linkable]
            is_web_page = is_remote and target.endswith((".html", ".htm"))
            if not self._followed[link] and is_document(target) and not is_web_page:
                answer.notes.append(say("link_missing", place=passage.place, target=target))
        return paths

    def _attach(self, answer: WrittenAnswer, paths: Iterable[str]) -> None:
        for path in dict.fromkeys(paths):
            if not self._sources.own[path]:
                answer.notes.append(say("file_empty", path=path))
                continue
            answer.attachments.append(self._attachment(path))
            if path in self._inventory.too_long:
                answer.notes.append(say("text_attached", path=path))

    def _attachment(self, name: str, embedded: bytes = b"") -> Attachment:
        if name not in self._attachments:
            self._attachments[name] = attachment_of(name, embedded or self._sources.own[name])
        return self._attachments[name]


def _distinct(attachments: Sequence[Attachment]) -> list[Attachment]:
    """The first of those with the same content."""
    by_content: dict[str, Attachment] = {}
    for item in attachments:
        by_content.setdefault(item.digest, item)
    return list(by_content.values())
