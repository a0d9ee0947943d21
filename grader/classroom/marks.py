"""A final score.

An exercise's score is the grader's, then a correction's for its mistake, then a mark given by hand, then a
correction's for everyone, then an override's. Lateness bears on their sum. An override of the total is final.
"""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from grader.classroom.by_hand.model import HandMark, answers_of
from grader.classroom.overrides import TOTAL, Overrides
from grader.classroom.students import Student
from grader.course.corrections import correction_for, score_of, sentence_for
from grader.messages import listed
from grader.result import Result
from grader.settings import Correction, Question


@dataclass(frozen=True)
class Item:
    """An exercise or a question, as it counts."""

    name: str
    score: float | None  # None where the grader failed or nobody has marked it: that is never a zero
    max_score: float
    set_by: Literal["grader", "correction", "hand", "override"] = "grader"
    comment: str = ""  # a correction's sentence, a marker's comment or an override's reason
    rubric: Mapping[str, float] = field(default_factory=dict)  # the items that the marker chose
    attention: tuple[str, ...] = ()


@dataclass(frozen=True)
class Mark:
    student: Student
    result: Result
    overrides: Overrides
    questions: Sequence[Question] = ()
    corrections: Sequence[Correction] = ()
    by_hand: Mapping[str, HandMark] = field(default_factory=dict)

    @functools.cached_property
    def items(self) -> dict[str, Item]:
        items = {}
        for exercise in self.result.exercises:
            has_failed = exercise.status == "grader_error" and exercise.max_score
            graded = Item(exercise.name, None if has_failed else exercise.score, exercise.max_score)
            items[exercise.name] = self._settled(graded, exercise.mistake, {})
        for question in self.questions:
            awaits_mark = question.points and not self.is_missing
            unmarked = Item(question.name, None if awaits_mark else 0.0, question.points)
            items[question.name] = self._settled(unmarked, None, question.rubric)
        return items

    @property
    def max_score(self) -> float:
        return round(sum(item.max_score for item in self.items.values()), 4)

    @property
    def earned(self) -> float | None:
        scores = [item.score for item in self.items.values()]
        return None if None in scores else round(sum(score or 0.0 for score in scores), 4)

    @property
    def total_override(self) -> float | None:
        return self.overrides[TOTAL].score if TOTAL in self.overrides and TOTAL not in self.items else None

    @property
    def score(self) -> float | None:
        if self.total_override is not None:
            return self.total_override
        earned = self.earned
        return None if earned is None else round(earned * (1 - self.student.penalty), 4)

    @property
    def unmarked(self) -> list[str]:
        """The questions that the score waits for."""
        if self.total_override is not None:
            return []
        return [question.name for question in self.questions if self.items[question.name].score is None]

    @property
    def is_missing(self) -> bool:
        """Work that is not in the download, such as that on paper, shows in an override or a mark."""
        is_marked = any(mark.score is not None for mark in self.by_hand.values())
        return self.student.absent and not self.overrides and not is_marked

    @property
    def has_only_a_total(self) -> bool:
        """A total for work on paper does not say what each part earned."""
        return self.student.absent and self.total_override is not None

    @property
    def to_check(self) -> list[str]:
        """Doubts about the instructor's own marks and overrides."""
        notes = [note for item in self.items.values() for note in item.attention]
        if self.student.absent and self._has_work and self.total_override is None:
            left = [item for item in self.items.values() if item.set_by == "grader" and item.max_score]
            if zeros := [item.name for item in left if item.score == 0]:
                notes.append(f"With no file and no score of yours, they have 0 for {listed(zeros)}.")
        return notes + [note for override in self.overrides.values() for note in override.attention]

    @property
    def attention(self) -> list[str]:
        """All but the unmarked questions, which a report counts together."""
        noted = [(self.items[item.name], note) for item in self.result.exercises for note in item.attention]
        still_true = {note for item, note in noted if item.set_by == "grader"}
        settled = {note for _, note in noted} - still_true
        notes = [note for note in self.result.attention if note not in settled]
        notes += [*self.student.attention, *self.to_check]
        if self.is_missing and self.student.person.handed_in:
            notes.append("The roster gives a hand-in time, but no work was found.")
        if (self.total_override or 0) > self.max_score:
            notes.append("The overridden score is above the maximum.")
        return notes

    @property
    def _has_work(self) -> bool:
        """A zero that was written for a student with no file is no sign of work."""
        scores = [item.score for item in self.overrides.values()]
        return not self.student.absent or any(scores) or any(mark.score for mark in self.by_hand.values())

    def _settled(self, item: Item, mistake: str | None, rubric: Mapping[str, float]) -> Item:
        name, points = item.name, item.max_score
        for_everyone = correction_for(self.corrections, name, None, points)
        if for_everyone and for_everyone.score == "drop":
            return Item(name, 0.0, 0.0, "correction", sentence_for(for_everyone, points))
        if not points or self.is_missing:
            return item
        if not self._has_work:
            for_everyone = None
        mark = self.by_hand.get(name, HandMark())
        if mark.score is not None:
            chosen = {text: rubric[text] for text in mark.rubric if text in rubric}
            item = Item(name, mark.score, points, "hand", mark.comment, chosen, self._doubts(name, mark))
            if for_everyone and score_of(for_everyone, points) > mark.score:
                item = _corrected(item, for_everyone)
        elif self._has_work and (correction := correction_for(self.corrections, name, mistake, points)):
            item = _corrected(item, correction)
        if override := self.overrides.get(name):
            doubts = []
            if for_everyone and override.score < (given := score_of(for_everyone, points)):
                doubts.append(
                    f"The class was given {given:g} for {name}, but this student's override is lower."
                )
            item = Item(name, override.score, points, "override", override.reason, attention=tuple(doubts))
        return item

    def _doubts(self, name: str, mark: HandMark) -> tuple[str, ...]:
        answer = answers_of(self.result).get(name)
        if answer is None or not mark.is_outdated(answer):
            return mark.attention
        changed = (
            f"The answer to {name} has changed since it was marked. The mark still counts. Confirm it in "
            f"`grader mark`, or edit line {mark.line} of marks.csv and leave its `answer` cell empty."
        )
        return (changed, *mark.attention)


def _corrected(item: Item, correction: Correction) -> Item:
    points = item.max_score
    return Item(
        item.name, score_of(correction, points), points, "correction", sentence_for(correction, points)
    )
