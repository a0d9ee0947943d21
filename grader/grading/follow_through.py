"""Standing the reference in for a wrong function that another exercise calls."""

import ast
import contextlib
from collections.abc import Callable, Collection

from grader.submission.finding import Answer, Submission
from grader.submission.planning import dependencies
from grader.testing.trial import Runner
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


def stand_in(runner: Runner, parameters: tuple[str, ...], answer: Answer | None) -> Callable:
    """The reference, called as the student's own version would be.

    `runner` reaches a worker of its own, since the student's code chooses these arguments.
    """
    own = (answer and answer.parameters) or ()
    own = own if len(own) >= len(parameters) else parameters
    order = parameters if set(parameters) <= set(own) else own[: len(parameters)]
    defaults = _defaults(answer)

    def call(*positional: object, **keywords: object) -> object:
        given = defaults | dict(zip(own, positional, strict=False)) | keywords
        if len(positional) > len(own) or not set(order) <= given.keys() <= {*own, *defaults}:
            raise TypeError("the arguments do not fit the function's parameters")
        arguments = tuple(given[name] for name in order)
        callables: list[Callable] = []
        (outcome,) = runner([encode(arguments, callables)], callables)
        if outcome.error is not None:
            raise rebuilt(outcome.error.kind, "")
        apply_effects(arguments, outcome.effects)
        return decode(outcome.value)

    return call


def _defaults(answer: Answer | None) -> dict[str, object]:
    """The default arguments that are written as plain values."""
    node = answer and answer.statement.node
    if not isinstance(node, ast.FunctionDef):
        return {}
    listed = node.args
    pairs = [
        *zip(reversed(listed.posonlyargs + listed.args), reversed(listed.defaults), strict=False),
        *zip(listed.kwonlyargs, listed.kw_defaults, strict=True),
    ]
    found = {}
    for parameter, default in pairs:
        with contextlib.suppress(ValueError, TypeError, OverflowError):
            found[parameter.arg] = ast.literal_eval(default)  # type: ignore[arg-type]
    return found
