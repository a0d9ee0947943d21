"""A submission's derivations, marked in this process: nothing of the student's is run."""

from collections.abc import Collection
from typing import TYPE_CHECKING

import msgspec

from grader.course.folder import Course
from grader.course.model import Exercise
from grader.engine import digest
from grader.errors import describe
from grader.marking.explanation import because, unrun
from grader.messages import listed, say, shortened
from grader.result import ExerciseResult
from grader.settings import Settings
from grader.submission.derivations import place_of, writing_of
from grader.submission.finding import Submission
from grader.submission.headings import Section

if TYPE_CHECKING:
    from grader.derivation.problem import Problem

_FILES_SHOWN = 4


class DerivationGrader:
    """The parser is imported only for a derivation that has been started."""

    def __init__(self, course: Course, settings: Settings) -> None:
        self._course, self._feedback = course, settings.feedback
        # A handout holds its unknowns' values on the instances of seed 0 alone.
        self._seed = settings.seed if course.has_solutions else 0
        self._problems: dict[str, Problem] = {}

    def grade(self, exercise: Exercise, submission: Submission) -> ExerciseResult:
        """Its notes, and what needs attention, are added to the submission's."""
        result = self._grade_typed(exercise, submission)
        if result.status != "passed":
            _attach_files(result, submission)
        return result

    def _grade_typed(self, exercise: Exercise, submission: Submission) -> ExerciseResult:
        name, writings = exercise.name, submission.writings
        answer = writings.answer(name)
        if answer is None:
            return _unwritten(exercise, submission)
        try:
            result = self._mark(exercise, answer, submission)
        except Exception as error:
            hidden = f"{type(error).__name__}; grade it with full feedback to see more"
            cause = describe(error) if self._feedback == "full" else hidden
            submission.attention.append(f"The grader failed on {name}: {cause}")
            result = unrun(exercise, "grader_error", because("grader_error"))
            result.location = place_of(answer)
        if rival := writings.rival(name):
            note = say("two_writings", name=name, graded=place_of(answer), other=place_of(rival))
            submission.notes.append(note)
            if result.status != "passed" and rival.path != answer.path:
                submission.attention.append(note)
        return result

    def problem(self, exercise: Exercise) -> "Problem":
        from grader.derivation.problem import Problem

        if exercise.name not in self._problems:
            self._problems[exercise.name] = Problem(self._course.derivation(exercise), self._seed)
        return self._problems[exercise.name]

    def _mark(self, exercise: Exercise, answer: Section, submission: Submission) -> ExerciseResult:
        from grader.derivation.marking import grade_derivation

        marked = grade_derivation(exercise, self.problem(exercise), writing_of(answer), self._feedback)
        submission.notes += marked.notes
        submission.attention += marked.attention
        marked.result.attention = marked.attention
        data = msgspec.json.encode(self._course.derivation(exercise))
        marked.result.cases_fingerprint = digest([], data, self._seed)
        return marked.result


def unselected_notes(submission: Submission, selected: Collection[str]) -> list[str]:
    names = [name for name in submission.writings.started() if name not in selected]
    if not names:
        return []
    return [say("not_selected" if len(names) == 1 else "not_selected_several", names=listed(names))]


def _attach_files(result: ExerciseResult, submission: Submission) -> None:
    """Work on paper is left to a person. Where no step was typed, any file under no name may hold it."""
    result.attachments = submission.gathered.files_of(result.name)
    if result.attachments:
        names = ", ".join(shortened([item.name for item in result.attachments], _FILES_SHOWN))
        note = say("derivation_attached", name=result.name, names=names)
        submission.attention.append(note)
        result.attention = [*result.attention, note]
    elif not result.steps:
        result.attachments = submission.gathered.unnamed_files()


def _unwritten(exercise: Exercise, submission: Submission) -> ExerciseResult:
    stubs = submission.writings.versions(exercise.name)
    key, values = submission.writings.why_unwritten(exercise)
    result = unrun(exercise, "not_started" if stubs else "missing", because(key, **values))
    if key not in ("not_started", "no_heading"):
        submission.attention.append(result.message)  # there may be an answer that was not marked
        result.attention = [result.message]
    result.location = place_of(stubs[0]) if stubs else ""
    return result
