"""Corrections for the whole class: how one is written, and which of them counts for an answer."""

from collections.abc import Iterable, Mapping
from typing import Any

from grader.course.model import Exercise
from grader.course.written import number_in
from grader.errors import UsageError, suggestion
from grader.messages import say
from grader.settings import Correction, Settings

WORDS = ("drop", "full")


def points_of(exercises: Iterable[Exercise], settings: Settings) -> dict[str, float]:
    """Of each exercise and question, before any is dropped."""
    points = {item.name: item.priced(settings).points for item in exercises}
    return points | {question.name: question.points for question in settings.questions}


def corrections_in(table: Mapping[str, Any]) -> tuple[Correction, ...]:
    """TOML reads `exercise.mistake = 2` as a table within the table."""
    lines = []
    for name, value in table.items():
        parts = value.items() if isinstance(value, dict) else [("", value)]
        lines += [(f"{name}.{part}", score) for part, score in parts]
    return tuple(correction_of(target, score) for target, score in lines)


def correction_of(target: str, score: Any, reason: str = "") -> Correction:
    name, _, part = target.partition(".")
    value: Any = number_in(score)
    if value is None or value < 0:
        value = str(score).strip().lower()
        if value not in WORDS:
            raise UsageError(
                f'the correction of {target.rstrip(".")} is {score!r}. Write "drop", "full" or a score.'
            )
    return Correction(name.strip(), value, part.strip(), reason)


def check_targets(corrections: Iterable[Correction], points: Mapping[str, float]) -> None:
    corrections = list(corrections)
    for item in corrections:
        if item.name not in points:
            hint = suggestion(item.name, list(points))
            raise UsageError(f"A correction names {item.name}, which this assignment does not have.{hint}")
        if not isinstance(item.score, str) and item.score > points[item.name] > 0:
            raise UsageError(
                f"A correction gives {item.score:g} for {item.target}, out of {points[item.name]:g}."
            )
    if corrections and not any(worth_of(points, corrections).values()):
        raise UsageError("The corrections drop everything, so nothing is left to grade.")


def worth_of(points: Mapping[str, float], corrections: Iterable[Correction]) -> dict[str, float]:
    """The points, with 0 for what is dropped."""
    dropped = {item.name for item in corrections if item.score == "drop" and not item.part}
    return {name: 0.0 if name in dropped else value for name, value in points.items()}


def dropped_targets(corrections: Iterable[Correction]) -> list[str]:
    return sorted(item.target for item in corrections if item.drops_check)


def correction_for(
    corrections: Iterable[Correction], name: str, mistake: str | None, points: float
) -> Correction | None:
    """Dropping comes first. Of a score for everyone and one for this answer's mistake, the higher counts."""
    fitting = [
        item
        for item in corrections
        if item.name == name and item.part in ("", mistake) and not item.drops_check
    ]
    return max(fitting, key=lambda item: (item.score == "drop", score_of(item, points)), default=None)


def score_of(correction: Correction, points: float) -> float:
    if isinstance(correction.score, str):
        return points if correction.score == "full" else 0.0
    return min(correction.score, points)


def sentence_for(correction: Correction, points: float) -> str:
    if correction.part:
        kind = "mistake"
    else:
        kind = correction.score if isinstance(correction.score, str) else "score"
    return with_reason(say(f"corrected.{kind}", score=score_of(correction, points)), correction.reason)


def with_reason(words: str, reason: str) -> str:
    return f"{words}: {reason}" if reason else f"{words}."
