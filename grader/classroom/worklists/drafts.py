"""Saving the marks that a page sends, unless the mark or the answer has changed since it showed them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from grader.classroom.by_hand.model import HandMark
from grader.classroom.by_hand.saving import Change, check_change, save_marks
from grader.classroom.by_hand.sheet import plain_number
from grader.classroom.graded import GradedClass
from grader.classroom.lms.sheets import number
from grader.classroom.worklists.lists import Worklist
from grader.classroom.worklists.standing import hand_marks, standing_of
from grader.errors import UsageError
from grader.settings import Question


class Typed(Struct):
    """A mark as a form holds it."""

    score: str = ""  # empty where the rubric's items give it
    items: list[str] = []
    comment: str = ""


class Draft(Struct):
    list: str
    entry: str
    seen: str  # the version of the mark that was shown
    answer: str  # the digest of the answer that was shown
    mark: Typed | None  # None clears it


@dataclass(frozen=True)
class Reply:
    # One that is waiting may be sent again as it is. The other two need a person.
    status: Literal["saved", "waiting", "conflict", "refused"]
    reason: str = ""


GONE = Reply("refused", "The class was graded again, and the answer is no longer in that list.")


def as_typed(mark: HandMark, question: Question) -> Typed | None:
    if mark.score is None:
        return Typed(comment=mark.comment) if mark.comment else None
    items = [item for item in question.rubric if item in mark.rubric]
    follows_rubric = items and question.score_for(items) == mark.score
    return Typed("" if follows_rubric else plain_number(mark.score), items, mark.comment)


def save_drafts(graded: GradedClass, worklist: Worklist, drafts: Sequence[Draft]) -> list[Reply]:
    """One that cannot be saved does not hold up the rest."""
    changes: list[Change] = []
    replies = [_consider(graded, worklist, draft, changes) for draft in drafts]
    if changes:
        save_marks(graded.by_hand, worklist.name, changes)
    return replies


def _consider(graded: GradedClass, worklist: Worklist, draft: Draft, changes: list[Change]) -> Reply:
    entry = worklist.entries.get(draft.entry)
    if entry is None:
        return GONE
    if draft.answer != entry.digest:
        return Reply("conflict", "The answer was replaced by a new one after you had read it.")
    standing = standing_of(graded, worklist, entry)
    if draft.seen != standing.version:
        if as_typed(standing.mark, worklist.question) == draft.mark:
            return Reply("saved")  # by an earlier try, whose reply was lost
        return Reply("conflict", "The mark was changed elsewhere after it was shown here.")
    typed = draft.mark or Typed()
    score = number(typed.score)
    if typed.score.strip() and (score is None or typed.score.strip().startswith("+")):
        return Reply("refused", f"The score must be a number from 0 to {worklist.question.points:g}.")
    mark = HandMark(score, typed.comment, tuple(typed.items), entry.digest)
    own = [
        Change(student.person.id, mark, old.version)
        for student, old in zip(entry.students, hand_marks(graded, worklist, entry), strict=True)
    ]
    try:
        for change in own:
            check_change(graded.by_hand, worklist.question, change)
    except UsageError as error:
        return Reply("refused", str(error))
    changes += own
    return Reply("saved")
