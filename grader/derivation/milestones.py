"""Whether a side gets anywhere: past the givens, and to one of the author's milestones."""

from collections import Counter

from grader.derivation.checking import Checked
from grader.derivation.definitions import looseness
from grader.derivation.expression import (
    ONE,
    Expression,
    difference,
    name,
    names_in,
    node,
    walk,
)
from grader.derivation.form import CALCULUS, MOMENTS, has_log_of_product
from grader.derivation.problem import Problem
from grader.derivation.truth import Instances, Relation


class Milestones:
    def __init__(self, problem: Problem, instances: Instances, targets: list[Expression]) -> None:
        self._problem, self._instances, self._names = problem, instances, instances.names
        self._stated = [ingredients(side) for side in (*problem.givens, *targets)]

    def is_restated(self, side: Expression) -> bool:
        """A given, or a mere name such as ∇J or log L."""
        body = side.parts[0] if side.operation == "slope" else side
        body = self._names.written_out(body) if body.operation == "derivative" else body
        symbols = [item for item in walk(body) if item.operation in ("name", "number")]
        return len(symbols) <= 1 or ingredients(side) in self._stated

    def reaches(self, item: Checked, formula: str) -> bool:
        milestone = [side for _, side in self._problem.relation(formula)]
        if len(milestone) == 1:
            loose = looseness(self._names, milestone[0])
            relation: Relation = "both" if len(loose) > 1 else loose.pop() if loose else "="
            # A negative log is as far along as the log.
            signed = [milestone[0], node("negative", milestone[0])] if loose else milestone
            pairs = [
                (option, one) for option in item.options if not self.is_restated(option) for one in signed
            ]
        elif item.verdict == "true" and item.claim and item.finding and item.finding.place != "everywhere":
            relation = "factor"
            pairs = [(difference(item.claim.left, item.claim.right), difference(*milestone[:2]))]
        else:
            return False
        return any(
            self._unworked(side) <= self._unworked(wanted)
            and self._instances.are_equal(side, wanted, relation)
            for side, wanted in pairs
        )

    def _unworked(self, side: Expression) -> set[str]:
        """What is still to be worked out. By value alone, ∇J would reach the milestone of its own formula."""
        whole = self._names.written_out(side)
        unworked = (*CALCULUS, *MOMENTS, "solved", "series_product")
        found: set[str] = {item.operation for item in walk(whole) if item.operation in unworked}
        for key in names_in(whole):
            meaning = self._names.meanings[key]
            if meaning.body and (
                self._names.variable in meaning.parameters or self._names.is_random(name(key))
            ):
                found.add(key)
        return {*found, *(["log of a product"] if has_log_of_product(whole, self._names.variable) else [])}


def ingredients(expression: Expression) -> Counter:
    """Equal for two ways of writing one formula that differ only in order and layout."""
    layout = ("sum", "product", "quotient", "negative", "dotted", "transpose", "solved", "identity")
    counted: Counter = Counter()
    pending = [expression]
    while pending:
        item = pending.pop()
        if item.operation not in layout and item != ONE:
            counted[item.operation, None if item.operation in ("index", "series") else item.label] += 1
        pending += item.parts[:1] if item.operation in ("series", "series_product") else item.parts
    return counted
