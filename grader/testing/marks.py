"""The decorators that make a test a check of one exercise."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

Kind = Literal["core", "promise", "corner"]
Test = TypeVar("Test", bound=Callable)


@dataclass(frozen=True)
class Mark:
    exercise: str
    kind: Kind
    cases: int


def core(exercise: str, cases: int = 100) -> Callable[[Test], Test]:
    """A check on ordinary inputs."""
    return _marking(Mark(exercise, "core", cases))


def corner(exercise: str, cases: int = 50) -> Callable[[Test], Test]:
    """A check over the whole domain."""
    return _marking(Mark(exercise, "corner", cases))


def promise(exercise: str, cases: int = 30) -> Callable[[Test], Test]:
    """A check of what the derivation promises."""
    return _marking(Mark(exercise, "promise", cases))


def mark_of(test: object) -> Mark | None:
    return getattr(test, "__dict__", {}).get("derivelab_mark")


def _marking(mark: Mark) -> Callable[[Test], Test]:
    def decorate(test: Any) -> Any:
        if hasattr(test, "hypothesis"):
            from hypothesis import HealthCheck, settings

            # From the default profile, so that a CI variable or a loaded profile changes no draw.
            test = settings(
                settings.get_profile("default"),
                max_examples=mark.cases,
                deadline=None,
                database=None,
                suppress_health_check=list(HealthCheck),
                report_multiple_bugs=False,
            )(test)
        test.derivelab_mark = mark
        return test

    return decorate
