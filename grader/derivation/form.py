"""Whether a formula has the form that a goal asks for, whatever its value."""

from collections.abc import Iterator

from grader.course.derivations import Goal
from grader.derivation.expression import (
    Expression,
    Operation,
    contains,
    names_in,
    walk,
)
from grader.derivation.problem import Problem
from grader.derivation.truth import Instances

CALCULUS: tuple[Operation, ...] = ("derivative", "slope", "differential", "optimiser", "integral")
MOMENTS: tuple[Operation, ...] = ("expectation", "covariance")
_SPECIAL_FUNCTIONS = ("beta", "gamma", "factorial", "binomial", "pseudo_inverse")


class Form:
    def __init__(self, problem: Problem, instances: Instances) -> None:
        self._problem, self._instances, self._names = problem, instances, instances.names

    def fits(self, side: Expression, goal: Goal) -> bool:
        if not side.parts and side.operation != "name":
            return side.operation == "number" and not goal.powers_of
        allowed = [self._problem.formula(text) for text in goal.using]
        kept = frozenset(item.label for item in allowed if item.operation == "name")
        if allowed and not (names_in(self._names.written_out(side)) - kept).isdisjoint(
            self._problem.families
        ):
            return False
        parts = [self._names.written_out(side, kept)]
        if goal.up_to:
            parts = [part for part in _pieces(parts[0], goal.up_to) if self._names.varies(part)]
        if goal.powers_of and not self._are_powers(parts, goal.powers_of):
            return False
        if goal.plain_logs and any(map(has_log_of_product, parts)):
            return False
        return all(self._uses_only(part, allowed) for part in parts)

    def _uses_only(self, expression: Expression, allowed: list[Expression]) -> bool:
        operation = expression.operation
        if operation in MOMENTS:
            return any(
                item.operation in MOMENTS and self._instances.are_equal(expression, item) for item in allowed
            )
        if operation in (*CALCULUS, "solved", "constant"):
            return False
        if operation == "function" and expression.label in _SPECIAL_FUNCTIONS and allowed:
            return False
        if operation == "name":
            return not allowed or expression in allowed
        return operation in ("size", "identity") or all(
            self._uses_only(part, allowed) for part in expression.parts
        )

    def _are_powers(self, factors: list[Expression], bases: tuple[str, ...]) -> bool:
        if any(item.operation == "power" and self._names.varies(item.parts[1]) for item in factors):
            return False
        found = [item.parts[0] if item.operation == "power" else item for item in factors]
        wanted = list(map(self._problem.formula, bases))
        return len(found) == len(wanted) and all(
            any(self._instances.are_equal(base, other) for other in found) for base in wanted
        )


def _pieces(expression: Expression, up_to: str) -> Iterator[Expression]:
    """Its factors, or its terms."""
    splits = ("product", "dotted", "quotient") if up_to == "factor" else ("sum",)
    if expression.operation in splits:
        for part in expression.parts:
            yield from _pieces(part, up_to)
    else:
        yield expression


def has_log_of_product(expression: Expression, involving: str = "") -> bool:
    logs = [
        item.parts[0] for item in walk(expression) if item.operation == "function" and item.label == "log"
    ]
    if involving:  # log(2πσ²) is as worked out as it needs to be
        logs = [item for item in logs if sum(part.label == involving for part in walk(item)) > 1]
    return any(contains(item, "product", "power", "quotient", "series_product") for item in logs)
