"""Corrections for the whole class, as they bear on one submission's cases and result."""

import dataclasses
import re
from collections.abc import Iterable, Sequence

from grader.cases.model import Cases, Check
from grader.cases.store import CaseStore
from grader.course.corrections import correction_for, score_of, sentence_for, with_reason
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.errors import UsageError, suggestion
from grader.messages import MESSAGES, say, shortened
from grader.result import ExerciseResult
from grader.settings import Correction

_CHOICES_SHOWN = 12


def apply_corrections(results: Iterable[ExerciseResult], corrections: Sequence[Correction]) -> None:
    for result in results:
        if correction := correction_for(corrections, result.name, result.mistake, result.max_score):
            result.score = score_of(correction, result.max_score)
            result.correction, result.credit = sentence_for(correction, result.max_score), ""
            if correction.score == "drop":
                result.max_score = 0.0


def dropped_checks(corrections: Iterable[Correction], exercise: Exercise) -> list[Correction]:
    return [item for item in corrections if item.drops_check and item.name == exercise.name]


def without_checks(cases: Cases, drops: Sequence[Correction]) -> tuple[Cases, str]:
    """The other checks, and what the student is told."""
    kept, sentences = [], []
    for check in cases.checks:
        if drop := next((item for item in drops if _names(item.part, check)), None):
            sentences.append(with_reason(say("corrected.check", title=check.title), drop.reason))
        else:
            kept.append(check)
    return dataclasses.replace(cases, checks=kept, probes=[]), " ".join(dict.fromkeys(sentences))


def check_parts(
    corrections: Sequence[Correction], exercises: Iterable[Exercise], course: Course, store: CaseStore
) -> None:
    """A misspelt check or mistake would otherwise correct nothing, and say nothing."""
    by_name = {exercise.name: exercise for exercise in exercises}
    for item in corrections:
        if not item.part:
            continue
        exercise = by_name.get(item.name)
        if exercise is None:
            raise UsageError(f"{item.name} is marked by hand, so it has no check or mistake {item.part}.")
        if not item.drops_check:
            _check_mistake(item, exercise, course, store)
        elif exercise.kind == "derivation":
            raise UsageError(f"{item.name} is a derivation, so it has no check to drop.")
        else:
            _check_drop(item, dropped_checks(corrections, exercise), store.get(exercise))


def _check_mistake(item: Correction, exercise: Exercise, course: Course, store: CaseStore) -> None:
    if exercise.kind == "derivation":
        own = [mistake.id for mistake in course.derivation(exercise).mistakes]
    else:
        own = [mistake.id for mistake in store.get(exercise).mistakes]
    # The mistakes that any exercise can have are named after their messages.
    general = {name for key in MESSAGES for name in (key.partition(".")[0], key.replace(".", "_"))}
    if item.part not in own and item.part not in general:
        hint = suggestion(item.part, own) or " The class report gives each mistake's name in brackets."
        raise UsageError(f"{item.name} has no mistake {item.part}.{hint}")


def _check_drop(item: Correction, drops: Sequence[Correction], cases: Cases) -> None:
    if not any(_names(item.part, check) for check in cases.checks):
        choices = shortened([f"{check.test} (“{check.title}”)" for check in cases.checks], _CHOICES_SHOWN)
        raise UsageError(f"{item.name} has no check {item.part}. Its checks are {', '.join(choices)}.")
    if not any(check.kind == "core" for check in without_checks(cases, drops)[0].checks):
        raise UsageError(
            f"Without {item.part}, nothing would check the formula of {item.name}. "
            "Drop the whole exercise, or give everyone its points."
        )


def _names(written: str, check: Check) -> bool:
    """A check goes by the name of its test, or by its title as the pages show it."""
    return _letters(written) in map(_letters, (check.test, check.test.removeprefix("test_"), check.title))


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()
