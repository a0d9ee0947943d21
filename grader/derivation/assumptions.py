"""What an answer assumes for a case, as in "for T = 0" or "where n > d", and the links that this covers."""

from dataclasses import dataclass, field, replace

from grader.derivation import links
from grader.derivation.expression import (
    NO_VALUE,
    ZERO,
    Expression,
    contains,
    free_indices,
    name,
    names_in,
    node,
)
from grader.derivation.faults import ShapeError, Undefined
from grader.derivation.links import Claim
from grader.derivation.names import Names
from grader.derivation.reading.chains import Sentence, Side
from grader.derivation.truth import Finding, Instances

Values = dict[str, Expression | None]  # by key. None where we cannot put the value in
_CASES_TRIED = 6


def assumed_values(names: Names, left: Expression, right: Expression, is_step: bool) -> Values:
    """What an equation such as `T = 0` or `a = b` assumes. No step of a derivation looks like these."""
    if left.operation == "power" and right.operation in ("number", "power"):
        root = right.parts[0] if right.parts else right
        return dict.fromkeys(assumed_values(names, left.parts[0], root, is_step))
    if left.operation != "name" or names.is_random(left) or names.meanings[left.label].parameters:
        return {}
    if not names.needs(left).isdisjoint((names.variable, *names.unknowns)):
        return {left.label: None} if not is_step and right.operation == "number" else {}
    is_symbol = right.operation == "name" and names.meanings[right.label].body is None
    is_fixed = not (names.is_random(right) or names.varies(right) or right.label in names.unknowns)
    is_own_step = names.meanings[left.label].is_own and is_step
    is_assumed = (right.operation == "number" or (is_symbol and is_fixed)) and not is_own_step
    return {left.label: right} if is_assumed else {}


@dataclass
class Assumptions:
    instances: Instances
    sums_repeated_indices: bool = False  # Einstein's convention, under which we cannot judge a free index
    _values: dict[Sentence, tuple[int, Values]] = field(default_factory=dict)  # with where they start
    _bounds: dict[Sentence, list[Claim]] = field(default_factory=dict)

    def assume(self, side: Side, values: Values) -> None:
        self._values.setdefault(side.sentence, (side.start, {}))[1].update(values)

    def take(self, side: Side, claim: Claim) -> bool:
        """Whether a link that does not always hold is an assumption, which is then kept."""
        names = self.instances.names
        if claim.written == "=":
            if values := assumed_values(names, claim.left, claim.right, side.is_step):
                self.assume(side, values)
            return bool(values)
        if claim.written not in "<>≤≥≠":
            return False
        is_bound = not side.is_step or bool(assumed_values(names, claim.left, claim.right, is_step=True))
        if is_bound:
            self._bounds.setdefault(side.sentence, []).append(claim)
        return is_bound

    def cover(self, side: Side, claim: Claim, finding: Finding | None) -> bool:
        """Whether a false link is only claimed under what its sentence, or an earlier one, assumes."""
        own = [side.sentence, *filter(None, [side.sentence.premise])]
        if any(sentence in self._values for sentence in own):
            return True
        if side.sentence.constrains and any(
            contains(item, "optimiser") for item in (claim.left, claim.right)
        ):
            return True
        is_decimal = claim.right.operation == "number" and not claim.right.label.is_integer()
        if is_decimal or (side.sentence.follows_example and _is_figure(claim.right)):
            return True
        if _is_backpropagated(self.instances.names, claim):
            return True
        if side.sentence.generalises and finding and isinstance(finding.error, ShapeError):
            return True
        if self.sums_repeated_indices and (free_indices(claim.left) or free_indices(claim.right)):
            return True
        bounds = [bound for sentence in own for bound in self._bounds.get(sentence, [])]
        return (bool(bounds) and self._holds_within(bounds, claim)) or self._holds_in_a_case(side, claim)

    def _holds_within(self, bounds: list[Claim], claim: Claim) -> bool:
        left = claim.left
        for bound in bounds[:_CASES_TRIED]:
            left = node("when", left, bound.left, bound.right, NO_VALUE, label=bound.written)
        return links.examine(self.instances, replace(claim, left=left)).holds is not False

    def _holds_in_a_case(self, side: Side, claim: Claim) -> bool:
        earlier = [values for start, values in self._values.values() if start < side.start]
        known = [{key: value for key, value in values.items() if value} for values in earlier]
        cases = [case for case in known if case][-_CASES_TRIED:]
        if not cases:
            return False
        if _is_figure(claim.right):  # an example, in rounded numbers
            return True
        names, instances, work = self.instances.names, self.instances.instances, self.instances.work
        together = {key: value for case in cases for key, value in case.items()}
        for case in [*cases, together]:
            try:
                if links.examine(Instances(names, instances, work, _resolved(case)), claim).holds:
                    return True
            except (Undefined, ShapeError):
                continue
        return False


def _is_backpropagated(names: Names, claim: Claim) -> bool:
    """In code for back-propagation, dw and dz are the loss's derivatives by w and z."""
    if claim.left.operation != "differential" or not (meaning := names.meaning(claim.left.parts[0])):
        return False
    return not meaning.parameters and (meaning.body is None or not contains(claim.right, "differential"))


def _is_figure(side: Expression) -> bool:
    return not names_in(side) and side != ZERO


def _resolved(case: dict[str, Expression]) -> dict[str, Expression]:
    """`a = b = 1` gives both the number."""
    return {
        key: case.get(value.label, value) if value == name(value.label) else value
        for key, value in case.items()
    }
