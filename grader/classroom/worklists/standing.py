"""Where an entry stands: its mark, and whether that still needs a person."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from grader.classroom.by_hand.model import HandMark, digest_of
from grader.classroom.by_hand.sheet import plain_number
from grader.classroom.graded import GradedClass
from grader.classroom.marks import Mark
from grader.classroom.students import Student
from grader.classroom.worklists.lists import Entry, Worklist
from grader.result import ExerciseResult, result_of

State = Literal["marked", "flagged", "unmarked", "optional"]  # an optional one has a score without a mark


@dataclass(frozen=True)
class Standing:
    state: State
    mark: HandMark
    version: str  # differs once any member's mark has changed
    flag: str  # why the mark should be checked
    notes: list[str]


@dataclass(frozen=True)
class Progress:
    total: int
    marked: int
    flagged: int


def standing_of(graded: GradedClass, worklist: Worklist, entry: Entry) -> Standing:
    marks = hand_marks(graded, worklist, entry)
    finals = [_final(graded, student, entry) for student in entry.students]
    shown = next((mark for mark in marks if mark.score is not None), marks[0])
    flag = _flag(marks, worklist, entry)
    notes = [note for final in finals if (note := _overruling(final, worklist.name))]
    if len({mark.version for mark in marks}) > 1:
        scores = ", ".join("none" if mark.score is None else plain_number(mark.score) for mark in marks)
        notes.append(f"The members have different marks ({scores}). A change here gives them all the same.")
    state: State = "optional"
    if shown.score is not None and flag:
        state = "flagged"
    elif any(_waits_for_a_mark(final, worklist) for final in finals):
        state = "unmarked"
    elif shown.score is not None:
        state = "marked"
    version = digest_of(*(mark.version for mark in marks))
    return Standing(state, shown, version, flag, list(dict.fromkeys(notes)))


def hand_marks(graded: GradedClass, worklist: Worklist, entry: Entry) -> list[HandMark]:
    return [graded.by_hand.of(student.person.id).get(worklist.name, HandMark()) for student in entry.students]


def progress_of(graded: GradedClass, worklist: Worklist) -> Progress:
    states = Counter(standing_of(graded, worklist, entry).state for entry in worklist.entries.values())
    total = states.total() - (0 if worklist.kind == "mistake" else states["optional"])
    return Progress(total, states["marked"], states["flagged"])


def _flag(marks: list[HandMark], worklist: Worklist, entry: Entry) -> str:
    """In words that name nobody, as those of the class report may."""
    for mark in marks:
        if mark.is_outdated(entry.answer):
            return "The answer has changed since it was marked. The mark still counts."
        if gone := [item for item in mark.rubric if item not in worklist.question.rubric]:
            return f"The mark has the item “{gone[0]}”, which has left the rubric. Its score still counts."
        if mark.attention:
            return f"Line {mark.line} of marks.csv gave this mark, but may be meant for someone else."
    return ""


def _final(graded: GradedClass, student: Student, entry: Entry) -> Mark:
    """The student's mark as far as this answer goes, which takes no reading of their result."""
    exercises = [entry.answer] if isinstance(entry.answer, ExerciseResult) else []
    return graded.mark_for(student, result_of(student.person.id, exercises, 0, "process"))


def _waits_for_a_mark(final: Mark, worklist: Worklist) -> bool:
    if worklist.kind == "unread":
        return final.items[worklist.name].set_by == "grader" and final.total_override is None
    return worklist.name in final.unmarked


def _overruling(final: Mark, name: str) -> str:
    item, whom = final.items[name], "A member's" if final.student.group else "This"
    if final.total_override is not None:
        return f"{whom} total is set in overrides.csv, so a mark does not change it."
    if item.set_by == "override":
        return f"{whom} score is set to {item.score:g} in overrides.csv, which counts instead of a mark."
    return f"A correction applies. {item.comment}" if item.set_by == "correction" else ""
