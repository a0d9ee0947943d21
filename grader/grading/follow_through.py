"""Standing the reference in for a wrong function that another exercise calls."""

from collections.abc import Callable, Collection
from inspect import Parameter, Signature

from msgspec.structs import replace

from grader.cases.calls import Answer, Call, apply_effects, rebuilt
from grader.cases.values import decode, encode
from grader.course.model import Exercise
from grader.submission.finding import UNKNOWN_DEFAULT, Definition, Submission
from grader.submission.planning import dependencies


def wrong_dependencies(submission: Submission, name: str, wrong: Collection[str]) -> list[str]:
    """The wrong exercises that `name` leads to, if it is wrong itself.

    One that leads back to `name` is left alone. Otherwise two functions that only
    call each other would both earn marks.
    """
    if name not in wrong or len(wrong) == 1:
        return []
    reached = dependencies(submission, name)
    return [
        other
        for other in wrong
        if other in reached
        and not (other in submission.definitions and name in dependencies(submission, other))
    ]


def stand_in(reference: Answer, exercise: Exercise, own: Definition | None) -> Callable:
    """The reference, called as the student's own version would be."""
    wanted, positional = exercise.parameters, Parameter.POSITIONAL_OR_KEYWORD
    signature = (own and own.signature) or Signature()
    names = tuple(name for name, item in signature.parameters.items() if item.kind == positional)
    if len(names) < len(wanted):
        signature, names = Signature([Parameter(name, positional) for name in wanted]), wanted
    order = wanted if set(wanted) <= set(names) else names[: len(wanted)]

    def call(*given: object, **keywords: object) -> object:
        bound = signature.bind(*given, **keywords)
        bound.apply_defaults()
        arguments = tuple(bound.arguments[name] for name in order)
        if any(item is UNKNOWN_DEFAULT for item in arguments):
            raise TypeError("an argument is missing")
        callables: list[Callable] = []
        (outcome,) = reference.run([Call(encode(arguments, callables), callables)])
        if outcome.error is not None:
            raise rebuilt(replace(outcome.error, text=""))
        apply_effects(arguments, outcome.effects)
        return decode(outcome.value)

    return call
