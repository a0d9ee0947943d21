"""The decorators by which a course says what its functions are."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

Kind = Literal["core", "promise", "corner"]
Function = TypeVar("Function", bound=Callable)
# By module, each use of a decorator: the function's name and its mark. The proof looks for lost ones.
APPLIED: defaultdict[str, list[tuple[str, Any]]] = defaultdict(list)
MOST_SHARE = 0.8  # of the points, for a function that is wrong on ordinary inputs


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


def convention(function: Function) -> Function:
    """A mistake that is right under another convention. Its docstring says which the task uses."""
    return _marked(function, "convention")


def earns(share: float) -> Callable[[Function], Function]:
    """The share of the points that a mistake or a convention earns under fair scoring."""
    return lambda function: _with(function, derivelab_share=share)


def variants(**options: Mapping[str, object]) -> Callable[[Function], Function]:
    """One mistake for each choice of options. Each maps the docstring's words to an argument's value."""
    return lambda function: _with(function, derivelab_variants=options)


def mark_of(function: object) -> Any:
    """A CheckMark, the name of the decorator that says what kind of answer it is, or None."""
    return getattr(function, "__dict__", {}).get("derivelab_mark")


def share_of(function: object) -> float | None:
    return getattr(function, "__dict__", {}).get("derivelab_share")


def variants_of(function: object) -> dict[str, Mapping[str, object]]:
    return getattr(function, "__dict__", {}).get("derivelab_variants", {})


def _with(function: Function, **attributes: object) -> Function:
    vars(function).update(attributes)
    return function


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
