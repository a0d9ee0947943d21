"""Recognising one of the course's mistakes by its outputs."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from grader.cases.recording import Case, Check, KnownMistake, Recording
from grader.checks.replay import Replay
from grader.course.code import marked_functions
from grader.diagnosis.finding import Observation
from grader.testing.comparison import normalise
from grader.testing.trial import local_runner
from grader.wire.messages import Outcome
from grader.wire.values import decode

# Two codings of one misconception can part ways where a formula blows up or a guard fires.
_TOLERATED = 0.1


@dataclass
class Catalogue:
    """An exercise's mistakes. Each is run on a case only when first compared there."""

    replay: Replay
    recording: Recording

    def __post_init__(self) -> None:
        self._functions: dict[str, Callable] = {}
        self.mistakes = self.recording.mistakes
        if self.replay.course.has_solutions:
            found = marked_functions(self.replay.course, self.replay.exercise, "mistake", "corner_mistake")
            self._functions = {item.__name__: item for item in found}
            self.mistakes = [
                KnownMistake(item.__name__, _sentence(item), item.role != "mistake") for item in found
            ]

    def outcomes(self, mistake: str, check: Check, case: Case) -> list[Outcome]:
        if mistake not in case.mistakes and mistake in self._functions:
            case.mistakes[mistake] = self.replay.observe(check, case, local_runner(self._functions[mistake]))
        return case.mistakes.get(mistake, [])

    def match(self, seen: list[Observation], in_corner: bool) -> KnownMistake | None:
        """The mistake that the function behaves like wherever either of the two is wrong."""
        wrong: list[Observation] = []
        right: list[Observation] = []
        for item in seen:
            is_wrong = item.is_wrong(item.got) or (in_corner and bool(item.got.changed))
            (wrong if is_wrong else right).append(item)
        if not wrong or not (in_corner or _has_real_values(wrong)):
            return None
        scored = [
            (misses, position, mistake)
            for position, mistake in enumerate(self.mistakes)
            if in_corner or not mistake.corner
            if (misses := self._misses(mistake, wrong, right, in_corner)) is not None
        ]
        return min(scored)[2] if scored else None

    def _misses(
        self, mistake: KnownMistake, wrong: list[Observation], right: list[Observation], in_corner: bool
    ) -> int | None:
        misses = 0
        for item in wrong + right:
            outcomes = self.outcomes(mistake.id, item.check, item.case)
            other = outcomes[item.position] if item.position < len(outcomes) else None
            alike = (
                other and item.behaves_like(other) and (not in_corner or item.got.changed == other.changed)
            )
            misses += not alike
            if misses > _TOLERATED * len(wrong):
                return None
        return misses


def _sentence(mistake: Callable) -> str:
    return " ".join(re.sub(r"(?<=\w-)\n", "", inspect.getdoc(mistake) or "").split())


def _has_real_values(wrong: list[Observation]) -> bool:
    """Errors, None and NaN look alike whatever their cause."""
    real = 0
    for item in wrong:
        value = None if item.got.error else normalise(decode(item.got.value))
        blank = value is None or (isinstance(value, float | np.ndarray) and bool(np.isnan(value).all()))
        real += bool(item.got.effects) or not blank
        if real > min(len(wrong) / 4, 2):
            return True
    return False
