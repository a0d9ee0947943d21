"""The lists of answers that a person goes through. Making them is the only step that reads the results."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from grader.classroom.by_hand.model import answer_digest, digest_of
from grader.classroom.graded import GradedClass
from grader.classroom.overview import group_key, new_group
from grader.classroom.students import Student
from grader.result import ExerciseResult, Result, WrittenAnswer
from grader.settings import Question

Kind = Literal["question", "unread", "mistake"]


@dataclass
class Entry:
    """One submission's answer."""

    key: str  # says nothing of whose it is, and differs from question to question
    students: list[Student]  # more than one for a group's submission
    answer: WrittenAnswer | ExerciseResult
    digest: str
    notes: list[str]  # why a derivation's lines could not be read

    @property
    def is_absent(self) -> bool:
        return self.students[0].absent

    @property
    def is_blank(self) -> bool:
        """One with a note, such as of a file that could not be read, must be looked at."""
        return isinstance(self.answer, WrittenAnswer) and self.answer.is_empty and not self.answer.notes


@dataclass
class Worklist:
    """The answers to a question, the unread answers to a derivation, or the answers with one mistake."""

    kind: Kind
    key: str
    question: Question  # an exercise is taken as a question with no rubric
    description: str = ""  # the prompt, or what the mistake's first member was told
    mistake: str | None = None
    false_line: str = ""
    entries: dict[str, Entry] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.question.name

    def in_order(self, hides_names: bool) -> list[Entry]:
        """Answers come before blanks. The class's own order would give hidden names away."""
        return sorted(
            self.entries.values(),
            key=lambda entry: (entry.is_absent, entry.is_blank, entry.key if hides_names else ""),
        )

    def is_settled_together(self, entry: Entry) -> bool:
        """Whether a score for all is meant for it. A mark for a missing student says that work came in."""
        return self.kind == "mistake" or (entry.is_blank and not entry.is_absent)


def worklists_of(graded: GradedClass) -> dict[str, Worklist]:
    lists = {
        item.name: Worklist("question", item.name, item, item.prompt) for item in graded.record.questions
    }
    first_members: dict[tuple[str, str, str], str] = {}
    for mark in graded.marks():
        student = mark.student
        for new, answer in _places(mark.result, graded):
            worklist, digest = lists.setdefault(new.key, new), answer_digest(answer)
            first = student.person.id
            if student.group:
                first = first_members.setdefault((worklist.key, student.group, digest), first)
            entry = Entry(digest_of(answer.name, first), [], answer, digest, _notes_on(answer, mark.result))
            worklist.entries.setdefault(entry.key, entry).students.append(student)
    return lists


def _places(result: Result, graded: GradedClass) -> Iterator[tuple[Worklist, WrittenAnswer | ExerciseResult]]:
    """Each answer that belongs in a list, with that list as it would be if this were its first."""
    written = {answer.name: answer for answer in result.questions}
    for question in graded.record.questions:
        nothing = WrittenAnswer(name=question.name, max_score=question.points)
        yield Worklist("question", question.name, question), written.get(question.name, nothing)
    for exercise in result.exercises:
        if not graded.record.points.get(exercise.name):
            continue
        # Of its failures, only the faulty line is shown.
        kept = replace(exercise, failures=[item for item in exercise.failures if item.line][:1], output="")
        question = Question(exercise.name, graded.record.points[exercise.name])
        if _is_unread(exercise):
            yield Worklist("unread", exercise.name, question), kept
        if (kind := group_key(exercise)) is not None:
            group, key = new_group(exercise), f"{exercise.name}-{digest_of(kind)}"
            yield Worklist("mistake", key, question, group.message, group.mistake, group.false_line), kept


def _is_unread(exercise: ExerciseResult) -> bool:
    """With full marks, an unread line has cost nothing."""
    if exercise.kind != "derivation" or exercise.status == "passed":
        return False
    if exercise.attachments or exercise.is_unwritten:
        return bool(exercise.attachments)
    return not exercise.steps or any(step.verdict == "unread" for step in exercise.steps)


def _notes_on(answer: WrittenAnswer | ExerciseResult, result: Result) -> list[str]:
    """A note on an unread line quotes that line below its first."""
    if isinstance(answer, WrittenAnswer) or answer.kind != "derivation":
        return []
    source = answer.source.replace("\t", " ")
    return [note for note in result.notes if "\n" in note and note.split("\n")[1] in source]
