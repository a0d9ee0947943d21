"""The decorators by which a course says what its functions are."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

Kind = Literal["core", "promise", "corner"]
Function = TypeVar("Function", bound=Callable)
# By module, each use of a decorator: the function's name and its mark. The proof looks for lost ones.
APPLIED: defaultdict[str, list[tuple[str, Any]]] = defaultdict(list)


class CheckMark(NamedTuple):
    exercise: str
    kind: Kind
    cases: int


def core(exercise: str, cases: int = 100) -> Callable[[Function], Function]:
    """A check on ordinary inputs."""
    return lambda test: _marked(test, CheckMark(exercise, "core", cases))


def corner(exercise: str, cases: int = 50) -> Callable[[Function], Function]:
    """A check over the whole domain."""
    return lambda test: _marked(test, CheckMark(exercise, "corner", cases))


def promise(exercise: str, cases: int = 30) -> Callable[[Function], Function]:
    """A check of what the derivation promises."""
    return lambda test: _marked(test, CheckMark(exercise, "promise", cases))


def alternative(function: Function) -> Function:
    """A right answer by another method."""
    return _marked(function, "alternative")


def mistake(function: Function) -> Function:
    """A wrong answer. Its name is its id, and its docstring explains it to the student."""
    return _marked(function, "mistake")


def corner_mistake(function: Function) -> Function:
    """A mistake that is right on all ordinary inputs."""
    return _marked(function, "corner_mistake")


def mark_of(function: object) -> Any:
    """A CheckMark, the name of one of the last three decorators, or None."""
    return getattr(function, "__dict__", {}).get("derivelab_mark")


def _marked(function: Any, mark: CheckMark | str) -> Any:
    if isinstance(mark, CheckMark) and hasattr(function, "hypothesis"):
        from hypothesis import HealthCheck, settings

        # From the default profile, so that a CI variable or a loaded profile changes no draw.
        function = settings(
            settings.get_profile("default"),
            max_examples=mark.cases,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
            report_multiple_bugs=False,
        )(function)
    function.derivelab_mark = mark
    APPLIED[function.__module__].append((getattr(function, "__name__", ""), mark))
    return function
