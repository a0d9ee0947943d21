"""Standing the reference in for a wrong function that another exercise calls."""

from collections.abc import Callable, Collection

from grader.checks.trial import Runner
from grader.submission.finding import Submission
from grader.submission.planning import dependencies
from grader.wire.calls import apply_effects
from grader.wire.peer import rebuilt
from grader.wire.values import decode, encode


def wrong_dependencies(submission: Submission, name: str, wrong: Collection[str]) -> list[str]:
    """The wrong exercises that `name` leads to.

    One that leads back to `name` is left alone. Otherwise two functions that only
    call each other would both earn marks.
    """
    reached = dependencies(submission, name)
    return [
        other
        for other in wrong
        if other in reached and not (other in submission.answers and name in dependencies(submission, other))
    ]


def stand_in(runner: Runner, parameters: tuple[str, ...]) -> Callable:
    """`runner` reaches a worker of its own, since the student's code chooses these arguments."""

    def call(*positional: object, **keywords: object) -> object:
        named = [keywords.pop(name) for name in parameters[len(positional) :] if name in keywords]
        if keywords:
            raise TypeError(f"got an unexpected keyword argument {next(iter(keywords))!r}")
        arguments = (*positional, *named)
        callables: list[Callable] = []
        (outcome,) = runner([encode(arguments, callables)], callables)
        if outcome.error is not None:
            raise rebuilt(outcome.error.kind, "")
        apply_effects(arguments, outcome.effects)
        return decode(outcome.value)

    return call
