"""Recognising a general pattern between a function's outputs and the right ones."""

from grader.course.model import Exercise
from grader.diagnosis.finding import Diagnosis, Observation
from grader.wire.values import decode


def ordinary_pattern(exercise: Exercise, seen: list[Observation]) -> Diagnosis | None:
    """For a function that fails on ordinary inputs."""
    if seen and all(
        not item.got.error and decode(item.got.value) is None and not item.got.effects for item in seen
    ):
        return Diagnosis("no_return", "It returns None. Is a `return` missing?")
    return None


def corner_pattern(exercise: Exercise, seen: list[Observation]) -> Diagnosis | None:
    """For a function that is right on ordinary inputs."""
    return None
